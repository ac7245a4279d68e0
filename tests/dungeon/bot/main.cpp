// Plays the dungeon from its title to its ending, and writes that as a replay.

#include "tactics.hpp"

#include <dungeon/game.hpp>
#include <dungeon/hero.hpp>
#include <dungeon/journey.hpp>
#include <dungeon/loot.hpp>
#include <dungeon/rooms.hpp>

#include <weft/core/log.hpp>
#include <weft/sim/recording.hpp>
#include <weft/tilemap/levels.hpp>

namespace dungeon::bot {
namespace {

using Inputs = std::vector<weft::TickInput>;

/// In each, the bot opens the chests, lights the shrine or wins.
constexpr std::array errands{"gallery", "guardroom", "landing", "sluice", "nest", "vestry", "porch", "belfry"};
constexpr int tries = 40;
constexpr std::size_t longest_errand = 60 * 120;
/// Hashing a thousand beetles costs as much as moving them.
constexpr std::size_t ticks_between_checks = 30;

struct Errand {
    Vec2 goal;
    bool done = false;
};

Errand errand_in(World& world, std::string_view name) {
    const Entity room = weft::find_object(world, world.query<With<weft::LoadedLevel>>().single(), name);
    const Rect bounds = bounds_of(world.get<const weft::Outline>(room), world.get<const Transform>(room));
    bool has_chests = false;
    for (auto [entity, chest, at] : world.query<const Chest, const Transform>()) {
        if (!bounds.contains(at.position)) continue;
        has_chests = true;
        if (!chest.opened || seconds_since(*chest.opened, world.resource<Time>()) < 1)
            return {at.position + Vec2{0, 7}};
    }
    if (has_chests) return {.done = true};
    for (auto [entity, shrine, at] : world.query<const Shrine, const Transform>())
        if (bounds.contains(at.position)) return {at.position + Vec2{0, 8}, shrine.lit};
    return {bounds.center(), world.resource<State<Screen>>().current == Screen::Ending};
}

/// Leaves the simulation at the errand's end. A try in which the hero falls, or is left too weak, is taken back.
Inputs run_errand(Simulation& simulation, const char* name) {
    World& world = simulation.world();
    const weft::Snapshot before = simulation.snapshot();
    const Entity hero = world.query<With<Hero>>().single();
    for (int attempt = 1; attempt <= tries; ++attempt) {
        Random random = Random::seeded(static_cast<std::uint64_t>(attempt));
        Inputs inputs;
        Errand errand = errand_in(world, name);
        while (!errand.done && world.get<const Health>(hero).alive() && inputs.size() < longest_errand) {
            inputs.push_back(decide(world, errand.goal, random).input());
            simulation.tick_unseen(inputs.back()).value();
            errand = errand_in(world, name);
        }
        const int points = world.get<const Health>(hero).points;
        const Vec2 place = world.get<const Transform>(hero).position;
        weft::log::info(name, ", try ", attempt, ": tick ", simulation.ticks(), ", health ", points, ", at ", place.x,
                        ", ", place.y);
        if (errand.done && points >= 4) return inputs;
        simulation.restore(before);
    }
    throw weft::Error(weft::concat("the bot cannot finish in the room '", name, "'"));
}

void record(const char* assets, const char* file) {
    Settings settings;
    weft::AppOptions options = app_options(settings);
    options.headless = true;
    options.threads = 1;

    // One game to try things in, and one that plays only what worked.
    weft::App scout(options);
    weft::App star(options);
    for (weft::App* app : {&scout, &star}) {
        app->assets().add_root(assets);
        add_game(*app, settings);
    }
    weft::ReplayRecorder recorder(star.simulation(), {.name = options.title, .version = options.version});
    const auto play = [&](const Intent& intent, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            scout.simulation().tick_unseen(intent.input()).value();
            recorder.tick(intent.input()).value();
        }
    };

    play({}, 60);
    play({.slash = true}, 1);
    play({}, 30);
    for (const char* name : errands)
        for (const weft::TickInput& input : run_errand(scout.simulation(), name)) recorder.tick(input).value();
    play({}, 180);

    weft::Replay replay = recorder.replay();
    for (std::size_t tick = 0; tick + 1 < replay.checks.size(); ++tick)
        if (tick % ticks_between_checks != 0) replay.checks[tick] = 0;
    weft::save_replay(replay, file).value();
}

} // namespace
} // namespace dungeon::bot

int main(int argc, char** argv) {
    if (argc != 3) {
        weft::log::error("usage: dungeon_bot ASSETS_FOLDER REPLAY_FILE");
        return 2;
    }
    try {
        dungeon::bot::record(argv[1], argv[2]);
    } catch (const weft::Error& error) {
        weft::log::error(error.what());
        return 1;
    }
}

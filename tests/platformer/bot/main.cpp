// Plays the platformer from its title to its ending, and writes that as a replay.

#include "search.hpp"

#include <platformer/game.hpp>
#include <platformer/journey.hpp>

#include <weft/sim/recording.hpp>

namespace platformer::bot {
namespace {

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
    const auto play = [&](Buttons buttons, int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) {
            scout.simulation().tick_unseen(buttons.input()).value();
            recorder.tick(buttons.input()).value();
        }
    };

    play({}, 60);
    play({.jump = true});
    for (const char* level : level_files) {
        play({}, 30);
        const weft::Tick first = star.simulation().ticks();
        const weft::Result<std::vector<Buttons>> way = solve_level(scout.simulation());
        if (!way) throw weft::Error(weft::concat(level, ": ", way.error().what()));
        for (const Buttons buttons : *way) play(buttons);
        weft::log::info(level, ": ticks ", first, " to ", star.simulation().ticks());
        while (star.world().resource<State<Screen>>().age > 0) play({});
    }
    play({}, 180);
    weft::save_replay(recorder.replay(), file).value();
}

} // namespace
} // namespace platformer::bot

int main(int argc, char** argv) {
    if (argc != 3) {
        weft::log::error("usage: platformer_bot ASSETS_FOLDER REPLAY_FILE");
        return 2;
    }
    try {
        platformer::bot::record(argv[1], argv[2]);
    } catch (const weft::Error& error) {
        weft::log::error(error.what());
        return 1;
    }
}

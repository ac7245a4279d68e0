// The body of a replay. It is read, printed, written again and played.

#include "common/frames.hpp"
#include "common/worlds.hpp"

#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/recording.hpp>

#include <algorithm>

namespace fuzz {
namespace {

constexpr std::string_view replay_name = "run.replay";

enum class Action : std::uint8_t { Move, Jump };

void obey(weft::World& world, const weft::Input& input, weft::MessageReader<Person> people,
          weft::MessageReader<Pack> packs, weft::MessageReader<Health> healths) {
    if (input.player(1).pressed(Action::Jump)) world.spawn(Health{input.axis(Action::Move)});
    for (const auto& [player, person] : people) world.spawn(person, Fever{player});
    for (const auto& [player, pack] : packs) world.spawn(pack);
    for (const auto& [player, health] : healths) world.spawn(health);
}

struct Game : weft::Simulation {
    Game() {
        assets() = weft::Assets(std::vector<std::filesystem::path>{});
        view().resource<weft::Actions>().declare(Action::Move, weft::ActionKind::Axis);
        view().resource<weft::Actions>().declare(Action::Jump, weft::ActionKind::Button, 1);
        add_system<obey>(weft::Phase::Update);
    }
};

const weft::GameIdentity identity{"Village", "1.0", {"--players=2"}};

Verdict play(weft::Replay replay) {
    Game game;
    const weft::Hash before = game.world().hash();
    replay.inputs.resize(std::min<std::size_t>(replay.inputs.size(), 16));
    weft::Result<weft::ReplayPlayer> player = weft::ReplayPlayer::begin(game, std::move(replay), identity, replay_name);
    if (!player) {
        require(game.world().hash() == before, "a refusal leaves the world as it was");
        return refused(player.error(), {replay_name});
    }
    // A changed input never has the hash that was recorded, so play goes on past that.
    bool alike = static_cast<bool>(player->verify());
    while (!player->finished()) {
        if (!game.tick(player->next_input())) return Verdict::Refused;
        alike &= static_cast<bool>(player->verify());
    }
    return alike ? Verdict::Taken : Verdict::Refused;
}

} // namespace

Verdict try_input(std::string_view input) {
    const weft::Result<weft::Replay> replay = weft::replay_from_bytes(sealed("replay", input), replay_name);
    if (!replay) return refused(replay.error(), {replay_name});
    for (const weft::AssetRecord& asset : replay->assets)
        if (weft::AssetId(asset.path).path().starts_with('/')) return Verdict::Skipped;

    const std::string json = weft::replay_to_json(*replay);
    const weft::Result<weft::Replay> again = weft::replay_from_bytes(weft::replay_to_bytes(*replay).value());
    require(static_cast<bool>(again), "what is read can be written and read again", again ? "" : again.error().what());
    require(again->inputs == replay->inputs && again->checks == replay->checks, "it is then the same run", json);
    return play(*replay);
}

std::vector<Seed> make_seeds() {
    weft::World other;
    const Pack pack = other.get<Pack>(other.children(spawn_someone(other)).front());
    const auto record = [&](bool from_a_save) {
        Game game;
        if (from_a_save) game.tick().value();
        const std::vector<std::byte> start = weft::world_to_bytes(game.world(), weft::SaveFormat::Json).value();
        weft::ReplayRecorder recorder(game, identity);
        recorder.tick({{{.steps = {512, -3}}, {.player = 1, .action = 1, .held = true}}}).value();
        recorder.tick({{}, {weft::Message::from(weft::value_of(pack), 1)}}).value();
        const Person person{.name = "Cy"};
        const Health health{0.5F};
        recorder.tick({{}, {weft::Message::from(weft::value_of(person)), weft::Message::from(weft::value_of(health))}})
            .value();
        weft::Replay replay = recorder.replay();
        replay.assets.push_back({"cave.tmx", 7});
        // As JSON, since changes to a packed one would only break its checksum.
        if (from_a_save) replay.save = start;
        return weft::replay_to_bytes(replay).value();
    };
    return {{"good-new-game", body_of("replay", record(false))},
            {"good-from-a-save", body_of("replay", record(true))},
            {"good-packed", text_of(record(false))}};
}

} // namespace fuzz

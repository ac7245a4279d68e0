#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/save/container.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace {

using support::mentions;
using testing::IsEmpty;
using weft::Phase, weft::Replay, weft::ReplayPlayer, weft::ReplayRecorder, weft::Simulation;

enum class Stroke { Move, Jump };

struct Walker {
    weft::Vec2 position;
    int gifts = 0;
};
struct Gift {
    int worth = 0;
};
struct WrappedGift {
    std::string paper = "red";
    std::int64_t worth = 0;
};

const weft::GameIdentity walk{.name = "Walk", .version = "1"};

template <class Present = Gift>
void build(Simulation& simulation, weft::Tick fault = UINT64_MAX) {
    auto& actions = simulation.view().resource<weft::Actions>();
    actions.declare(Stroke::Move, weft::ActionKind::Direction);
    actions.declare(Stroke::Jump, weft::ActionKind::Button);
    simulation.world().insert_resource(Walker{});
    const auto step = [fault](Walker& walker, const weft::Input& input, weft::MessageReader<Present> gifts,
                              weft::Random& random, const weft::Time& time) {
        walker.position += input.axis2(Stroke::Move) * random.unit();
        for (const auto& [player, gift] : gifts) walker.gifts += static_cast<int>(gift.worth);
        if (time.tick == fault) ++walker.gifts;
    };
    simulation.add_system(Phase::Update, step, {.name = "walk"});
}

void record(Simulation& simulation, ReplayRecorder& recorder, weft::Tick until, std::uint64_t seed = 1) {
    const weft::Monkey monkey{seed, simulation.view().resource<weft::Actions>().declared()};
    while (simulation.ticks() < until) {
        weft::TickInput input{monkey.play(simulation.ticks())};
        if (simulation.ticks() % 50 == 1) input.messages = {weft::Message::from(weft::value_of(Gift{7}), 1)};
        recorder.tick(input).value();
    }
}

struct Recorded {
    Replay replay;
    weft::Hash hash = 0;
};

Recorded recorded(weft::Tick ticks) {
    Simulation simulation({.seed = 9});
    build(simulation);
    ReplayRecorder recorder(simulation, walk);
    record(simulation, recorder, ticks);
    return {recorder.replay(), simulation.world().hash()};
}

/// The last hash, or the error, from playing a replay by way of its bytes.
std::string outcome(Simulation& simulation, const Replay& replay) {
    auto player =
        ReplayPlayer::begin(simulation, weft::replay_from_bytes(weft::replay_to_bytes(replay).value()).value(), walk)
            .value();
    while (!player.finished())
        if (const weft::Result<> ticked = player.tick(); !ticked) return ticked.error().what();
    return weft::to_hex(simulation.world().hash());
}

std::string outcome(const Replay& replay, weft::Tick fault = UINT64_MAX) {
    Simulation simulation({.seed = replay.seed});
    build(simulation, fault);
    return outcome(simulation, replay);
}

TEST(Replay, ReproducesAMinuteInUnderSixBytesATick) {
    const auto [replay, hash] = recorded(3600);
    EXPECT_EQ(outcome(replay), weft::to_hex(hash));
    EXPECT_LT(weft::replay_to_bytes(replay)->size(), 6 * 3600);
}

TEST(Replay, AFileOfTheFirstFormatStillOpensAndPlays) {
    const Replay replay = weft::load_replay(WEFT_FIXTURES "/format1-walk.replay").value();
    ASSERT_EQ(replay.inputs.size(), 120);
    Simulation simulation({.seed = replay.seed});
    build(simulation);
    EXPECT_EQ(outcome(simulation, replay).substr(8), weft::to_hex(replay.checks.back()).substr(8));
    EXPECT_EQ(simulation.world().resource<Walker>().gifts, 21);
}

TEST(Replay, KeepsTheExtremesOfEveryField) {
    Replay replay = recorded(1).replay;
    replay.inputs[0].actions = {{63, 63, true, true, {INT32_MIN, INT32_MAX}}, {0, 0, false, false, {-1, 1}}};
    EXPECT_EQ(weft::replay_from_bytes(*weft::replay_to_bytes(replay))->inputs, replay.inputs);
}

TEST(Replay, NamesTheFirstBadTick) {
    const Replay replay = recorded(200).replay;
    for (const weft::Tick fault : {0, 1, 137, 199})
        EXPECT_THAT(outcome(replay, fault), mentions(weft::concat("diverges at tick ", fault, ':')));
}

TEST(Replay, SaysWhichRulesAndAssetsDiffer) {
    const support::ScratchFolder folder;
    folder.put("level", "old");
    Simulation before;
    build(before);
    before.assets().add_root(folder.path());
    ASSERT_TRUE(before.assets().read("level"));
    ReplayRecorder recorder(before, walk);

    folder.put("level", "new");
    Simulation after({.seed = 1});
    build(after);
    after.assets().add_root(folder.path());
    after.add_system(Phase::Late, [] {}, {.name = "extra"});
    const auto player =
        ReplayPlayer::begin(after, recorder.replay(), {.name = "Run", .version = "2"}, "a.replay").value();
    EXPECT_THAT(player.verify().error().what(),
                mentions("a.replay", "before tick 0", "of 'Walk', not of 'Run'", "was '1' and is '2'", "seed was 0",
                         "'Late extra' is new", "level has changed"));
}

TEST(Replay, KnowsItsSystemsAsAnotherCompilerSpellsThem) {
    Simulation simulation;
    simulation.add_system(Phase::Update, [](const weft::Time&) {});
    simulation.add_system(Phase::Late, [] {}, {.name = "tally<long int>"});
    Replay replay = ReplayRecorder(simulation, walk).replay();
    const auto differences = [&](std::vector<std::string> systems) {
        replay.systems = std::move(systems);
        const auto player = ReplayPlayer::begin(simulation, replay, walk).value();
        return std::vector(player.differences().begin(), player.differences().end());
    };
    EXPECT_THAT(differences({"Update <lambda(const weft::Time&)>", "Late tally<long>"}), IsEmpty());
    EXPECT_THAT(differences({"Update (lambda at game.cpp:7:9)", "Late tally"}), IsEmpty());
    EXPECT_THAT(differences({"Update <lambda()>", "Update <lambda(int)>", "Late tally"}),
                testing::ElementsAre("the system 'Update <lambda(int)>' is gone"));
}

TEST(Replay, FitsOldMessagesToTodaysType) {
    auto [replay, hash] = recorded(60);
    // As if WrappedGift had once had Gift's one narrow field.
    replay.message_types.at(0).name = "WrappedGift";
    for (weft::TickInput& input : replay.inputs)
        for (weft::Message& message : input.messages) message.type = "WrappedGift";

    Simulation simulation({.seed = 9});
    build<WrappedGift>(simulation);
    EXPECT_EQ(outcome(simulation, replay), weft::to_hex(hash));
    EXPECT_EQ(simulation.world().resource<Walker>().gifts, 14);
}

TEST(Replay, AMessageThatIsDescribedTwiceIsRefused) {
    Replay replay = recorded(2).replay;
    replay.message_types.push_back({replay.message_types.at(0).name, replay.schema.add(weft::type_of<WrappedGift>())});
    EXPECT_THAT(weft::replay_from_bytes(*weft::replay_to_bytes(replay), "run.replay").error().what(),
                mentions("run.replay", "Gift is described twice"));
}

TEST(Replay, FollowsARewindAndBeginsAgainFromAnotherWorld) {
    Simulation simulation;
    build(simulation);
    ReplayRecorder recorder(simulation, walk);
    record(simulation, recorder, 30);
    const weft::Snapshot middle = simulation.snapshot();
    record(simulation, recorder, 90);
    const weft::Snapshot discarded = simulation.snapshot();

    simulation.restore(middle);
    record(simulation, recorder, 100, 2);
    EXPECT_THAT(recorder.replay().save, IsEmpty());
    EXPECT_EQ(outcome(recorder.replay()), weft::to_hex(simulation.world().hash()));

    simulation.load(discarded);
    record(simulation, recorder, 120);
    EXPECT_EQ(recorder.replay().first_tick, 90);
    EXPECT_EQ(outcome(recorder.replay()), weft::to_hex(simulation.world().hash()));
}

TEST(Replay, PrintsAsJsonWithNames) {
    const std::string json =
        weft::replay_to_json(*weft::replay_from_bytes(*weft::replay_to_bytes(recorded(60).replay)));
    EXPECT_THAT(json, mentions(R"("game": "Walk")", R"("seed": 9)", R"("Update walk")", R"("action": "Move")",
                               R"({"player": 1, "type": "Gift", "value": {"worth": 7}})", R"({"tick": 59)"));
}

TEST(Replay, PrintsEachPlayersOwnNameForAnAction) {
    Replay replay;
    replay.actions = {{0, 0, weft::ActionKind::Button, "Drive"}, {1, 0, weft::ActionKind::Button, "Shoot"}};
    replay.inputs.emplace_back().actions.push_back({.player = 1, .action = 0, .held = true});
    EXPECT_THAT(weft::replay_to_json(replay), mentions(R"({"player": 1, "action": "Shoot")"));
}

TEST(Replay, PrintsTheSaveThatItBeginsFrom) {
    Replay replay;
    EXPECT_THAT(weft::replay_to_json(replay), mentions(R"("save": null)"));
    weft::World world;
    world.insert_resource(weft::Time{.tick = 77});
    replay.save = weft::world_to_bytes(world).value();
    EXPECT_THAT(weft::replay_to_json(replay), mentions(R"("weft::Time": {"tick": 77)", "\n  },\n  \"ticks\": []"));
    replay.save.pop_back();
    EXPECT_THAT(weft::replay_to_json(replay), mentions(R"("save": "the save: is truncated)"));
}

TEST(Replay, ATruncatedCorruptForeignOrNewerFileIsRefusedByName) {
    const std::vector<std::byte> good = *weft::replay_to_bytes(recorded(20).replay);
    const auto refusal = [](std::span<const std::byte> bytes) -> std::string {
        const auto replay = weft::replay_from_bytes(bytes, "run.replay");
        return replay ? "(it loaded)" : replay.error().what();
    };
    for (std::size_t at = 0; at < good.size(); ++at) {
        ASSERT_THAT(refusal(std::span(good).first(at)), mentions("run.replay")) << at;
        std::vector<std::byte> flipped = good;
        flipped[at] ^= std::byte{4};
        ASSERT_THAT(refusal(flipped), mentions("run.replay")) << at;
    }
    EXPECT_THAT(refusal(std::span(good).first(good.size() / 2)), mentions("truncated"));
    EXPECT_THAT(refusal(*weft::pack_file({"replay", 2}, {})), mentions("newer"));
    EXPECT_THAT(refusal(*weft::pack_file({"save", 1}, {})), mentions("save"));
    EXPECT_THAT(weft::load_replay("no/such.replay").error().what(), mentions("no/such.replay"));
}

TEST(Replay, ADamagedBodyUnderAGoodChecksumIsRefusedOrHarmless) {
    const auto body = weft::unpack_file({"replay", 1}, *weft::replay_to_bytes(recorded(4).replay), "")->body;
    int refused = 0;
    for (std::size_t at = 0; at < body.size(); ++at) {
        ASSERT_FALSE(weft::replay_from_bytes(*weft::pack_file({"replay", 1}, std::span(body).first(at)))) << at;
        std::vector<std::byte> changed = body;
        changed[at] = std::byte{0xff};
        const auto replay = weft::replay_from_bytes(*weft::pack_file({"replay", 1}, changed), "run.replay");
        if (replay) {
            ASSERT_THAT(weft::replay_to_json(*replay), mentions("ticks"));
        } else {
            ASSERT_THAT(replay.error().what(), mentions("run.replay", "byte")) << at;
            ++refused;
        }
    }
    EXPECT_GT(refused, 20);
}

} // namespace

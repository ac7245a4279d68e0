#include <weft/core/random.hpp>
#include <weft/sim.hpp>

#include "support/errors.hpp"

namespace {

using support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::History, weft::Phase, weft::Tick, weft::TickInput;

enum class Play { Move };
struct Rambler {
    float x = 0;
    std::vector<int> trail;
};
struct Rock {
    std::array<double, 16> weights{};
};
struct Drop {
    int rocks = 0;
};
struct Step {
    Tick tick = 0;
    float by = 0;
};

void ramble(weft::Query<Rambler> ramblers, const weft::Input& input, const weft::Time& time, weft::Random& random,
            weft::Commands commands, weft::EventWriter<Step> steps) {
    if (time.tick % 3 == 0) commands.spawn(Rambler{});
    for (auto [entity, walker] : ramblers) {
        walker.x += input.axis(Play::Move) + (input.pressed(Play::Move) ? 1.0F : 0.0F);
        walker.trail.push_back(random.range(0, 100));
        if (walker.trail.back() < 10) commands.destroy(entity);
    }
    steps.send({time.tick, input.axis(Play::Move)});
}

void drop_rocks(weft::MessageReader<Drop> drops, weft::Commands commands) {
    for (const auto& [player, drop] : drops) {
        if (drop.rocks < 0) throw weft::Error("a rock fell upwards");
        for (int rock = 0; rock < drop.rocks; ++rock) commands.spawn(Rock{});
    }
}

TickInput move(int steps) {
    return {{{.held = steps % 2 == 1, .steps = {steps, 0}}}};
}

TickInput drop(int rocks) {
    const Drop message{rocks};
    return {{}, {weft::Message::from(weft::value_of(message))}};
}

TickInput any_input(weft::Random& random) {
    return random.range(0, 50) == 0 ? drop(1) : move(random.range(0, 3) * 301);
}

struct Game : weft::Simulation {
    Game() {
        add_system<ramble>(Phase::Update);
        add_system<drop_rocks>(Phase::Late);
        add_system(Phase::Frame,
                   [this](weft::EventReader<Step> steps, weft::EventReader<weft::Canceled<Step>> canceled) {
                       for (const Step& step : steps) heard.push_back(static_cast<int>(step.tick));
                       for (const auto& [step, tick] : canceled) heard.push_back(-static_cast<int>(tick));
                   });
        start();
    }

    /// The ticks whose events the view has had since the last call, and minus those that were cancelled.
    std::vector<int> frame() {
        schedule().run_frame();
        return std::exchange(heard, {});
    }

    [[nodiscard]] weft::Hash hash() const { return world().hash(); }

    std::vector<int> heard;
};

/// The hash after each number of ticks.
std::vector<weft::Hash> unbroken_run(const std::vector<TickInput>& inputs) {
    Game game;
    std::vector<weft::Hash> hashes{game.hash()};
    for (const TickInput& input : inputs) {
        game.tick(input).value();
        hashes.push_back(game.hash());
    }
    return hashes;
}

weft::Replay replay_of(int ticks) {
    Game game;
    weft::Random random = weft::Random::seeded(5);
    weft::ReplayRecorder recorder(game, {});
    for (int tick = 0; tick < ticks; ++tick) recorder.tick(any_input(random)).value();
    return recorder.replay();
}

Tick between(weft::Random& random, Tick first, Tick last) {
    return first + random.next() % (last - first + 1);
}

TEST(History, AnySeekGivesTheHashOfTheUnbrokenRunWithinAnyBudget) {
    for (const std::size_t budget : {12'000U, 20'000U, 60'000U, 400'000U, 64'000'000U}) {
        SCOPED_TRACE(budget);
        weft::Random random = weft::Random::seeded(budget);
        Game game;
        History history(game, {.budget = budget});
        std::vector<TickInput> inputs;
        for (int branch = 0; branch < 6; ++branch) {
            inputs.resize(game.ticks());
            for (Tick left = between(random, 1, 250); left > 0; --left) {
                history.tick(inputs.emplace_back(any_input(random))).value();
                ASSERT_LE(history.bytes(), budget);
            }
            ASSERT_EQ(history.last(), inputs.size());
            const std::vector<weft::Hash> hashes = unbroken_run(inputs);
            const Tick first = history.first();
            for (int seek = 0; seek < 25; ++seek) {
                const Tick tick = seek == 0 ? first : between(random, first, inputs.size());
                history.seek(tick).value();
                ASSERT_EQ(game.ticks(), tick);
                ASSERT_EQ(game.hash(), hashes[tick]) << tick;
                ASSERT_LE(history.bytes(), budget);
                ASSERT_EQ(history.first(), first);
            }
        }
    }
}

TEST(History, IsDenseForRecentTicksAndSparseForOldOnes) {
    Game game;
    History history(game, {.budget = 600'000});
    for (int tick = 0; tick < 3000; ++tick) history.tick().value();
    const auto worst_cost = [&](Tick from, Tick to) {
        Tick worst = 0;
        for (Tick tick = from; tick < to; ++tick) worst = std::max(worst, history.seek_cost(tick));
        return worst;
    };
    EXPECT_EQ(history.first(), 0);
    EXPECT_EQ(worst_cost(2995, 3001), 0);
    EXPECT_LT(worst_cost(2900, 3000), worst_cost(2000, 2500));
    EXPECT_LT(worst_cost(2000, 2500), worst_cost(0, 1000));
    EXPECT_LT(worst_cost(0, 1000), 100);
}

TEST(History, GoingBackTickByTickRunsFewTicksForEach) {
    Game game;
    History history(game, {.budget = 200'000});
    for (int tick = 0; tick < 2000; ++tick) history.tick().value();
    Tick cost = 0;
    for (Tick tick = 2000; tick-- > 0;) {
        cost += history.seek_cost(tick);
        history.seek(tick).value();
    }
    EXPECT_LT(cost, 2000 * 11);
}

TEST(History, InputCountsSoTheOldestTicksAreForgotten) {
    Game busy;
    Game idle;
    History busy_history(busy, {.budget = 100'000});
    History idle_history(idle, {.budget = 100'000});
    for (int tick = 0; tick < 3000; ++tick) {
        busy_history.tick(move(tick)).value();
        idle_history.tick(move(7)).value();
    }
    EXPECT_EQ(idle_history.first(), 0);
    EXPECT_THAT(busy_history.first(), testing::AllOf(testing::Gt(2000), testing::Lt(2900)));

    const weft::Hash hash = busy.hash();
    EXPECT_THAT(busy_history.seek(0).error().what(), mentions("cannot seek to tick 0", "to 3000"));
    EXPECT_FALSE(busy_history.seek(3001));
    EXPECT_EQ(busy.hash(), hash);
}

TEST(History, HoldsNothingWhileOneSnapshotDoesNotFitAndRecovers) {
    Game game;
    game.add_system(Phase::Late, [](weft::Query<const Rock> rocks, const weft::Time& time, weft::Commands commands) {
        if (time.tick == 5)
            for (const auto [entity, rock] : rocks) commands.destroy(entity);
    });
    game.tick(drop(500)).value();
    History history(game, {.budget = 40'000});
    history.tick().value();
    EXPECT_EQ(history.bytes(), 0);
    EXPECT_EQ(history.first(), 2);
    EXPECT_THAT(history.seek(2).error().what(), mentions("a snapshot of the world takes", "40000"));

    while (game.ticks() < 10) history.tick().value();
    EXPECT_TRUE(history.can_seek());
    EXPECT_EQ(history.first(), 6);
    EXPECT_TRUE(history.seek(7));
}

TEST(History, SeeksAreSilentAndPlayingOnSendsOnlyWhatIsNew) {
    Game game;
    History history(game, {.budget = 30'000});
    for (int tick = 0; tick < 600; ++tick) history.tick().value();
    EXPECT_EQ(game.frame().size(), 600);
    ASSERT_GT(history.seek_cost(100), 0);
    for (const Tick tick : {100U, 599U, 3U, 500U}) history.seek(tick).value();
    EXPECT_THAT(game.frame(), IsEmpty());

    history.tick().value();
    EXPECT_THAT(game.frame(), IsEmpty());
    history.tick(move(512)).value();
    EXPECT_THAT(game.frame(), ElementsAre(501, -501));

    history.seek(10).value();
    history.tick().value();
    EXPECT_THAT(game.frame(), ElementsAre(10));
}

TEST(History, BeginsAfreshAfterALoadOrATickThatThrew) {
    Game game;
    History history(game);
    const weft::Snapshot start = game.snapshot();
    for (int tick = 0; tick < 10; ++tick) history.tick().value();
    EXPECT_FALSE(history.tick({{{.player = 200}}}));
    EXPECT_EQ(history.last(), 10);

    const weft::Hash sound = game.hash();
    EXPECT_THROW((void)history.tick(drop(-1)), weft::Error);
    history.seek(10).value();
    EXPECT_EQ(game.hash(), sound);

    EXPECT_THROW((void)history.tick(drop(-1)), weft::Error);
    history.tick().value();
    EXPECT_EQ(history.first(), 10);

    game.load(start);
    history.tick().value();
    EXPECT_EQ(history.first(), 0);
    EXPECT_EQ(history.last(), 1);
}

TEST(History, SeeksAnywhereInAReplayThatWasNeverPlayed) {
    const weft::Replay replay = replay_of(800);
    const std::vector<weft::Hash> hashes = unbroken_run(replay.inputs);
    Game game;
    auto player = weft::ReplayPlayer::begin(game, replay, {}).value();
    History history(game, player, {.budget = 40'000});
    for (const Tick tick : {400U, 17U, 800U, 0U, 650U}) {
        history.seek(tick).value();
        EXPECT_EQ(game.hash(), hashes[tick]);
        EXPECT_LE(history.bytes(), 40'000);
    }
    EXPECT_THAT(game.frame(), IsEmpty());
    history.tick(player.next_input()).value();
    EXPECT_EQ(history.last(), 800);

    history.tick(move(5)).value();
    EXPECT_EQ(history.last(), 652);
    const weft::Hash taken_over = game.hash();
    history.seek(300).value();
    EXPECT_EQ(game.hash(), hashes[300]);
    history.seek(652).value();
    EXPECT_EQ(game.hash(), taken_over);
}

TEST(History, ASeekNamesTheFirstTickAtWhichAReplayDiverges) {
    weft::Replay replay = replay_of(100);
    replay.inputs[41] = move(1);
    Game game;
    const auto player = weft::ReplayPlayer::begin(game, replay, {}).value();
    History history(game, player);
    EXPECT_THAT(history.seek(90).error().what(), mentions("diverges at tick 41"));
    EXPECT_TRUE(history.seek(41));
}

TEST(History, ARecordingEndsWhereTheSimulationIs) {
    Game game;
    weft::ReplayRecorder recorder(game, {});
    History history(game);
    for (int tick = 0; tick < 50; ++tick) history.tick(move(tick), recorder).value();
    history.seek(20).value();
    EXPECT_EQ(recorder.replay().inputs.size(), 20);
    history.seek(40).value();
    history.tick(drop(2), recorder).value();
    EXPECT_EQ(unbroken_run(recorder.replay().inputs).back(), game.hash());
}

} // namespace

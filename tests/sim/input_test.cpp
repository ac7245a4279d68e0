#include <weft/core/random.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim.hpp>

#include "support/errors.hpp"

namespace {

using support::error_from, support::mentions;
using weft::ActionKind, weft::Vec2;

enum class Action { Fire, Move, Look, Last = 63, TooMany };
enum class Other { Zero };

class ActionsTest : public testing::Test {
protected:
    const weft::Input& tick() {
        weft::TickInput input;
        simulation.take_input(input);
        simulation.tick(input).value();
        return simulation.world().resource<weft::Input>();
    }

    /// Pressed, held and released in the next tick.
    std::string edges() {
        const weft::Input& input = tick();
        return {input.pressed(Action::Fire) ? 'p' : '-', input.held(Action::Fire) ? 'h' : '-',
                input.released(Action::Fire) ? 'r' : '-'};
    }

    weft::Simulation simulation;
    weft::Actions& actions = simulation.view().resource<weft::Actions>();
};

TEST_F(ActionsTest, AHoldIsPressedOnceAndReleasedOnce) {
    actions.hold(Action::Fire, true);
    EXPECT_EQ(edges(), "ph-");
    actions.hold(Action::Fire, true);
    EXPECT_EQ(edges(), "-h-");
    actions.hold(Action::Fire, false);
    EXPECT_EQ(edges(), "--r");
    EXPECT_EQ(edges(), "---");
}

TEST_F(ActionsTest, APressBetweenTwoTicksIsHeldForOneWithItsValue) {
    actions.drive(Action::Move, {0, -1}, true);
    actions.drive(Action::Move, {}, false);
    EXPECT_EQ(tick().axis2(Action::Move), (Vec2{0, -1}));
    EXPECT_EQ(tick().axis2(Action::Move), Vec2{});
}

TEST_F(ActionsTest, PressesInNeighbouringTicksAreEachAPress) {
    actions.tap(Action::Fire);
    EXPECT_EQ(edges(), "ph-");
    actions.hold(Action::Fire, true);
    EXPECT_EQ(edges(), "phr");
    actions.hold(Action::Fire, false);
    actions.hold(Action::Fire, true);
    EXPECT_EQ(edges(), "phr");
    EXPECT_EQ(edges(), "-h-");
}

TEST_F(ActionsTest, DistancesSmallerThanAStepAddUp) {
    double total = 0;
    for (int frame = 0; frame < 4096; ++frame) {
        actions.add(Action::Look, {1.0F / 4096, 0});
        total += tick().axis(Action::Look);
    }
    EXPECT_EQ(total, 1);
}

TEST_F(ActionsTest, TheLastPlayerAndTheLastActionWorkAndTouchNoOther) {
    actions.hold(Action::Last, true, 63);
    const weft::Input& input = tick();
    EXPECT_TRUE(input.player(63).pressed(Action::Last));
    EXPECT_EQ(input.player(63).axis(Action::Last), 1);
    EXPECT_FALSE(input.player(63).held(Action::Fire));
    EXPECT_FALSE(input.player(62).any_pressed());
    EXPECT_FALSE(input.held(Action::Last));
}

TEST_F(ActionsTest, LimitsAreStated) {
    EXPECT_THAT(error_from([&] { actions.tap(Action::TooMany); }), mentions("Action", "64", "0 to 63"));
    EXPECT_THAT(error_from([&] { actions.tap(Action::Fire, 64); }), mentions("player 64", "0 to 63"));
    EXPECT_THAT(error_from([&] { (void)tick().player(-1); }), mentions("player -1"));
    actions.tap(Action::Fire);
    EXPECT_THAT(error_from([&] { actions.tap(Other::Zero); }), mentions("Action::Fire", "Other::Zero"));

    const weft::Hash before = simulation.world().hash();
    EXPECT_THAT(simulation.tick({.actions = {{.player = 200}}}).error().what(), mentions("player 200"));
    EXPECT_EQ(simulation.world().hash(), before);
}

TEST(Input, ListingAnActionAtRestChangesNothing) {
    weft::Simulation listed;
    weft::Simulation left_out;
    listed.tick({.actions = {{.player = 5, .action = 9}}}).value();
    left_out.tick().value();
    EXPECT_EQ(listed.world().hash(), left_out.world().hash());
}

TEST(Quantise, SurvivesValuesThatAreNotNumbers) {
    EXPECT_EQ(weft::quantize({__builtin_nanf(""), -weft::math::infinity}), (weft::IVec2{0, INT32_MIN}));
    EXPECT_EQ(weft::quantize({400.5F, -1}), (weft::IVec2{410'112, -1024}));
}

weft::Monkey monkey(std::uint64_t seed) {
    return {
        seed, {{0, 0, ActionKind::Button}, {0, 1, ActionKind::Direction}, {1, 2, ActionKind::Position}}, {800, 600}};
}

TEST(Monkey, DependsOnItsSeedAndTheTickAlone) {
    int differing = 0;
    for (weft::Tick tick = 1000; tick-- > 0;) {
        ASSERT_EQ(monkey(1).play(tick), monkey(1).play(tick));
        differing += monkey(1).play(tick) != monkey(2).play(tick) ? 1 : 0;
    }
    EXPECT_GT(differing, 900);
}

TEST(Monkey, PlaysInSpellsAndWithinBounds) {
    weft::Simulation simulation;
    int presses = 0;
    int held = 0;
    int turns = 0;
    Vec2 heading;
    for (weft::Tick tick = 0; tick < 3600; ++tick) {
        simulation.tick({monkey(7).play(tick)}).value();
        const auto& input = simulation.world().resource<weft::Input>();
        presses += input.pressed(Action::Fire) ? 1 : 0;
        held += input.held(Action::Fire) ? 1 : 0;
        turns += std::exchange(heading, input.axis2(Action::Move)) != input.axis2(Action::Move) ? 1 : 0;
        ASSERT_LE(weft::length(heading), 1);
        const Vec2 pointer = input.player(1).axis2(Action::Look);
        ASSERT_TRUE(pointer.x >= 0 && pointer.x < 800 && pointer.y >= 0 && pointer.y < 600);
    }
    EXPECT_THAT(presses, testing::AllOf(testing::Gt(40), testing::Lt(120)));
    EXPECT_THAT(held, testing::AllOf(testing::Gt(1200), testing::Lt(2400)));
    EXPECT_THAT(turns, testing::AllOf(testing::Gt(80), testing::Lt(240)));
}

TEST_F(ActionsTest, PlayersBeyondTheLastInASaveAreDropped) {
    const auto hash_after_loading = [&](int players) {
        std::string save = R"({"weft": "save", "resources": {"weft::Input": {"players": [)";
        for (int player = 0; player < players; ++player) save += R"({"held": 1},)";
        save += "]}}}";
        weft::World loaded;
        EXPECT_TRUE(weft::world_from_bytes(loaded, std::as_bytes(std::span(save)), {.strict = true}));
        simulation.load(loaded.snapshot());
        EXPECT_TRUE(tick().player(weft::max_players - 1).released(Action::Fire));
        return simulation.world().hash();
    };
    EXPECT_EQ(hash_after_loading(500), hash_after_loading(weft::max_players));
}

} // namespace

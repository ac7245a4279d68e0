#include "stage.hpp"

#include "support/scratch_folder.hpp"

#include <weft/app/online.hpp>
#include <weft/net/test_network.hpp>

namespace scene3 {
namespace {

constexpr float per_count = FirstPerson::radians_per_unit;
constexpr double fast_frame = 1.0 / 144;

struct Looker : Stage {
    explicit Looker(std::vector<const char*> flags = {"--headless"}, int players = 1) : Stage(std::move(flags)) {
        weft::add_first_person(app, Act::Look, players);
        control().capture_mouse = true;
    }

    FirstPerson& head() { return world.get<FirstPerson>(hero); }
    void frame(Vec2 counts) {
        move_mouse(counts);
        app.step_seconds(fast_frame);
    }

    Entity hero = world.spawn(Transform3{}, FirstPerson{}, Camera3{});
};

struct MouseLook : testing::Test, Looker {};

TEST(Head, ItsDirectionsAgreeWithItsEye) {
    const FirstPerson head{.yaw = quarter_turn, .pitch = 0.5F, .eye = {0, 2, -1}};
    const Transform3 eye = head.eye_place({{10, 0, 0}});
    EXPECT_THAT(head.forward(), points({-1, 0, 0}));
    EXPECT_THAT(head.right(), points({0, 0, -1}));
    EXPECT_THAT(head.look_direction(), points(eye.forward()));
    EXPECT_NEAR(pitch_of(eye), 0.5, 1e-5);
    EXPECT_THAT(eye.position, is_at({9, 2, 0}));
}

TEST_F(MouseLook, EveryFastFrameShowsExactlyTheMotionSoFar) {
    look().sensitivity = 0.37F;
    weft::Random random = weft::Random::seeded(1);
    Vec2 total;
    for (int index = 0; index < 144; ++index) {
        const auto x = static_cast<float>(random.range(-5, 15));
        const auto y = static_cast<float>(random.range(-12, 8));
        frame({x, y});
        total += Vec2{x, y} * 0.37F;
        ASSERT_NEAR(yaw_of(seen()), -total.x * per_count, 1e-5) << index;
        ASSERT_NEAR(pitch_of(seen()), -total.y * per_count, 1e-5) << index;
    }
    EXPECT_EQ(app.simulation().ticks(), 60U);
    EXPECT_NEAR(head().yaw, -total.x * per_count, 1e-5);
    EXPECT_NEAR(yaw_of(world.get<Transform3>(hero)), head().yaw, 1e-5);
    EXPECT_NEAR(pitch_of(world.get<Transform3>(hero)), 0, 1e-6);
}

TEST_F(MouseLook, AtAPitchLimitTheFirstCountBackShows) {
    head().max_pitch = 1;
    float wanted = 0;
    for (int index = 0; index < 200; ++index) {
        const float towards = index < 100 ? -1 : 1;
        const float counts = towards * (index % 3 == 2 ? -7 : 60);
        frame({0, counts});
        wanted = weft::math::clamp(wanted - counts * per_count, -1, 1);
        ASSERT_NEAR(pitch_of(seen()), wanted, 1e-5) << index;
        ASSERT_LE(weft::math::abs(head().pitch), 1);
    }
}

TEST_F(MouseLook, TheEyeMovesSmoothlyWithTheBody) {
    app.add_system(Phase::Update,
                   [](weft::Query<Transform3> bodies) { bodies.each([](Transform3& body) { body.position.x += 1; }); });
    for (int index = 1; index < 30; ++index) {
        frame({3, 0});
        ASSERT_THAT(seen().position, is_at({std::max(index * fast_frame * 60 - 1, 0.0), 1.6, 0})) << index;
    }
}

TEST_F(MouseLook, ARiderLooksFromItsVehicle) {
    world.set_parent(hero, world.spawn(Transform3{{5, 0, 0}, Quat::from_euler(1, 0)}));
    app.step();
    frame({-100, 0});
    EXPECT_NEAR(yaw_of(seen()), 1 + 100 * per_count, 1e-5);
    EXPECT_THAT(seen().position, is_at({5, 1.6, 0}));
}

TEST_F(MouseLook, NothingTurnsWhileTheMouseIsFreeTheGamePausedOrTheHeadHeld) {
    const auto expect_still = [&](const char* when) {
        for (int index = 0; index < 5; ++index) {
            frame({20, 20});
            EXPECT_THAT(seen().forward(), points({0, 0, -1})) << when;
        }
    };
    control().capture_mouse = false;
    expect_still("free");
    control().capture_mouse = control().paused = true;
    expect_still("paused");
    control().paused = head().can_turn = false;
    expect_still("held");
    head().can_turn = true;
    world.add(hero, weft::Paused{});
    expect_still("in a paused scene");
}

TEST_F(MouseLook, TheStickTurnsAtItsRateAndInversionFlipsIt) {
    look() = {.invert_y = true, .stick_rate = 2};
    app.inject(weft::PadAxisEvent{0, weft::PadAxis::RightX, 0.6F});
    app.inject(weft::PadAxisEvent{0, weft::PadAxis::RightY, 0.8F});
    for (int index = 0; index < 72; ++index) frame({});
    EXPECT_NEAR(yaw_of(seen()), -0.6, 1e-4);
    EXPECT_NEAR(pitch_of(seen()), 0.8, 1e-4);
}

TEST_F(MouseLook, ARewindTurnsTheHeadBack) {
    move_mouse({40, 0});
    app.step(2);
    move_mouse({300, 0});
    app.step(2);
    frame({9, 0});
    control().seek(2);
    frame({});
    EXPECT_NEAR(yaw_of(seen()), -40 * per_count, 1e-5);
}

TEST(SplitScreen3, TheMouseIsThePlayerZerosAndEachPadItsOwnPlayers) {
    Looker game({"--headless"}, 2);
    game.world.get<Camera3>(game.hero).viewport = {{0, 0}, {0.5F, 1}};
    game.world.spawn(Transform3{}, FirstPerson{.player = 1}, Camera3{.viewport = {{0.5F, 0}, {0.5F, 1}}});
    game.view.resource<weft::Bindings>().assign_pad(3, 1);
    game.app.inject(weft::PadAxisEvent{3, weft::PadAxis::RightX, -1});
    game.frame({10, 0});
    ASSERT_EQ(game.canvas3().cameras().size(), 2U);
    EXPECT_NEAR(yaw_of(game.canvas3().cameras()[0].place), -10 * per_count, 1e-5);
    EXPECT_NEAR(yaw_of(game.canvas3().cameras()[1].place), 3 * fast_frame, 1e-5);
}

TEST(LookReplay, NeedsNoSettingsIgnoresTheMouseAndTurnsSmoothly) {
    const support::ScratchFolder folder;
    const std::string file = folder / "look.replay";
    Looker played({"--headless", "--ticks", "20", "--record", file.c_str()});
    played.look() = {.sensitivity = 3, .invert_x = true};
    played.app.add_system(Phase::Frame, [&] { played.move_mouse({4, 2}); });
    played.move_mouse({4, 2});
    ASSERT_EQ(played.app.run(), 0);

    Looker replay({"--headless", "--replay", file.c_str()});
    for (int index = 1; index < 48; ++index) {
        replay.frame({50, 50});
        const double ticks = std::max(index * fast_frame * 60 - 1, 0.0);
        ASSERT_NEAR(yaw_of(replay.seen()), ticks * 12 * 0.0025, 1e-4) << index;
        ASSERT_NEAR(pitch_of(replay.seen()), ticks * -6 * 0.0025, 1e-4) << index;
    }
    replay.app.step(2);
    EXPECT_EQ(replay.world.hash(), played.world.hash());
}

TEST(LookMonkey, TurnsTheHeadDeterministically) {
    Looker game({"--headless", "--monkey", "1", "--ticks", "200", "--check-determinism"});
    ASSERT_EQ(game.app.run(), 0);
    EXPECT_NE(game.head().yaw, 0);
    EXPECT_NEAR(yaw_of(game.seen()), game.head().yaw, 1e-5);
}

TEST(LookOnline, AGuestSeesThroughItsOwnHeadAheadOfTheInputDelay) {
    weft::net::TestNetwork network;
    Looker host;
    Looker guest;
    Entity second;
    for (Looker* machine : {&host, &guest}) {
        second = machine->world.spawn(Transform3{{9, 0, 0}}, FirstPerson{.player = 1}, Camera3{});
        weft::add_rollback(machine->app, {.input_delay = 4});
    }
    host.view.resource<weft::Online>().host({.link = network.listen()});
    guest.view.resource<weft::Online>().join({.link = network.dial({.lag = 0.1F})});
    const auto both = [&](Vec2 counts) {
        host.frame({});
        guest.frame(counts);
    };
    for (int index = 0; index < 300; ++index) both({});
    for (int index = 1; index <= 60; ++index) {
        both({5, 0});
        ASSERT_NEAR(yaw_of(guest.seen()), index * -5 * 0.0025, 1e-5) << index;
    }
    for (int index = 0; index < 100; ++index) {
        both({});
        ASSERT_NEAR(yaw_of(guest.seen()), -0.75, 1e-5) << index;
    }
    EXPECT_THAT(guest.seen().position, is_at({9, 1.6, 0}));
    EXPECT_EQ(host.seen().position.x, 0);
    EXPECT_NEAR(host.world.get<const FirstPerson>(second).yaw, -0.75, 1e-5);
}

TEST(FirstPerson, ASecondCallWouldTurnHeadsTwiceAndIsRefused) {
    const auto refuses = testing::ThrowsMessage<weft::Error>(testing::HasSubstr("called already"));
    Looker looker;
    EXPECT_THAT([&] { weft::add_first_person(looker.app, Act::Look); }, refuses);
    EXPECT_THAT([&] { weft::add_first_person(looker.app.simulation(), Act::Look); }, refuses);
}

} // namespace
} // namespace scene3

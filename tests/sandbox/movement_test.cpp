#include "game.hpp"

namespace voxels {
namespace {

/// In the second after it has got up to speed.
double speed_of(Game& game) {
    game.app.step(45);
    const DVec3 from = game.feet();
    game.app.step(60);
    return weft::distance(from, game.feet());
}

double highest_in(Game& game, int ticks) {
    double highest = game.feet().y;
    for (; ticks > 0; --ticks, game.app.step()) highest = std::max(highest, game.feet().y);
    return highest;
}

/// Six deep, with the player in the middle of it.
void dig_pool(Game& game) {
    game.land().fill({-3, 2, -3}, {3, floor_y - 1, 3}, water);
    game.app.step(180);
}

TEST(SandboxWalking, GoesWhereTheHeadFacesAndStopsAtOnce) {
    Game game;
    game.player<FirstPerson>().yaw = math::pi / 2;
    game.press(Key::W);
    EXPECT_NEAR(speed_of(game), 4.5, 0.01);
    EXPECT_LT(game.feet().x, -6);
    EXPECT_NEAR(game.feet().z, 0.5, 0.001);
    EXPECT_EQ(game.feet().y, floor_y);

    const DVec3 released_at = game.feet();
    game.press(Key::W, false);
    EXPECT_EQ(speed_of(game), 0);
    EXPECT_LT(weft::distance(released_at, game.feet()), 0.25);
}

TEST(SandboxWalking, ASprintLastsUntilThePlayerStops) {
    Game game;
    game.press(Key::W);
    game.tap(Key::LeftShift);
    EXPECT_NEAR(speed_of(game), 7, 0.01);
    game.press(Key::W, false);
    game.app.step(2);
    game.press(Key::W);
    EXPECT_NEAR(speed_of(game), 4.5, 0.01);
}

TEST(SandboxWalking, AJumpClearsOneBlockAndNotTwo) {
    Game game;
    game.land().fill({-1, floor_y, -9}, {1, floor_y, -2}, stone);
    game.land().fill({-1, floor_y, -9}, {1, floor_y + 2, -6}, stone);
    game.press(Key::W);
    game.app.step(60);
    EXPECT_EQ(game.feet(), (DVec3{0.5, floor_y, -1 + 0.3125}));
    game.hold(Key::Space, 180);
    game.app.step(60);
    EXPECT_EQ(game.feet(), (DVec3{0.5, floor_y + 1, -5 + 0.3125}));
}

TEST(SandboxWalking, AJumpStillCountsJustPastAnEdge) {
    for (const int ticks_late : {3, 10}) {
        Game game;
        game.land().fill({-1, 1, -9}, {1, floor_y - 1, -1}, voxel::air);
        game.press(Key::W);
        for (int tick = 0; tick < 60 && game.player<Body>().grounded; ++tick) game.app.step();
        game.app.step(ticks_late);
        game.tap(Key::Space);
        EXPECT_EQ(highest_in(game, 30) > floor_y + 1, ticks_late == 3);
    }
}

TEST(SandboxWalking, ACrouchKeepsThePlayerFromFallingOffAnEdge) {
    Game game;
    game.land().fill({-5, 1, -5}, {5, floor_y - 1, 5}, voxel::air);
    game.land().set({0, floor_y - 1, 0}, stone);
    game.player<FirstPerson>().yaw = 0.6F;
    game.press(Key::W);
    game.hold(Key::C, 120);
    EXPECT_EQ(game.feet().y, floor_y);
    EXPECT_LT(game.feet().z, -0.2);
    game.app.step(30);
    EXPECT_LT(game.feet().y, floor_y - 1);
}

TEST(SandboxWalking, WhoeverFallsOutOfTheWorldIsPutBackOnIt) {
    Game game;
    game.player<Transform3>().teleport({0.5, -5, 0.5});
    game.app.step(180);
    EXPECT_EQ(game.feet().y, floor_y);
}

TEST(SandboxSwimming, ThePlayerFloatsWithItsHeadOutAndCanDive) {
    Game game;
    dig_pool(game);
    EXPECT_TRUE(game.player<Body>().swimming());
    EXPECT_FALSE(game.view<Viewer>().under_water);
    game.hold(Key::C, 120);
    EXPECT_EQ(game.feet().y, 2);
    EXPECT_TRUE(game.view<Viewer>().under_water);
    game.hold(Key::Space, 120);
    EXPECT_NEAR(game.feet().y, floor_y - 1.14, 0.1);
}

TEST(SandboxSwimming, ThePlayerClimbsOutOntoABankButNotUpAWall) {
    for (const int bank : {0, 1, 2}) {
        Game game;
        dig_pool(game);
        game.land().fill({-9, floor_y - 1, -30}, {9, floor_y - 1 + bank, -4}, stone);
        game.press(Key::W);
        if (bank > 0) game.press(Key::Space);
        game.app.step(150);
        EXPECT_EQ(game.feet().z < -4, bank < 2) << "a bank of " << bank;
    }
}

TEST(SandboxFlying, ThePlayerHoversRacesAndLands) {
    Game game;
    game.tap(Key::F);
    game.hold(Key::Space, 60);
    game.app.step(30);
    EXPECT_GT(game.feet().y, floor_y + 8);
    EXPECT_EQ(speed_of(game), 0);

    game.press(Key::W);
    EXPECT_NEAR(speed_of(game), 12, 0.01);
    game.press(Key::LeftShift);
    EXPECT_NEAR(speed_of(game), 36, 0.01);

    game.hold(Key::C, 120);
    EXPECT_EQ(game.feet().y, floor_y);
    EXPECT_FALSE(game.player<Body>().flying);
}

TEST(SandboxFlying, TwoQuickJumpsTakeOff) {
    Game game;
    game.tap(Key::Space);
    game.app.step(60);
    game.tap(Key::Space);
    EXPECT_FALSE(game.player<Body>().flying);
    game.tap(Key::Space);
    EXPECT_TRUE(game.player<Body>().flying);
}

TEST(SandboxLooking, TheMouseTurnsThePictureInAFrameThatRunsNoTick) {
    Game game;
    const Tick before = game.app.simulation().ticks();
    game.app.inject(weft::MouseMoveEvent{.delta = {200, 0}});
    game.app.step_seconds(0.001);
    ASSERT_EQ(game.app.simulation().ticks(), before);
    EXPECT_NEAR(yaw_of(game.view<Viewer>().eye.forward()), -0.5, 0.001);

    game.view<Preferences>().mouse_sensitivity = 2;
    game.app.step();
    game.app.inject(weft::MouseMoveEvent{.delta = {200, 0}});
    game.app.step();
    EXPECT_NEAR(game.player<FirstPerson>().yaw, -1.5, 0.001);
}

TEST(SandboxLooking, AGamepadWalksTurnsAndDigs) {
    Game game;
    game.app.inject(weft::PadConnectionEvent{});
    for (const auto& [axis, value] : {std::pair(weft::PadAxis::LeftY, -1.0F), std::pair(weft::PadAxis::RightY, 1.0F),
                                      std::pair(weft::PadAxis::RightTrigger, 1.0F)})
        game.app.inject(weft::PadAxisEvent{.axis = axis, .value = value});
    game.app.step(40);
    EXPECT_LT(game.feet().z, -1);
    EXPECT_LT(game.player<FirstPerson>().pitch, -1);
    EXPECT_GT(game.land().stats().edited_chunks, 0U);
}

TEST(SandboxFarAway, AWalkAMillionBlocksOutIsExactlyTheSame) {
    const IVec3 out{1'000'000, 0, -1'000'000};
    Game here(plain(Block("grass")), {"voxels", "--monkey", "3"});
    Game there(plain(Block("grass"), {out.x, out.z}), {"voxels", "--monkey", "3"});
    for (int tick = 0; tick < 600; ++tick) {
        here.app.step();
        there.app.step();
        ASSERT_EQ(there.feet() - weft::to_dvec3(out), here.feet()) << "at tick " << tick;
    }
    EXPECT_GT(weft::length(level(weft::to_vec3(here.feet()))), 3);
    EXPECT_GT(here.land().stats().edited_chunks, 0U);
}

} // namespace
} // namespace voxels

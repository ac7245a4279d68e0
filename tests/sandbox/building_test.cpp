#include "game.hpp"

#include <voxels/creatures.hpp>

namespace voxels {
namespace {

constexpr IVec3 in_front{0, floor_y, -2};

int count_of(Block block, const Voxels& land, IVec3 first, IVec3 last) {
    int count = 0;
    for (int y = first.y; y <= last.y; ++y)
        for (int z = first.z; z <= last.z; ++z)
            for (int x = first.x; x <= last.x; ++x) count += land.get({x, y, z}) == block ? 1 : 0;
    return count;
}

TEST(SandboxBuilding, AClickBreaksTheAimedBlockAloneAndOnlyWithinReach) {
    Game game;
    game.look_at(foot_of({0, floor_y, -7}));
    game.tap(MouseButton::Left);
    EXPECT_EQ(game.land().stats().edited_chunks, 0U);

    game.look_at(foot_of(in_front));
    game.tap(MouseButton::Left);
    EXPECT_EQ(game.land().get(in_front - above), voxel::air);
    EXPECT_EQ(count_of(voxel::air, game.land(), {-8, 0, -8}, {8, floor_y - 1, 8}), 1);
}

TEST(SandboxBuilding, AHeldButtonDigsOnDownToTheBedrock) {
    Game game;
    game.look_at(foot_of({0, 0, 0}) + DVec3{0, 0, -0.1});
    game.hold(MouseButton::Left, 35);
    EXPECT_EQ(count_of(voxel::air, game.land(), {0, 0, 0}, {0, floor_y - 1, 0}), 3);
    game.hold(MouseButton::Left, 200);
    EXPECT_EQ(game.feet().y, 1);
    EXPECT_EQ(game.land().get({0, 0, 0}), Block("bedrock"));
}

TEST(SandboxBuilding, AHeldButtonBuildsTowardsThePlayerAndStopsShortOfIt) {
    Game game;
    game.land().set({0, floor_y + 1, -5}, stone);
    game.hold(MouseButton::Right, 120);
    EXPECT_EQ(count_of(planks, game.land(), {0, floor_y + 1, -4}, {0, floor_y + 1, -1}), 4);
    EXPECT_EQ(game.land().get({0, floor_y + 1, 0}), voxel::air);
}

TEST(SandboxBuilding, NothingSolidGoesInsideACreature) {
    Game game;
    const Commands commands(game.world);
    spawn_creature(commands, foot_of(in_front), {});
    commands.apply();
    game.place(planks, in_front);
    EXPECT_EQ(game.land().get(in_front), voxel::air);
    game.place(torch, in_front);
    EXPECT_EQ(game.land().get(in_front), torch);
}

TEST(SandboxBuilding, ABlockTakesThePlaceOfGrassButNotOfATorch) {
    Game game;
    game.land().set(in_front, Block("tall_grass"));
    game.place(torch, in_front);
    EXPECT_EQ(game.land().get(in_front), torch);
    game.place(planks, in_front);
    EXPECT_EQ(game.land().get(in_front), torch);
}

TEST(SandboxBuilding, ATorchNeedsAFloorAndGoesWithIt) {
    Game game;
    const IVec3 shelf{0, floor_y + 1, -3};
    game.land().set(shelf, stone);
    game.tap(Key::Digit2);
    game.tap(MouseButton::Right);
    EXPECT_EQ(count_of(torch, game.land(), {-1, floor_y, -4}, {1, floor_y + 2, 0}), 0);

    game.land().set(shelf + above, torch);
    game.tap(MouseButton::Left);
    EXPECT_EQ(game.land().get(shelf), voxel::air);
    EXPECT_EQ(game.land().get(shelf + above), voxel::air);
}

TEST(SandboxBuilding, NothingIsBuiltAboveTheTopOfTheWorld) {
    Game game;
    game.land().fill({0, 31, -3}, {0, 31, 0}, stone);
    game.player<Transform3>().teleport(foot_of({0, 32, 0}));
    game.place(planks, {0, 32, -2});
    EXPECT_EQ(count_of(planks, game.land(), {-1, 30, -4}, {1, 33, 1}), 0);
}

TEST(SandboxWater, ItRunsDownAndAlongATrenchButOnlySoFar) {
    Game game;
    const IVec3 dam = in_front - above;
    game.land().set(dam + IVec3{-1, 0, 0}, water);
    game.land().fill(dam + IVec3{1, -2, 0}, dam + IVec3{20, 0, 0}, voxel::air);
    game.app.step(30);
    game.look_at(foot_of(in_front));
    game.tap(MouseButton::Left);
    game.app.step(200);
    EXPECT_EQ(game.land().get(dam), water);
    EXPECT_EQ(game.land().get(dam + IVec3{4, -2, 0}), water);
    // The pool, the gap, a fall of three, and three more along the bottom.
    EXPECT_EQ(count_of(water, game.land(), {-5, 0, -5}, {25, floor_y, 5}), 8);
}

TEST(SandboxHotbar, DigitsTheWheelAndShouldersChooseASlot) {
    Game game;
    game.tap(Key::Digit9);
    EXPECT_EQ(game.player<Hotbar>().chosen, 8U);
    for (int nudge = 0; nudge < 4; ++nudge, game.app.step()) game.app.inject(weft::WheelEvent{{0, -0.5F}});
    EXPECT_EQ(game.player<Hotbar>().chosen, 1U);
    game.app.inject(weft::PadButtonEvent{.button = PadButton::LeftShoulder});
    game.app.step(5);
    EXPECT_EQ(game.player<Hotbar>().chosen, 0U);
}

TEST(SandboxHotbar, PickingFindsTheBlockOrFillsTheSlot) {
    Game game;
    game.look_at(foot_of(in_front));
    game.tap(MouseButton::Middle);
    EXPECT_EQ(game.player<Hotbar>().slots[0], stone);
    game.land().set(in_front, torch);
    game.tap(MouseButton::Middle);
    EXPECT_EQ(game.player<Hotbar>().chosen, 1U);
    EXPECT_EQ(game.player<Hotbar>().slots[0], stone);
}

TEST(SandboxHotbar, ThePaletteFillsASlotAndAClickBesideItOnlyClosesIt) {
    Game game;
    game.look_at(foot_of(in_front));
    game.tap(Key::E);
    EXPECT_FALSE(game.view<AppControl>().capture_mouse);
    EXPECT_FALSE(game.view<Ui>().find("bedrock"));
    game.tap(Key::Digit3);
    game.click("crystal");
    EXPECT_EQ(game.player<Hotbar>().slots[2], Block("crystal"));

    for (const bool down : {true, false}) game.app.inject(weft::MouseButtonEvent{.down = down, .position = {50, 300}});
    game.app.step(3);
    EXPECT_TRUE(game.view<AppControl>().capture_mouse);
    EXPECT_EQ(game.land().stats().edited_chunks, 0U);

    game.tap(Key::E);
    game.tap(Key::Escape);
    EXPECT_FALSE(game.view<Overlays>().palette);
    EXPECT_FALSE(game.view<AppControl>().paused);
}

TEST(SandboxHotbar, AMessageForWhatCannotBeHadDoesNothing) {
    Game game;
    game.view<Messages>().send(ChooseSlot{9});
    for (const char* name : {"bedrock", "air", "no_such_block"}) game.view<Messages>().send(FillSlot{Block(name)});
    game.app.step();
    EXPECT_EQ(game.player<Hotbar>().chosen, 0U);
    EXPECT_EQ(game.player<Hotbar>().held(), planks);
}

TEST(SandboxRewind, HoldingItsKeyUndoesAnEdit) {
    Settings settings = plain();
    settings.beginning->look = Vec2{0, -0.7F};
    Game game(settings);
    game.app.step(30);
    const weft::Hash before = game.world.hash();
    game.tap(MouseButton::Left);
    game.app.step(27);
    ASSERT_EQ(game.land().get({0, floor_y - 1, -2}), voxel::air);
    game.hold(Key::R, 10);
    EXPECT_EQ(game.land().get({0, floor_y - 1, -2}), stone);
    EXPECT_EQ(game.world.hash(), before);
}

} // namespace
} // namespace voxels

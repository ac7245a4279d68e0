// The shared scenes do what they are there to show.

#include "lab.hpp"

#include <physics/hand.hpp>
#include <physics/scenes.hpp>

namespace {

namespace scenes = physics_scenes;
using physics_test::Lab;
using testing::IsEmpty;
using weft::Entity, weft::Vec2;

TEST(SharedScenes, TheBenchmarksPlansHaveTheStatedSizes) {
    const scenes::Plan pyramid = scenes::pyramid(100);
    EXPECT_EQ(pyramid.boxes.size(), 5050U);
    EXPECT_EQ(pyramid.boxes.back(), (Vec2{0, -99.5F}));

    const scenes::Plan bin = scenes::circle_bin(5000, 60);
    EXPECT_EQ(bin.circles.size(), 5000U);
    EXPECT_EQ(bin.walls[2].left() - bin.walls[1].right(), 60);
    const weft::Rect inside = weft::Rect::from_corners({-30, bin.walls[1].top()}, {30, 0}).grown(-0.5F);
    for (const Vec2 circle : bin.circles) ASSERT_TRUE(inside.contains(circle));

    const weft::Rect square = weft::Rect::centered({}, {400, 400});
    for (const auto& [position, velocity] : scenes::moving_triggers(10'000, 400).triggers)
        ASSERT_TRUE(square.contains(position) && square.contains(position + velocity * 10));
}

TEST(SharedScenes, EveryShapeComesToLieOnTheHills) {
    Lab lab(scenes::settings);
    const std::vector<Entity> bodies = scenes::hillside(lab.world, 24);
    lab.run(240);
    EXPECT_THAT(lab.faults, IsEmpty());
    for (const Entity body : bodies) EXPECT_TRUE((weft::Rect{{-20, -11}, {40, 11}}).contains(lab.position(body)));
}

TEST(SharedScenes, TheBridgeHoldsTheCarDrivesAndThePistonMakesItsStroke) {
    Lab lab(scenes::settings);
    const scenes::Machines machines = scenes::machines(lab.world);
    float highest = 0;
    float lowest = -100;
    for (int tick = 0; tick < 240; ++tick) {
        lab.run();
        highest = std::min(highest, lab.position(machines.piston).y);
        lowest = std::max(lowest, lab.position(machines.piston).y);
    }
    EXPECT_THAT(lab.faults, IsEmpty());
    EXPECT_NEAR(lowest - highest, 2.4, 0.05);
    EXPECT_GT(lab.position(machines.car).x, -8);
    for (const Entity part : machines.ragdoll) EXPECT_NEAR(lab.position(part).y, -9, 3);
    for (const Entity plank : machines.planks) EXPECT_NEAR(lab.position(plank).y, -8.5, 2);
}

TEST(SharedScenes, EveryBulletCrossesTheThinTriggerAndNoneLeavesTheRoom) {
    Lab lab(scenes::settings);
    scenes::add_guns(lab.simulation);
    scenes::shooting_range(lab.world);
    lab.run(130);
    EXPECT_THAT(lab.faults, IsEmpty());
    const auto bullets = lab.world.query<const weft::Transform, weft::With<weft::Lifetime>>();
    EXPECT_GT(bullets.count(), 15U);
    for (auto [bullet, place] : bullets) {
        EXPECT_TRUE((weft::Rect{{-20, -20}, {40, 20}}).contains(place.position));
        EXPECT_TRUE(std::ranges::any_of(
            lab.began, [&](const weft::Contact& contact) { return contact.trigger && contact.seen_by(bullet); }));
    }
}

TEST(SharedScenes, TheCharacterCrossesTheHillWithACrateInItsWay) {
    Lab lab(scenes::settings);
    const Entity hero = scenes::platforms(lab.world);
    lab.world.get<weft::Character>(hero).move.x = 8;
    lab.run(300);
    EXPECT_THAT(lab.faults, IsEmpty());
    EXPECT_GT(lab.position(hero).x, 0);
}

TEST(SharedScenes, TheHandLiftsABodyAndDropsIt) {
    Lab lab(scenes::settings);
    const Entity top = scenes::build(lab.world, scenes::pyramid(2)).back();
    scenes::grab(lab.world, lab.position(top), 0.3F);
    scenes::drag_to(lab.world, {5, -6});
    lab.run(60);
    EXPECT_LT(distance(lab.position(top), {5, -6}), 0.1F);
    scenes::let_go(lab.world);
    lab.run(120);
    EXPECT_NEAR(lab.position(top).y, -0.5, 0.02);
}

TEST(SharedScenes, TheHandPinchesClothAndLeavesItsPinsAsTheyWere) {
    Lab lab(scenes::settings);
    const Entity curtain = scenes::drapes(lab.world, 8).front();
    const auto cloth = [&] { return lab.world.get<const weft::Verlet>(curtain); };
    const std::size_t pins = cloth().pins.size();
    scenes::grab(lab.world, cloth().particles.back().position, 0.3F);
    scenes::drag_to(lab.world, {7, -12});
    lab.run(5);
    EXPECT_THAT(lab.faults, IsEmpty());
    EXPECT_LT(distance(cloth().particles.back().position, {7, -12}), 0.001F);
    scenes::let_go(lab.world);
    EXPECT_EQ(cloth().pins.size(), pins);
}

} // namespace

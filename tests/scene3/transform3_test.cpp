#include "stage.hpp"

#include "support/scratch_folder.hpp"

#include <weft/save/save_file.hpp>

namespace scene3 {
namespace {

using weft::WorldTransform3;

TEST(Hierarchy3, ABareSimulationPlacesChildrenThroughTurnsAndScales) {
    weft::Simulation simulation;
    weft::add_scene_systems3(simulation);
    weft::World& world = simulation.world();
    const Entity arm = world.spawn(Transform3{{10, 0, 0}, Quat::from_euler(quarter_turn, 0), {2, 2, 2}});
    const Entity hand = world.spawn(Transform3{{0, 0, -1}, Quat::from_euler(0, quarter_turn)});
    const Entity finger = world.spawn(Transform3{{0, 0, -1}});
    world.set_parent(hand, arm);
    world.set_parent(finger, hand);
    simulation.tick().value();

    const Transform3 placed = world.get<WorldTransform3>(finger);
    EXPECT_THAT(placed.position, is_at({8, 2, 0}));
    EXPECT_THAT(placed.forward(), points({0, 1, 0}));
    EXPECT_EQ(placed, world_transform3(world, finger));

    world.set_parent(finger, {});
    simulation.tick().value();
    EXPECT_FALSE(world.has<WorldTransform3>(finger));
}

TEST(Hierarchy3, AChildOfAMirrorIsTheMirrorImageOfTheChild) {
    const Transform3 child{{1, 2, 3}, Quat::from_euler(0.4F, 0.7F, -0.3F)};
    for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{2, -2, 2}, Vec3{-1, 1, -1}, Vec3{-2, -2, -2}}) {
        const Transform3 mirror{{5, 0, 0}, Quat::from_euler(1, 0), scale};
        const Vec3 point{0.5F, -1, 2};
        EXPECT_THAT(combine(mirror, child).apply(point), is_at(mirror.apply(to_vec3(child.apply(point)))));
    }
}

TEST(Hierarchy3, AChildFarFromItsParentKeepsItsMillimetres) {
    EXPECT_EQ(combine(Transform3{{1, 0, 0}}, Transform3{{30'000'000.001, 0, 0}}).position.x, 30'000'000.001 + 1);
}

class Interpolation3 : public StageTest {
protected:
    Interpolation3() {
        app.add_system(Phase::Update, [](weft::Query<Transform3, weft::Without<weft::Parent>> movers) {
            movers.each([](Transform3& place) {
                place.position.x += 8;
                place.rotation = Quat::from_euler(2, 0) * place.rotation;
            });
        });
    }

    void pass(double ticks) { app.step_seconds(ticks / 60); }

    Entity mover = world.spawn(Transform3{{1e9, 0, 0}}, Camera3{});
};

TEST_F(Interpolation3, DrawsBetweenTicksAndTurnsAtASteadyRate) {
    pass(1.25);
    EXPECT_THAT(seen().position, is_at({1e9 + 2, 0, 0}));
    EXPECT_NEAR(yaw_of(seen()), 0.5, 1e-3);
    EXPECT_NEAR(canvas3().seconds, 0.25 / 60, 1e-6);
    pass(0.5);
    EXPECT_THAT(seen().position, is_at({1e9 + 6, 0, 0}));
    EXPECT_NEAR(yaw_of(seen()), 1.5, 1e-3);
}

TEST_F(Interpolation3, ATeleportSnapsTheEntityAndItsChildren) {
    const Entity rider = world.spawn(Transform3{{0, 1, 0}}, Camera3{.priority = 1});
    world.set_parent(rider, mover);
    app.add_system(Phase::Update, [hero = mover](weft::Query<Transform3> all, const weft::Time& time) {
        if (time.tick == 1) all.get<Transform3>(hero).teleport({0, 50, 0});
    });
    pass(1.5);
    EXPECT_THAT(seen().position, is_at({1e9 + 4, 1, 0}));
    pass(1);
    EXPECT_THAT(seen().position, is_at({0, 51, 0}));
}

TEST_F(Interpolation3, ASpawnSnaps) {
    app.add_system(Phase::Late, [old = mover](weft::Commands commands) {
        commands.destroy(old);
        commands.spawn(Transform3{{7, 0, 0}}, Camera3{});
    });
    pass(1.5);
    EXPECT_THAT(seen().position, is_at({7, 0, 0}));
}

TEST_F(Interpolation3, ARewindSnapsAndTakesTheCanvasClockBack) {
    pass(5.5);
    control().seek(2);
    pass(0.1);
    EXPECT_THAT(seen().position, is_at({1e9 + 16, 0, 0}));
    EXPECT_NEAR(canvas3().seconds, 1.5 / 60, 0.5 / 60);
}

TEST(Correction3, WhatTheNetworkMovesSlidesAndTurnsIntoPlace) {
    weft::Simulation simulation;
    weft::World& world = simulation.world();
    const Entity rival = world.spawn(Transform3{{}, Quat::from_euler(0.2F, 0.5F)});
    weft::Interpolation interpolation;
    interpolation.include_3d();
    const auto drawn = [&] { return interpolation.of(rival, world.get<Transform3>(rival)); };
    interpolation.expect_correction(world, 0);
    simulation.tick().value();

    interpolation.expect_correction(world, 0);
    world.get<Transform3>(rival) = {{4, 0, 0}, Quat::from_euler(1.2F, 0.5F)};
    interpolation.correct(world, 1);
    EXPECT_THAT(drawn().position, is_at({}));
    EXPECT_NEAR(yaw_of(drawn()), 0.2, 1e-4);

    interpolation.expect_correction(world, weft::Interpolation::correction_seconds / 2);
    EXPECT_THAT(drawn().position, is_at({2, 0, 0}));
    EXPECT_NEAR(yaw_of(drawn()), 0.7, 1e-4);
    EXPECT_NEAR(pitch_of(drawn()), 0.5, 1e-4);
    interpolation.expect_correction(world, weft::Interpolation::correction_seconds);
    EXPECT_EQ(drawn(), world.get<Transform3>(rival));
}

TEST(Files3, APrefabGivesARotationByItsAnglesAndASaveKeepsItExactly) {
    const support::ScratchFolder folder;
    folder.put("lamp.json", R"({"components": {
        "Transform3": {"position": [30000000.001, 2, 3], "rotation": {"yaw": 1, "pitch": -0.5}},
        "Mesh": {"primitive": "Cone"}, "Material": {"color": [255, 128, 0, 255], "transparency": "Cutout"},
        "SpotLight": {"half_angle": 0.3}}})");
    folder.put("mixed.json", R"({"components": {"Transform3": {"rotation": {"yaw": 1, "w": 1}}}})");
    const weft::Assets assets({folder.path()});
    const weft::Prefabs prefabs(assets);
    weft::World world;
    const Entity lamp = prefabs.spawn(world, "lamp.json");
    EXPECT_EQ(world.get<Transform3>(lamp), (Transform3{{30'000'000.001, 2, 3}, Quat::from_euler(1, -0.5F)}));
    EXPECT_EQ(world.get<weft::Mesh>(lamp).primitive, weft::Primitive::Cone);
    EXPECT_EQ(world.get<weft::Material>(lamp).transparency, weft::Transparency::Cutout);
    EXPECT_THAT(prefabs.get("mixed.json").error().what(), testing::HasSubstr("either yaw, pitch and roll, or x"));

    save_world(world, folder / "world.json").value();
    weft::World loaded;
    EXPECT_THAT(load_world(loaded, folder / "world.json").value().unplaced, testing::IsEmpty());
    EXPECT_EQ(loaded.hash(), world.hash());
}

} // namespace
} // namespace scene3

#include <weft/scene.hpp>
#include <weft/sim/simulation.hpp>

#include <gmock/gmock.h>

namespace {

using weft::Entity, weft::Phase, weft::Transform, weft::Vec2, weft::Velocity, weft::WorldTransform;

MATCHER_P2(is_about, x, y, "") {
    *result_listener << "which is (" << arg.x << ", " << arg.y << ")";
    return weft::distance(arg, {static_cast<float>(x), static_cast<float>(y)}) < 1e-3F;
}

class Scene : public testing::Test {
protected:
    Scene() { weft::add_scene_systems(simulation); }

    void tick(int count = 1) {
        for (int done = 0; done < count; ++done) simulation.tick().value();
    }

    Entity child_of(Entity parent, const Transform& transform) {
        const Entity child = world.spawn(transform);
        world.set_parent(child, parent);
        return child;
    }

    /// Where it is drawn half way through the next tick.
    Transform half_way(Entity entity, const std::function<void()>& meanwhile = [] {}) {
        interpolation.remember(world);
        meanwhile();
        tick();
        interpolation.begin_frame(world, 0.5F);
        return interpolation.of(entity, weft::world_transform(world, entity));
    }

    weft::Simulation simulation{{.tick_rate = 64}};
    weft::World& world = simulation.world();
    weft::Interpolation interpolation;
};

TEST_F(Scene, VelocityMovesOnceATickHoweverOftenTheSystemsAreAdded) {
    weft::add_scene_systems(simulation);
    const Entity entity = world.spawn(Transform{}, Velocity{{64, -128}, 1});
    tick(64);
    EXPECT_EQ(world.get<Transform>(entity), (Transform{{64, -128}, 1}));
}

TEST(Lifetime, LastsAWholeNumberOfTicksWithoutDrift) {
    weft::Simulation simulation;
    weft::add_scene_systems(simulation);
    const Entity immortal = simulation.world().spawn(weft::Lifetime{weft::math::infinity});
    for (const auto& [seconds, ticks] : {std::pair(0.0F, 1), {0.1F, 6}, {1.0F, 60}, {600.0F, 36'000}}) {
        const Entity entity = simulation.world().spawn(weft::Lifetime{seconds});
        int lived = 0;
        for (; simulation.world().alive(entity); ++lived) simulation.tick().value();
        EXPECT_EQ(lived, ticks);
    }
    EXPECT_TRUE(simulation.world().alive(immortal));
}

TEST_F(Scene, TheViewsEntitiesMoveAndExpireByFrameTime) {
    weft::World& view = simulation.view();
    const Entity spark = view.spawn(Transform{}, Velocity{{10, 0}}, weft::Lifetime{1});
    view.resource<weft::FrameTime>().dt = 0.5F;
    simulation.schedule().run_frame();
    EXPECT_EQ(view.get<Transform>(spark).position, (Vec2{5, 0}));
    simulation.schedule().run_frame();
    EXPECT_FALSE(view.alive(spark));
}

TEST_F(Scene, AChildAt10UnderAParentAt100IsAt110OnEveryTick) {
    const Entity child = child_of(world.spawn(Transform{{100, 0}}), {{10, 0}});
    std::vector<float> seen;
    simulation.add_system(Phase::Input, [&](weft::Query<const WorldTransform> placed) {
        seen.push_back(placed.get<WorldTransform>(child).position.x);
    });
    tick(5);
    EXPECT_EQ(seen, std::vector<float>(5, 110));
    EXPECT_EQ(world.get<Transform>(child).position.x, 10);
}

TEST_F(Scene, AChildTurnsAndScalesWithItsAncestors) {
    const Entity root = world.spawn(Transform{{100, 0}, weft::math::pi / 2, {2, 2}});
    const Entity bare = world.spawn();
    world.set_parent(bare, root);
    const Entity child = child_of(bare, {{10, 0}, weft::math::pi / 2, {3, 3}});
    const Entity grandchild = child_of(child, {{1, 0}});
    world.add(child, weft::Disabled{});
    tick();
    EXPECT_THAT(world.get<WorldTransform>(child).position, is_about(100, 20));
    EXPECT_THAT(world.get<WorldTransform>(grandchild).position, is_about(94, 20));
    EXPECT_EQ(world.get<WorldTransform>(grandchild).scale, (Vec2{6, 6}));
    EXPECT_EQ(weft::world_transform(world, grandchild), Transform(world.get<WorldTransform>(grandchild)));
}

TEST_F(Scene, LateSystemsSeeAChildWhereItsParentHasJustMoved) {
    const Entity child = child_of(world.spawn(Transform{}, Velocity{{64, 0}}), {{10, 0}});
    float seen = 0;
    simulation.add_system(Phase::Late,
                          [&](const weft::World& whole) { seen = whole.get<WorldTransform>(child).position.x; });
    tick(3);
    EXPECT_EQ(seen, 13);
}

TEST_F(Scene, AnEntityThatLeavesTheHierarchyLosesItsWorldTransform) {
    const Entity parent = world.spawn(Transform{{100, 0}});
    const Entity child = child_of(parent, {});
    tick();
    world.set_parent(child, {});
    tick();
    EXPECT_FALSE(world.has<WorldTransform>(child));
    EXPECT_FALSE(world.has<WorldTransform>(parent));
}

TEST(Transform, AMirroredParentTurnsItsChildTheOtherWay) {
    const Transform placed = weft::combine(Transform{.scale = {-1, 1}}, {{10, 5}, 0.5F});
    EXPECT_EQ(placed, (Transform{{-10, 5}, -0.5F, {-1, 1}}));
}

TEST_F(Scene, InterpolationTurnsTheShortWayAndDoesNotSquashAFlip) {
    const Entity entity = world.spawn(Transform{{0, 0}, 3});
    const Transform drawn = half_way(entity, [&] { world.get<Transform>(entity) = {{10, 0}, -3, {-1, 3}}; });
    EXPECT_EQ(drawn.position, (Vec2{5, 0}));
    EXPECT_NEAR(weft::math::abs(drawn.rotation), weft::math::pi, 1e-4);
    EXPECT_EQ(drawn.scale, (Vec2{-1, 2}));
}

TEST_F(Scene, ATeleportSnapsTheEntityAndItsChildrenForOneTick) {
    const Entity parent = world.spawn(Transform{}, Velocity{{64, 0}});
    const Entity child = child_of(parent, {{10, 0}});
    tick();
    EXPECT_EQ(half_way(child, [&] { world.get<Transform>(parent).teleport({500, 0}); }).position.x, 511);
    EXPECT_EQ(half_way(child).position.x, 511.5F);
}

TEST_F(Scene, ASpawnIsNotDrawnComingFromTheLastUserOfItsIndex) {
    const Entity old = world.spawn(Transform{});
    interpolation.remember(world);
    world.destroy(old);
    const Entity spawned = world.spawn(Transform{{100, 0}});
    ASSERT_EQ(spawned.index(), old.index());
    tick();
    interpolation.begin_frame(world, 0.5F);
    EXPECT_EQ(interpolation.of(spawned, world.get<Transform>(spawned)).position.x, 100);
}

TEST_F(Scene, AnEntityThatIsEnabledAgainSnaps) {
    const Entity pooled = world.spawn(Transform{});
    half_way(pooled, [&] { world.add(pooled, weft::Disabled{}); });
    const Transform drawn = half_way(pooled, [&] {
        world.remove<weft::Disabled>(pooled);
        world.get<Transform>(pooled).position.x = 100;
    });
    EXPECT_EQ(drawn.position.x, 100);
}

} // namespace

#include "lab.hpp"
#include "support/errors.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/core/random.hpp>

#include <algorithm>

namespace {

using namespace weft;
using support::error_from;
using support::mentions;
using testing::ElementsAre;
using testing::IsEmpty;

template <class Found>
std::vector<Entity> entities_of(const std::vector<Found>& all) {
    std::vector<Entity> entities;
    entities.reserve(all.size());
    for (const Found& found : all) entities.push_back(found.entity);
    return entities;
}

/// A bare world, to which physics was never added.
class Queries : public testing::Test {
protected:
    template <class... Components>
    Entity spawn(Vec2 at, Components... components) {
        return world.spawn(Transform{.position = at}, std::move(components)...);
    }

    Entity box(Vec2 at) { return spawn(at, Collider{Box{{20, 20}}}); }

    /// Solid cells of 16 from (0, 0) to (9, 2), and a one-way row above them at -4.
    Entity tiles() {
        TileGrid grid;
        grid.set_shape(1, TileShape::solid());
        grid.set_shape(2, TileShape::platform());
        grid.fill({0, 0}, {9, 2}, {1});
        grid.fill({0, -4}, {3, -4}, {2});
        return spawn({}, grid);
    }

    World world;
};

TEST_F(Queries, ARayNamesTheNearestColliderAndWhereItMeetsIt) {
    box({200, 0});
    const Entity nearer = spawn({100, 0}, Collider{Circle{5, {0, 50}}}, Compound{{{Circle{10}}}});
    const Colliders colliders(world);
    const RayHit hit = colliders.cast_ray({0, 6}, {500, 6}).value();
    EXPECT_EQ(hit.entity, nearer);
    EXPECT_EQ(hit.part, 1);
    EXPECT_LT(distance(hit.point, {92, 6}), 1e-4F);
    EXPECT_LT(distance(hit.normal, {-0.8F, 0.6F}), 1e-6F);
    EXPECT_FLOAT_EQ(hit.distance, 92);
    EXPECT_FALSE(hit.cell);
    EXPECT_FALSE(colliders.cast_ray({0, 6}, {91, 6}));
    EXPECT_FALSE(colliders.cast_ray({0, 6}, {-500, 6}));
}

TEST_F(Queries, AllHitsComeNearestFirstAndTiesGoToTheLowerEntity) {
    const std::array made{box({300, 0}), box({100, 5}), box({100, -5}), box({200, 0})};
    world.add(made[1], Body{BodyType::Static});
    const Colliders colliders(world);
    EXPECT_THAT(entities_of(colliders.cast_ray_all({}, {500, 0})), ElementsAre(made[1], made[2], made[3], made[0]));
    EXPECT_EQ(colliders.cast_ray({}, {500, 0}).value().entity, made[1]);
}

TEST_F(Queries, ACastFromInsideHitsAtOnceWhicheverWayItGoes) {
    box({0, 0});
    const Colliders colliders(world);
    for (const Vec2 to : {Vec2{100, 0}, Vec2{-100, 0}, Vec2{7, 0}}) {
        const RayHit hit = colliders.cast_ray({7, 0}, to).value();
        EXPECT_EQ(hit.distance, 0);
        EXPECT_EQ(hit.point, (Vec2{7, 0}));
        EXPECT_EQ(hit.normal, (Vec2{1, 0}));
        EXPECT_EQ(colliders.cast_shape(Circle{5}, {12, 0}, to).value().distance, 0);
    }
    EXPECT_FALSE(colliders.cast_ray({50, 0}, {50, 0}));
}

TEST_F(Queries, ARayBouncesFromWhereItHitAtAnyLengthScale) {
    const Entity ball = spawn({300, 200}, Collider{Circle{50}});
    Colliders colliders(world);
    Random random = Random::seeded(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Vec2 to = Vec2{300, 200} + random.in_circle(45);
        const RayHit hit = colliders.cast_ray({}, to).value();
        EXPECT_FALSE(colliders.cast_ray(hit.point, hit.point + bounce(to, hit.normal)));
        EXPECT_EQ(colliders.cast_ray(hit.point, to).value().entity, ball);
    }
    EXPECT_FALSE(colliders.cast_ray({349.9F, 200}, {400, 200}));
    world.insert_resource(PhysicsSettings{.length_scale = 1});
    colliders.update(world);
    EXPECT_TRUE(colliders.cast_ray({349.9F, 200}, {400, 200}));
}

TEST_F(Queries, ASeamStopsARayButNotABoxThatSlidesOverIt) {
    const Entity left = box({-10, 10});
    box({10, 10});
    const Colliders colliders(world);
    EXPECT_EQ(colliders.cast_ray({0, -50}, {0, 50}).value().entity, left);
    EXPECT_EQ(colliders.cast_ray({0, 0}, {0, 50}).value().normal, (Vec2{0, -1}));
    EXPECT_FALSE(colliders.cast_shape(Box{{8, 8}}, {-15, -4}, {15, -4}));
    EXPECT_FALSE(colliders.cast_shape(Circle{4}, {-15, -4}, {15, -4}));
}

TEST_F(Queries, OneWayCollidersStopOnlyWhatComesFromAbove) {
    spawn({}, Collider{.shape = Box{{100, 20}}, .one_way = true});
    const Colliders colliders(world);
    EXPECT_FLOAT_EQ(colliders.cast_ray({0, -50}, {0, 50}).value().distance, 40);
    EXPECT_EQ(colliders.cast_shape(Box{{10, 10}}, {0, -15}, {0, 50}).value().distance, 0);
    EXPECT_FALSE(colliders.cast_ray({0, 50}, {0, -50}));
    EXPECT_FALSE(colliders.cast_ray({-100, 0}, {100, 0}));
    EXPECT_FALSE(colliders.cast_ray({0, -5}, {0, 50}));
    EXPECT_EQ(colliders.at({0, 5}).size(), 1);
}

TEST_F(Queries, AFilterChoosesLayersTriggersAndWhoIsIgnored) {
    const Entity hero = spawn({100, 0}, Body{}, Collider{Circle{5}});
    const Entity shield = box({50, 0});
    world.set_parent(shield, hero);
    const Entity zone = spawn({200, 0}, Collider{.shape = Circle{5}, .trigger = true});
    const Entity wall = spawn({300, 0}, Collider{.shape = Circle{5}, .layer = layers(3), .mask = Layers::None});
    spawn({400, 0}, Collider{Circle{5}}, Disabled{});
    spawn({450, 0}, Collider{Box{}});
    const Colliders colliders(world);
    const auto seen = [&](const ColliderFilter& filter) {
        const std::vector<Entity> by_ray = entities_of(colliders.cast_ray_all({}, {500, 0}, filter));
        EXPECT_EQ(entities_of(colliders.overlapping(Rect{{0, -1}, {500, 2}}, filter)), by_ray);
        return by_ray;
    };
    EXPECT_THAT(seen({}), ElementsAre(hero, shield, wall));
    EXPECT_THAT(seen({.mask = layers(3)}), ElementsAre(wall));
    EXPECT_THAT(seen({.ignore = hero, .triggers = true}), ElementsAre(zone, wall));
    EXPECT_THAT(seen({.ignore = shield}), ElementsAre(hero, wall));
    EXPECT_EQ(colliders.at({150, 0}).at(0).owner, hero);
}

TEST_F(Queries, AShapeStopsWhereItFirstTouches) {
    box({100, 0});
    const RayHit hit = Colliders(world).cast_shape(Box{{10, 10}}, math::pi / 4, {0, 3}, {200, 3}).value();
    EXPECT_NEAR(hit.distance, 90 - math::sqrt(50.0F), 1e-4F);
    EXPECT_LT(distance(hit.point, {90, 3}), 1e-4F);
    EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
}

TEST_F(Queries, APointMayLieOnAnEdgeButAnAreaMustReachIn) {
    const Entity crate = box({10, 10});
    const Colliders colliders(world);
    EXPECT_THAT(entities_of(colliders.at({20, 20})), ElementsAre(crate));
    EXPECT_THAT(colliders.at({20.01F, 20}), IsEmpty());
    EXPECT_THAT(colliders.overlapping(Rect{{20, 0}, {20, 20}}), IsEmpty());
    EXPECT_THAT(colliders.overlapping(Rect{{5, 5}, {0, 0}}), IsEmpty());
    EXPECT_THAT(colliders.overlapping(Circle{5}, {24, 24}), IsEmpty());
    EXPECT_THAT(colliders.overlapping(Box{{30, 2}}, math::pi / 2, {30, 10}), IsEmpty());
    const Overlap overlap = colliders.overlapping(Box{{30, 2}}, {30, 10}).at(0);
    EXPECT_EQ(overlap.normal, (Vec2{1, 0}));
    EXPECT_EQ(overlap.depth, 5);
}

TEST_F(Queries, TilesAreNamedByTheirCell) {
    tiles();
    const Colliders colliders(world);
    const RayHit hit = colliders.cast_ray({120, -100}, {120, 100}).value();
    EXPECT_EQ(hit.cell, (IVec2{7, 0}));
    EXPECT_EQ(hit.point, (Vec2{120, 0}));
    EXPECT_EQ(colliders.cast_ray({20, -100}, {20, 100}).value().cell, (IVec2{1, -4}));
    EXPECT_FALSE(colliders.cast_ray({20, -10}, {20, -100}));
    EXPECT_EQ(colliders.cast_ray({20, -60}, {20, 100}).value().cell, (IVec2{1, 0}));

    std::vector<IVec2> cells;
    for (const Overlap& overlap : colliders.overlapping(Rect{{16, 16}, {32, 100}}))
        cells.push_back(overlap.cell.value());
    EXPECT_THAT(cells, ElementsAre(IVec2{1, 1}, IVec2{2, 1}, IVec2{1, 2}, IVec2{2, 2}));
}

TEST_F(Queries, TheSeamsOfTilesAreAsSolidAsTheRest) {
    tiles();
    const Colliders colliders(world);
    for (const Vec2 from : {Vec2{96, -50}, Vec2{46, -40}, Vec2{146, -50}}) {
        const RayHit hit = colliders.cast_ray(from, Vec2{192, 0} - from).value();
        EXPECT_EQ(hit.normal, (Vec2{0, -1}));
        EXPECT_LT(distance(hit.point, {96, 0}), 1e-4F);
    }
    EXPECT_EQ(colliders.cast_ray({96, 16}, {96, -50}).value().distance, 0);
    EXPECT_FALSE(colliders.cast_ray({96, 0}, {146, -50}));
    EXPECT_FALSE(colliders.cast_shape(Box{{10, 10}}, {10, -5}, {150, -5}));
}

TEST_F(Queries, AChainCountsOnce) {
    const Entity ground = spawn({}, Collider{Chain{{{0, 0}, {10, 20}, {20, 0}, {30, 20}}}});
    const Colliders colliders(world);
    EXPECT_THAT(entities_of(colliders.overlapping(Circle{100}, {})), ElementsAre(ground));
    const std::vector<RayHit> hits = colliders.cast_ray_all({100, 10}, {-100, 10});
    ASSERT_EQ(hits.size(), 1);
    EXPECT_NEAR(hits[0].distance, 75, 1e-4F);
}

TEST_F(Queries, BadInputThrowsAndNamesTheQuery) {
    const Colliders colliders(world);
    for (const Vec2 bad : {Vec2{math::sqrt(-1.0F), 0}, Vec2{0, math::infinity}, Vec2{-2e9F, 0}}) {
        EXPECT_THAT(error_from([&] { return colliders.cast_ray(bad, {}); }), mentions("cast_ray", "billion"));
        EXPECT_THAT(error_from([&] { return colliders.cast_ray({}, bad); }), mentions("cast_ray"));
        EXPECT_THAT(error_from([&] { return colliders.cast_ray_all({}, bad); }), mentions("cast_ray_all"));
        EXPECT_THAT(error_from([&] { return colliders.cast_shape(Circle{1}, {}, bad); }), mentions("cast_shape"));
        EXPECT_THAT(error_from([&] { return colliders.at(bad); }), mentions("Colliders::at"));
        EXPECT_THAT(error_from([&] { return colliders.overlapping(Rect{{}, bad}); }), mentions("overlapping"));
    }
    EXPECT_THAT(error_from([&] { return colliders.overlapping(Circle{}, {}); }), mentions("no size"));
    EXPECT_THAT(error_from([&] { return colliders.overlapping(Circle{1}, math::infinity, {}); }), mentions("rotation"));
    EXPECT_THAT(error_from([&] { return colliders.cast_shape(Tiles{}, {}, {}); }), mentions("convex"));
}

TEST_F(Queries, TheLongestRayFindsASmallTarget) {
    const Entity crate = box({1000, 0});
    tiles();
    const Colliders colliders(world);
    EXPECT_EQ(colliders.cast_ray({1e9F, -5}, {-1e9F, -5}).value().entity, crate);
    EXPECT_EQ(colliders.cast_ray({0, -5}, {1e9F, -5}).value().point, (Vec2{990, -5}));
    EXPECT_EQ(colliders.overlapping(Rect::centered({}, {2e9F, 2e9F})).size(), 35);
}

TEST_F(Queries, ManyThreadsFindWhatBruteForceDoes) {
    Random random = Random::seeded(2);
    std::vector<std::pair<Entity, Circle>> circles;
    for (int i = 0; i < 300; ++i) {
        const Circle circle{math::exp(random.range(-1.0F, 5.0F)), random.in_circle(2000)};
        circles.emplace_back(spawn(circle.center, Collider{Circle{circle.radius}}), circle);
    }
    const Colliders colliders(world);
    JobPool(4).parallel_for(200, [&](std::size_t trial) {
        Random own = Random::seeded(trial);
        const Vec2 from = own.in_circle(2500);
        const Vec2 to = own.in_circle(2500);
        std::vector<Entity> crossed;
        std::vector<Entity> nearby;
        for (const auto& [entity, circle] : circles) {
            const float along = math::clamp(dot(circle.center - from, to - from) / distance_squared(from, to), 0, 1);
            if (distance(lerp(from, to, along), circle.center) < circle.radius) crossed.push_back(entity);
            if (distance(from, circle.center) < circle.radius + 300) nearby.push_back(entity);
        }
        const std::vector<RayHit> hits = colliders.cast_ray_all(from, to);
        EXPECT_THAT(entities_of(hits), testing::UnorderedElementsAreArray(crossed));
        EXPECT_TRUE(std::ranges::is_sorted(hits, {}, &RayHit::distance));
        EXPECT_EQ(colliders.cast_ray(from, to).value_or(RayHit{}).entity, hits.empty() ? Entity{} : hits[0].entity);
        EXPECT_EQ(entities_of(colliders.overlapping(Circle{300}, from)), nearby);
    });
}

TEST(QueriesInSystems, EachSystemSeesTheWorldAsItIsWhenItStarts) {
    Simulation simulation({.threads = 4});
    std::array<std::vector<float>, 5> seen;
    const auto look = [&](std::size_t who, Phase phase = Phase::Update) {
        simulation.add_system(phase, [&distances = seen[who]](const Colliders& colliders) {
            distances.push_back(colliders.cast_ray({}, {500, 0}).value().distance);
        });
    };
    look(0);
    look(1);
    simulation.add_system(Phase::Update,
                          [](Query<Transform> all) { all.each([](Transform& at) { at.position.x += 10; }); });
    look(2);
    look(4, Phase::Frame);
    simulation.add_system(Phase::Update, [&](const World& world) {
        seen[3].push_back(Colliders(world).cast_ray({}, {512, 0}).value().distance);
    });
    simulation.world().spawn(Transform{.position = {110, 0}}, Collider{Circle{10}});
    for (int frame = 0; frame < 2; ++frame) {
        simulation.tick().value();
        simulation.schedule().run_frame();
    }
    const auto are = [](float first, float second) {
        return ElementsAre(testing::FloatEq(first), testing::FloatEq(second));
    };
    EXPECT_THAT(seen, ElementsAre(are(100, 110), are(100, 110), are(110, 120), are(110, 120), are(110, 120)));
}

} // namespace

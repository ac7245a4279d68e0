#include "drawing.hpp"

#include <weft/draw/debug_physics.hpp>
#include <weft/physics.hpp>
#include <weft/scene.hpp>

#include <limits>

namespace {

namespace debug = weft::debug;
using weft::Body, weft::BodyType, weft::Box, weft::Circle, weft::Collider, weft::Color, weft::Entity, weft::Image;
using weft::Rect, weft::TileGrid, weft::TileShape, weft::Transform, weft::Vec2;
using weft::colors::black;

class DebugPhysics : public Drawing {
protected:
    DebugPhysics() { weft::add_physics(simulation, {.gravity = {}}); }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) simulation.tick().value();
    }

    Image shot() {
        debug::physics(canvas, world, options);
        return picture();
    }

    std::size_t commands() {
        debug::physics(canvas, world, options);
        const std::size_t count = canvas.command_count();
        canvas.clear();
        return count;
    }

    void expect_ink(const Rect& wanted, float tolerance = 1) {
        const Rect found = support::ink_bounds(shot(), black);
        EXPECT_NEAR(found.left(), wanted.left(), tolerance);
        EXPECT_NEAR(found.top(), wanted.top(), tolerance);
        EXPECT_NEAR(found.right(), wanted.right(), tolerance);
        EXPECT_NEAR(found.bottom(), wanted.bottom(), tolerance);
    }

    static TileGrid solid_tiles(Vec2 cell_size, weft::IVec2 first, weft::IVec2 last) {
        TileGrid grid(cell_size);
        grid.set_shape(1, TileShape::solid());
        grid.fill(first, last, {1});
        return grid;
    }

    weft::Simulation simulation;
    weft::World& world = simulation.world();
    debug::PhysicsOptions options{.fill = 1};
    debug::PhysicsColors& colors = options.colors;
};

TEST_F(DebugPhysics, EachShapeMovesAndTurnsWithItsEntityButIsNotScaled) {
    const std::vector<Vec2> corners{{0, 0}, {20, 0}, {0, 10}};
    const std::vector<Vec2> backwards{{0, 10}, {20, 0}, {20, 0}, {0, 0}};
    // A quarter turn takes (x, y) to (-y, x).
    const std::vector<std::pair<weft::Geometry, Rect>> cases{
        {Circle{5, {10, 0}}, {{27, 37}, {10, 10}}},
        {Box{{20, 10}, {0, 10}}, {{17, 22}, {10, 20}}},
        {Box{.size = {20, 10}, .rotation = weft::math::pi / 2, .rounding = 3}, {{22, 27}, {20, 10}}},
        {weft::Capsule{{0, 0}, {20, 0}, 4}, {{28, 28}, {8, 28}}},
        {weft::Polygon{corners}, {{22, 32}, {10, 20}}},
        {weft::Polygon{corners, 5}, {{17, 27}, {20, 30}}},
        {weft::Polygon{backwards, 5}, {{17, 27}, {20, 30}}},
        {weft::Segment{{0, 0}, {20, 10}}, {{21, 31}, {12, 22}}},
        {weft::Chain{corners}, {{21, 31}, {12, 22}}},
    };
    for (const auto& [shape, bounds] : cases) {
        SCOPED_TRACE(shape.index());
        const Entity entity = world.spawn(Transform{{32, 32}, weft::math::pi / 2, {3, 3}}, Collider{shape});
        expect_ink(bounds);
        world.destroy(entity);
    }
}

TEST_F(DebugPhysics, OnlyALoopIsClosed) {
    const Entity chain = world.spawn(Transform{}, Collider{weft::Chain{{{8, 8}, {56, 32}, {8, 56}}}});
    EXPECT_EQ(shot().at(8, 32), black);
    std::get<weft::Chain>(world.get<Collider>(chain).shape).loop = true;
    EXPECT_NE(shot().at(8, 32), black);
}

TEST_F(DebugPhysics, AColliderHasTheColourOfItsOwnersState) {
    const Box box{{10, 10}};
    world.spawn(Transform{{8, 8}}, Collider{box});
    world.spawn(Transform{{24, 8}}, Collider{box}, Body{BodyType::Kinematic});
    world.spawn(Transform{{40, 8}}, Collider{.shape = box, .trigger = true}, Body{});
    world.spawn(Transform{{56, 8}}, Collider{box}, weft::Character{.top_down = true});
    world.spawn(Transform{{8, 24}}, Collider{.shape = box, .one_way = true});
    world.spawn(Transform{{24, 24}}, Collider{box}, weft::Disabled{});
    const Entity body = world.spawn(Transform{{8, 48}}, weft::Compound{{{box}}}, Body{});
    world.set_parent(world.spawn(Transform{{16, 0}}, Collider{box}), body);

    run(1);
    const Image image = shot();
    EXPECT_EQ(image.at(8, 8), colors.fixed);
    EXPECT_EQ(image.at(24, 8), colors.kinematic);
    EXPECT_EQ(image.at(40, 8), colors.trigger);
    EXPECT_EQ(image.at(56, 8), colors.character);
    EXPECT_EQ(image.at(8, 24), colors.one_way);
    EXPECT_EQ(image.at(24, 24), black);
    EXPECT_EQ(image.at(8, 48), colors.awake);
    EXPECT_EQ(image.at(24, 48), colors.awake);
    run(120);
    EXPECT_EQ(shot().at(24, 48), colors.asleep);
}

TEST_F(DebugPhysics, ItLooksTheSameInMetresAsInPixelsAndFollowsATurnedCamera) {
    const auto draw = [&](float unit, float turn) {
        canvas.set_camera({.zoom = 1 / unit, .rotation = turn});
        const Entity box =
            world.spawn(Transform{rotate(Vec2{12, 4} * unit, turn), turn}, Collider{Box{Vec2{24, 8} * unit}});
        const Image image = shot();
        world.destroy(box);
        return image;
    };
    options.fill = 0.25F;
    const Image wanted = draw(1, 0);
    EXPECT_EQ(support::ink_bounds(wanted, black), (Rect{{32, 32}, {24, 8}}));
    EXPECT_EQ(draw(1 / 64.0F, 0), wanted);
    EXPECT_EQ(support::ink_bounds(draw(1, 0.7F), black), (Rect{{32, 32}, {24, 8}}));
}

TEST_F(DebugPhysics, TilesShowTheirShapesAsTheyAreLaid) {
    TileGrid grid({32, 32});
    grid.set_shape(1, TileShape::slope(0, 1));
    grid.set_shape(2, TileShape::platform());
    grid.set({0, 0}, {1});
    grid.set({1, 0}, {.id = 1, .flip_x = true});
    grid.set({0, 1}, {2});
    grid.set({1, 1}, {3});
    const Entity level = world.spawn(Transform{}, std::move(grid));

    const Image image = shot();
    EXPECT_EQ(image.at(8, 8), black);
    EXPECT_EQ(image.at(24, 24), colors.fixed);
    EXPECT_EQ(image.at(40, 24), colors.fixed);
    EXPECT_EQ(image.at(56, 8), black);
    EXPECT_EQ(image.at(16, 34), colors.one_way);
    EXPECT_EQ(image.at(48, 48), black);

    const std::size_t unnamed = commands();
    world.add(level, Collider{.shape = weft::Tiles{}, .trigger = true});
    EXPECT_EQ(commands(), unnamed);
    EXPECT_EQ(shot().at(24, 24), colors.trigger);
}

TEST_F(DebugPhysics, ATileThatOverhangsShowsThoughItsCellIsOutOfView) {
    TileGrid grid({32, 16});
    grid.layout.kind = weft::TileLayout::Kind::Isometric;
    grid.set_shape(1, {.polygons = TileShape::solid().polygons, .picture = Rect{{0, -80}, {20, 30}}});
    grid.set({7, 6}, {1});
    world.spawn(Transform{}, std::move(grid));
    expect_ink({{16, 24}, {20, 30}}, 2);
}

TEST_F(DebugPhysics, AColliderWithNoShapeShowsItsOutline) {
    const weft::Figure arrow{.kind = weft::Figure::Kind::Polygon, .points = {{0, 0}, {20, 20}, {40, 0}, {20, 40}}};
    const Entity entity = world.spawn(Transform{{10, 10}}, weft::Outline{{arrow}});
    EXPECT_EQ(commands(), 0U);
    world.add(entity, Collider{});
    const Image image = shot();
    EXPECT_EQ(image.at(30, 18), black);
    EXPECT_EQ(image.at(30, 38), colors.fixed);
}

TEST_F(DebugPhysics, WhatIsOutOfViewCostsNoCommands) {
    const Entity level = world.spawn(Transform{{0, 0}, 0.5F}, solid_tiles({16, 16}, {-10, -10}, {10, 10}));
    const std::size_t few = commands();
    EXPECT_THAT(shot().pixels(), testing::Each(testing::Ne(black)));
    world.add(level, solid_tiles({16, 16}, {-150, -150}, {150, 150}));
    world.spawn(Transform{{200, 0}}, Collider{Circle{20}});
    EXPECT_EQ(commands(), few);

    // All 90,000 are in view now, and smaller than a pixel.
    world.get<Transform>(level).rotation = 0;
    canvas.set_camera({.zoom = 0.01F});
    EXPECT_LT(commands(), 500U);
    expect_ink({{8, 8}, {48, 48}}, 4);
}

TEST_F(DebugPhysics, AContactIsMarkedWhereTwoTouch) {
    world.spawn(Transform{{22, 32}}, Collider{Circle{10}});
    world.spawn(Transform{{42, 32}}, Collider{Circle{10}}, Body{}, weft::Velocity{{-10, 0}});
    run(1);
    options.colliders = false;
    EXPECT_EQ(shot().at(32, 32), colors.contact);
    options.contacts = false;
    EXPECT_EQ(commands(), 0U);
}

TEST_F(DebugPhysics, AnArrowLeadsFromTheCentreOfMassToWhereItIsGoing) {
    const Entity body = world.spawn(Transform{{10, 10}}, Collider{Circle{4, {0, 22}}}, Body{});
    run(1);
    world.get<weft::Velocity>(body).linear = {80, 0};
    options = {.colliders = false, .velocity_seconds = 0.5F};
    expect_ink({{10, 28}, {40, 8}});
    options.max_arrow_length = 20;
    expect_ink({{10, 28}, {20, 8}});
    options.velocities = false;
    EXPECT_EQ(commands(), 0U);
}

TEST_F(DebugPhysics, EachKindOfJointIsDrawnAtItsAnchorsBeforeAndAfterItsFirstStep) {
    const Entity body = world.spawn(Transform{{40, 40}}, Body{});
    const auto expect_joint = [&](auto joint, const Rect& bounds) {
        SCOPED_TRACE(joint.type_name);
        const Entity entity = world.spawn(joint);
        expect_ink(bounds, 1.5F);
        run(1);
        expect_ink(bounds, 1.5F);
        options.joints = false;
        EXPECT_EQ(commands(), 0U);
        options.joints = true;
        world.destroy(entity);
    };
    const weft::JointEnds ends{.b = body, .anchor_b = {-20, 0}};
    const Rect pivot = Rect::centered({20, 40}, {8, 8});
    expect_joint(weft::RevoluteJoint{ends}, pivot);
    expect_joint(weft::PrismaticJoint{ends}, pivot);
    expect_joint(weft::WeldJoint{ends}, pivot);
    expect_joint(weft::WheelJoint{ends}, pivot);
    expect_joint(weft::DistanceJoint{weft::join_at(world, {}, body, {10, 10}, {40, 40})}, {{7, 7}, {36, 36}});
    expect_joint(weft::drag_at(world, body, {20, 40}), Rect::centered({20, 40}, {6, 6}));
}

TEST_F(DebugPhysics, ARopeIsDrawnAlongItsLinksAndBetweenTicks) {
    weft::Verlet rope = weft::make_rope({.from = {10, 40}, .to = {50, 40}, .pin_from = false});
    for (weft::VerletParticle& particle : rope.particles) particle.velocity = {0, 1200};
    world.spawn(std::move(rope));
    expect_ink({{10, 39}, {40, 2}});
    options.alpha = 0.5F;
    expect_ink({{10, 29}, {40, 2}});
    options.verlet = false;
    EXPECT_EQ(commands(), 0U);
}

TEST_F(DebugPhysics, WithInterpolationAColliderIsBetweenItsLastTwoTicks) {
    world.spawn(Transform{{10, 32}}, weft::Velocity{{2400, 0}}, Collider{Box{{8, 8}}});
    weft::Interpolation interpolation;
    interpolation.remember(world);
    run(1);
    interpolation.begin_frame(world, 0.25F);
    expect_ink(Rect::centered({50, 32}, {8, 8}));
    options.interpolation = &interpolation;
    expect_ink(Rect::centered({20, 32}, {8, 8}));
}

TEST_F(DebugPhysics, WhatHasNoPlaceOrSizeIsLeftOutAndTheRestIsDrawn) {
    world.spawn(Transform{{32, 32}}, Collider{Box{{8, 8}}});
    const Image wanted = shot();

    const Entity dead = world.spawn(Transform{});
    world.destroy(dead);
    world.spawn(Collider{Circle{5}}, Body{}, weft::Velocity{{100, 0}});
    world.spawn(weft::RevoluteJoint{{.a = dead}}, weft::DragJoint{dead}, weft::DistanceJoint{{.b = dead}});
    world.spawn(weft::Verlet{.particles = {{}}, .links = {{0, 7}}, .pins = {{9}}});
    const auto add = [&](weft::Geometry shape) { world.spawn(Transform{{20, 20}}, Collider{std::move(shape)}); };
    for (const weft::Geometry& shape :
         std::vector<weft::Geometry>{Circle{-3}, Box{}, weft::Capsule{}, weft::Polygon{}, weft::Polygon{{}, 3},
                                     weft::Chain{{}, true}, weft::Tiles{}})
        add(shape);
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), weft::math::infinity, -3e38F}) {
        add(Circle{bad});
        add(Box{{bad, 5}});
        add(weft::Capsule{{}, {bad, 0}, 2});
        add(weft::Polygon{{{0, 0}, {9, 0}, {bad, 9}}, 1});
        add(weft::Chain{{{0, 0}, {bad, bad}}});
        world.spawn(Transform{{bad, 0}}, Collider{Circle{5}}, Body{}, weft::Velocity{{bad, 1}},
                    solid_tiles({8, 8}, {}, {3, 3}));
        world.spawn(Transform{}, solid_tiles({bad, 8}, {}, {3, 3}));
        world.spawn(weft::Verlet{.particles = {{{bad, 0}}, {}}, .links = {{0, 1}}});
    }
    EXPECT_EQ(shot(), wanted);
}

} // namespace

// Bodies against the formulas of mechanics, and the ways that a game moves them.

#include "lab.hpp"
#include "physics/scenes.hpp"

#include <weft/scene/scene_stack.hpp>
#include <weft/scene/tween.hpp>

namespace physics_test {
namespace {

using testing::IsEmpty;
using weft::Body, weft::BodyType, weft::Box, weft::Circle, weft::Collider, weft::Entity, weft::Transform, weft::Vec2,
    weft::Velocity;
namespace math = weft::math;

testing::Matcher<Vec2> is_near(Vec2 expected, float tolerance) {
    return testing::AllOf(testing::Field("x", &Vec2::x, testing::FloatNear(expected.x, tolerance)),
                          testing::Field("y", &Vec2::y, testing::FloatNear(expected.y, tolerance)));
}

TEST(Mechanics, FreeFallCoversHalfGTSquaredAtAnyRate) {
    for (const auto& [rate, substeps] : {std::pair{60, 4}, {60, 1}, {30, 8}, {144, 4}}) {
        Lab lab({.substeps = substeps}, {.tick_rate = rate});
        const Entity light = lab.crate({0, 0});
        const Entity heavy = lab.crate({100, 0}, {.mass = 1000});
        lab.run(rate);
        // Semi-implicit Euler with a step of h is ahead by g t h / 2, and has the speed exactly.
        const float lead = g / static_cast<float>(rate * substeps) / 2;
        EXPECT_NEAR(lab.position(light).y, g / 2, lead + 0.05F);
        EXPECT_NEAR(lab.velocity(light).y, g, 0.05F);
        EXPECT_EQ(lab.position(heavy).y, lab.position(light).y);
    }
}

TEST(Mechanics, ABounceRisesToRestitutionSquaredOfTheDrop) {
    for (const float restitution : {0.3F, 0.5F, 0.8F, 1.0F}) {
        for (const float drop : {100.0F, 250.0F, 404.0F}) {
            Lab lab;
            lab.floor();
            const Entity ball = lab.spawn({0, -10 - drop}, Collider{.shape = Circle{10}, .restitution = restitution},
                                          Body{}, Velocity{});
            for (int tick = 0; tick < 100 && lab.velocity(ball).y >= 0; ++tick) lab.run();
            for (int tick = 0; tick < 100 && lab.velocity(ball).y < 0; ++tick) lab.run();
            // The impact is timed to a tick, so the drop that counts is known to a tick's travel.
            const float kept = restitution * restitution;
            const float travel = math::sqrt(2 * g * drop) * dt;
            EXPECT_NEAR(-10 - lab.position(ball).y, kept * drop, kept * travel + slop) << restitution << ", " << drop;
        }
    }
}

TEST(Mechanics, ABouncingBallComesToRest) {
    Lab lab;
    lab.floor();
    const Entity ball = lab.spawn({0, -200}, Collider{.shape = Circle{10}, .restitution = 0.7F}, Body{});
    lab.run(400);
    EXPECT_TRUE(lab.asleep(ball));
    EXPECT_NEAR(lab.position(ball).y, -10, slop);
}

/// Something 40 pixels high, let go on a slope that falls to the right.
struct Incline : Lab {
    Incline(float degrees, const weft::Geometry& shape, float friction, float slope_friction)
        : Lab({.sleeping = false}), angle(math::radians(degrees)) {
        world.spawn(Transform{.rotation = angle},
                    Collider{.shape = Box{{8000, 100}, {0, 50}}, .friction = slope_friction});
        body = world.spawn(Transform{.position = weft::rotate({0, -20}, angle), .rotation = angle},
                           Collider{.shape = shape, .friction = friction}, Body{});
        run(15);
    }

    [[nodiscard]] float speed() const { return weft::dot(velocity(body), weft::direction(angle)); }

    /// Over a second. It follows from speeds alone, in which the integrator has no error, so it is good to 1%.
    float acceleration() {
        const float before = speed();
        run(60);
        return speed() - before;
    }

    float angle;
    Entity body;
};

TEST(Mechanics, ABoxSlidesDownAnInclineAsCoulombSays) {
    for (const auto& [degrees, friction] : {std::pair{30.0F, 0.0F}, {30.0F, 0.3F}, {35.0F, 0.6F}, {60.0F, 0.6F}}) {
        Incline incline(degrees, Box{{80, 40}}, friction, friction);
        const float expected = g * (math::sin(incline.angle) - friction * math::cos(incline.angle));
        EXPECT_NEAR(incline.acceleration(), expected, 0.01F * expected) << degrees << " degrees, " << friction;
    }
}

TEST(Mechanics, APairHasTheGeometricMeanOfItsFrictions) {
    Incline incline(30, Box{{80, 40}}, 0.1F, 0.9F);
    const float expected = g * (0.5F - 0.3F * math::cos(incline.angle));
    EXPECT_NEAR(incline.acceleration(), expected, 0.01F * expected);
}

TEST(Mechanics, ABoxDoesNotCreepDownAnInclineJustUnderItsAngleOfFriction) {
    Incline incline(30, Box{{80, 40}}, 0.6F, 0.6F); // which is 31 degrees
    incline.run(30);
    const Vec2 start = incline.position(incline.body);
    incline.run(600);
    EXPECT_THAT(incline.position(incline.body), is_near(start, 0.1F));
}

TEST(Mechanics, ADiscRollsDownAnInclineAtTwoThirdsOfASlide) {
    Incline incline(20, Circle{20}, 0.6F, 0.6F);
    const float expected = 2 * g * math::sin(incline.angle) / 3;
    EXPECT_NEAR(incline.acceleration(), expected, 0.01F * expected);
    EXPECT_NEAR(incline.spin(incline.body) * 20, incline.speed(), 0.01F * incline.speed());
}

TEST(Mechanics, ASlidingBoxStopsAfterVSquaredOverTwoMuG) {
    Lab lab;
    lab.floor();
    const Entity box = lab.spawn({0, -10}, Collider{Box{{80, 20}}}, Body{}, Velocity{{500, 0}});
    lab.run(90);
    // The integrator falls short by v h / 2, which is a pixel.
    EXPECT_NEAR(lab.position(box).x, 500 * 500 / (2 * 0.6F * g), 2);
}

TEST(Mechanics, AHeadOnCollisionSharesMomentumByMassAndRestitution) {
    for (const float restitution : {0.0F, 0.5F, 1.0F}) {
        Lab lab(weightless);
        const Entity light = lab.spawn({0, 0}, Collider{.shape = Circle{10}, .restitution = restitution},
                                       Body{.mass = 1}, Velocity{{400, 0}});
        const Entity heavy = lab.spawn({103, 0}, Collider{Circle{10}}, Body{.mass = 3});
        lab.run(30);
        EXPECT_THAT(lab.velocity(light), is_near({100 - 300 * restitution, 0}, 2)) << restitution;
        EXPECT_THAT(lab.velocity(heavy), is_near({100 + 100 * restitution, 0}, 2)) << restitution;
    }
}

TEST(Mechanics, AGlancingBlowKeepsMomentumAndAngularMomentumAndMakesNoEnergy) {
    Lab lab(weightless);
    const std::array bodies{lab.spawn({-100, -35}, Collider{Box{{40, 30}}}, Body{}, Velocity{{300, 0}, 1}),
                            lab.spawn({0, 0}, Collider{weft::Capsule{{0, -40}, {0, 40}, 10}}, Body{}, Velocity{})};
    struct Totals {
        Vec2 momentum;
        float angular = 0;
        float energy = 0;
    };
    const auto totals = [&] {
        Totals sum;
        for (const Entity body : bodies) {
            const weft::BodyState state = lab.state(body);
            const Vec2 momentum = lab.velocity(body) * state.mass;
            sum.momentum += momentum;
            sum.angular += weft::cross(state.center, momentum) + state.inertia * lab.spin(body);
            sum.energy += weft::dot(momentum, lab.velocity(body)) + state.inertia * lab.spin(body) * lab.spin(body);
        }
        return sum;
    };
    lab.run();
    const Totals before = totals();
    lab.run(60);
    const Totals after = totals();
    ASSERT_GT(math::abs(lab.spin(bodies[1])), 1);
    EXPECT_THAT(after.momentum, is_near(before.momentum, 1e-3F));
    // The two feel an impulse at points that may be a tick's travel apart, on an arm of 35 pixels.
    EXPECT_NEAR(after.angular, before.angular, 0.03F * before.angular);
    EXPECT_LT(after.energy, before.energy);
}

TEST(BodyMass, FollowsFromEachShape) {
    struct Case {
        const char* name;
        weft::Geometry shape;
        float mass;
        Vec2 center;
        float inertia;
    };
    constexpr float disc = math::pi / 4; // of radius 50, at a kilogram to 100 x 100
    constexpr float half_disc_arm = 4 * 50 / (3 * math::pi);
    const std::vector<Case> cases{
        {"circle", Circle{50, {10, 20}}, disc, {10, 20}, disc * 50 * 50 / 2},
        {"box", Box{{200, 100}, {-30, 5}, 0.7F}, 2, {-30, 5}, 2 * (200.0F * 200 + 100 * 100) / 12},
        {"box rounded to a disc", Box{.size = {100, 100}, .rounding = 50}, disc, {}, disc * 50 * 50 / 2},
        {"capsule",
         weft::Capsule{{0, 0}, {200, 0}, 50},
         2 + disc,
         {100, 0},
         2 * (200.0F * 200 + 100 * 100) / 12 + disc * (50.0F * 50 / 2 + 100 * 100 + 2 * 100 * half_disc_arm)},
        {"triangle", weft::Polygon{{{0, 0}, {0, 300}, {300, 0}}}, 4.5F, {100, 100}, 4.5F * (2 * 300 * 300) / 18},
    };
    for (const Case& known : cases) {
        SCOPED_TRACE(known.name);
        Lab lab(weightless);
        const Entity body = lab.world.spawn(Transform{.position = {1000, 0}, .rotation = 1},
                                            Collider{.shape = known.shape, .density = 3}, Body{});
        lab.run();
        EXPECT_NEAR(lab.state(body).mass, 3 * known.mass, 1e-3F);
        EXPECT_THAT(lab.state(body).center, is_near(Vec2{1000, 0} + weft::rotate(known.center, 1), 0.01F));
        EXPECT_NEAR(lab.state(body).inertia, 3 * known.inertia, 1e-3F * known.inertia);
    }
}

TEST(BodyMass, AddsUpOverACompoundOrOverChildrenAndLeavesOutTriggers) {
    const Collider light{Box{{100, 100}}};
    const Collider aura{.shape = Circle{500}, .trigger = true, .mask = weft::Layers::None};
    Lab lab(weightless);
    const Entity compound =
        lab.spawn({0, 0}, light, weft::Compound{{{.shape = Box{{100, 100}, {200, 0}}, .density = 3}, aura}}, Body{});
    const Entity family = lab.spawn({0, 300}, light, Body{});
    const Entity elbow = lab.spawn({50, 0}, aura);
    lab.world.set_parent(elbow, family);
    lab.world.set_parent(lab.spawn({150, 0}, Collider{.shape = Box{{100, 100}}, .density = 3}), elbow);
    lab.run();
    for (const Entity body : {compound, family}) {
        EXPECT_NEAR(lab.state(body).mass, 4, 1e-4F);
        EXPECT_THAT(lab.state(body).center - lab.position(body), is_near({150, 0}, 0.01F));
        EXPECT_NEAR(lab.state(body).inertia, 4 * 20'000.0F / 12 + 150 * 150 + 3 * 50 * 50, 5);
    }
}

TEST(BodyMass, CanBeGivenIsOneWithoutWeightAndIsZeroUnlessDynamic) {
    Lab lab(weightless);
    const Entity given = lab.crate({0, 0}, {.mass = 6});
    const Entity bare = lab.spawn({100, 0}, Body{});
    const Entity line = lab.spawn({200, 0}, Collider{weft::Segment{{0, 0}, {10, 0}}}, Body{});
    const Entity kinematic = lab.crate({300, 0}, {.type = BodyType::Kinematic, .mass = 6});
    lab.run();
    EXPECT_FLOAT_EQ(lab.state(given).mass, 6);
    EXPECT_NEAR(lab.state(given).inertia, 6 * 3200.0F / 12, 0.1F);
    EXPECT_EQ(lab.state(bare).mass, 1);
    EXPECT_EQ(lab.state(line).mass, 1);
    EXPECT_EQ(lab.state(kinematic).mass, 0);
    EXPECT_THAT(lab.faults, IsEmpty());
}

TEST(BodyMass, ABodySpinsAboutItsCentreOfMass) {
    Lab lab(weightless);
    const Entity body = lab.spawn({0, 0}, Collider{Circle{10, {100, 0}}}, Body{}, Velocity{.angular = math::pi});
    lab.run(60);
    EXPECT_THAT(lab.state(body).center, is_near({100, 0}, 0.05F));
    EXPECT_THAT(lab.position(body), is_near({200, 0}, 0.1F));
}

TEST(BodyMass, ATableStandsOnLegsThatAreItsChildren) {
    Lab lab;
    lab.floor();
    const Entity table = lab.spawn({0, -100}, Collider{Box{{200, 10}}}, Body{});
    const Entity leg = lab.spawn({-90, 30}, Collider{Box{{10, 60}}});
    lab.world.set_parent(leg, table);
    lab.world.set_parent(lab.spawn({90, 30}, Collider{Box{{10, 60}}}), table);
    lab.run(90);
    EXPECT_THAT(lab.position(table), is_near({0, -60}, slop));
    EXPECT_EQ(lab.position(leg), (Vec2{-90, 30}));
    EXPECT_THAT(lab.world.get<const weft::WorldTransform>(leg).position, is_near({-90, -30}, slop));
}

TEST(BodyForces, AForceActsForOneStepAndAnImpulseAtOnce) {
    Lab lab(weightless);
    const Entity pushed = lab.crate({0, 0}, {.mass = 2});
    const Entity struck = lab.crate({0, 200}, {.mass = 2});
    lab.world.get<Body>(pushed).add_force({1200, 0}, {0, -10});
    lab.world.get<Body>(struck).add_impulse({20, 0}, {0, -10});
    lab.run();
    EXPECT_NEAR(lab.position(struck).x, 10 * dt, 1e-4F);
    lab.run(5);
    for (const Entity crate : {pushed, struck}) {
        EXPECT_THAT(lab.velocity(crate), is_near({10, 0}, 1e-3F));
        EXPECT_NEAR(lab.spin(crate), 200 / lab.state(crate).inertia, 1e-4F);
        const Body& body = lab.world.get<const Body>(crate);
        EXPECT_EQ(body.force, Vec2{});
        EXPECT_EQ(body.impulse, Vec2{});
        EXPECT_EQ(body.torque, 0);
        EXPECT_EQ(body.angular_impulse, 0);
    }
}

TEST(BodyForces, MoveOnlyDynamicBodiesAndAreNotSavedUpByOthers) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        Lab lab;
        const Entity crate = lab.crate({0, 0}, {.type = type, .force = {500, 0}, .impulse = {500, 0}});
        lab.run(5);
        EXPECT_EQ(lab.position(crate), Vec2{});
        lab.world.get<Body>(crate).type = BodyType::Dynamic;
        lab.run();
        EXPECT_THAT(lab.velocity(crate), is_near({0, g * dt}, 1e-3F));
    }
}

TEST(BodyForces, GravityIsScaledForEachBody) {
    Lab lab({.gravity = {300, -400}});
    for (const float scale : {0.0F, 0.5F, -2.0F}) {
        const Entity crate = lab.crate({0, 0}, {.gravity_scale = scale});
        lab.run(60);
        EXPECT_THAT(lab.velocity(crate), is_near(Vec2{300, -400} * scale, 0.05F));
        lab.world.destroy(crate);
    }
}

TEST(BodyForces, NothingTurnsABodyOfFixedRotation) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.crate({0, -100}, {.fixed_rotation = true, .torque = 1e4F, .angular_impulse = 1e4F});
    lab.world.get<Transform>(crate).rotation = 0.3F;
    lab.world.get<Velocity>(crate).linear.x = 200;
    lab.run(90);
    EXPECT_EQ(lab.rotation(crate), 0.3F);
    EXPECT_EQ(lab.state(crate).inertia, 0);
    EXPECT_NEAR(lab.position(crate).y, -20 * (math::cos(0.3F) + math::sin(0.3F)), slop);
}

TEST(BodyForces, DampingDividesSpeedByEInItsTime) {
    Lab lab(weightless);
    const Entity crate = lab.crate({0, 0}, {.linear_damping = 2, .angular_damping = 4});
    lab.world.get<Velocity>(crate) = {{1000, 0}, 10};
    lab.run(30);
    // An implicit step of h leaves c * c * t * h / 2 too much: 0.4% and 1.7%.
    EXPECT_NEAR(lab.velocity(crate).x / (1000 * math::exp(-1)), 1, 0.005F);
    EXPECT_NEAR(lab.spin(crate) / (10 * math::exp(-2)), 1, 0.02F);
}

TEST(BodyForces, StrongDampingNeverReversesAVelocity) {
    for (const float damping : {59.0F, 61.0F, 241.0F, 1000.0F, 1e9F, 3e38F}) {
        Lab lab(weightless);
        const Entity crate = lab.crate({0, 0}, {.linear_damping = damping, .angular_damping = damping});
        Velocity last = lab.world.get<Velocity>(crate) = {{500, 0}, 5};
        for (int tick = 0; tick < 10; ++tick) {
            lab.run();
            const Velocity now = lab.world.get<const Velocity>(crate);
            ASSERT_TRUE(now.linear.x >= 0 && now.linear.x <= last.linear.x / 2) << damping << ": " << now.linear.x;
            ASSERT_TRUE(now.angular >= 0 && now.angular <= last.angular / 2) << damping << ": " << now.angular;
            last = now;
        }
    }
}

TEST(KinematicBodies, CarryACrateWhetherVelocityATweenOrTheGameMovesThem) {
    for (const Vec2 pace : {Vec2{90, 0}, Vec2{60, -120}, Vec2{-60, 60}}) {
        for (const std::string_view mover : {"velocity", "tween", "game"}) {
            SCOPED_TRACE(testing::Message() << mover << " at " << pace.x << ", " << pace.y);
            Lab lab;
            const Entity platform = lab.spawn({0, 10}, Collider{Box{{300, 20}}}, Body{.type = BodyType::Kinematic});
            const Entity crate = lab.crate({0, -20});
            lab.run(90);
            if (mover == "velocity") lab.world.add(platform, Velocity{pace});
            if (mover == "tween")
                lab.world.add(platform,
                              weft::PositionTween{.from = {0, 10}, .to = Vec2{0, 10} + pace * 4, .seconds = 4});
            const auto ride = [&](int ticks) {
                for (int tick = 0; tick < ticks; ++tick) {
                    if (mover == "game") lab.world.get<Transform>(platform).position += pace * dt;
                    lab.run();
                }
                return lab.position(crate) - lab.position(platform);
            };
            const Vec2 seat = ride(45);
            EXPECT_NEAR(seat.y, -30, slop);
            EXPECT_THAT(ride(75), is_near(seat, slop));
            EXPECT_THAT(lab.velocity(crate), is_near(pace, 1));
            EXPECT_THAT(lab.position(platform), is_near(Vec2{0, 10} + pace * 2, 0.01F));
        }
    }
}

TEST(KinematicBodies, AColliderWithAVelocityAndNoBodyIsAPlatformToo) {
    Lab lab;
    const Entity platform = lab.spawn({0, 10}, Collider{Box{{300, 20}}}, Velocity{{60, -60}});
    const Entity crate = lab.crate({0, -20});
    lab.run(60);
    EXPECT_THAT(lab.position(platform), is_near({60, -50}, 0.01F));
    EXPECT_NEAR(lab.position(crate).y, -80, slop);
    EXPECT_THAT(lab.velocity(crate), is_near({60, -60}, 1));
}

TEST(KinematicBodies, PushAnyWeightAndPassThroughWalls) {
    Lab lab(weightless);
    const Entity ram =
        lab.spawn({0, 0}, Collider{Box{{20, 200}}}, Body{.type = BodyType::Kinematic}, Velocity{{120, 0}});
    const Entity crate = lab.crate({60, 0}, {.mass = 1e6F});
    lab.spawn({60, 80}, Collider{Box{{20, 20}}});
    lab.run(60);
    EXPECT_THAT(lab.position(ram), is_near({120, 0}, 0.01F));
    EXPECT_GT(lab.position(crate).x, 150 - slop);
    EXPECT_NEAR(lab.velocity(crate).x, 120, 3);
}

TEST(KinematicBodies, ATurningOneDragsWhatLiesOnIt) {
    Lab lab;
    // A plank at the top of a great wheel. On a curved rim the crate would rock.
    lab.spawn({0, 1000}, Collider{Box{{300, 20}, {0, -990}}}, Body{.type = BodyType::Kinematic},
              Velocity{.angular = 0.05F});
    const Entity crate = lab.crate({0, -20});
    const auto way_round = [&] { return 1020 * weft::angle_of(lab.position(crate) - Vec2{0, 1000}); };
    lab.run(30);
    const float start = way_round();
    lab.run(120);
    EXPECT_NEAR(way_round() - start, 2 * 0.05F * 1020, slop);
    EXPECT_NEAR(weft::length(lab.velocity(crate)), 0.05F * 1020, 0.5F);
}

TEST(KinematicBodies, ATeleportOrAStaticBodyCarriesNothing) {
    for (const BodyType type : {BodyType::Kinematic, BodyType::Static}) {
        Lab lab({.sleeping = false});
        const Entity platform = lab.spawn({0, 10}, Collider{Box{{600, 20}}}, Body{.type = type});
        const Entity crate = lab.crate({0, -20});
        for (int tick = 0; tick < 60; ++tick) {
            auto& transform = lab.world.get<Transform>(platform);
            transform.position.x += 2;
            if (type == BodyType::Kinematic) transform.teleport(transform.position);
            lab.run();
        }
        EXPECT_THAT(lab.position(crate), is_near({0, -20}, slop));
    }
}

TEST(BodyMotion, VelocityIsIntegratedOnceATickThroughEveryChangeOfType) {
    const std::array<std::optional<BodyType>, 4> types{std::nullopt, BodyType::Static, BodyType::Kinematic,
                                                       BodyType::Dynamic};
    Lab lab(weightless);
    const Entity entity = lab.spawn({0, 0}, Collider{Circle{5}}, Velocity{{60, 0}, 0.6F});
    const auto become = [&](std::optional<BodyType> type) {
        if (type)
            lab.world.add(entity, Body{.type = *type});
        else
            lab.world.remove<Body>(entity);
        for (int tick = 0; tick < 2; ++tick) {
            SCOPED_TRACE(testing::Message() << "tick " << tick << " as type " << (type ? static_cast<int>(*type) : -1));
            const Transform before = lab.world.get<const Transform>(entity);
            lab.run();
            EXPECT_NEAR(lab.position(entity).x - before.position.x, 1, 1e-3F);
            EXPECT_NEAR(lab.rotation(entity) - before.rotation, 0.01F, 1e-4F);
        }
    };
    for (const auto from : types) {
        for (const auto to : types) {
            become(from);
            become(to);
        }
    }
    become(std::nullopt);
    EXPECT_FALSE(lab.world.has<weft::OwnMotion>(entity));
    EXPECT_FALSE(lab.world.has<weft::BodyState>(entity));
}

TEST(BodyMotion, ABodySpawnedInATickMovesOnceInIt) {
    Lab lab(weightless);
    Entity shot;
    lab.simulation.add_system(weft::Phase::Update, [&shot](weft::Commands commands) {
        shot = commands.spawn(Transform{}, Body{}, Velocity{{60, 0}});
    });
    lab.run();
    EXPECT_NEAR(lab.position(shot).x, 1, 1e-5F);
}

TEST(BodyMotion, OwnMotionThatTheGameGaveIsLeftOnWhatHasNoBody) {
    Lab lab;
    const Entity entity = lab.spawn({0, 0}, Collider{Circle{5}}, Velocity{{60, 0}}, weft::OwnMotion{});
    lab.run(3);
    EXPECT_EQ(lab.position(entity), Vec2{});
}

TEST(BodyMotion, ADynamicChildFallsInTheWorldsFrame) {
    Lab lab;
    lab.floor(300);
    const Entity parent = lab.world.spawn(Transform{.position = {100, 0}, .rotation = 1, .scale = {2, 2}});
    const Entity child = lab.spawn(weft::rotate({25, 0}, -1), Collider{Circle{10}}, Body{});
    lab.world.set_parent(child, parent);
    const Entity twin = lab.spawn({400, 0}, Collider{Circle{10}}, Body{});
    for (int tick = 0; tick < 90; ++tick) {
        lab.run();
        const Transform placed = lab.world.get<const weft::WorldTransform>(child);
        ASSERT_THAT(placed.position, is_near({150, lab.position(twin).y}, 0.05F)) << "tick " << tick;
        ASSERT_NEAR(placed.rotation, 1, 1e-3F);
    }
    EXPECT_TRUE(lab.asleep(child));
}

TEST(BodyMotion, ADynamicChildOfADynamicBodyIsNotMovedTwice) {
    Lab lab;
    const Entity child = lab.crate({100, 0});
    const Entity parent = lab.crate({0, 0});
    lab.world.set_parent(child, parent);
    lab.world.get<Velocity>(parent) = {{-60, 0}, 2};
    const Entity twin = lab.crate({400, 0});
    lab.run(30);
    EXPECT_THAT(weft::world_transform(lab.world, child).position, is_near({100, lab.position(twin).y}, 0.05F));
    EXPECT_FLOAT_EQ(lab.state(parent).mass, lab.state(twin).mass);
}

template <class Hold>
void expect_to_go_on_as_if_never_held() {
    Lab held;
    Lab free;
    const Entity crate = held.crate({0, 0});
    ASSERT_EQ(free.crate({0, 0}), crate);
    held.run(10);
    free.run(10);
    held.world.add(crate, Hold{});
    held.run(100);
    EXPECT_EQ(held.position(crate), free.position(crate));
    held.world.remove<Hold>(crate);
    held.run(10);
    free.run(10);
    EXPECT_EQ(held.position(crate), free.position(crate));
    EXPECT_EQ(held.velocity(crate), free.velocity(crate));
}

TEST(BodyMotion, APausedOrDisabledBodyStaysPutAndThenGoesOn) {
    expect_to_go_on_as_if_never_held<weft::Paused>();
    expect_to_go_on_as_if_never_held<weft::Disabled>();
}

TEST(BodyMotion, PausingAStackSendsNoEvents) {
    Lab lab({.sleeping = false});
    const std::array all{lab.floor(), lab.crate({0, -20}), lab.crate({0, -60}),
                         lab.spawn({0, -60}, Collider{.shape = Circle{5}, .trigger = true})};
    lab.run(30);
    lab.began.clear();
    for (const Entity entity : all) lab.world.add(entity, weft::Paused{});
    lab.run(10);
    for (const Entity entity : all) lab.world.remove<weft::Paused>(entity);
    lab.run(10);
    EXPECT_THAT(lab.began, IsEmpty());
    EXPECT_THAT(lab.ended, IsEmpty());
}

TEST(BodyMotion, ADisabledFloorHoldsNothingUp) {
    Lab lab;
    lab.world.add(lab.floor(), weft::Disabled{});
    const Entity crate = lab.crate({0, -20});
    lab.run(60);
    EXPECT_GT(lab.position(crate).y, 400);
}

TEST(Stacking, TheTopOfAPyramidOfBase20SinksUnder5CentimetresAndDriftsUnder2) {
    weft::PhysicsSettings settings = physics_scenes::settings;
    settings.sleeping = false;
    Lab lab(settings);
    const Entity top = physics_scenes::build(lab.world, physics_scenes::pyramid(20)).back();
    const Vec2 start = lab.position(top);
    lab.run(500);
    EXPECT_NEAR(lab.position(top).y, start.y, 0.05F);
    EXPECT_NEAR(lab.position(top).x, start.x, 0.02F);

    lab.world.resource<weft::PhysicsSettings>().sleeping = true;
    lab.run(60);
    EXPECT_TRUE(lab.asleep(top));
}

TEST(Stacking, ATowerOfTenStandsNearTheOriginAndFarFromIt) {
    for (const Vec2 foot : {Vec2{0, 0}, Vec2{-100'000, 100'000}}) {
        Lab lab;
        lab.spawn(foot + Vec2{0, 50}, Collider{Box{{1000, 100}}});
        Entity top;
        for (int level = 0; level < 10; ++level)
            top = lab.crate(foot + Vec2{level % 2 == 0 ? 1.0F : -1.0F, -20 - 40 * static_cast<float>(level)});
        lab.run(600);
        // Each of the ten contacts may give by a slop.
        EXPECT_THAT(lab.position(top) - foot, is_near({-1, -380}, 10 * slop));
        EXPECT_TRUE(lab.asleep(top));
    }
}

TEST(Stacking, ACrateBearsOneTwentyTimesAsHeavy) {
    Lab lab;
    lab.floor();
    const Entity light = lab.crate({0, -20}, {.mass = 1});
    const Entity heavy = lab.crate({0, -60}, {.mass = 20});
    lab.run(300);
    EXPECT_THAT(lab.position(light), is_near({0, -20}, 2 * slop));
    EXPECT_THAT(lab.position(heavy), is_near({0, -60}, 4 * slop));
}

TEST(Stacking, ACrateSpawnedInTheFloorRisesOutWithoutBeingThrown) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.crate({0, 10});
    for (int tick = 0; tick < 60; ++tick) {
        lab.run();
        ASSERT_GT(lab.position(crate).y, -20 - slop) << "tick " << tick;
    }
    EXPECT_NEAR(lab.position(crate).y, -20, slop);
}

TEST(LengthScale, ASceneInMetresGoesAsItDoesInPixels) {
    struct Outcome {
        std::vector<Vec2> places;
        std::vector<float> masses;
        std::size_t contacts = 0;
        int ticks_awake = 0;
    };
    const auto play = [](float metre) {
        Lab lab({.gravity = {0, 10 * metre}, .length_scale = metre});
        lab.spawn(Vec2{0, 0.5F} * metre, Collider{Box{Vec2{100, 1} * metre}});
        const Collider box{Box{Vec2{1, 1} * metre}};
        const std::array bodies{
            lab.spawn(Vec2{0, -0.6F} * metre, box, Body{}), lab.spawn(Vec2{0.2F, -1.9F} * metre, box, Body{}),
            lab.spawn(Vec2{5, -0.5F} * metre, box, Body{}, Velocity{Vec2{6, 0} * metre}),
            lab.spawn(Vec2{-5, -3} * metre, Collider{.shape = Circle{0.3F * metre}, .restitution = 0.5F}, Body{}),
            lab.spawn(Vec2{-9, -30} * metre, Collider{Circle{0.02F * metre}}, Body{}, Velocity{Vec2{0, 250} * metre})};
        Outcome outcome;
        for (int tick = 0; tick < 240; ++tick) {
            lab.run();
            for (const Entity body : bodies) outcome.ticks_awake += lab.asleep(body) ? 0 : 1;
        }
        for (const Entity body : bodies) {
            outcome.places.push_back(lab.position(body) / metre);
            outcome.masses.push_back(lab.state(body).mass);
        }
        outcome.contacts = lab.began.size();
        return outcome;
    };
    const Outcome metres = play(1);
    const Outcome pixels = play(100);
    for (std::size_t body = 0; body < metres.places.size(); ++body) {
        EXPECT_THAT(pixels.places[body], is_near(metres.places[body], 1e-3F)) << "body " << body;
        EXPECT_NEAR(pixels.masses[body], metres.masses[body], 1e-5F);
    }
    EXPECT_EQ(pixels.contacts, metres.contacts);
    EXPECT_NEAR(pixels.ticks_awake, metres.ticks_awake, 5); // a tick for each body
}

} // namespace
} // namespace physics_test

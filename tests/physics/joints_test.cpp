#include "lab.hpp"

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>
#include <support/scratch_folder.hpp>
#include <weft/assets/assets.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/scene_stack.hpp>

#include <functional>
#include <limits>

namespace physics_test {
namespace {

using namespace weft;
using support::mentions;

constexpr Entity fixed_world;

struct Workshop : Lab {
    using Lab::Lab;

    Entity ball(Vec2 at, float mass = 1, float radius = 5) {
        return spawn(at, Body{.mass = mass}, Velocity{}, Collider{Circle{radius}});
    }
    Entity plank(Vec2 at, Vec2 size = {100, 10}, float mass = 1) {
        return spawn(at, Body{.mass = mass}, Velocity{}, Collider{Box{size}});
    }
    [[nodiscard]] JointEnds at(Entity a, Entity b, Vec2 point) const { return join_at(world, a, b, point); }

    template <class Joint>
    [[nodiscard]] JointState state(Entity joint) const {
        return world.get<const Joint>(joint).state;
    }
    [[nodiscard]] float rotation(Entity entity) const { return world.get<const Transform>(entity).rotation; }
    [[nodiscard]] float spin(Entity entity) const { return world.get<const Velocity>(entity).angular; }
    [[nodiscard]] bool asleep(Entity entity) const { return world.get<const BodyState>(entity).asleep(); }

    /// The mean time from one rise of `signal` through zero to the next, over five seconds.
    float period(const std::function<float()>& signal) {
        const int rate = simulation.options().tick_rate;
        std::vector<float> rises;
        for (int tick = 0; tick < 5 * rate; ++tick) {
            const float before = signal();
            run();
            if (before < 0 && signal() >= 0) rises.push_back(static_cast<float>(tick) + before / (before - signal()));
        }
        if (rises.size() < 2) return 0;
        return (rises.back() - rises.front()) / static_cast<float>(rises.size() - 1) / static_cast<float>(rate);
    }

    /// Links 20 long, to the right of the origin, the first of which is hinged to the world.
    std::vector<Entity> chain(int count) {
        std::vector<Entity> links;
        for (int index = 0; index < count; ++index) {
            const float left = 20 * static_cast<float>(index);
            const Entity link = plank({left + 10, 0}, {20, 4});
            world.spawn(RevoluteJoint{at(links.empty() ? fixed_world : links.back(), link, {left, 0})});
            links.push_back(link);
        }
        return links;
    }

    [[nodiscard]] float widest_hinge() const {
        float widest = 0;
        world.query<const RevoluteJoint>().each(
            [&](const RevoluteJoint& joint) { widest = math::max(widest, joint.state.length); });
        return widest;
    }

    [[nodiscard]] float energy() const {
        float sum = 0;
        world.query<const BodyState, const Velocity>().each([&](const BodyState& body, const Velocity& speed) {
            sum += body.mass * (length_squared(speed.linear) / 2 - g * body.center.y) +
                   body.inertia * speed.angular * speed.angular / 2;
        });
        return sum;
    }
};

/// With the first correction for the size of the swing.
float pendulum_period(float length, float swing) {
    return math::tau * math::sqrt(length / g) * (1 + swing * swing / 16);
}

TEST(DistanceJoint, APendulumHasThePeriodOfTheFormulaAtAnyScaleAndPlace) {
    for (const auto& [scale, pivot] : {std::pair{1.0F, Vec2{}}, {0.01F, Vec2{}}, {1.0F, Vec2{30'000, -30'000}}}) {
        Workshop lab({.gravity = {0, g * scale}, .length_scale = 100 * scale});
        const Entity bob = lab.ball(pivot + rotate({0, 200 * scale}, 0.3F), 1, 5 * scale);
        const Entity rod = lab.world.spawn(DistanceJoint{{.b = bob, .anchor_a = pivot}});
        const float x = pivot.x;
        EXPECT_NEAR(lab.period([&] { return x - lab.position(bob).x; }), pendulum_period(200, 0.3F), 0.005F);
        EXPECT_NEAR(lab.state<DistanceJoint>(rod).length, 200 * scale, 0.05F * scale);
    }
}

TEST(DistanceJoint, APendulumKeepsItsSwing) {
    Workshop lab;
    const Entity bob = lab.ball({200, 0});
    lab.world.spawn(DistanceJoint{{.b = bob}});
    lab.run(600);
    EXPECT_NEAR(lab.energy(), 0, 0.02F * g * 200);
}

TEST(DistanceJoint, ReadsTheWeightThatHangsFromIt) {
    Workshop lab;
    const Entity rod = lab.world.spawn(DistanceJoint{{.b = lab.ball({0, 80}, 3)}});
    lab.run(20);
    EXPECT_EQ(lab.world.get<DistanceJoint>(rod).length, 80);
    EXPECT_NEAR(distance(lab.state<DistanceJoint>(rod).force, {0, -3 * g}), 0, 1);
    EXPECT_NEAR(distance(lab.state<DistanceJoint>(rod).point_b, {0, 80}), 0, 0.05F);
}

TEST(DistanceJoint, ASpringSwingsAtItsHertzWhateverTheMassesAndTheTickRate) {
    for (const auto& [mass, rate] : {std::pair{1.0F, 60}, {50.0F, 60}, {1.0F, 144}}) {
        Workshop lab(weightless, {.tick_rate = rate});
        const Entity a = lab.ball({0, 0}, mass);
        const Entity b = lab.ball({130, 0}, 2);
        lab.world.spawn(DistanceJoint{.ends = {a, b}, .length = 100.0F, .spring = {1.5F}});
        EXPECT_NEAR(lab.period([&] { return lab.position(b).x - lab.position(a).x - 100; }), 1 / 1.5F, 0.002F);
    }
}

TEST(DistanceJoint, ACriticallyDampedSpringDoesNotOvershoot) {
    Workshop lab(weightless);
    const Entity bob = lab.ball({150, 0});
    lab.world.spawn(DistanceJoint{.ends = {.b = bob}, .length = 100.0F, .spring = {2, 1}});
    for (int tick = 0; tick < 60; ++tick) {
        lab.run();
        ASSERT_GE(lab.position(bob).x, 99.999F);
    }
    EXPECT_NEAR(lab.position(bob).x, 100, 0.1F);
}

TEST(DistanceJoint, ARopeIsSlackUntilItsLength) {
    Workshop lab;
    const Entity bob = lab.ball({0, -50});
    const Entity loose = lab.ball({500, -50});
    lab.world.spawn(DistanceJoint{.ends = {.b = bob}, .limits = {.upper = 100.0F}});
    lab.run(30);
    EXPECT_EQ(lab.position(bob).y, lab.position(loose).y);
    for (int tick = 0; tick < 60; ++tick) {
        lab.run();
        ASSERT_LT(lab.position(bob).y, 100.1F);
    }
    EXPECT_NEAR(lab.position(bob).y, 100, 0.1F);
}

TEST(DistanceJoint, AMotorWinchesALoadUpToTheLowerLimit) {
    Workshop lab;
    const Entity load = lab.ball({0, 200});
    lab.world.spawn(DistanceJoint{.ends = {.b = load}, .limits = {50.0F, 200.0F}, .motor = {-100, 2 * g}});
    lab.run(30);
    EXPECT_NEAR(lab.velocity(load).y, -100, 0.01F);
    lab.run(90);
    EXPECT_NEAR(lab.position(load).y, 50, 0.1F);
}

TEST(DistanceJoint, OneOfNoLengthActsAsAHinge) {
    Workshop lab;
    const Entity bob = lab.ball({});
    lab.world.spawn(DistanceJoint{{.b = bob}});
    lab.run(30);
    EXPECT_LT(length(lab.position(bob)), 0.05F);
}

TEST(RevoluteJoint, APhysicalPendulumHasThePeriodOfTheFormula) {
    Workshop lab;
    const Entity rod = lab.plank(rotate({0, 100}, 0.2F), {10, 200});
    lab.world.get<Transform>(rod).rotation = 0.2F;
    lab.world.spawn(RevoluteJoint{lab.at(fixed_world, rod, {})});
    const float about_hinge = (10 * 10 + 200 * 200) / 12.0F + 100 * 100;
    EXPECT_NEAR(lab.period([&] { return -lab.rotation(rod); }), pendulum_period(about_hinge / 100, 0.2F), 0.005F);
}

TEST(RevoluteJoint, ASpringSwingsADoorAtItsHertzAboutItsRestAngle) {
    Workshop lab(weightless);
    const Entity door = lab.plank({50, 0});
    lab.world.spawn(RevoluteJoint{.ends = lab.at(fixed_world, door, {}), .spring = {2}, .rest_angle = 0.5F});
    EXPECT_NEAR(lab.period([&] { return lab.rotation(door) - 0.5F; }), 0.5F, 0.003F);
}

TEST(RevoluteJoint, LimitsHoldAgainstAHardBlowEitherWay) {
    for (const float way : {1.0F, -1.0F}) {
        Workshop lab(weightless);
        const Entity door = lab.plank({50, 0});
        const Entity hinge = lab.world.spawn(RevoluteJoint{.ends = lab.at({}, door, {}), .limits = {-0.5F, 0.5F}});
        lab.world.get<Body>(door).add_impulse({0, 3000 * way});
        for (int tick = 0; tick < 20; ++tick) {
            lab.run();
            ASSERT_NEAR(lab.rotation(door), 0.5F * way, 0.02F);
        }
        EXPECT_NEAR(lab.state<RevoluteJoint>(hinge).angle, lab.rotation(door), 1e-5F);
    }
}

TEST(RevoluteJoint, AMotorSpeedsUpByItsMaximumTorqueUntilItHasItsSpeed) {
    Workshop lab;
    const Entity wheel = lab.ball({}, 2, 10);
    const Entity axle = lab.world.spawn(RevoluteJoint{.ends = {.b = wheel}, .motor = {10, 500}});
    lab.run(60);
    EXPECT_NEAR(lab.spin(wheel), 500 / (2 * 10 * 10 / 2.0F), 0.01F);
    EXPECT_NEAR(lab.state<RevoluteJoint>(axle).torque, 500, 0.01F);
    lab.run(120);
    EXPECT_NEAR(lab.spin(wheel), 10, 1e-4F);
    EXPECT_NEAR(lab.state<RevoluteJoint>(axle).angle, 20, 0.1F);
}

TEST(RevoluteJoint, AMotorWithNoSpeedHoldsOnlyWhatItsTorqueCan) {
    for (const float share : {1.1F, 0.9F}) {
        Workshop lab;
        const Entity arm = lab.plank({50, 0});
        lab.world.spawn(RevoluteJoint{.ends = lab.at({}, arm, {}), .motor = {0, share * g * 50}});
        lab.run(60);
        EXPECT_EQ(lab.rotation(arm) > 0.01F, share < 1) << lab.rotation(arm);
    }
}

TEST(RevoluteJoint, CountsTurnsThoughTheGameWrapsTheRotation) {
    Workshop lab;
    const Entity wheel = lab.ball({});
    const Entity axle =
        lab.world.spawn(RevoluteJoint{.ends = {.b = wheel}, .limits = {.upper = 10.0F}, .motor = {20, 1e4F}});
    for (int tick = 0; tick < 60; ++tick) {
        lab.run();
        lab.world.get<Transform>(wheel).rotation = math::wrap_angle(lab.rotation(wheel));
    }
    EXPECT_NEAR(lab.state<RevoluteJoint>(axle).angle, 10, 0.02F);
    EXPECT_NEAR(lab.spin(wheel), 0, 0.01F);
}

TEST(RevoluteJoint, ATinyBallOnALongArmStaysOnItsCircle) {
    Workshop lab;
    const Entity bob = lab.ball({1000, 0}, 1, 4);
    lab.world.spawn(RevoluteJoint{lab.at({}, bob, {})});
    lab.run(300);
    EXPECT_NEAR(length(lab.position(bob)), 1000, 0.5F);
    EXPECT_NEAR(lab.energy(), 0, 0.02F * g * 1000);
}

TEST(RevoluteJoint, AChainWithAHeavyEndStaysTogetherAndGainsNoEnergy) {
    for (const float mass : {50.0F, 1000.0F}) {
        Workshop lab;
        const Entity last = lab.chain(30).back();
        lab.world.spawn(RevoluteJoint{lab.at(last, lab.ball({620, 0}, mass, 20), {600, 0})});
        for (int tick = 0; tick < 300; ++tick) {
            lab.run();
            ASSERT_LT(lab.widest_hinge(), 0.5F) << tick;
            ASSERT_LT(lab.energy(), 0) << tick;
        }
    }
}

TEST(DistanceJoint, AChainOfRodsBearsAHeavyEndAndGainsNoEnergy) {
    Workshop lab;
    Entity last;
    for (int index = 1; index <= 30; ++index) {
        const Entity next = lab.ball({20 * static_cast<float>(index), 0}, index == 30 ? 200 : 1);
        lab.world.spawn(DistanceJoint{{std::exchange(last, next), next}});
    }
    for (int tick = 0; tick < 300; ++tick) {
        lab.run();
        ASSERT_LT(length(lab.position(last)), 602) << tick;
        ASSERT_LT(lab.energy(), 0) << tick;
    }
}

TEST(RevoluteJoint, AChainBetweenPostsTooFarApartLiesStill) {
    Workshop lab;
    const std::vector<Entity> links = lab.chain(10);
    lab.world.spawn(RevoluteJoint{join_at(lab.world, links.back(), fixed_world, {200, 0}, {244, 0})});
    lab.run(120);
    EXPECT_NEAR(lab.widest_hinge(), 4, 0.5F);
    for (const Entity link : links) EXPECT_TRUE(lab.asleep(link));
}

TEST(RevoluteJoint, ANetOfLoopsHoldsTogetherAndGainsNoEnergy) {
    Workshop lab;
    constexpr std::size_t side = 8;
    std::vector<Entity> knots;
    for (std::size_t index = 0; index < side * side; ++index) {
        const Vec2 place = to_vec2(IVec2{static_cast<int>(index % side), static_cast<int>(index / side)}) * 20;
        knots.push_back(lab.ball(place, 1, 8));
        if (index % side > 0)
            lab.world.spawn(RevoluteJoint{lab.at(knots[index - 1], knots[index], place - Vec2{10, 0})});
        if (index >= side)
            lab.world.spawn(RevoluteJoint{lab.at(knots[index - side], knots[index], place - Vec2{0, 10})});
    }
    lab.world.spawn(RevoluteJoint{{.b = knots[0]}});
    lab.run();
    const float first_energy = lab.energy();
    for (int tick = 0; tick < 200; ++tick) {
        lab.run();
        ASSERT_LT(lab.widest_hinge(), 2) << tick;
        ASSERT_LT(lab.energy(), first_energy) << tick;
    }
}

TEST(RevoluteJoint, ABridgeBearsCratesAndGainsNoEnergy) {
    Workshop lab;
    lab.world.spawn(RevoluteJoint{lab.at(lab.chain(30).back(), fixed_world, {600, 0})});
    std::vector<Entity> crates;
    for (const float x : {200.0F, 300.0F, 400.0F}) crates.push_back(lab.plank({x, -60}, {40, 40}, 8));
    lab.run();
    const float first_energy = lab.energy();
    for (int tick = 0; tick < 400; ++tick) {
        lab.run();
        ASSERT_LT(lab.widest_hinge(), 2) << tick;
        ASSERT_LT(lab.energy(), first_energy + 1000) << tick;
    }
    for (const Entity crate : crates) EXPECT_LT(lab.position(crate).y, 60);
}

TEST(PrismaticJoint, ABodySlidesFreelyDownItsAxisToTheLimitWithoutTurning) {
    Workshop lab;
    const Entity block = lab.plank({50, 0});
    const Entity rail =
        lab.world.spawn(PrismaticJoint{.ends = lab.at({}, block, {}), .axis = {8, 6}, .limits = {-10.0F, 200.0F}});
    lab.run(30);
    EXPECT_NEAR(distance(lab.velocity(block), Vec2{0.8F, 0.6F} * (0.6F * g / 2)), 0, 0.1F);
    lab.run(60);
    EXPECT_NEAR(distance(lab.position(block), {50 + 160, 120}), 0, 0.1F);
    EXPECT_NEAR(lab.rotation(block), 0, 1e-3F);
    EXPECT_NEAR(lab.state<PrismaticJoint>(rail).translation, 200, 0.1F);
}

TEST(PrismaticJoint, AMotorLiftsOnlyWhatItsForceCan) {
    for (const auto& [force, speed] : {std::pair{3 * g, -50.0F}, {g, g / 2}}) {
        Workshop lab;
        const Entity lift = lab.plank({}, {100, 10}, 2);
        lab.world.spawn(PrismaticJoint{.ends = {.b = lift}, .axis = {0, -1}, .motor = {50, force}});
        lab.run(60);
        EXPECT_NEAR(lab.velocity(lift).y, speed, 0.1F);
    }
}

TEST(PrismaticJoint, ASpringSwingsAtItsHertzWithTheAnchorOffCentre) {
    Workshop lab(weightless);
    const Entity block = lab.plank({});
    lab.world.spawn(PrismaticJoint{.ends = lab.at({}, block, {0, 70}), .spring = {1}, .rest_translation = 30});
    EXPECT_NEAR(lab.period([&] { return lab.position(block).x - 30; }), 1, 0.003F);
}

TEST(PrismaticJoint, ItsAxisTurnsWithAKinematicBody) {
    Workshop lab(weightless);
    const Entity arm = lab.spawn({}, Body{BodyType::Kinematic}, Velocity{.angular = 2});
    const Entity bead = lab.ball({20, 0});
    lab.world.spawn(PrismaticJoint{.ends = lab.at(arm, bead, {20, 0}), .limits = {.upper = 80.0F}});
    lab.run(180);
    EXPECT_NEAR(distance(lab.position(bead), direction(lab.rotation(arm)) * 100), 0, 0.2F);
    EXPECT_NEAR(lab.rotation(bead), lab.rotation(arm), 0.002F);
}

TEST(WeldJoint, HoldsABeamOutAndReadsItsLoad) {
    Workshop lab;
    const Entity wall = lab.spawn({-10, 0}, Collider{Box{{40, 200}}});
    const Entity beam = lab.plank({50, 0}, {100, 10}, 4);
    const Entity weld = lab.world.spawn(WeldJoint{lab.at(wall, beam, {})});
    lab.run(25);
    EXPECT_NEAR(distance(lab.position(beam), {50, 0}), 0, 0.05F);
    EXPECT_NEAR(lab.state<WeldJoint>(weld).force.y, -4 * g, 1);
    EXPECT_NEAR(lab.state<WeldJoint>(weld).torque, -4 * g * 50, 50);
}

TEST(WeldJoint, ARowOfEightBeamsDoesNotDroop) {
    Workshop lab;
    Entity last;
    for (int index = 0; index < 8; ++index) {
        const float left = 20 * static_cast<float>(index);
        const Entity beam = lab.plank({left + 10, 0}, {20, 4});
        lab.world.spawn(WeldJoint{lab.at(std::exchange(last, beam), beam, {left, 0})});
    }
    lab.run(120);
    EXPECT_LT(distance(lab.position(last), {150, 0}), 0.5F);
}

TEST(WeldJoint, ACombOfWeldedBallsFallsOnARockAndComesToRest) {
    for (const int side : {3, 5}) {
        Workshop lab;
        lab.floor(250);
        lab.spawn({25, 250}, Collider{Circle{20}});
        std::vector<Entity> balls;
        for (int index = 0; index < side * side; ++index) {
            const Entity ball = lab.ball(to_vec2(IVec2{index % side, index / side}) * 20, 1, 8);
            const auto back = static_cast<std::size_t>(index % side > 0 ? 1 : side);
            if (index > 0) lab.world.spawn(WeldJoint{{balls[balls.size() - back], ball}});
            balls.push_back(ball);
        }
        lab.run(400);
        EXPECT_TRUE(lab.asleep(balls[0])) << side;
    }
}

TEST(RevoluteJoint, AHeavyCartLandsOnLightFeetAndGainsNoEnergy) {
    Workshop lab;
    lab.floor(300);
    const Entity cart = lab.plank({}, {120, 20}, 100);
    for (const float x : {-50.0F, 50.0F}) lab.world.spawn(RevoluteJoint{{cart, lab.plank({x, 20}, {20, 20})}});
    for (int tick = 0; tick < 600; ++tick) {
        lab.run();
        ASSERT_LT(lab.energy(), 0) << tick;
    }
    EXPECT_TRUE(lab.asleep(cart));
}

TEST(WeldJoint, TwoBodiesTumbleAsOneAndKeepTheirMomentum) {
    Workshop lab(weightless);
    const Entity a = lab.plank({}, {100, 10}, 3);
    const Entity b = lab.plank({60, 40}, {20, 60});
    lab.world.get<Transform>(b).rotation = 1;
    lab.world.spawn(WeldJoint{{a, b}});
    lab.world.get<Body>(b).add_impulse({0, 400});
    lab.run(240);
    EXPECT_GT(lab.rotation(a), 3);
    EXPECT_NEAR(lab.rotation(b) - lab.rotation(a), 1, 1e-3F);
    EXPECT_NEAR(distance(rotate(lab.position(b) - lab.position(a), -lab.rotation(a)), {60, 40}), 0, 0.05F);
    EXPECT_NEAR(distance(lab.velocity(a) * 3 + lab.velocity(b), {0, 400}), 0, 0.05F);
}

TEST(WeldJoint, EachSpringSwingsAtItsHertz) {
    Workshop lab({.gravity = {}, .sleeping = false});
    const Entity bouncing = lab.plank({50, 0});
    const Entity bending = lab.plank({50, 500});
    lab.world.spawn(WeldJoint{.ends = lab.at({}, bouncing, {}), .linear_spring = {2}});
    lab.world.spawn(WeldJoint{.ends = lab.at({}, bending, {0, 500}), .angular_spring = {1}});
    for (const Entity beam : {bouncing, bending}) lab.world.get<Body>(beam).add_impulse({0, 100});
    EXPECT_NEAR(lab.period([&] { return lab.position(bouncing).y; }), 0.5F, 0.003F);
    EXPECT_NEAR(lab.period([&] { return lab.rotation(bending); }), 1, 0.003F);
}

TEST(WheelJoint, ACarSettlesOnItsSpringsAndDrivesAtItsWheelsSpeed) {
    Workshop lab;
    lab.floor();
    const Entity chassis = lab.plank({0, -40}, {120, 20}, 8);
    Entity axle;
    for (const float x : {-45.0F, 45.0F})
        axle = lab.world.spawn(WheelJoint{.ends = {chassis, lab.ball({x, -20}, 1, 20)}, .motor = {10, 2e4F}});
    lab.run(240);
    EXPECT_NEAR(lab.velocity(chassis).x, 200, 1);
    EXPECT_NEAR(lab.state<WheelJoint>(axle).force.y, 4 * g, 40);
    EXPECT_LT(lab.state<WheelJoint>(axle).translation, -2);
    EXPECT_GT(lab.state<WheelJoint>(axle).translation, -8);
}

TEST(DragJoint, BringsThePointThatWasGrabbedToTheTarget) {
    Workshop lab;
    lab.floor();
    const Entity crate = lab.plank({0, -20}, {40, 40}, 30);
    lab.run(90);
    ASSERT_TRUE(lab.asleep(crate));
    const Entity hand = lab.world.spawn(drag_at(lab.world, crate, {10, -30}));
    lab.world.get<DragJoint>(hand).target = {200, -300};
    lab.world.get<Body>(crate).angular_damping = 5;
    lab.run(180);
    EXPECT_LT(distance(lab.world.get<Transform>(crate).apply({10, -10}), {200, -300}), 1.5F);
}

TEST(DragJoint, PullsNoHarderThanItsMaximumAndNotThroughTheFloor) {
    Workshop lab(weightless);
    lab.floor(100);
    const Entity crate = lab.plank({}, {40, 40}, 2);
    lab.world.spawn(DragJoint{.body = crate, .target = {0, 5000}, .max_force = 300.0F});
    lab.run(30);
    EXPECT_NEAR(lab.velocity(crate).y, 300 / 2.0F / 2, 0.01F);
    lab.run(120);
    EXPECT_NEAR(lab.position(crate).y, 80, 0.5F);
}

TEST(Joints, JoinedBodiesCollideOnlyIfAsked) {
    for (const bool collide : {false, true}) {
        Workshop lab;
        const Entity shelf = lab.spawn({}, Collider{Box{{100, 10}}});
        const Entity ball = lab.ball({0, -30});
        lab.world.spawn(DistanceJoint{.ends = {.a = shelf, .b = ball, .collide = collide}, .limits = {0.0F, 80.0F}});
        lab.run(60);
        EXPECT_NEAR(lab.position(ball).y, collide ? -10 : 80, 0.5F);
    }
}

TEST(Joints, AnEndMayBeAChildOfABody) {
    Workshop lab;
    const Entity body = lab.plank({});
    const Entity hook = lab.spawn({50, 0}, Collider{Circle{2}});
    lab.world.set_parent(hook, body);
    lab.world.get<Body>(body).angular_damping = 10;
    lab.world.spawn(RevoluteJoint{{.b = hook}});
    lab.run(300);
    EXPECT_NEAR(distance(lab.position(body), {50, 50}), 0, 1);
}

TEST(Joints, BodiesOfFixedRotationKeepItUnderEveryKind) {
    Workshop lab;
    std::vector<Entity> bodies;
    for (const float x : {0.0F, 200.0F, 400.0F})
        bodies.push_back(lab.spawn({x, 0}, Body{.fixed_rotation = true}, Collider{Box{{20, 20}}}));
    lab.world.spawn(RevoluteJoint{.ends = lab.at({}, bodies[0], {30, 0}), .limits = {1.0F, 2.0F}, .motor = {3, 1e6F}});
    lab.world.spawn(WeldJoint{lab.at(bodies[0], bodies[1], {})});
    lab.world.spawn(PrismaticJoint{lab.at(bodies[1], bodies[2], {0, 90})});
    lab.run(60);
    for (const Entity body : bodies) {
        EXPECT_EQ(lab.rotation(body), 0);
        EXPECT_NEAR(lab.position(body).y, 0, 0.2F);
    }
}

TEST(Joints, ALoadFollowsAPostThatTheGameMovesEvenFromSleep) {
    for (const bool has_body : {false, true}) {
        Workshop lab;
        const Entity post = has_body ? lab.spawn({}, Body{BodyType::Static}) : lab.spawn({});
        const Entity load = lab.ball({0, 50});
        lab.world.spawn(WeldJoint{lab.at(post, load, {})});
        lab.run(90);
        ASSERT_TRUE(lab.asleep(load));
        lab.world.get<Transform>(post).position.y = -30;
        lab.run(90);
        EXPECT_NEAR(lab.position(load).y, 20, 0.1F);
        ASSERT_TRUE(lab.asleep(load));
        lab.world.get<Transform>(post).rotation = math::pi / 2;
        lab.run(30);
        EXPECT_LT(distance(lab.position(load), {-50, -30}), 0.1F);
    }
}

TEST(Joints, JoinedBodiesSleepAndWakeTogether) {
    Workshop lab;
    const Entity upper = lab.ball({0, 50});
    const Entity lower = lab.ball({0, 100});
    lab.world.spawn(DistanceJoint{{.b = upper}});
    const Entity rod = lab.world.spawn(DistanceJoint{{upper, lower}});
    lab.run(90);
    ASSERT_TRUE(lab.asleep(upper) && lab.asleep(lower));
    EXPECT_NEAR(lab.state<DistanceJoint>(rod).force.y, -g, 1);
    lab.world.get<Body>(lower).add_impulse({100, 0});
    lab.run();
    EXPECT_FALSE(lab.asleep(upper));
}

TEST(Joints, ChangingOrRemovingOneWakesItsBodies) {
    Workshop lab;
    const Entity load = lab.ball({0, 50});
    const Entity rod = lab.world.spawn(DistanceJoint{{.b = load}});
    lab.run(90);
    ASSERT_TRUE(lab.asleep(load));
    lab.world.get<DistanceJoint>(rod).length = 70.0F;
    lab.run(90);
    EXPECT_NEAR(lab.position(load).y, 70, 0.1F);
    ASSERT_TRUE(lab.asleep(load));
    lab.world.destroy(rod);
    lab.run(30);
    EXPECT_GT(lab.position(load).y, 150);
}

TEST(Joints, ASlowMotorKeepsItsBodiesAwake) {
    Workshop lab;
    const Entity hand = lab.ball({});
    lab.world.spawn(RevoluteJoint{.ends = {.b = hand}, .motor = {0.01F, 1000}});
    lab.run(180);
    EXPECT_NEAR(lab.rotation(hand), 0.03F, 1e-4F);
}

TEST(Joints, APausedOneIsLeftAlone) {
    Workshop lab;
    const Entity load = lab.ball({0, 50});
    const Entity rod = lab.world.spawn(DistanceJoint{{.b = load}}, Paused{});
    lab.run(30);
    EXPECT_GT(lab.position(load).y, 150);
    EXPECT_EQ(lab.world.get<DistanceJoint>(rod).length, std::nullopt);
}

TEST(Joints, ASwingGoesOnExactlyFromASnapshotOrASave) {
    Workshop lab;
    const Entity last = lab.chain(6).back();
    const Entity slider = lab.ball({130, 0});
    lab.world.spawn(PrismaticJoint{.ends = {last, slider}, .spring = {3}, .limits = {-5.0F, 5.0F}, .motor = {9, 90}});
    lab.world.spawn(WheelJoint{{slider, lab.ball({150, 0})}}, DragJoint{.body = slider, .max_force = 200.0F});
    lab.run(40);
    const Snapshot middle = lab.simulation.snapshot();
    const std::vector<std::byte> saved = world_to_bytes(lab.world, SaveFormat::Json).value();
    lab.run(100);
    const Hash expected = lab.world.hash();

    lab.simulation.restore(middle);
    lab.run(100);
    EXPECT_EQ(lab.world.hash(), expected);

    World loaded;
    ASSERT_TRUE(world_from_bytes(loaded, saved));
    Workshop other;
    other.simulation.load(loaded.snapshot());
    other.run(100);
    EXPECT_EQ(other.position(slider), lab.position(slider));
}

TEST(Joints, EachInstanceOfAPrefabIsJoinedWhereItIsSpawned) {
    const support::ScratchFolder folder;
    folder.put("lamp.json", R"({"components": {"Transform": {}}, "children": {"bulb": {
        "components": {"Transform": {"position": [60, 0]}, "Body": {"linear_damping": 4},
                       "DistanceJoint": {"ends": {"a": ".", "b": "bulb"}}}}}})");
    Workshop lab;
    lab.simulation.assets().add_root(folder.path());
    std::vector<Entity> lamps;
    for (const float x : {0.0F, 500.0F})
        lamps.push_back(lab.simulation.prefabs().spawn(lab.world, "lamp.json", Transform{{x, 100}}));
    lab.run(300);
    for (const Entity lamp : lamps) EXPECT_LT(distance(lab.position(lab.world.children(lamp)[0]), {0, 60}), 1);
}

TEST(JointFaults, OneWhoseBodyIsGoneNamesBothAndTheRestGoesOn) {
    support::CapturedWarnings warnings;
    Workshop lab;
    const std::vector<Entity> links = lab.chain(2);
    const Entity post = lab.spawn({40, 0});
    const Entity hinge = lab.world.spawn(RevoluteJoint{lab.at(post, links[1], {40, 0})});
    lab.run(5);
    lab.world.destroy(post);
    lab.run(20);
    ASSERT_EQ(lab.faults.size(), 1U);
    EXPECT_EQ(lab.faults[0].entity, hinge);
    EXPECT_THAT(lab.faults[0].message, mentions(to_string(hinge), to_string(post), "RevoluteJoint", "gone"));
    EXPECT_GT(lab.position(links[1]).y, 15);
    EXPECT_LT(length(lab.position(links[1])), 31);
}

TEST(JointFaults, NonsenseIsReportedAndMovesNothing) {
    support::CapturedWarnings warnings;
    Workshop lab(weightless);
    const Entity ball = lab.ball({10, 20});
    const Entity child = lab.spawn({});
    lab.world.set_parent(child, ball);
    const JointEnds ends{.b = ball};
    const auto expect_fault = [&](auto joint, const char* cause) {
        const Entity entity = lab.world.spawn(joint);
        lab.faults.clear();
        lab.run(2);
        ASSERT_EQ(lab.faults.size(), 1U) << cause;
        EXPECT_THAT(lab.faults[0].message, mentions(to_string(entity), cause));
        EXPECT_EQ(lab.position(ball), (Vec2{10, 20}));
    };
    expect_fault(WeldJoint{}, "holds nothing");
    expect_fault(WeldJoint{{ball, ball}}, "to itself");
    expect_fault(WeldJoint{{ball, child}}, "to itself");
    expect_fault(WeldJoint{{ball, lab.world.spawn(Lifetime{9})}}, "no Transform");
    expect_fault(WeldJoint{{ball, lab.spawn({}, Disabled{})}}, "disabled");
    expect_fault(WeldJoint{{.b = ball, .anchor_b = {not_a_number, 0}}}, "anchor");
    expect_fault(WeldJoint{{.b = ball, .reference_angle = math::infinity}}, "reference_angle");
    expect_fault(WeldJoint{.ends = ends, .angular_spring = {-1}}, "hertz");
    expect_fault(DistanceJoint{.ends = ends, .length = -1.0F}, "below 0");
    expect_fault(DistanceJoint{.ends = ends, .length = not_a_number}, "length");
    expect_fault(DistanceJoint{.ends = ends, .motor = {1, 1}}, "is a rod");
    expect_fault(RevoluteJoint{.ends = ends, .limits = {1.0F, 0.0F}}, "lower limit above");
    expect_fault(RevoluteJoint{.ends = ends, .limits = {not_a_number}}, "NaN");
    expect_fault(RevoluteJoint{.ends = ends, .motor = {not_a_number, 1}}, "speed");
    expect_fault(WheelJoint{.ends = ends, .motor = {1, -1}}, "max_force");
    expect_fault(PrismaticJoint{.ends = ends, .axis = {}}, "axis");
    expect_fault(DragJoint{.body = ball, .target = {1e30F, 0}}, "target");
    expect_fault(DragJoint{.body = ball, .spring = {}}, "hertz");
}

TEST(JointFaults, ADamagedStateIsStartedAfresh) {
    Workshop lab;
    const Entity bob = lab.ball({0, 50});
    RevoluteJoint hinge{.ends = lab.at({}, bob, {}), .limits = {-1.0F, 1.0F}, .state = {.angle = not_a_number}};
    hinge.state.warm_start.fill(not_a_number);
    lab.world.spawn(hinge);
    lab.run(30);
    EXPECT_LT(distance(lab.position(bob), {0, 50}), 0.05F);
}

} // namespace
} // namespace physics_test

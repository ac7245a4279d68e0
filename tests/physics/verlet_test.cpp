#include "lab.hpp"

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>
#include <weft/core/random.hpp>
#include <weft/save/prefab.hpp>
#include <weft/scene/scene_stack.hpp>

#include <limits>

namespace physics_test {
namespace {

using namespace weft;
using support::error_from;
using support::mentions;

struct Loom : Lab {
    explicit Loom(const PhysicsSettings& settings = {}, const SimulationOptions& options = {})
        : Lab(settings, options) {
        simulation.add_system(Phase::Late, [this](EventReader<VerletTore> events) {
            for (const VerletTore& event : events) tears.push_back(event);
        });
    }

    Verlet& web(Entity entity) { return world.get<Verlet>(entity); }
    VerletParticle tip(Entity entity) { return web(entity).particles.back(); }
    Entity bead(Vec2 at, Vec2 speed = {}, float friction = 0.6F) {
        return world.spawn(Verlet{.particles = {{at, speed}}, .damping = 0, .radius = 2, .friction = friction});
    }

    std::vector<VerletTore> tears;
};

Verlet damped(Verlet verlet, float damping = 5) {
    verlet.damping = damping;
    return verlet;
}

float worst_stretch(const Verlet& verlet) {
    float worst = 0;
    for (const VerletLink& link : verlet.links)
        worst = math::max(worst,
                          distance(verlet.particles[link.a].position, verlet.particles[link.b].position) / link.length);
    return worst;
}

TEST(Verlet, AParticleFallsByScaledGravityAndItsOwnAcceleration) {
    Loom lab;
    const Entity bead = lab.bead({});
    lab.web(bead).gravity_scale = 0.5F;
    lab.web(bead).acceleration = {100, 0};
    lab.run(60);
    EXPECT_LT(distance(lab.tip(bead).position, {50, g / 4}), 0.4F);
}

TEST(Verlet, DampingBringsAParticleToTheWindsSpeedAndNeverPastIt) {
    for (const float damping : {2.0F, 1e6F}) {
        Loom lab({.gravity = {}});
        const Entity bead = lab.world.spawn(Verlet{.particles = {{}}, .wind = {100, 0}, .damping = damping});
        lab.run(30);
        EXPECT_NEAR(lab.tip(bead).velocity.x, 100 * (1 - math::exp(-damping / 2)), 0.05F);
    }
}

TEST(Verlet, ARopeOfOneLinkSwingsBackInThePeriodOfAPendulum) {
    Loom lab;
    const float length = g * (2 / math::tau) * (2 / math::tau);
    const Entity rope = lab.world.spawn(damped(make_rope({.to = rotate({0, length}, -0.1F), .links = 1}), 0));
    lab.run(150);
    EXPECT_NEAR(lab.tip(rope).position.x, 0, 0.1F);
    // An implicit pass damps a swing at a rate of omega squared times half the pass.
    const float left = math::exp(-math::pi * math::pi / (2 * 960) * 2.5F);
    EXPECT_NEAR(lab.tip(rope).velocity.x, -0.1F * length * math::pi * left, 0.05F);
}

TEST(Verlet, ARopeComesToHangAtItsLengthAtAnyScaleAndPlace) {
    for (const auto& [scale, top] : {std::pair{1.0F, Vec2{}}, {0.01F, Vec2{}}, {1.0F, Vec2{30'000, 30'000}}}) {
        Loom lab({.gravity = {0, g * scale}, .length_scale = 100 * scale});
        const Entity rope = lab.world.spawn(damped(make_rope({top, top + Vec2{300 * scale, 0}, 30})));
        lab.run(400);
        EXPECT_EQ(lab.web(rope).particles[0].position, top);
        EXPECT_LT(distance(lab.tip(rope).position - top, {0, 300 * scale}), scale);
        EXPECT_LT(length(lab.tip(rope).velocity), 2 * scale);
    }
}

TEST(Verlet, AnUndampedRopeGainsNoEnergy) {
    Loom lab;
    const Entity rope = lab.world.spawn(damped(make_rope({.to = {300, 0}, .links = 30}), 0));
    for (int tick = 0; tick < 600; ++tick) {
        lab.run();
        float energy = 0;
        for (const VerletParticle& particle : lab.web(rope).particles)
            energy += length_squared(particle.velocity) / 2 - g * particle.position.y;
        ASSERT_LT(energy, 1) << tick;
        ASSERT_LT(worst_stretch(lab.web(rope)), 1.05F) << tick;
    }
}

TEST(Verlet, StretchFollowsHertzAndNotTheTickRate) {
    for (const float hertz : {0.0F, 20.0F}) {
        std::vector<float> stretches;
        for (const int rate : {30, 60, 240}) {
            Loom lab({}, {.tick_rate = rate});
            const Entity rope = lab.world.spawn(damped(make_rope({.to = {0, 200}, .links = 20}), 10));
            lab.web(rope).hertz = hertz;
            lab.run(2 * rate);
            stretches.push_back(lab.tip(rope).position.y - 200);
        }
        // Two free particles share a link's pull, so it is half as stiff as against a pin.
        const float omega = math::tau * hertz;
        const float expected = hertz == 0 ? stretches[0] : g * (20 + 2 * 190) / (omega * omega);
        EXPECT_THAT(stretches, testing::Each(testing::FloatNear(expected, 0.02F * expected)));
    }
}

TEST(Verlet, ASlackRopeStartsUnstretchedAndSagsLikeACatenary) {
    Loom lab;
    // A catenary of parameter 100 over a span of 200.
    const Verlet slack = make_rope({.to = {200, 0}, .links = 20, .length = 235.04F, .pin_to = true});
    EXPECT_NEAR(worst_stretch(slack), 1, 1e-4F);
    const Entity rope = lab.world.spawn(damped(slack));
    lab.run(240);
    EXPECT_LT(distance(lab.web(rope).particles[10].position, {100, 54.31F}), 0.5F);
}

TEST(Verlet, APinFollowsItsEntityThroughAHierarchy) {
    Loom lab;
    const Entity cart = lab.world.spawn(Transform{.scale = {-1, 1}}, Velocity{{120, 0}});
    const Entity mast = lab.spawn({10, 0});
    lab.world.set_parent(mast, cart);
    Verlet pennant = make_rope({.from = {-15, 0}, .to = {-15, 50}, .links = 5});
    pennant.pins[0] = {.point = {5, 0}, .entity = mast};
    const Entity rope = lab.world.spawn(damped(pennant));
    lab.run(120);
    EXPECT_NEAR(lab.web(rope).particles[0].position.x, 240 - 15, 0.01F);
    EXPECT_NEAR(lab.tip(rope).velocity.x, 120, 2);
}

TEST(Verlet, MovingAllOfItGivesNoJerk) {
    Loom lab;
    const Entity rope = lab.world.spawn(damped(make_rope({.to = {0, 100}})));
    lab.run(60);
    lab.web(rope).move_by({900, 0});
    lab.run();
    EXPECT_EQ(lab.tip(rope).position.x, 900);
    EXPECT_LT(length(lab.tip(rope).velocity), 1);
}

TEST(Verlet, AClothHangsFromItsPinsAndLeansWithTheWind) {
    Loom lab;
    const Entity cloth =
        lab.world.spawn(damped(make_cloth({.size = {90, 70}, .columns = 10, .rows = 8, .pin_every = 4})));
    EXPECT_EQ(lab.web(cloth).links.size(), 9U * 8 + 10 * 7);
    EXPECT_EQ(lab.web(cloth).pins.size(), 4U);
    lab.web(cloth).wind = {100, 0};
    lab.run(180);
    EXPECT_EQ(lab.web(cloth).particles[9].position, (Vec2{90, 0}));
    EXPECT_NEAR(angle_of(lab.tip(cloth).position - Vec2{90, 0}), angle_of({5 * 100, g}), 0.05F);
    EXPECT_LT(worst_stretch(lab.web(cloth)), 1.02F);
}

TEST(Verlet, ABracedClothKeepsItsShapeOnTheFloor) {
    Loom lab;
    lab.floor(100);
    const Entity jelly =
        lab.world.spawn(make_cloth({.size = {60, 60}, .columns = 4, .rows = 4, .pin_every = 0, .braced = true}));
    lab.run(120);
    EXPECT_NEAR(lab.web(jelly).particles[0].position.y, 39, 0.5F);
    EXPECT_NEAR(lab.tip(jelly).position.y, 99, 0.1F);
}

TEST(Verlet, ARopeThatIsPulledTooFarTearsInOnePlace) {
    Loom lab;
    const Entity rope = lab.world.spawn(make_rope({.to = {160, 0}, .pin_to = true}));
    lab.web(rope).tear_ratio = 1.5F;
    lab.run(30);
    EXPECT_THAT(lab.tears, testing::IsEmpty());
    for (int tick = 0; tick < 100; ++tick) {
        lab.web(rope).pins[1].point.x += 1;
        lab.run();
    }
    ASSERT_EQ(lab.tears.size(), 1U);
    EXPECT_EQ(lab.tears[0].entity, rope);
    EXPECT_EQ(lab.web(rope).links.size(), 15U);
}

TEST(Verlet, AClothThatIsPulledApartTearsEachThreadOnce) {
    Loom lab({.gravity = {}});
    const Entity cloth = lab.world.spawn(make_cloth({.size = {50, 70}, .columns = 6, .rows = 8}));
    lab.web(cloth).tear_ratio = 1.2F;
    for (std::uint32_t index = 42; index < 48; ++index) lab.web(cloth).pin(index);
    for (int tick = 0; tick < 20; ++tick) {
        for (VerletPin& pin : std::span(lab.web(cloth).pins).last(6)) pin.point.y += 1;
        lab.run();
    }
    EXPECT_EQ(lab.tears.size(), 6U);
}

TEST(VerletContacts, ARopeDrapesOverAPegAndLiesStill) {
    Loom lab;
    lab.spawn({0, 30}, Collider{Circle{20}});
    const Entity rope = lab.world.spawn(damped(make_rope({{-100, 0}, {100, 0}, 40, {}, false}), 3));
    lab.web(rope).radius = 3;
    lab.run(360);
    for (const VerletParticle& particle : lab.web(rope).particles) {
        EXPECT_GT(distance(particle.position, {0, 30}), 22.9F);
        EXPECT_LT(length(particle.velocity), 2);
    }
    EXPECT_NEAR(lab.web(rope).particles[20].position.y, 7, 0.3F);
}

TEST(VerletContacts, NoParticleLeavesARoomWithThinWallsAtAnySpeed) {
    Loom lab;
    lab.spawn({}, Collider{Chain{{{100, -100}, {-100, -100}, {-100, 100}}}});
    lab.spawn({}, Collider{Segment{{-100, 100}, {100, 100}}});
    lab.spawn({100, 0}, Collider{Box{{1, 200}}});
    const Entity swarm = lab.world.spawn(Verlet{.particles = std::vector<VerletParticle>(40), .friction = 0});
    Random random(3);
    for (int tick = 0; tick < 40; ++tick) {
        for (VerletParticle& particle : lab.web(swarm).particles) {
            const Vec2 way = direction(random.range(0.0F, math::tau));
            particle.velocity = way * math::pow(10, random.range(2.0F, 5.0F));
        }
        lab.run();
        for (const VerletParticle& particle : lab.web(swarm).particles)
            ASSERT_LT(math::max(math::abs(particle.position.x), math::abs(particle.position.y)), 99.6F) << tick;
    }
}

TEST(VerletContacts, AParticleSlidesOverTilesAndBoxesWithoutCatching) {
    for (const bool tiles : {true, false}) {
        Loom lab;
        TileGrid grid;
        grid.set_shape(1, TileShape::solid());
        grid.fill({0, 0}, {39, 0}, {1});
        if (tiles) lab.spawn({}, grid);
        for (int box = 0; box < 40 && !tiles; ++box)
            lab.spawn({16 * static_cast<float>(box) + 8, 8}, Collider{Box{{16, 16}}});
        const Entity bead = lab.bead({5, -2}, {300, 0}, 0);
        lab.run(120);
        EXPECT_LT(distance(lab.tip(bead).position, {605, -2}), 0.5F) << tiles;
    }
}

TEST(VerletContacts, FrictionStopsAParticleInTheDistanceOfTheFormula) {
    Loom lab;
    lab.floor();
    const Entity bead = lab.bead({0, -2}, {300, 0}, 0.15F);
    lab.run(90);
    EXPECT_NEAR(lab.tip(bead).position.x, 300 * 300 / (2 * 0.3F * g), 1);
    EXPECT_LT(length(lab.tip(bead).velocity), 0.01F);
}

TEST(VerletContacts, MasksTriggersAndTheUndersideOfAPlatformLetItPass) {
    Loom lab;
    lab.spawn({0, -20}, Collider{.shape = Box{{100, 10}}, .one_way = true});
    lab.spawn({0, -40}, Collider{.shape = Box{{100, 10}}, .trigger = true});
    lab.spawn({0, -60}, Collider{.shape = Box{{100, 10}}, .layer = layers(3)});
    const Entity bead = lab.bead({}, {0, -490});
    lab.web(bead).mask = ~layers(3);
    lab.run(30);
    EXPECT_NEAR(lab.tip(bead).position.y, -122.5F, 0.5F);
    lab.run(60);
    EXPECT_NEAR(lab.tip(bead).position.y, -27, 0.05F);
}

TEST(VerletContacts, AMovingColliderCarriesAndPushesAtItsOwnSpeed) {
    Loom lab;
    lab.spawn({0, 5}, Body{BodyType::Kinematic}, Velocity{{60, -30}}, Collider{Box{{200, 10}}});
    const Entity rider = lab.bead({0, -2});
    lab.spawn({1000, 0}, Body{BodyType::Kinematic}, Velocity{{600, 0}}, Collider{Box{{1, 4000}}});
    const Entity pushed = lab.bead({1055, 0}, {}, 0);
    lab.run(60);
    EXPECT_LT(distance(lab.tip(rider).velocity, {60, -30}), 0.5F);
    EXPECT_NEAR(lab.tip(rider).position.y, -32, 0.1F);
    EXPECT_NEAR(lab.tip(pushed).velocity.x, 600, 1);
    EXPECT_NEAR(lab.tip(pushed).position.x, 1602.5F, 1);
}

TEST(VerletContacts, AParticleThatStartsInsideComesOutWithoutFlyingOff) {
    Loom lab;
    lab.floor();
    const Entity bead = lab.bead({0, 20});
    for (int tick = 0; tick < 30; ++tick) {
        lab.run();
        ASSERT_GT(lab.tip(bead).position.y, -2.1F);
    }
    EXPECT_NEAR(lab.tip(bead).position.y, -2, 0.05F);
}

TEST(VerletContacts, ACrateDoesNotPressARopeThroughAThinFloor) {
    Loom lab;
    lab.spawn({}, Collider{Segment{{-200, 0}, {200, 0}}});
    const Entity rope = lab.world.spawn(make_rope({{-60, -1}, {60, -1}, 24, {}, false}));
    lab.spawn({0, -200}, Body{}, Collider{Box{{40, 40}}});
    lab.run(90);
    for (const VerletParticle& particle : lab.web(rope).particles) {
        EXPECT_LT(particle.position.y, 0);
        EXPECT_LT(length(particle.position), 70);
    }
}

TEST(Verlet, ALocalOneIsPutWhereItsPrefabIsSpawned) {
    Loom lab;
    Verlet vine = make_rope({.to = {0, 50}, .links = 5});
    vine.local = true;
    const Entity rope = Prefab().set(vine).spawn(lab.world, Transform{.position = {300, 40}, .scale = {2, 2}});
    lab.run(30);
    EXPECT_LT(distance(lab.tip(rope).position, {300, 140}), 0.1F);
}

TEST(Verlet, APausedOneIsLeftAlone) {
    Loom lab;
    const Entity rope = lab.world.spawn(make_rope({.to = {50, 0}}), Paused{});
    lab.run(5);
    EXPECT_EQ(lab.tip(rope).position, (Vec2{50, 0}));
}

TEST(Verlet, ATearingClothGoesOnExactlyFromASnapshot) {
    Loom lab;
    lab.spawn({-60, 50}, Body{BodyType::Kinematic}, Velocity{{300, 0}}, Collider{Circle{25}});
    const Entity cloth = lab.world.spawn(make_cloth({.size = {70, 70}, .columns = 8, .rows = 8}));
    lab.web(cloth).tear_ratio = 1.1F;
    for (std::uint32_t index = 56; index < 64; ++index) lab.web(cloth).pin(index);
    lab.run(8);
    const Snapshot middle = lab.simulation.snapshot();
    lab.run(40);
    EXPECT_THAT(lab.tears, testing::Not(testing::IsEmpty()));
    Loom other;
    other.simulation.load(middle);
    other.run(40);
    EXPECT_EQ(other.world.hash(), lab.world.hash());
}

TEST(VerletFaults, NonsenseIsReportedAndLeftAloneWhileOthersMove) {
    support::CapturedWarnings warnings;
    Loom lab;
    const Entity sound = lab.bead({});
    const Entity gone = lab.spawn({});
    lab.world.destroy(gone);
    const auto expect_fault = [&](auto damage, const std::string& cause) {
        const Entity rope = lab.world.spawn(make_rope({.to = {50, 0}, .links = 2}));
        damage(lab.web(rope));
        lab.faults.clear();
        lab.run(2);
        ASSERT_EQ(lab.faults.size(), 1U) << cause;
        EXPECT_THAT(lab.faults[0].message, mentions(to_string(rope), cause));
        EXPECT_EQ(lab.tip(rope).position, (Vec2{50, 0}));
    };
    expect_fault([](Verlet& rope) { rope.links[1].b = 3; }, "no particle 3, which link 1");
    expect_fault([](Verlet& rope) { rope.links[1].b = 1; }, "itself");
    expect_fault([](Verlet& rope) { rope.links[0].length = -1; }, "length");
    expect_fault([](Verlet& rope) { rope.pins[0].particle = 9; }, "no particle 9, which pin 0");
    expect_fault([](Verlet& rope) { rope.pins[0].point.x = not_a_number; }, "pins particle 0");
    expect_fault([&](Verlet& rope) { rope.pins[0].entity = gone; }, to_string(gone));
    expect_fault([](Verlet& rope) { rope.particles[1].position.y = not_a_number; }, "particle 1");
    expect_fault([](Verlet& rope) { rope.particles[1].mass = 0; }, "mass");
    expect_fault([](Verlet& rope) { rope.wind.x = math::infinity; }, "wind");
    expect_fault([](Verlet& rope) { rope.damping = -1; }, "damping");
    expect_fault([](Verlet& rope) { rope.pass_rate = 0; }, "pass_rate");
    expect_fault([](Verlet& rope) { rope.tear_ratio = 0.5F; }, "tear_ratio");
    EXPECT_GT(lab.tip(sound).position.y, 50);
}

TEST(VerletFaults, TheMakersRefuseWhatTheyCannotMake) {
    EXPECT_THAT(error_from([] { return make_rope({}); }), mentions("length"));
    EXPECT_THAT(error_from([] { return make_rope({.to = {9, 0}, .links = 0}); }), mentions("links"));
    EXPECT_THAT(error_from([] { return make_cloth({}); }), mentions("size"));
    EXPECT_THAT(error_from([] { return make_cloth({.size = {9, 9}, .rows = 1 << 30}); }), mentions("million"));
    EXPECT_THAT(error_from([] { Verlet{}.link(0, 1); }), mentions("no particle 0"));
}

} // namespace
} // namespace physics_test

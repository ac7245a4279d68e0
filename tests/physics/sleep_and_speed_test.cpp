// The slowest bodies, which sleep, and the fastest, which must miss nothing on their way.

#include "lab.hpp"

#include <weft/core/random.hpp>

namespace physics_test {
namespace {

using testing::ElementsAre, testing::IsEmpty, testing::SizeIs;
using weft::Body, weft::BodyType, weft::Box, weft::Circle, weft::Collider, weft::Contact, weft::Entity, weft::Transform,
    weft::Vec2, weft::Velocity;
namespace math = weft::math;

/// Two crates asleep on a shelf, and a third on a shelf of its own, which nothing disturbs.
struct SleepingStack : testing::Test, Lab {
    void SetUp() override {
        spawn({1000, 10}, Collider{Box{{200, 20}}});
        run(90);
        ASSERT_TRUE(asleep(lower) && asleep(upper) && asleep(apart));
    }

    /// In the very next step.
    void expect_to_wake() {
        run();
        EXPECT_FALSE(asleep(lower));
        EXPECT_FALSE(asleep(upper));
        EXPECT_TRUE(asleep(apart));
    }

    void expect_to_fall() {
        expect_to_wake();
        run(40);
        EXPECT_GT(position(upper).y, 100);
    }

    Entity shelf = spawn({0, 10}, Collider{Box{{200, 20}}});
    Entity lower = crate({0, -20});
    Entity upper = crate({0, -60});
    Entity apart = crate({1000, -20});
};

TEST_F(SleepingStack, KeepsExactlyStillAndKeepsItsContacts) {
    const Vec2 before = position(upper);
    run(60);
    EXPECT_EQ(position(upper), before);
    EXPECT_EQ(velocity(upper), Vec2{});
    EXPECT_EQ(state(upper).island, state(lower).island);
    EXPECT_NE(state(upper).island, state(apart).island);
    EXPECT_TRUE(contacts().touching(lower, upper));
    EXPECT_TRUE(contacts().touching(lower, shelf));
}

TEST_F(SleepingStack, SendsNoEventsAsItSleepsWakesAndSleepsAgain) {
    const Vec2 before = position(upper);
    world.get<Body>(upper).force = {0, 0.01F};
    expect_to_wake();
    EXPECT_LT(weft::distance(position(upper), before), 0.01F) << "it forgot the weight that it bore";
    run(90);
    EXPECT_TRUE(asleep(upper));
    EXPECT_THAT(began, SizeIs(3));
    EXPECT_THAT(ended, IsEmpty());
}

TEST_F(SleepingStack, IsFoundByATriggerWhichDoesNotWakeIt) {
    const Entity zone = spawn({0, -70}, Collider{.shape = Circle{5}, .trigger = true}, Velocity{{10, 0}});
    run(5);
    EXPECT_TRUE(contacts().touching(zone, upper));
    EXPECT_TRUE(asleep(upper));
}

TEST_F(SleepingStack, SleepsThroughChangesThatDoNotConcernIt) {
    world.add(upper, weft::Lifetime{100});
    world.get<Transform>(lower).scale = {2, 2};
    world.add(shelf, Collider{Box{{200, 20}}});
    world.destroy(apart);
    crate({500, 0});
    run();
    EXPECT_TRUE(asleep(lower) && asleep(upper));
}

TEST_F(SleepingStack, WakesAsAWholeInTheStepThatItIsHit) {
    const Entity ball =
        spawn({-100, -60}, Collider{Circle{10}}, Body{.mass = 1, .gravity_scale = 0}, Velocity{{300, 0}});
    for (int tick = 0; tick < 30 && !contacts().touching(ball, upper); ++tick) run();
    EXPECT_FALSE(asleep(lower));
    run();
    EXPECT_GT(velocity(upper).x, 150);
    EXPECT_GT(velocity(ball).x, 150) << "it met the sleeper as a wall";
    EXPECT_TRUE(asleep(apart));
}

TEST_F(SleepingStack, WakesWhenAKinematicBodyRunsIntoIt) {
    spawn({-60, -20}, Collider{Box{{20, 20}}}, Body{.type = BodyType::Kinematic}, Velocity{{60, 0}});
    run(60);
    EXPECT_NEAR(position(lower).x, 30, 2 * slop);
}

TEST_F(SleepingStack, WakesWhenAWallAppearsInIt) {
    spawn({25, -60}, Collider{Box{{20, 20}}});
    expect_to_wake();
}

TEST_F(SleepingStack, WakesWhenAVelocityIsWritten) {
    world.get<Velocity>(upper).linear.y = -300;
    expect_to_wake();
    EXPECT_LT(position(upper).y, -64);
}

TEST_F(SleepingStack, WakesWhenASpinIsWritten) {
    world.get<Velocity>(upper).angular = 1;
    expect_to_wake();
}

TEST_F(SleepingStack, WakesWhenAPositionIsWritten) {
    world.get<Transform>(lower).position.x = 60;
    expect_to_wake();
    run(60);
    EXPECT_NEAR(position(upper).y, -20, slop);
}

TEST_F(SleepingStack, WakesWhenARotationIsWritten) {
    world.get<Transform>(upper).rotation = 0.2F;
    expect_to_wake();
}

TEST_F(SleepingStack, WakesAtAnImpulse) {
    world.get<Body>(upper).add_impulse({0, -300 * state(upper).mass});
    expect_to_wake();
    EXPECT_LT(position(upper).y, -64);
}

TEST_F(SleepingStack, WakesAtATorque) {
    world.get<Body>(upper).torque = 5;
    expect_to_wake();
}

TEST_F(SleepingStack, WakesWhenABodysSettingsChange) {
    world.get<Body>(upper).gravity_scale = -1;
    expect_to_wake();
    run(30);
    EXPECT_LT(position(upper).y, -150);
}

TEST_F(SleepingStack, WakesWhenOneMayNoLongerSleep) {
    world.get<Body>(lower).can_sleep = false;
    expect_to_wake();
    run(90);
    EXPECT_FALSE(asleep(upper));
}

TEST_F(SleepingStack, WakesWhenAShapeChanges) {
    world.get<Collider>(lower).shape = Box{{40, 20}};
    expect_to_wake();
    run(60);
    EXPECT_NEAR(position(upper).y, -40, 2 * slop);
}

TEST_F(SleepingStack, WakesWhenAChildColliderIsAdded) {
    world.set_parent(spawn({150, 0}, Collider{Box{{80, 40}}}), upper);
    expect_to_wake();
}

TEST_F(SleepingStack, WakesWhenTheLowerCrateIsDestroyed) {
    world.destroy(lower);
    crate({500, 0}); // in its slot
    run(60);
    EXPECT_NEAR(position(upper).y, -20, slop);
}

TEST_F(SleepingStack, WakesWhenTheLowerCrateLosesItsCollider) {
    world.remove<Collider>(lower);
    run(60);
    EXPECT_NEAR(position(upper).y, -20, slop);
}

TEST_F(SleepingStack, FallsWhenItsShelfIsDestroyed) {
    world.destroy(shelf);
    expect_to_fall();
}

TEST_F(SleepingStack, FallsWhenItsShelfIsDisabled) {
    world.add(shelf, weft::Disabled{});
    expect_to_fall();
}

TEST_F(SleepingStack, FallsWhenItsShelfIsMovedAway) {
    world.get<Transform>(shelf).position.x = -500;
    expect_to_fall();
}

TEST_F(SleepingStack, FallsWhenItsShelfBecomesATrigger) {
    world.get<Collider>(shelf).trigger = true;
    expect_to_fall();
}

TEST_F(SleepingStack, FallsWhenItsShelfChangesItsMask) {
    world.get<Collider>(shelf).mask = weft::layers(7);
    expect_to_fall();
}

TEST_F(SleepingStack, FallsWhenItsShelfBecomesDynamic) {
    world.add(shelf, Body{});
    expect_to_fall();
}

TEST_F(SleepingStack, FollowsAShelfThatIsLoweredALittle) {
    world.get<Transform>(shelf).position.y += 1.5F;
    run(60);
    EXPECT_NEAR(position(lower).y, -18.5F, slop);
}

TEST_F(SleepingStack, TopplesWhenItsShelfShrinksToOneSide) {
    world.get<Collider>(shelf).shape = Box{{90, 20}, {55, 0}};
    expect_to_wake();
    run(90);
    EXPECT_GT(position(upper).y, 100);
}

TEST_F(SleepingStack, WakesWhenGravityChanges) {
    world.resource<weft::PhysicsSettings>().gravity = {0, -980};
    run(30);
    EXPECT_LT(position(lower).y, -120);
    EXPECT_LT(position(apart).y, -120);
}

TEST_F(SleepingStack, WakesForGoodWhenSleepingIsTurnedOff) {
    world.resource<weft::PhysicsSettings>().sleeping = false;
    run();
    EXPECT_FALSE(asleep(lower) || asleep(upper) || asleep(apart));
    run(90);
    EXPECT_FALSE(asleep(lower) || asleep(upper) || asleep(apart));
}

TEST(BodySleep, ACrateOnASlopeSlidesWhenTheSlopeTurnsToIce) {
    Lab lab;
    const Entity slope = lab.world.spawn(Transform{.rotation = 0.3F}, Collider{Box{{2000, 20}, {0, 10}}});
    const Entity crate = lab.crate(weft::rotate({0, -20}, 0.3F));
    lab.world.get<Transform>(crate).rotation = 0.3F;
    lab.run(90);
    ASSERT_TRUE(lab.asleep(crate));
    lab.world.get<Collider>(slope).friction = 0;
    lab.run(60);
    EXPECT_GT(lab.position(crate).x, 100);
}

TEST(BodySleep, ACrateOnAVerySlowPlatformIsNotLeftBehind) {
    Lab lab;
    lab.spawn({0, 10}, Collider{Box{{200, 20}}}, Body{.type = BodyType::Kinematic}, Velocity{{2, 0}});
    const Entity crate = lab.crate({0, -20});
    lab.run(300);
    EXPECT_NEAR(lab.position(crate).x, 10, slop);
}

TEST(BodySleep, AWheelThatOnlySpinsStaysAwake) {
    Lab lab({.gravity = {}});
    const Entity wheel = lab.spawn({}, Collider{Circle{100}}, Body{}, Velocity{.angular = 0.2F});
    lab.run(120);
    EXPECT_EQ(lab.spin(wheel), 0.2F);
}

TEST(BodySleep, AGentleSteadyForceGetsABodyMoving) {
    Lab lab({.gravity = {}});
    const Entity crate = lab.crate({}, {.mass = 1});
    for (int tick = 0; tick < 120; ++tick) {
        lab.world.get<Body>(crate).add_force({2, 0});
        lab.run();
    }
    EXPECT_NEAR(lab.velocity(crate).x, 4, 0.01F);
}

constexpr float bullet_speed = 500 * 60;

/// A thin trigger at 700, a 1-pixel wall whose near face is at 1200, and another trigger just behind that.
struct Range : Lab {
    Range() : Lab({.gravity = {}}) {}

    /// What `bullet` began to touch, in order, from its side.
    [[nodiscard]] std::vector<Contact> hits(Entity bullet) const {
        std::vector<Contact> found;
        for (const Contact& contact : began)
            if (const auto seen = contact.seen_by(bullet)) found.push_back(*seen);
        return found;
    }

    Entity tripwire = spawn({700, 0}, Collider{.shape = Box{{1, 200}}, .trigger = true});
    Entity wall = spawn({1200.5F, 0}, Collider{Box{{1, 200}}});
    Entity behind = spawn({1205, 0}, Collider{.shape = Box{{1, 200}}, .trigger = true});
};

auto hit_on(Entity entity) {
    return testing::Field("b", &Contact::b, entity);
}

/// These put a tick's end before, in and after the trigger and the wall, and both within one tick.
constexpr std::array muzzles{0.0F, 123.4F, 198.0F, 199.0F, 200.0F, 200.6F, 203.0F, 450.0F, 690.0F};

TEST(FastBodies, ABulletFiresAThinTriggerOnceAndStopsAtAThinWallsNearFace) {
    for (const weft::Geometry& shape : {weft::Geometry{Circle{1}}, weft::Geometry{Box{{2, 2}}}}) {
        for (const float muzzle : muzzles) {
            SCOPED_TRACE(testing::Message() << "shape " << shape.index() << " from " << muzzle);
            Range range;
            const Entity bullet = range.spawn({muzzle, 0}, Collider{shape}, Body{}, Velocity{{bullet_speed, 0}});
            for (int tick = 0; tick < 10; ++tick) {
                range.run();
                ASSERT_LT(range.position(bullet).x, 1199 + slop);
            }
            EXPECT_NEAR(range.position(bullet).x, 1199, slop);
            EXPECT_NEAR(range.velocity(bullet).x, 0, 1);
            EXPECT_THAT(range.hits(bullet), testing::UnorderedElementsAre(hit_on(range.tripwire), hit_on(range.wall)));
            EXPECT_THAT(range.ended, SizeIs(1));
        }
    }
}

TEST(FastBodies, ABareTriggerWithVelocityTellsOnceOfEachThingOnItsWayAndWhereItMetIt) {
    for (const float muzzle : muzzles) {
        SCOPED_TRACE(muzzle);
        Range range;
        const Entity bullet =
            range.spawn({muzzle, 0}, Collider{.shape = Circle{1}, .trigger = true}, Velocity{{bullet_speed, 0}});
        range.run(10);
        const std::vector<Contact> hits = range.hits(bullet);
        ASSERT_THAT(hits, ElementsAre(hit_on(range.tripwire), hit_on(range.wall), hit_on(range.behind)));
        // Where a tick ends in the wall, the point is in the overlap.
        EXPECT_NEAR(hits[1].point.x, 1200, 1);
        EXPECT_GT(hits[1].normal.x, 0.99F);
        EXPECT_THAT(range.ended, SizeIs(3));
    }
}

TEST(FastBodies, ATriggerIsNotSweptBehindItsMuzzleOrAlongATeleport) {
    Range range;
    const Entity bullet =
        range.spawn({1210, 0}, Collider{.shape = Circle{1}, .trigger = true}, Velocity{{bullet_speed, 0}});
    const Entity crate = range.crate({0, 50});
    range.run();
    range.world.get<Transform>(crate).teleport({1500, 50});
    range.world.get<Transform>(bullet).teleport({-5000, 0});
    range.run();
    EXPECT_THAT(range.began, IsEmpty());
    EXPECT_EQ(range.position(crate), (Vec2{1500, 50}));
}

TEST(FastBodies, ATriggerIsSweptByItsParentFromTheTickThatTheyAreSpawned) {
    for (const bool body : {false, true}) {
        for (const float muzzle : {0.0F, 450.0F}) {
            Range range;
            range.world.destroy(range.wall);
            range.world.destroy(range.behind);
            range.run();
            const Entity rocket = range.spawn({muzzle, 0}, Velocity{{bullet_speed, 0}});
            if (body) range.world.add(rocket, Body{});
            const Entity nose = range.spawn({5, 0}, Collider{.shape = Circle{1}, .trigger = true});
            range.world.set_parent(nose, rocket);
            range.run(4);
            EXPECT_THAT(range.hits(nose), ElementsAre(hit_on(range.tripwire))) << "body " << body << " from " << muzzle;
        }
    }
}

TEST(FastBodies, TwoFastTriggersMeetOnlyIfTheyAreInOnePlaceAtOneTime) {
    const Collider shot{.shape = Circle{1}, .trigger = true};
    for (const float lateness : {0.0F, 100.0F}) {
        Lab lab;
        lab.spawn({-200, 0}, shot, Velocity{{bullet_speed, 0}});
        lab.spawn({0, -200 - lateness}, shot, Velocity{{0, bullet_speed}});
        lab.run(3);
        EXPECT_EQ(lab.began.size(), lateness == 0 ? 1U : 0U);
    }
}

TEST(FastBodies, ABouncyBulletComesBackAsFastAsItWent) {
    for (const float muzzle : muzzles) {
        Range range;
        const Entity bullet = range.spawn({muzzle, 0}, Collider{.shape = Circle{1}, .restitution = 1}, Body{},
                                          Velocity{{bullet_speed, 0}});
        range.run(6);
        EXPECT_NEAR(range.velocity(bullet).x, -bullet_speed, 0.01F * bullet_speed) << muzzle;
    }
}

TEST(FastBodies, ABulletHitsAThinDynamicPlateAndHandsOverItsMomentum) {
    for (const float muzzle : muzzles) {
        Lab lab({.gravity = {}});
        const Entity plate = lab.spawn({1200.5F, 0}, Collider{Box{{1, 200}}}, Body{.mass = 0.99F});
        lab.run(muzzle < 200 ? 60 : 0); // which puts it to sleep
        const Entity bullet = lab.spawn({muzzle, 0}, Collider{Circle{1}}, Body{.mass = 0.01F, .bullet = true},
                                        Velocity{{bullet_speed, 0}});
        lab.run(8);
        EXPECT_LT(lab.position(bullet).x, lab.position(plate).x) << muzzle;
        EXPECT_NEAR(lab.velocity(plate).x, bullet_speed / 100, 6) << muzzle;
    }
}

TEST(FastBodies, ABulletIgnoresAWallThatItsMaskLeavesOut) {
    Range range;
    range.world.get<Collider>(range.wall).layer = weft::layers(4);
    const Entity bullet =
        range.spawn({}, Collider{.shape = Circle{1}, .mask = ~weft::layers(4)}, Body{}, Velocity{{bullet_speed, 0}});
    range.run(4);
    EXPECT_NEAR(range.position(bullet).x, 2000, 0.01F);
}

TEST(FastBodies, ABodySlidingFastAlongTheFloorIsNotHeldBack) {
    Lab lab;
    lab.floor();
    const Entity puck =
        lab.spawn({0, -5}, Collider{.shape = Box{{10, 10}}, .friction = 0}, Body{}, Velocity{{6000, 0}});
    lab.run(60);
    EXPECT_NEAR(lab.position(puck).x, 6000, 1);
}

TEST(FastBodies, NoShapeEscapesARoomOfThinWallsHoweverItFliesAndSpins) {
    const std::vector<Vec2> corners{{-300, -300}, {300, -300}, {300, 300}, {-300, 300}};
    const std::array<weft::Geometry, 4> shapes{Circle{2}, Box{{60, 2}}, weft::Capsule{{-10, 0}, {10, 0}, 2},
                                               weft::Polygon{{{-6, -4}, {6, -4}, {0, 8}}}};
    for (const std::string_view walls : {"chain", "segments", "kinematic"}) {
        Lab lab;
        weft::Compound sides;
        for (std::size_t side = 0; side < 4; ++side)
            sides.parts.push_back({weft::Segment{corners[side], corners[(side + 1) % 4]}});
        const Entity room =
            walls == "chain" ? lab.spawn({}, Collider{weft::Chain{corners, true}}) : lab.spawn({}, sides);
        if (walls == "kinematic") lab.world.add(room, Body{.type = BodyType::Kinematic});

        weft::Random random = weft::Random::seeded(6);
        std::vector<Entity> fliers;
        for (std::size_t count = 0; count < 40; ++count) {
            const Vec2 place = random.in_circle(250);
            const Vec2 velocity = random.in_circle(bullet_speed);
            const Collider collider{.shape = shapes[count % 4],
                                    .layer = weft::layers(1),
                                    .mask = weft::Layers::Default,
                                    .restitution = 0.8F};
            fliers.push_back(lab.spawn(place, collider, Body{}, Velocity{velocity, random.range(-40.0F, 40.0F)}));
        }
        lab.run(120);
        for (const Entity flier : fliers) {
            const Vec2 place = lab.position(flier);
            EXPECT_LT(math::max(math::abs(place.x), math::abs(place.y)), 300) << walls << ": " << to_string(flier);
        }
    }
}

} // namespace
} // namespace physics_test

// Physics as part of the world's value: rewinding and saving it, and what bad values do to it.

#include "lab.hpp"

#include <support/captured_warnings.hpp>
#include <support/counted_allocations.hpp>
#include <support/errors.hpp>
#include <weft/core/random.hpp>
#include <weft/save/save_file.hpp>

#include <limits>

namespace physics_test {
namespace {

using support::error_from, support::mentions;
using testing::ElementsAre, testing::IsEmpty, testing::SizeIs;
using weft::Body, weft::BodyType, weft::Box, weft::Circle, weft::Collider, weft::Entity, weft::Transform, weft::Vec2,
    weft::Velocity;
namespace math = weft::math;

/// Crates tumbling into a bin, through a trigger, with the first of them just landed.
struct Pile : Lab {
    explicit Pile(int columns, int rows, const weft::SimulationOptions& options = {}) : Lab({}, options) {
        const float width = 60 * static_cast<float>(columns);
        floor();
        for (const float x : {-50.0F, width}) spawn({x, -500}, Collider{Box{{20, 1000}}});
        spawn({0, -100}, Collider{.shape = Circle{150}, .trigger = true});
        weft::Random random = weft::Random::seeded(3);
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                crates.push_back(crate(weft::to_vec2({column, -row - 1}) * 58 + random.in_circle(4)));
                world.get<Velocity>(crates.back()).angular = random.range(-3.0F, 3.0F);
            }
        }
        run(40);
    }

    std::vector<Entity> crates;
};

std::vector<weft::Hash> hashes(Lab& lab, int ticks) {
    std::vector<weft::Hash> all;
    for (int tick = 0; tick < ticks; ++tick) {
        lab.run();
        all.push_back(lab.world.hash());
    }
    return all;
}

void expect_to_go_on_alike(Lab& lab, const std::vector<weft::Hash>& expected) {
    const std::vector<weft::Hash> found = hashes(lab, static_cast<int>(expected.size()));
    EXPECT_EQ(std::ranges::mismatch(found, expected).in1 - found.begin(), std::ssize(expected)) << "ticks agree";
}

TEST(CratePile, RunningOnRestoringInPlaceAndRestoringIntoANewWorldHashAlikeFor600Ticks) {
    Pile pile(6, 8);
    ASSERT_GT(pile.began.size(), 20U);
    ASSERT_GT(weft::length(pile.velocity(pile.crates.back())), 100);
    const weft::Snapshot snapshot = pile.simulation.snapshot();
    const std::vector<weft::Hash> expected = hashes(pile, 600);
    EXPECT_TRUE(pile.asleep(pile.crates.front())) << "so falling asleep is part of what is compared";

    pile.simulation.restore(snapshot);
    expect_to_go_on_alike(pile, expected);
    Lab fresh;
    fresh.simulation.load(snapshot);
    expect_to_go_on_alike(fresh, expected);
}

TEST(CratePile, ASaveInEitherFormatGoesOnAlikeInMidCollisionAndAsleep) {
    for (const weft::SaveFormat format : {weft::SaveFormat::Binary, weft::SaveFormat::Json}) {
        for (const int wait : {0, 500}) {
            Pile pile(5, 6);
            pile.run(wait);
            pile.spawn({100, -3000}, Collider{Circle{30}}, Body{.mass = 2, .bullet = true});
            const std::vector<std::byte> bytes = weft::world_to_bytes(pile.world, format).value();
            weft::World loaded;
            ASSERT_TRUE(weft::world_from_bytes(loaded, bytes, {.strict = true}));
            Lab fresh;
            fresh.simulation.load(loaded.snapshot());
            expect_to_go_on_alike(fresh, hashes(pile, 600 - wait / 2));
        }
    }
}

TEST(CratePile, SevenHundredCratesHashAlikeOnOneTwoAndEightThreads) {
    Pile alone(100, 7);
    const std::vector<weft::Hash> expected = hashes(alone, 60);
    for (const unsigned threads : {2U, 8U}) {
        Pile shared(100, 7, {.threads = threads});
        expect_to_go_on_alike(shared, expected);
    }
}

TEST(CratePile, AWrongFutureLeavesNoTrace) {
    Pile right(6, 8);
    const std::vector<weft::Hash> expected = hashes(right, 200);
    for (const int ticks : {1, 30, 400}) {
        Pile wrong(6, 8);
        const weft::Snapshot snapshot = wrong.simulation.snapshot();
        wrong.world.destroy(wrong.crates[2]);
        wrong.spawn({100, -40}, Collider{Circle{70}}, Body{.type = BodyType::Kinematic}, weft::Lifetime{1});
        wrong.spawn({0, 0}, weft::Compound{{{.shape = Circle{5000}, .trigger = true}}});
        wrong.world.get<Collider>(wrong.crates[3]).shape = weft::Capsule{{-20, 0}, {20, 0}, 8};
        wrong.world.add(wrong.crates[4], weft::Disabled{});
        wrong.world.resource<weft::PhysicsSettings>().substeps = 2;
        wrong.run(ticks);
        wrong.simulation.restore(snapshot);
        expect_to_go_on_alike(wrong, expected);
    }
}

TEST(CratePile, EveryTickSurvivesBeingRewoundAndRunAgain) {
    Pile pile(4, 5, {.check_determinism = true});
    for (int tick = 0; tick < 300; ++tick) {
        if (tick == 250) pile.world.destroy(pile.crates[1]);
        ASSERT_NO_THROW(pile.run()) << "tick " << tick;
    }
}

TEST(CratePile, ASteadyStepDoesNotAllocateAwakeOrAsleep) {
    for (const bool sleeping : {false, true}) {
        Pile pile(10, 4);
        pile.world.resource<weft::PhysicsSettings>().sleeping = sleeping;
        pile.world.set_parent(pile.spawn({}, Collider{weft::Polygon{{{0, 0}, {5, 0}, {0, 5}}}}), pile.crates[0]);
        pile.spawn({-2000, -3000}, Collider{.shape = Circle{5}, .trigger = true}, Velocity{{-600, 0}});
        pile.run(400);
        const std::size_t before = support::allocations;
        pile.run(60);
        EXPECT_EQ(support::allocations, before) << "sleeping: " << sleeping;
    }
}

/// A way to spoil a crate, and a word that the error must hold.
struct Spoiler {
    const char* name;
    const char* word;
    void (*spoil)(Transform& transform, Velocity& velocity, Body& body, Collider& collider);
};

#define SPOIL(word, change)                                                                                            \
    Spoiler {                                                                                                          \
        #change, word,                                                                                                 \
            []([[maybe_unused]] Transform& transform, [[maybe_unused]] Velocity& velocity,                             \
               [[maybe_unused]] Body& body, [[maybe_unused]] Collider& collider) { (change); }                         \
    }

constexpr std::array spoilers{
    SPOIL("position", transform.position.x = not_a_number),
    SPOIL("position", transform.position.y = -math::infinity),
    SPOIL("position", transform.position.x = 1e30F),
    SPOIL("rotation", transform.rotation = not_a_number),
    SPOIL("velocity", velocity.linear.x = not_a_number),
    SPOIL("velocity", velocity.angular = math::infinity),
    SPOIL("mass", body.mass = -1),
    SPOIL("mass", body.mass = not_a_number),
    SPOIL("gravity", body.gravity_scale = not_a_number),
    SPOIL("damping", body.linear_damping = -240),
    SPOIL("damping", body.angular_damping = not_a_number),
    SPOIL("force", body.force.x = not_a_number),
    SPOIL("impulse", body.impulse.y = math::infinity),
    SPOIL("type", body.type = BodyType{9}),
    SPOIL("density", collider.density = -1),
    SPOIL("friction", collider.friction = -1),
    SPOIL("friction", collider.friction = not_a_number),
    SPOIL("restitution", collider.restitution = not_a_number),
    SPOIL("radius", collider.shape = Circle{0}),
    SPOIL("circle", collider.shape = Circle{not_a_number}),
    SPOIL("size", (collider.shape = Box{{40, 0}})),
    SPOIL("size", (collider.shape = Box{{-40, 40}})),
    SPOIL("radius", (collider.shape = weft::Capsule{{0, 0}, {10, 0}, -1})),
    SPOIL("conc", (collider.shape = weft::Polygon{{{-20, -20}, {0, 0}, {20, -20}, {20, 20}, {-20, 20}}})),
    SPOIL("polygon", (collider.shape = weft::Polygon{{{0, 0}, {10, 0}, {20, 0}}})),
    SPOIL("polygon", collider.shape = weft::Polygon{}),
    SPOIL("segment", collider.shape = weft::Segment{}),
    SPOIL("chain", (collider.shape = weft::Chain{{{0, 0}, {10, 0}, {20, 5}}})),
    SPOIL("tile", collider.shape = weft::Tiles{}),
};

#undef SPOIL

std::string lower_case(std::string text) {
    for (char& letter : text)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return text;
}

TEST(PhysicsFaults, EachNamesItsEntityOnceWhileTheRestGoesOnAndIsOverWhenMended) {
    for (const Spoiler& spoiler : spoilers) {
        SCOPED_TRACE(spoiler.name);
        support::CapturedWarnings log;
        Lab lab;
        lab.floor();
        const Entity neighbour = lab.crate({40, -20});
        const Entity bad = lab.crate({0, -20});
        const Entity falling = lab.crate({200, -100});
        const auto spoil = [&] {
            spoiler.spoil(lab.world.get<Transform>(bad), lab.world.get<Velocity>(bad), lab.world.get<Body>(bad),
                          lab.world.get<Collider>(bad));
        };
        lab.run(5);
        lab.world.get<Velocity>(bad) = {};
        spoil();
        const float height = lab.position(bad).y;
        for (int tick = 0; tick < 60; ++tick) {
            spoil(); // again, since a step spends even a bad force
            lab.run();
        }
        EXPECT_LT(weft::distance(lab.position(neighbour), {40, -20}), 0.5F);
        EXPECT_LT(weft::distance(lab.position(falling), {200, -20}), 0.5F);
        EXPECT_EQ(lab.position(bad).y, height) << "it is to be left alone";
        EXPECT_THAT(lab.faults, SizeIs(1));
        if (lab.faults.empty()) continue;
        EXPECT_EQ(lab.faults[0].entity, bad);
        EXPECT_THAT(lower_case(lab.faults[0].message), mentions(to_string(bad), spoiler.word));
        EXPECT_THAT(log.take(), ElementsAre(lab.faults[0].message));

        lab.faults.clear();
        lab.world.add(bad, Transform{.position = {-100, -100}}, Velocity{}, Body{}, Collider{Box{{40, 40}}});
        lab.run(90);
        EXPECT_LT(weft::distance(lab.position(bad), {-100, -20}), 0.5F);
        EXPECT_THAT(lab.faults, IsEmpty());
        spoil();
        lab.run(2);
        EXPECT_THAT(lab.faults, SizeIs(1)) << "it is news again, even in a sleeper";
    }
}

TEST(PhysicsFaults, ATriggerAtNanIsReportedAndEndsItsContacts) {
    const support::CapturedWarnings log;
    Lab lab;
    const Collider sensor{.shape = Circle{5}, .trigger = true};
    const Entity good = lab.spawn({}, sensor);
    const Entity bad = lab.spawn({}, sensor, Velocity{});
    const Entity other = lab.spawn({}, sensor);
    lab.run();
    lab.world.get<Velocity>(bad).linear.x = not_a_number;
    lab.run(5);
    ASSERT_THAT(lab.faults, SizeIs(1));
    EXPECT_EQ(lab.faults[0].entity, bad);
    EXPECT_THAT(lab.ended, SizeIs(2));
    EXPECT_TRUE(lab.contacts().touching(good, other));
}

TEST(PhysicsFaults, ABodyOrColliderWithNoTransformIsReported) {
    const support::CapturedWarnings log;
    Lab lab;
    const Entity body = lab.world.spawn(Body{});
    const Entity collider = lab.world.spawn(Collider{Circle{5}});
    lab.run(3);
    ASSERT_THAT(lab.faults, SizeIs(2));
    EXPECT_THAT(lab.faults[0].message, mentions(to_string(body), "Transform"));
    EXPECT_THAT(lab.faults[1].message, mentions(to_string(collider), "Transform"));
}

TEST(PhysicsFaults, AreNotRepeatedAfterARestoreOrAsABadEntityMoves) {
    const support::CapturedWarnings log;
    Lab lab;
    lab.spawn({2e9F, 0}, Collider{Circle{5}}, Velocity{{1e9F, 0}});
    lab.run(3);
    EXPECT_THAT(lab.faults, SizeIs(1));
    Lab fresh;
    fresh.simulation.load(lab.simulation.snapshot());
    fresh.run(3);
    EXPECT_THAT(fresh.faults, IsEmpty());
}

TEST(PhysicsFaults, ExtremeButFiniteValuesNeverSpreadNanToANeighbour) {
    const support::CapturedWarnings log;
    const std::array<Body, 8> extremes{{{.mass = 1e-44F},
                                        {.mass = 1e-30F},
                                        {.mass = 3e38F},
                                        {.gravity_scale = 3e38F},
                                        {.force = {3e38F, 3e38F}},
                                        {.torque = 3e38F},
                                        {.impulse = {3e38F, 0}},
                                        {.angular_impulse = -3e38F}}};
    for (const Body& extreme : extremes) {
        Lab lab;
        lab.floor();
        const Entity neighbour = lab.crate({0, -20});
        const Entity odd = lab.crate({5, -60}, extreme);
        lab.run(30);
        SCOPED_TRACE(&extreme - extremes.data());
        for (const Entity crate : {neighbour, odd})
            EXPECT_TRUE(math::is_finite(lab.position(crate).x + lab.position(crate).y + lab.rotation(crate)));
        for (const weft::PhysicsFault& fault : lab.faults) EXPECT_EQ(fault.entity, odd) << fault.message;
    }
}

TEST(PhysicsFaults, ASettingOutOfRangeThrowsWithItsNameAtTheStartOrInAStep) {
    const std::array<std::pair<const char*, weft::PhysicsSettings>, 6> cases{{
        {"gravity", {.gravity = {0, not_a_number}}},
        {"length_scale", {.length_scale = 0}},
        {"length_scale", {.length_scale = not_a_number}},
        {"length_scale", {.length_scale = math::infinity}},
        {"substeps", {.substeps = 0}},
        {"substeps", {.substeps = weft::PhysicsSettings::max_substeps + 1}},
    }};
    for (const auto& bad : cases) {
        EXPECT_THAT(error_from([&] { const Lab lab(bad.second); }), mentions(bad.first));
        Lab lab;
        lab.world.resource<weft::PhysicsSettings>() = bad.second;
        EXPECT_THAT(error_from([&] { lab.run(); }), mentions(bad.first));
    }
}

TEST(PhysicsFaults, AddingPhysicsTwiceThrows) {
    Lab lab;
    EXPECT_THAT(error_from([&] { weft::add_physics(lab.simulation); }), mentions("add_physics"));
}

} // namespace
} // namespace physics_test

// What meets what, and what the game is told of it.

#include "lab.hpp"

#include <support/errors.hpp>
#include <weft/core/random.hpp>

#include <set>

namespace physics_test {
namespace {

using testing::ElementsAre, testing::IsEmpty, testing::SizeIs;
using weft::Body, weft::Box, weft::Circle, weft::Collider, weft::Contact, weft::Entity, weft::Layers, weft::Transform,
    weft::Vec2, weft::Velocity;
namespace math = weft::math;

using Pair = std::pair<Entity, Entity>;

Collider sensor(float radius, Layers layer = Layers::Default, Layers mask = Layers::All) {
    return {.shape = Circle{radius}, .trigger = true, .layer = layer, .mask = mask};
}

std::vector<Pair> pairs_of(const std::vector<Contact>& contacts) {
    std::vector<Pair> pairs;
    pairs.reserve(contacts.size());
    for (const Contact& contact : contacts) pairs.emplace_back(contact.a, contact.b);
    return pairs;
}

std::vector<Pair> touching_pairs(const Lab& lab) {
    std::vector<Pair> pairs;
    lab.contacts().each([&](const Contact& contact) { pairs.emplace_back(contact.a, contact.b); });
    return pairs;
}

void move_to(Lab& lab, Entity entity, Vec2 to) {
    lab.world.get<Transform>(entity).teleport(to);
}

TEST(BroadPhase, CirclesAt63And65MeetWhateverTheirSizeAndTheScale) {
    for (const float scale : {1.0F, 16.0F, 100.0F}) {
        for (const float radius : {1.01F, 2.0F, 4.0F, 8.0F, 16.0F, 31.0F, 32.0F, 64.0F, 500.0F}) {
            Lab lab({.length_scale = scale});
            const Entity left = lab.spawn({63, 0}, sensor(radius));
            const Entity right = lab.spawn({65, 0}, sensor(radius));
            lab.run();
            EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{left, right})) << radius << " at scale " << scale;
        }
    }
}

TEST(BroadPhase, CirclesMeetAtNegativeCoordinatesAcrossTheAxesAndFarAway) {
    Lab lab;
    std::vector<Pair> expected;
    for (const Vec2 middle : {Vec2{-64, -64}, Vec2{0, 0}, Vec2{-1024, 0}, Vec2{0, -4096}, Vec2{-1e6F, 1e6F}}) {
        const Entity first = lab.spawn(middle - Vec2{1, 1}, sensor(2));
        expected.emplace_back(first, lab.spawn(middle + Vec2{1, 1}, sensor(2)));
    }
    lab.spawn({64, 64}, sensor(2));
    lab.run();
    EXPECT_EQ(pairs_of(lab.began), expected);
}

TEST(BroadPhase, AHugeCircleMeetsTinyOnesWithinItAndNoneOutside) {
    Lab lab;
    const Entity within = lab.spawn({-30'000, 500}, sensor(0.01F));
    const Entity huge = lab.spawn({0, 0}, sensor(100'000));
    const Entity at_the_rim = lab.spawn({99'999, 0}, sensor(0.01F));
    lab.spawn({100'002, 0}, sensor(0.01F));
    lab.spawn({90'000, 90'000}, sensor(0.01F));
    lab.run();
    EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{within, huge}, Pair{huge, at_the_rim}));
}

TEST(BroadPhase, AThousandInOneSpotAllMeetOnce) {
    Lab lab;
    for (int count = 0; count < 1000; ++count) lab.spawn({64, -64}, sensor(3));
    lab.run();
    ASSERT_EQ(lab.began.size(), 1000U * 999 / 2);
    const auto out_of_order = [](const Contact& one, const Contact& next) {
        return Pair{one.a, one.b} >= Pair{next.a, next.b};
    };
    EXPECT_TRUE(std::ranges::adjacent_find(lab.began, out_of_order) == lab.began.end());
    EXPECT_NEAR(weft::length(lab.began.back().normal), 1, 1e-5F);
}

TEST(BroadPhase, SolidBodiesInOneSpotPushEachOtherApart) {
    Lab lab({.gravity = {}});
    std::vector<Entity> balls(60);
    for (Entity& ball : balls) ball = lab.spawn({0, 0}, Collider{Circle{5}}, Body{});
    lab.run();
    EXPECT_THAT(lab.began, SizeIs(60 * 59 / 2));
    lab.run(300);
    EXPECT_THAT(lab.faults, IsEmpty());
    for (const Entity one : balls)
        for (const Entity other : balls)
            if (one < other) {
                ASSERT_GT(weft::distance(lab.position(one), lab.position(other)), 10 - 2 * slop);
            }
}

/// Discs from half a pixel to 2,000 wide that drift, jump, come and go, and what brute force makes of them.
class Drift {
public:
    explicit Drift(std::uint64_t seed) : random_(weft::Random::seeded(seed)) {
        for (int count = 0; count < 150; ++count) discs_.push_back(make());
    }

    void stir() {
        for (Disc& disc : discs_) {
            if (random_.chance(0.01F)) {
                lab.world.destroy(disc.entity);
                disc = make();
            } else if (random_.chance(0.01F)) {
                move_to(lab, disc.entity, random_.in_circle(600));
            }
            disc.before = lab.position(disc.entity);
        }
        lab.run();
        for (Disc& disc : discs_) {
            disc.after = lab.position(disc.entity);
            disc.travel = weft::distance(disc.before, disc.after);
        }
    }

    struct Verdict {
        std::set<Pair> certain;  ///< They overlap both before and after the step.
        std::set<Pair> possible; ///< They may have come within reach in some part of it.
    };

    [[nodiscard]] Verdict brute_force() const {
        Verdict verdict;
        for (auto a = discs_.begin(); a != discs_.end(); ++a) {
            for (const Disc& b : std::span(a + 1, discs_.end())) {
                const float radii = a->radius + b.radius;
                const float reach = radii + a->travel + b.travel + 4 * slop;
                const float across = a->after.x - b.after.x;
                if (across > reach || -across > reach || !a->notices(b)) continue;
                const float after = weft::distance(a->after, b.after);
                if (after > reach) continue;
                const Pair pair =
                    a->entity.index() < b.entity.index() ? Pair{a->entity, b.entity} : Pair{b.entity, a->entity};
                verdict.possible.insert(pair);
                if (math::max(after, weft::distance(a->before, b.before)) < radii - 0.01F) verdict.certain.insert(pair);
            }
        }
        return verdict;
    }

    Lab lab{{.gravity = {}, .sleeping = false}};

private:
    enum class Kind : std::uint8_t { Trigger, Wall, Dynamic };

    struct Disc {
        Entity entity;
        Kind kind = Kind::Trigger;
        float radius = 0;
        Layers layer = Layers::None;
        Layers mask = Layers::None;
        Vec2 before;
        Vec2 after;
        float travel = 0;

        [[nodiscard]] bool notices(const Disc& other) const {
            if (kind == Kind::Wall && other.kind == Kind::Wall) return false;
            return (layer & other.mask) != Layers::None && (other.layer & mask) != Layers::None;
        }
    };

    Disc make() {
        Disc disc{.kind = static_cast<Kind>(random_.range(0, 3))};
        const float doublings = disc.kind == Kind::Trigger ? 12 : 9;
        disc.radius = math::pow(2, random_.range(0.0F, doublings)) / 4;
        disc.layer = weft::layers(random_.range(0, 3));
        disc.mask = ~weft::layers(random_.range(0, 8));
        disc.entity = lab.spawn(random_.in_circle(600), Collider{.shape = Circle{disc.radius},
                                                                 .trigger = disc.kind == Kind::Trigger,
                                                                 .layer = disc.layer,
                                                                 .mask = disc.mask});
        if (disc.kind == Kind::Dynamic) lab.world.add(disc.entity, Body{.mass = 1});
        if (disc.kind != Kind::Wall) lab.world.add(disc.entity, Velocity{random_.in_circle(120)});
        return disc;
    }

    weft::Random random_;
    std::vector<Disc> discs_;
};

std::vector<Pair> lacking(const std::set<Pair>& wanted, const std::set<Pair>& in) {
    std::vector<Pair> missing;
    std::ranges::set_difference(wanted, in, std::back_inserter(missing));
    return missing;
}

TEST(BroadPhase, AgreesWithBruteForceAsThingsOfEverySizeMoveComeAndGo) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Drift drift(seed);
        std::set<Pair> told;
        for (int tick = 0; tick < 30; ++tick) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick);
            drift.stir();
            const std::vector<Pair> listed = touching_pairs(drift.lab);
            const std::set<Pair> found(listed.begin(), listed.end());
            ASSERT_EQ(found.size(), listed.size());
            ASSERT_GT(found.size(), 100U);
            const Drift::Verdict verdict = drift.brute_force();
            ASSERT_THAT(lacking(verdict.certain, found), IsEmpty());
            ASSERT_THAT(lacking(found, verdict.possible), IsEmpty());

            for (const Pair& pair : pairs_of(std::exchange(drift.lab.ended, {}))) ASSERT_EQ(told.erase(pair), 1U);
            for (const Pair& pair : pairs_of(std::exchange(drift.lab.began, {}))) ASSERT_TRUE(told.insert(pair).second);
            ASSERT_TRUE(told == found) << "the events do not add up to the contacts";
        }
    }
}

TEST(CollisionLayers, AreNumberedFrom0To31) {
    enum class Layer : std::uint8_t { Ground, Enemy };
    EXPECT_EQ(weft::layers(Layer::Ground), Layers::Default);
    EXPECT_EQ(weft::layers(Layer::Enemy, 31), Layers{0x80000002});
    EXPECT_THAT(support::error_from([] { (void)weft::layers(32); }), support::mentions("0 to 31"));
    EXPECT_THAT(support::error_from([] { (void)weft::layers(-1); }), support::mentions("0 to 31"));
}

TEST(CollisionLayers, TwoMeetOnlyIfEachMaskHoldsALayerOfTheOther) {
    Lab lab;
    const Entity ship = lab.spawn({}, sensor(5, weft::layers(1), weft::layers(2, 31)));
    const Entity enemy = lab.spawn({}, sensor(5, weft::layers(3, 31), weft::layers(1)));
    lab.spawn({}, sensor(5, weft::layers(2), weft::layers(4))); // wanted by the ship, but does not want it
    lab.spawn({}, sensor(5, weft::layers(5), weft::layers(1))); // the other way round
    lab.spawn({}, sensor(5, Layers::None));
    lab.run();
    EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{ship, enemy}));
}

TEST(CollisionLayers, ACrateFallsThroughTheFloorOnceItsMaskLeavesItOut) {
    Lab lab({.sleeping = false});
    const Entity floor = lab.floor();
    const Entity crate = lab.crate({0, -20});
    lab.run(20);
    lab.world.get<Collider>(crate).mask = ~Layers::Default;
    lab.run(40);
    EXPECT_GT(lab.position(crate).y, 150);
    EXPECT_THAT(pairs_of(lab.ended), ElementsAre(Pair{floor, crate}));
}

TEST(ContactEvents, AnOverlapBeginsOnceAndEndsOnceWithItsPointNormalAndDepth) {
    Lab lab;
    const Entity a = lab.spawn({100, 50}, sensor(10));
    const Entity b = lab.spawn({100, 66}, sensor(10));
    lab.run(5);
    ASSERT_THAT(pairs_of(lab.began), ElementsAre(Pair{a, b}));
    const Contact contact = lab.began[0];
    EXPECT_TRUE(contact.trigger);
    EXPECT_EQ(contact.normal, (Vec2{0, 1}));
    EXPECT_NEAR(contact.depth, 4, 1e-4F);
    EXPECT_LE(weft::distance(contact.point, {100, 58}), 2.001F);
    EXPECT_EQ(contact.impulse, 0);
    EXPECT_THAT(lab.ended, IsEmpty());

    move_to(lab, b, {100, 69});
    lab.run();
    move_to(lab, b, {100, 71});
    lab.run(5);
    EXPECT_THAT(lab.began, SizeIs(1));
    ASSERT_THAT(pairs_of(lab.ended), ElementsAre(Pair{a, b}));
    EXPECT_NEAR(lab.ended[0].depth, 1, 1e-4F);
}

TEST(ContactEvents, ALandingTellsWhereAndHowHard) {
    // The speeds put the moment of impact early, midway and late in a step.
    for (const float speed : {300.0F, 310.0F, 320.0F, 330.0F, 900.0F}) {
        SCOPED_TRACE(speed);
        Lab lab({.gravity = {}});
        const Entity floor = lab.floor();
        const Entity ball = lab.spawn({30, -60}, Collider{Circle{10}}, Body{.mass = 2}, Velocity{{0, speed}});
        float impulse = 0;
        for (int tick = 0; tick < 20; ++tick) {
            lab.run();
            for (const Contact& contact : lab.contacts().of(ball)) impulse += contact.impulse;
        }
        ASSERT_THAT(pairs_of(lab.began), ElementsAre(Pair{floor, ball}));
        const Contact contact = lab.began[0];
        EXPECT_FALSE(contact.trigger);
        EXPECT_LT(weft::distance(contact.normal, {0, -1}), 1e-5F);
        EXPECT_LT(weft::distance(contact.point, {30, 0}), 4 * slop);
        // A game sets the loudness of a thud by the event, so that must hold the whole blow.
        EXPECT_NEAR(contact.impulse, 2 * speed, 0.1F * 2 * speed);
        EXPECT_NEAR(impulse, 2 * speed, 0.05F * 2 * speed);
    }
}

TEST(ContactEvents, ANearMissSendsNothing) {
    Lab lab({.gravity = {}});
    lab.spawn({0, 0}, Collider{Box{{40, 40}}});
    const Entity ball = lab.spawn({-100, -31.5F}, Collider{Circle{10}}, Body{}, Velocity{{400, 0}});
    lab.run(30);
    EXPECT_THAT(lab.began, IsEmpty());
    EXPECT_EQ(lab.velocity(ball), (Vec2{400, 0}));
}

TEST(ContactEvents, ComeForSolidsAndThenForTriggersEachInOrderOfIndex) {
    Lab lab;
    const Entity zone = lab.spawn({0, -30}, Collider{.shape = Box{{1000, 20}}, .trigger = true});
    const Entity right = lab.crate({300, -20});
    const Entity floor = lab.floor();
    const Entity left = lab.crate({-300, -20});
    const Entity middle = lab.crate({0, -20});
    lab.world.add(right, weft::Lifetime{100}); // which moves it to another table
    const std::vector<Pair> expected{{right, floor}, {floor, left}, {floor, middle},
                                     {zone, right},  {zone, left},  {zone, middle}};
    lab.run();
    EXPECT_EQ(pairs_of(lab.began), expected);
    EXPECT_EQ(touching_pairs(lab), expected);

    for (const Entity crate : {middle, left, right}) lab.world.destroy(crate);
    lab.run();
    EXPECT_EQ(pairs_of(lab.ended), expected);
    EXPECT_THAT(touching_pairs(lab), IsEmpty());
}

TEST(ContactEvents, ANewEntityInADeadOnesSlotBeginsItsOwnContact) {
    for (const bool trigger : {false, true}) {
        Lab lab;
        const Entity floor = lab.floor();
        const Collider collider{.shape = Box{{40, 40}}, .trigger = trigger};
        const Entity old = lab.spawn({0, -19.9F}, collider, Body{});
        lab.run(2);
        lab.world.destroy(old);
        const Entity heir = lab.spawn({0, -19.9F}, collider, Body{});
        ASSERT_EQ(heir.index(), old.index());
        EXPECT_FALSE(lab.contacts().touching(floor, heir));
        EXPECT_THAT(lab.contacts().of(heir), IsEmpty());
        lab.run();
        EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{floor, old}, Pair{floor, heir}));
        EXPECT_THAT(pairs_of(lab.ended), ElementsAre(Pair{floor, old}));
        EXPECT_FALSE(lab.contacts().touching(floor, old));
    }
}

TEST(ContactEvents, RemovingOrDisablingAColliderEndsItsContactsAndEnablingBeginsThemAgain) {
    Lab lab;
    const Entity zone = lab.spawn({}, sensor(100));
    const Entity bared = lab.spawn({-50, 0}, sensor(5));
    const Entity hidden = lab.spawn({50, 0}, sensor(5));
    lab.run();
    lab.world.remove<Collider>(bared);
    lab.world.add(hidden, weft::Disabled{});
    lab.run();
    EXPECT_THAT(pairs_of(lab.ended), ElementsAre(Pair{zone, bared}, Pair{zone, hidden}));
    lab.began.clear();
    lab.world.remove<weft::Disabled>(hidden);
    lab.run();
    EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{zone, hidden}));
}

TEST(ContactEvents, AColliderWithoutEventsStillStopsAndIsStillListed) {
    Lab lab;
    const Entity floor = lab.floor();
    const Entity zone = lab.spawn({0, -30}, sensor(5));
    const Entity quiet = lab.spawn({0, -20}, Collider{.shape = Box{{40, 40}}, .events = false}, Body{});
    lab.run(10);
    EXPECT_NEAR(lab.position(quiet).y, -20, slop);
    EXPECT_THAT(touching_pairs(lab), ElementsAre(Pair{floor, quiet}, Pair{zone, quiet}));
    lab.world.destroy(quiet);
    lab.run();
    EXPECT_THAT(lab.began, IsEmpty());
    EXPECT_THAT(lab.ended, IsEmpty());
}

TEST(ContactEvents, NameThePartsAndNeverPairTwoOfOneBody) {
    Lab lab({.gravity = {}});
    const Entity robot = lab.spawn({}, Collider{Circle{10}}, Body{},
                                   weft::Compound{{sensor(12), {.shape = Circle{15, {20, 0}}, .trigger = true}}});
    const Entity arm = lab.spawn({-12, 0}, Collider{Circle{10}});
    lab.world.set_parent(arm, robot);
    const Entity coin = lab.spawn({34, 0}, sensor(2));
    const Entity gem = lab.spawn({-22, 0}, sensor(2));
    lab.run(3);
    ASSERT_THAT(pairs_of(lab.began), ElementsAre(Pair{robot, coin}, Pair{arm, gem}));
    EXPECT_EQ(lab.began[0].part_a, 2);
    EXPECT_EQ(lab.began[0].part_b, 0);
    EXPECT_EQ(lab.position(robot), Vec2{});
}

TEST(ContactEvents, AChainIsOneColliderHoweverManyOfItsLinksAreTouched) {
    Lab lab;
    weft::Chain chain;
    for (float x = -100; chain.points.size() < 60; x += 10) chain.points.push_back({x, 0});
    const Entity ground = lab.spawn({}, Collider{.shape = chain, .friction = 0});
    const Entity crate = lab.crate({0, -20});
    lab.world.get<Velocity>(crate).linear.x = 200;
    lab.run(60);
    EXPECT_NEAR(lab.position(crate).x, 200, slop);
    EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{ground, crate}));
    EXPECT_THAT(lab.ended, IsEmpty());
    const std::vector<Contact> contacts = lab.contacts().of(crate);
    ASSERT_THAT(contacts, SizeIs(1));
    const float weight = lab.state(crate).mass * 980 * dt;
    EXPECT_NEAR(contacts[0].impulse, weight, 0.05F * weight);
}

TEST(ContactList, GivesAnEntitysContactsFromItsSideWithTheWeightThatEachBears) {
    Lab lab({.sleeping = false});
    const Entity floor = lab.floor();
    const Entity lower = lab.crate({0, -20}, {.mass = 3});
    const Entity upper = lab.crate({0, -60}, {.mass = 1});
    lab.run(60);
    const std::vector<Contact> contacts = lab.contacts().of(lower);
    ASSERT_THAT(pairs_of(contacts), ElementsAre(Pair{lower, floor}, Pair{lower, upper}));
    EXPECT_NEAR(contacts[0].normal.y, 1, 1e-4F);
    EXPECT_NEAR(contacts[1].normal.y, -1, 1e-4F);
    EXPECT_NEAR(contacts[0].impulse, 4 * 980 * dt, 0.5F);
    EXPECT_NEAR(contacts[1].impulse, 1 * 980 * dt, 0.2F);

    EXPECT_TRUE(lab.contacts().touching(floor, lower));
    EXPECT_TRUE(lab.contacts().touching(lower, floor));
    EXPECT_FALSE(lab.contacts().touching(floor, upper));
    EXPECT_FALSE(lab.contacts().touching(lower, lower));
    EXPECT_FALSE(lab.contacts().touching(floor, Entity{}));
}

TEST(ContactList, AContactIsTurnedRoundForAnEntityOrAQuery) {
    Lab lab;
    const Entity wall = lab.spawn({}, Collider{Circle{5}});
    const Entity mover = lab.spawn({8, 0}, weft::Compound{{sensor(1), sensor(5)}}, Velocity{});
    lab.run();
    ASSERT_THAT(lab.began, SizeIs(1));
    const Contact seen = lab.began[0].seen_by(lab.world.query<const Velocity>()).value_or(Contact{});
    EXPECT_EQ(Pair(seen.a, seen.b), Pair(mover, wall));
    EXPECT_EQ(seen.part_a, 1);
    EXPECT_EQ(seen.normal, (Vec2{-1, 0}));
    EXPECT_FALSE(seen.seen_by(Entity{}));
    EXPECT_FALSE(seen.seen_by(lab.world.query<const Body>()));
}

TEST(TriggerColliders, StopNothingAndGiveTheirEntitiesNoComponents) {
    Lab lab({.gravity = {}});
    const Entity zone = lab.spawn({100, 0}, sensor(30));
    const Entity ball = lab.spawn({}, Collider{Circle{5}}, Body{}, Velocity{{200, 0}});
    lab.run(60);
    EXPECT_EQ(lab.velocity(ball), (Vec2{200, 0}));
    EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{zone, ball}));
    EXPECT_THAT(pairs_of(lab.ended), ElementsAre(Pair{zone, ball}));
    EXPECT_FALSE(lab.world.has<weft::BodyState>(zone));
    EXPECT_FALSE(lab.world.has<Velocity>(zone));
}

TEST(TriggerColliders, FollowTheirParentsPlaceAndTurnButAreNeverScaled) {
    Lab lab;
    const Entity parent = lab.world.spawn(Transform{.position = {100, 0}, .rotation = math::pi / 2, .scale = {3, 3}});
    const Entity child = lab.spawn({10, 0}, sensor(5));
    lab.world.set_parent(child, parent);
    const Entity touched = lab.spawn({100, 35}, sensor(1));
    lab.spawn({100, 22}, sensor(1));
    lab.run();
    EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{child, touched}));
}

TEST(OneWayColliders, LetABodyUpThroughAsIfNotThereAndCatchItComingDown) {
    Lab lab;
    const Entity ledge = lab.spawn({0, 5}, Collider{.shape = Box{{200, 10}}, .one_way = true});
    const Entity crate = lab.crate({0, 60});
    const Entity free = lab.crate({500, 60});
    for (const Entity thrown : {crate, free}) lab.world.get<Velocity>(thrown).linear.y = -600;
    lab.run(36);
    EXPECT_EQ(lab.position(crate).y, lab.position(free).y);
    EXPECT_THAT(lab.began, IsEmpty());
    lab.run(90);
    EXPECT_NEAR(lab.position(crate).y, -20, slop);
    EXPECT_THAT(pairs_of(lab.began), ElementsAre(Pair{ledge, crate}));
}

TEST(OneWayColliders, DropABodyThatGetsOnlyPartOfTheWayThrough) {
    Lab lab;
    lab.spawn({0, 5}, Collider{.shape = Box{{200, 10}}, .one_way = true});
    const Entity crate = lab.crate({0, 60});
    lab.world.get<Velocity>(crate).linear.y = -math::sqrt(2 * 980.0F * 72); // 8 pixels too little
    lab.run(60);
    EXPECT_GT(lab.position(crate).y, 100);
}

TEST(OneWayColliders, TurnWithTheirEntityAndStopEvenAFastBody) {
    Lab lab({.gravity = {}});
    lab.world.spawn(Transform{.rotation = math::pi / 2}, // so its top faces right
                    Collider{.shape = weft::Segment{{-200, 0}, {200, 0}}, .one_way = true});
    const Entity stopped = lab.spawn({333, -50}, Collider{Circle{5}}, Body{}, Velocity{{-6000, 0}});
    const Entity passing = lab.spawn({-333, 50}, Collider{Circle{5}}, Body{}, Velocity{{6000, 0}});
    lab.run(10);
    EXPECT_NEAR(lab.position(stopped).x, 5, slop);
    EXPECT_NEAR(lab.position(passing).x, 667, 0.01F);
}

} // namespace
} // namespace physics_test

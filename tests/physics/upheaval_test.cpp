// A game may change anything between two steps. Whatever it does, the next follows from the world alone.

#include "lab.hpp"

#include <weft/core/log.hpp>
#include <weft/core/random.hpp>
#include <weft/scene/scene_stack.hpp>

#include <cstdlib>
#include <limits>
#include <set>

namespace physics_test {
namespace {

using testing::IsEmpty, testing::SizeIs;
using weft::Body, weft::BodyType, weft::Box, weft::Circle, weft::Collider, weft::Disabled, weft::Entity, weft::Paused,
    weft::Transform, weft::Vec2, weft::Velocity, weft::World;

struct Quiet {
    Quiet() = default;
    Quiet(const Quiet&) = delete;
    Quiet& operator=(const Quiet&) = delete;
    ~Quiet() { weft::log::set_level(before); }

    weft::log::Level before = weft::log::set_level(weft::log::Level::Off);
};

/// Random changes to a world, which follow from it and a seed.
class Meddler {
public:
    Meddler(World& world, std::uint64_t seed) : world_(&world), random_(weft::Random::seeded(seed)) {}

    void spawn() {
        const Entity entity = world_->spawn(Transform{.position = place()}, collider());
        if (random_.chance(0.75F)) world_->add(entity, body());
        if (random_.chance(0.3F)) world_->add(entity, Velocity{random_.in_circle(2000)});
    }

    void meddle() {
        World& world = *world_;
        const Entity one = any();
        const Entity other = any();
        if (!one) return spawn();
        auto& transform = world.get<Transform>(one);
        // clang-format off
        switch (random_.below(24)) {
        case 0: return world.destroy(one);
        case 1: return world.add(one, collider());
        case 2: return world.add(one, body());
        case 3: return world.remove<Body>(one);
        case 4: return world.remove<Collider>(one);
        case 5: return toggle(one, weft::Compound{{collider(), collider()}});
        case 6: return toggle(one, Paused{});
        case 7: return toggle(one, Disabled{});
        case 8: return toggle(one, weft::Character{.move = random_.in_circle(200)});
        case 9: return toggle(one, grid());
        case 10: return transform.teleport(place());
        case 11: return transform.teleport({extreme(), extreme()});
        case 12: return world.add(one, Velocity{{extreme(), 0}, extreme()});
        case 13: return world.add(one, Velocity{random_.in_circle(9000), random_.range(-20.0F, 20.0F)});
        case 14: return world.add(one, Body{.mass = extreme(), .impulse = {extreme(), 0}});
        case 15: return world.add(one, Collider{.shape = Circle{extreme()}, .trigger = random_.chance(0.5F)});
        case 16: return world.set_parent(one, {});
        case 17: return adopt(one, other);
        case 18: return toggle(one, weft::RevoluteJoint{.ends = {one, other}});
        case 19: return toggle(one, weft::DistanceJoint{.ends = {other, one}});
        case 20: transform.position += random_.in_circle(10); return;
        default: return spawn();
        }
        // clang-format on
    }

private:
    Vec2 place() { return {random_.range(-300.0F, 300.0F), random_.range(-200.0F, 0.0F)}; }
    float extreme() {
        return random_.pick(std::array{not_a_number, 0.0F, 1e-12F, 1.0F, -5.0F, 1e5F, 1e9F, 1e17F, 1e38F});
    }

    Entity any() {
        std::vector<Entity> all;
        world_->query<weft::With<Transform>>().each([&](Entity entity) { all.push_back(entity); });
        world_->query<weft::With<Transform>, weft::With<Disabled>>().each(
            [&](Entity entity) { all.push_back(entity); });
        std::erase_if(all, [](Entity entity) { return entity.index() == floor_index; });
        return all.empty() ? Entity{} : random_.pick(all);
    }

    weft::Geometry shape() {
        const float size = random_.range(2.0F, 30.0F);
        switch (random_.below(12)) {
        case 0: return weft::Capsule{{-size, 0}, {size, 0}, 5};
        case 1: return weft::Polygon{{{-size, 0}, {size, 0}, {0, -size}}};
        case 2: return weft::Segment{{-size, 0}, {size, 0}};
        case 3: return weft::Chain{{{-80, 0}, {0, size}, {80, 0}}};
        case 4:
        case 5: return Circle{size};
        default: return Box{{2 * size, size}};
        }
    }

    Collider collider() {
        return {.shape = shape(),
                .trigger = random_.chance(0.15F),
                .layer = weft::layers(random_.below(3)),
                .mask = ~weft::layers(1 + random_.below(9)),
                .restitution = random_.chance(0.2F) ? 0.5F : 0,
                .one_way = random_.chance(0.1F)};
    }

    Body body() {
        return {.type = random_.chance(0.8F) ? BodyType::Dynamic
                                             : random_.pick(std::array{BodyType::Static, BodyType::Kinematic}),
                .linear_damping = 1,
                .angular_damping = 3,
                .fixed_rotation = random_.chance(0.2F),
                .bullet = random_.chance(0.2F)};
    }

    weft::TileGrid grid() {
        weft::TileGrid tiles;
        tiles.set_shape(1, random_.chance(0.5F) ? weft::TileShape::solid() : weft::TileShape::platform());
        tiles.fill({-2, 0}, {2, 0}, {1});
        return tiles;
    }

    template <class Component>
    void toggle(Entity entity, Component component) {
        if (world_->has<Component>(entity))
            world_->remove<Component>(entity);
        else
            world_->add(entity, std::move(component));
    }

    void adopt(Entity child, Entity parent) {
        for (Entity above = parent; above; above = world_->parent(above))
            if (above == child) return;
        world_->set_parent(child, parent);
        world_->get<Transform>(child).position = random_.in_circle(50);
    }

    static constexpr std::uint32_t floor_index = 0;

    World* world_;
    weft::Random random_;
};

void play(Lab& lab, std::uint64_t seed, int changes) {
    Meddler meddler(lab.world, seed);
    for (int change = 0; change < changes; ++change) meddler.meddle();
    lab.began.clear();
    lab.ended.clear();
    lab.run();
}

using Meeting = std::tuple<Entity, Entity, int, int, bool>;

Meeting meeting_of(const weft::Contact& contact) {
    return {contact.a, contact.b, contact.part_a, contact.part_b, contact.trigger};
}

/// `open` is what the events so far have said is touching.
void check_events(const Lab& lab, std::set<Meeting>& open) {
    for (const weft::Contact& contact : lab.ended) ASSERT_EQ(open.erase(meeting_of(contact)), 1U) << "it never began";
    for (const weft::Contact& contact : lab.began)
        ASSERT_TRUE(open.insert(meeting_of(contact)).second) << "it began twice";
    std::set<Meeting> touching;
    lab.contacts().each([&](const weft::Contact& contact) { touching.insert(meeting_of(contact)); });
    ASSERT_EQ(open, touching);
}

/// One simulation runs straight on. Each tick is also run by a new one, and by one that has just been led astray.
void torture(std::uint64_t seed, int entities, std::uint64_t ticks, unsigned threads) {
    const Quiet quiet;
    Lab straight;
    Lab strayed({}, {.threads = threads});
    straight.floor();
    Meddler meddler(straight.world, seed);
    for (int count = 0; count < entities; ++count) meddler.spawn();
    straight.run();

    std::set<Meeting> open;
    check_events(straight, open);
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick);
        const std::uint64_t own_seed = weft::hash_combine(seed, tick);
        // The calm spells let bodies fall asleep.
        const int changes = tick % 120 < 50 ? 2 : 0;
        const weft::Snapshot before = straight.simulation.snapshot();
        play(straight, own_seed, changes);
        ASSERT_NO_FATAL_FAILURE(check_events(straight, open));

        strayed.simulation.restore(before);
        play(strayed, ~own_seed, 12);
        strayed.simulation.restore(before);
        play(strayed, own_seed, changes);
        ASSERT_EQ(strayed.world.hash(), straight.world.hash());

        if (tick % 8 != 0) continue;
        Lab fresh;
        fresh.simulation.restore(before);
        play(fresh, own_seed, changes);
        ASSERT_EQ(fresh.world.hash(), straight.world.hash());
    }
}

TEST(Upheaval, NoChangeMakesAStepDependOnThePastOrMuddlesItsEvents) {
    const char* asked = std::getenv("WEFT_UPHEAVAL_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    const std::uint64_t seeds = asked != nullptr ? std::stoull(asked) : 2;
    for (std::uint64_t seed = 0; seed < seeds && !HasFailure(); ++seed) torture(seed, seed % 2 == 0 ? 15 : 4, 170, 1);
}

TEST(Upheaval, NorOnTheNumberOfThreads) {
    torture(1, 550, 3, 3);
}

/// A crate asleep on a shelf.
struct Sleeper : testing::Test, Lab {
    void SetUp() override {
        run(60);
        ASSERT_TRUE(asleep(box));
    }

    void take_shelf() {
        run();
        world.destroy(shelf);
        run();
    }

    void expect_to_fall() {
        run(40);
        EXPECT_GT(position(box).y, 100);
    }

    Quiet quiet;
    Entity shelf = spawn({0, 10}, Collider{Box{{200, 20}}});
    Entity box = crate({0, -20});
};

TEST_F(Sleeper, FallsIfItsShelfWentWhileItWasPaused) {
    world.add(box, Paused{});
    take_shelf();
    world.remove<Paused>(box);
    expect_to_fall();
}

TEST_F(Sleeper, FallsIfItsShelfWentWhileItWasDisabled) {
    world.add(box, Disabled{});
    take_shelf();
    world.remove<Disabled>(box);
    expect_to_fall();
}

TEST_F(Sleeper, FallsIfItsShelfWentWhileItWasAtFault) {
    world.get<Body>(box).mass = -1;
    take_shelf();
    world.get<Body>(box).mass = 0;
    expect_to_fall();
}

TEST_F(Sleeper, SleepsOnThroughAPauseInWhichNothingHappens) {
    const weft::BodyState before = state(box);
    world.add(box, Paused{});
    run(3);
    world.remove<Paused>(box);
    run();
    EXPECT_EQ(state(box), before);
}

TEST_F(Sleeper, DropsWhatLiesOnItIfItIsMovedAsideWhilePaused) {
    const Entity upper = spawn({0, -50}, Collider{Circle{10}}, Body{});
    run(90);
    ASSERT_TRUE(asleep(upper));
    world.add(box, Paused{});
    world.get<Transform>(box).position.x = 29;
    run(60);
    EXPECT_GT(position(upper).y, -15);
}

TEST_F(Sleeper, IsNotDraggedByAParentThatIsADynamicBody) {
    const Entity parent = spawn({0, -500}, Body{.gravity_scale = 0}, Velocity{{600, 0}});
    const Vec2 before = position(box);
    world.get<Transform>(box).position -= position(parent);
    world.set_parent(box, parent);
    run(120);
    EXPECT_NEAR(weft::world_transform(world, box).position.x, before.x, 0.1F);
}

TEST_F(Sleeper, FollowsThePostThatItHangsFrom) {
    const Entity post = spawn({0, -100});
    world.spawn(weft::DistanceJoint{.ends = {post, box}});
    run(90);
    ASSERT_TRUE(asleep(box));
    world.get<Transform>(post).position.y = -200;
    run(30);
    EXPECT_NEAR(position(box).y, -120, 1);
}

TEST_F(Sleeper, GetsOverNonsenseInASave) {
    for (const float nonsense : {not_a_number, 1e38F, -1e38F, 1e20F}) {
        world.add(box, Transform{.position = {0, -20}}, Velocity{{0, 1}});
        run();
        for (auto& record : weft::detail::memory_of(world.resource<weft::Contacts>()).bodies.write())
            record.first_push = record.grip = nonsense;
        world.get<weft::BodyState>(box).still_seconds = nonsense;
        run(90);
        EXPECT_TRUE(asleep(box)) << nonsense;
        EXPECT_NEAR(position(box).y, -20, 0.5F) << nonsense;
        EXPECT_THAT(faults, IsEmpty()) << nonsense;
    }
}

TEST(Upheaval, ATriggerThatIsGoneLeavesNoTraceInTheColliderThatTakesItsPlace) {
    const Quiet quiet;
    Lab used;
    used.spawn({}, Collider{.shape = Circle{1}, .trigger = true});
    used.run();

    Lab fresh({.gravity = {}});
    fresh.spawn({}, Collider{Circle{-1}});
    fresh.spawn({1e9F, 0}, Collider{Circle{500}}, Body{}, Velocity{{60'000, 0}});
    used.simulation.load(fresh.simulation.snapshot());
    used.run();
    fresh.run();
    EXPECT_THAT(fresh.faults, SizeIs(1));
    EXPECT_EQ(used.world.hash(), fresh.world.hash());
}

TEST(Upheaval, ACharacterAndACrateHaveOneContactThoughBothFindIt) {
    Lab lab;
    lab.floor();
    const Entity hero = lab.spawn({0, -20}, Collider{Box{{20, 40}}}, weft::Character{});
    const Entity crate = lab.crate({0, -100});
    lab.run(90);
    const auto of_crate = [&](const weft::Contact& contact) { return contact.seen_by(crate).has_value(); };
    EXPECT_EQ(std::ranges::count_if(lab.began, of_crate), 1);
    EXPECT_THAT(lab.ended, IsEmpty());
    ASSERT_THAT(lab.contacts().of(crate), SizeIs(1));
    EXPECT_GT(lab.contacts().of(crate)[0].impulse, 0);
    EXPECT_TRUE(lab.contacts().touching(hero, crate));
}

TEST(Upheaval, AFastKinematicBatDoesNotPassThroughABall) {
    for (const int wait : {0, 60}) { // after which the ball is asleep
        Lab lab({.gravity = {}});
        const Entity ball = lab.spawn({330, 0}, Collider{Circle{5}}, Body{});
        lab.run(wait);
        const Entity bat =
            lab.spawn({0, 0}, Collider{Box{{4, 200}}}, Body{.type = BodyType::Kinematic}, Velocity{{3000, 0}});
        lab.run(12);
        EXPECT_GT(lab.position(ball).x, lab.position(bat).x) << wait;
    }
}

} // namespace
} // namespace physics_test

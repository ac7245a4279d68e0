// A character among things that move: platforms, bodies and other characters.

#include "character_lab.hpp"

#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/save.hpp>
#include <weft/scene/tween.hpp>

namespace physics_test {
namespace {

using namespace weft;

const Body kinematic{.type = BodyType::Kinematic};

struct Riding : CharacterLab {
    /// Runs, and expects the hero to keep its place on `ground`.
    void expect_ride(Entity ground, int ticks, const std::function<void(int)>& before_tick = {}, float within = 0.02F) {
        const Vec2 place = feet() - world_transform(world, ground).position;
        for (int count = 0; count < ticks; ++count) {
            if (before_tick) before_tick(count);
            run();
            ASSERT_NEAR(distance(feet() - world_transform(world, ground).position, place), 0, within) << count;
            ASSERT_EQ(state().ground, ground) << count;
            ASSERT_FALSE(state().landed || state().crushed) << count;
        }
    }

    /// Rises 8 pixels a tick, and reverses every 20 ticks.
    auto shuttle(Entity lift) {
        return [this, lift](int count) { world.get<Velocity>(lift).linear.y = count / 20 % 2 == 0 ? -480 : 480; };
    }
};

TEST_P(Riding, APlatformThatRises8PixelsATickAndReversesWhicheverWasSpawnedFirst) {
    float x = 0;
    for (const bool hero_first : {true, false}) {
        for (const bool passable : {false, true}) {
            x += 200;
            if (hero_first) enter({x, 0});
            const Entity lift = block({x - 30, 0}, {x + 30, 2}, kinematic, Velocity{});
            world.get<Collider>(lift).one_way = passable;
            if (!hero_first) enter({x, 0});
            run();
            expect_ride(lift, 80, shuttle(lift));
        }
    }
    EXPECT_TRUE(ended.empty());
}

TEST_P(Riding, WhateverMovesThePlatform) {
    const Entity lift = block({-30, 0}, {30, 8});
    enter({});
    run();
    expect_ride(lift, 10, [&](int) { transform(lift).position += Vec2{5, -7}; });

    world.add(lift, Velocity{{-200, 300}});
    expect_ride(lift, 10);
    world.remove<Velocity>(lift);

    world.add(lift, PositionTween{.from = position(lift), .to = {100, -100}, .seconds = 0.5F});
    expect_ride(lift, 40);

    const Entity arm = spawn({}, Velocity{{100, -100}});
    world.set_parent(lift, arm);
    expect_ride(lift, 10);
}

TEST_P(Riding, AMovingGridWithWallsAndARoof) {
    TileGrid grid = tiles();
    grid.fill({-2, -3}, {1, 0}, solid);
    grid.fill({-1, -2}, {0, -1}, {});
    const Entity cabin = spawn({}, grid, Velocity{});
    enter({10, 0});
    run();
    world.get<Velocity>(cabin).linear.x = -400;
    expect_ride(cabin, 60, shuttle(cabin));
}

TEST_P(Riding, ACabinOfSeparateBoxes) {
    const Entity cabin = spawn({}, Velocity{});
    const Entity deck = block({-20, 0}, {5, 4});
    for (const Entity part : {deck, block({5, 0}, {20, 4}), block({6, -30}, {9, 0}), block({-20, -19}, {20, -17})})
        world.set_parent(part, cabin);
    enter({});
    run();
    world.get<Velocity>(cabin).linear.x = -400;
    expect_ride(deck, 60, shuttle(cabin));
}

TEST_P(Riding, APlatformThatTurns) {
    for (const bool passable : {false, true}) {
        const Entity beam = block({-100, 0}, {100, 4}, Velocity{});
        world.get<Collider>(beam).one_way = passable;
        enter({80, 0});
        run();
        world.get<Velocity>(beam).angular = -1;
        for (int count = 0; count < 40; ++count) {
            run();
            ASSERT_EQ(state().ground, beam) << count;
        }
        EXPECT_NEAR(distance(feet(), rotate({80, 0}, -40 * tick)), 0, 5);
        world.destroy(beam);
        world.destroy(hero);
    }
}

TEST_P(Riding, ALevelRootMovesItOnceAndMayBeTurnedAndScaled) {
    const Entity root = spawn({500, 500}, Velocity{});
    transform(root).rotation = math::pi;
    transform(root).scale = {2, 2};
    const Entity ground = block({-200, -10}, {200, 0});
    enter({0, -10});
    world.add(hero, Collider{Circle{8}});
    transform(hero).position = {0, 20};
    world.set_parent(ground, root);
    world.set_parent(hero, root);
    run(30);
    world.get<Velocity>(root).linear = {120, -300};
    expect_ride(ground, 20);
    wish().move.x = 60;
    speed().x = 60;
    run(60);
    EXPECT_NEAR(position(hero).x, -30, 0.05F);
}

TEST_P(Riding, IsLeftBehindByATeleportAndByAPlatformThatGoes) {
    const Entity lift = block({-30, 0}, {30, 8});
    enter({});
    run();
    transform(lift).teleport({100, 4});
    run();
    EXPECT_EQ(feet(), Vec2{});
    EXPECT_FALSE(state().grounded);

    transform(hero).teleport({100, 0});
    run(2);
    ASSERT_EQ(state().ground, lift);
    world.destroy(lift);
    run();
    EXPECT_FALSE(state().grounded);
}

TEST_P(Riding, ATeleportKeepsNothingOfThePlatformsSpeed) {
    block({-30, 0}, {30, 8}, Velocity{{300, 0}});
    enter({});
    run(5);
    transform(hero).teleport({0, -100});
    run(5);
    EXPECT_EQ(feet().x, 0);
}

TEST_P(Riding, AJumpComesDownOnTheSameSpot) {
    const Entity train = block({-30, 0}, {30, 8}, Velocity{{240, -60}});
    enter({0, -1});
    run(5);
    const float place = feet().x - position(train).x;
    EXPECT_NEAR(state().ground_velocity.x, 240, 0.01F);
    wish().jump = true;
    peak();
    run(5);
    EXPECT_EQ(state().ground, train);
    EXPECT_NEAR(feet().x - position(train).x, place, 0.5F);
}

TEST_P(Riding, AFallingPlatformTakesNothingFromAJump) {
    block({-30, 0}, {30, 8}, Velocity{{0, 120}});
    enter({0, 2});
    run(5);
    wish().jump = true;
    const float start = feet().y;
    EXPECT_NEAR(peak(), start - 40, 2.1F);
}

TEST_P(Riding, AThinRisingPlatformCatchesItInTheAir) {
    for (float x = 0; x < 8; ++x) {
        const Entity lift = one_way({x * 100 - 30, 100 + x * 2}, {x * 100 + 30, 101 + x * 2});
        world.add(lift, Velocity{{0, -720}});
        enter({x * 100, 0});
        run(20);
        EXPECT_EQ(state().ground, lift);
    }
}

TEST_P(Riding, AWallScrapesItOff) {
    block({-30, 0}, {30, 8}, Velocity{{120, 0}});
    block({20, -100}, {22, -1});
    enter({});
    run(40);
    EXPECT_FALSE(state().grounded);
    EXPECT_GT(feet().y, 10);
    EXPECT_FALSE(state().crushed);
}

TEST_P(Riding, ACrateOnALiftWithAnotherOnItsHead) {
    const Entity lift = block({-50, 0}, {50, 20}, kinematic, Velocity{});
    const Entity crate = block({-16, -32}, {16, 0}, Body{});
    enter({0, -32});
    const Entity hat = block({-8, -56}, {8, -48}, Body{.fixed_rotation = true});
    run(30);
    world.get<Velocity>(lift).linear.y = -120;
    expect_ride(crate, 60, {}, 0.3F);
    EXPECT_NEAR(feet().y, -152, 1);
    EXPECT_NEAR(position(hat).y, feet().y - 20, 3);
}

TEST_P(Riding, AnotherCharacterThatWalksClimbsAndJumps) {
    floor();
    polygon({{30, 0}, {100, -30}, {400, -30}, {400, 0}});
    block({120, -33}, {400, 0});
    enter({0, -16});
    const Entity mount = person({});
    run();
    expect_ride(
        mount, 200,
        [&](int count) {
            world.get<Character>(mount).move.x = 100;
            world.get<Character>(mount).jump = count > 100;
        },
        0.1F);
    EXPECT_GT(feet().x, 320);
}

using Shoved = CharacterLab;

TEST_P(Shoved, AThinFastWallPushesARowOfThem) {
    floor();
    const Entity wall = block({-42, -50}, {-40, 0}, Velocity{{900, 0}});
    const Entity second = person({20, 0});
    enter({});
    run(20);
    EXPECT_NEAR(feet().x, position(wall).x + 7, 0.15F);
    EXPECT_NEAR(position(second).x, feet().x + 12, 0.3F);
    EXPECT_EQ(state().wall, wall);
    EXPECT_FALSE(state().crushed);
}

TEST_P(Shoved, AWallPushesItAndTheCrateBeyond) {
    floor();
    const Entity wall = block({-40, -50}, {-10, 0}, Velocity{{120, 0}});
    enter({});
    const Entity crate = block({20, -30}, {50, 0}, Body{.mass = 100});
    for (int count = 0; count < 60; ++count) {
        run();
        ASSERT_FALSE(state().crushed) << count;
    }
    EXPECT_NEAR(feet().x, position(wall).x + 21, 0.5F);
    EXPECT_GT(position(crate).x, feet().x + 20);
}

TEST_P(Shoved, ACrusherIsReportedAndForcesItThroughNothing) {
    block({-200, 0}, {200, 1});
    const Entity press = block({-100, -30}, {100, -26}, Velocity{{0, 60}});
    enter({});
    run(9);
    EXPECT_FALSE(state().crushed);
    run(2);
    for (int count = 0; count < 24; ++count) {
        if (count == 12) world.get<Velocity>(press).linear.y = -60;
        ASSERT_TRUE(state().crushed) << count;
        ASSERT_NEAR(feet().y, 0, 0.2F) << count;
        run();
    }
    run(5);
    EXPECT_FALSE(state().crushed);
    EXPECT_NEAR(feet().y, 0, 0.1F);
}

TEST_P(Shoved, ItIsNeverPressedThroughAThinWall) {
    floor();
    block({20, -200}, {21, 0});
    block({-300, -200}, {-20, 0}, Velocity{{480, 0}});
    enter({});
    bool crushed = false;
    for (int count = 0; count < 60; ++count) {
        run();
        crushed |= state().crushed;
        ASSERT_LT(feet().x, 14.2F);
        ASSERT_LT(feet().y, 0.2F);
    }
    EXPECT_TRUE(crushed);
}

TEST_P(Shoved, ItGetsOutOfWhatItIsSpawnedIn) {
    TileGrid grid = tiles();
    grid.fill({-10, 0}, {10, 10}, solid);
    spawn({}, grid);
    for (float x = 400; x < 560; x += 16)
        for (float y = 0; y < 160; y += 16) block({x, y}, {x + 16, y + 16});
    block({800, 0}, {1100, 200});
    for (const float x : {0.0F, 480.0F, 950.0F}) {
        for (const float depth : {3.0F, 50.0F}) {
            enter({x, depth});
            run(2);
            EXPECT_NEAR(distance(feet(), {x, 0}), 0, 0.2F) << x << ", " << depth;
            EXPECT_TRUE(state().grounded);
            EXPECT_FALSE(state().crushed);
            world.destroy(hero);
        }
    }
}

TEST_P(Shoved, GrowingInALowTunnelDoesNotTakeItThroughTheRoof) {
    floor();
    block({-100, -19}, {100, -18});
    enter({});
    run();
    world.add(hero, figure({12, 22}));
    run(5);
    EXPECT_NEAR(feet().y, 0, 0.2F);
    EXPECT_TRUE(state().crushed);
}

using Pushing = CharacterLab;

TEST_P(Pushing, ACrateGoesSmoothlyAtTheWalkersPace) {
    floor();
    const Entity crate = block({20, -24}, {44, 0}, Body{});
    run(60);
    enter({}, {.move = {90, 0}});
    run(60);
    ended.clear();
    for (int count = 0; count < 120; ++count) {
        const float before = feet().x;
        run();
        ASSERT_NEAR((feet().x - before) / tick, 86, 4) << count;
        ASSERT_NEAR(position(crate).x - feet().x, 18, 0.1F) << count;
    }
    EXPECT_TRUE(ended.empty());
}

TEST_P(Pushing, ACrateMovesOnlyIfTheForceBeatsItsFriction) {
    floor();
    const Entity crate = block({6, -24}, {30, 0}, Body{.mass = 1});
    enter({}, {.move = {90, 0}, .push_force = 500});
    run(120);
    EXPECT_NEAR(position(crate).x, 18, 0.5F);
    wish().push_force = 700;
    run(120);
    EXPECT_GT(position(crate).x, 80);
}

TEST_P(Pushing, NeverShovesACrateThroughAWall) {
    floor();
    block({100, -100}, {101, 0});
    const Entity crate = block({20, -20}, {40, 0}, Body{});
    enter({}, {.move = {400, 0}, .push_force = math::infinity});
    run(300);
    EXPECT_NEAR(position(crate).x, 90, 1);
    EXPECT_NEAR(feet().x, 74, 1);
}

TEST_P(Pushing, ACrateRestsOnItsHeadAndDoesNotMoveIt) {
    floor();
    enter({});
    const Entity crate = block({-10, -60}, {10, -40}, Body{.mass = 50, .fixed_rotation = true});
    run(120);
    EXPECT_NEAR(position(crate).y, -26, 0.6F);
    EXPECT_EQ(feet(), Vec2{});
}

TEST_P(Pushing, ItsWeightTipsASeesaw) {
    floor();
    polygon({{-10, 0}, {0, -20}, {10, 0}});
    const Entity beam = block({-80, -26}, {80, -20}, Body{});
    enter({60, -26});
    run(180);
    EXPECT_EQ(state().ground, beam);
    EXPECT_NEAR(transform(beam).rotation, math::asin(20.0F / 80), 0.03F);
}

TEST_P(Pushing, AWallBehindItCannotDriveACrateThroughAnother) {
    floor();
    block({100, -100}, {102, 0});
    const Entity crate = block({70, -20}, {90, 0}, Body{});
    const Entity ram = block({0, -100}, {40, 0}, Velocity{{60, 0}});
    enter({50, 0});
    for (int count = 0; count < 60 && !state().crushed; ++count) run();
    EXPECT_TRUE(state().crushed);
    world.remove<Velocity>(ram);
    run(120);
    EXPECT_TRUE(state().crushed);
    EXPECT_NEAR(position(crate).x, 90, 2);
}

using Crowds = CharacterLab;

TEST_P(Crowds, TwoThatRunAtEachOtherStopTouching) {
    floor();
    for (const float pace : {50.0F, 9000.0F}) {
        enter({-40, 0}, {.move = {pace, 0}, .acceleration = 1e6F});
        const Entity other = person({40, 0}, {.move = {-pace, 0}, .acceleration = 1e6F});
        run(60);
        EXPECT_NEAR(position(other).x - feet().x, 12, 0.3F);
        EXPECT_EQ(state().wall, other);
        EXPECT_EQ(state(other).wall, hero);
        world.destroy(hero);
        world.destroy(other);
    }
}

TEST_P(Crowds, OneFollowsASlowerOneSmoothly) {
    floor();
    enter({}, {.move = {200, 0}});
    person({30, 0}, {.move = {60, 0}});
    run(60);
    for (int count = 0; count < 30; ++count) {
        const float before = feet().x;
        run();
        ASSERT_NEAR(feet().x - before, 1, 0.01F);
    }
}

TEST_P(Crowds, ThoseSpawnedInOneSpotSpreadOut) {
    floor();
    std::vector<Entity> people(8);
    for (Entity& each : people) each = person({});
    run(60);
    for (const Entity one : people) {
        EXPECT_FALSE(state(one).crushed);
        for (const Entity other : people) EXPECT_TRUE(one == other || distance(position(one), position(other)) > 11.7F);
    }
}

/// A closed room of 640 x 320, full of things, in which some characters press buttons at random.
struct Monkey : CharacterLab {
    void build(std::uint64_t seed, bool moving_parts) {
        random = Random::seeded(seed);
        TileGrid grid = tiles();
        grid.fill({-1, -1}, {40, 20}, solid);
        grid.fill({0, 0}, {39, 19}, {});
        for (int count = 0; count < 70; ++count) {
            const IVec2 cell = floor_to_int(anywhere() / 16);
            grid.set(cell, std::array{solid, plank, rising, falling}[static_cast<std::size_t>(count % 4)]);
        }
        spawn({}, grid);
        for (int count = 0; count < 24; ++count) {
            const Vec2 at = anywhere();
            const float size = between(4, 40);
            const float angle = between(-2, 2);
            const Geometry shapes[] = {Box{{size, 10}, {}, angle}, Circle{size / 2},
                                       Polygon{{{-size, 0}, {size * angle / 2, -size}, {size, 0}}},
                                       Segment{{}, direction(angle) * size}};
            spawn(at, Collider{shapes[count % 4]});
        }
        for (int count = 0; moving_parts && count < 6; ++count) {
            const Vec2 from = anywhere();
            const Vec2 to = anywhere();
            spawn(from, Collider{.shape = Box{{50, 8}}, .one_way = count % 2 == 0},
                  PositionTween{.from = from, .to = to, .seconds = 2, .repeat = Repeat::PingPong});
            spawn(anywhere(), Collider{Box{{14, 14}}}, Body{});
        }
        for (int count = 0; count < 6; ++count) people.push_back(person(anywhere(), {.top_down = count == 0}));
    }

    float between(float low, float high) { return random.range(low, high); }
    Vec2 anywhere() { return {between(40, 600), between(60, 310)}; }

    void press_buttons() {
        for (const Entity each : people) {
            Character& character = world.get<Character>(each);
            if (between(0, 1) < 0.05F) character.move = {between(-400, 400), between(-400, 400)};
            if (between(0, 1) < 0.1F) character.jump = !character.jump;
            character.drop = between(0, 1) < 0.02F;
            if (between(0, 1) < 0.01F) world.get<Velocity>(each).linear = {between(-3000, 3000), between(-3000, 3000)};
        }
    }

    /// Whether it is half a pixel or more into anything that should have stopped it.
    [[nodiscard]] bool is_inside_something(const Colliders& colliders, Entity entity) const {
        float allowed = 0.51F;
        // One that is driven into a crate may have to wait a tick or two for that to move.
        for (const Overlap& found : colliders.overlapping(Circle{28, {0, -8}}, position(entity)))
            if (world.has<Body>(found.entity)) allowed = 6;
        for (const Overlap& found : colliders.overlapping(figure().shape, position(entity), {.ignore = entity})) {
            const bool passable = found.cell ? world.get<const TileGrid>(found.entity).get(*found.cell) == plank
                                             : world.get<const Collider>(found.entity).one_way;
            if (found.depth > allowed && !passable && !world.has<Body>(found.entity)) return true;
        }
        return false;
    }

    void play(int ticks, bool may_be_crushed) {
        Colliders colliders(world);
        std::vector<int> hanging(people.size());
        for (int count = 0; count < ticks; ++count) {
            press_buttons();
            std::vector<Vec2> before(people.size());
            for (std::size_t index = 0; index < people.size(); ++index) before[index] = position(people[index]);
            run();
            colliders.update(world);
            for (std::size_t index = 0; index < people.size(); ++index) {
                const Entity each = people[index];
                const Vec2 at = position(each);
                const auto where = [&] {
                    return concat("tick ", count, ", character ", index, " at ", at.x, ", ", at.y);
                };
                ASSERT_TRUE(at.x > 5 && at.x < 635 && at.y > 15 && at.y < 321) << where();
                ASSERT_TRUE(may_be_crushed || !state(each).crushed) << where();
                ASSERT_TRUE(state(each).crushed || !is_inside_something(colliders, each)) << where();
                const bool hangs = index > 0 && !state(each).grounded && !state(each).crushed && !state(each).jumped &&
                                   distance(at, before[index]) < 0.01F;
                hanging[index] = hangs ? hanging[index] + 1 : 0;
                ASSERT_LT(hanging[index], 10) << where();
            }
        }
    }

    Random random;
    std::vector<Entity> people;
};

TEST_P(Monkey, NeverEndsInsideAnythingSticksOrEscapes) {
    build(1, false);
    play(600, false);
}

TEST_P(Monkey, NorAmongPlatformsAndCrates) {
    build(2, true);
    play(600, true);
}

TEST_P(Monkey, ARewindAndASaveGoOnBitForBit) {
    build(3, true);
    play(60, true);
    const Snapshot snapshot = simulation.snapshot();
    const auto bytes = world_to_bytes(world).value();
    const Random buttons = random;
    const auto play_on = [&] {
        random = buttons;
        play(60, true);
        return world.hash();
    };
    const Hash first = play_on();
    simulation.restore(snapshot);
    EXPECT_EQ(play_on(), first);
    ASSERT_TRUE(world_from_bytes(world, bytes));
    EXPECT_EQ(play_on(), first);
}

INSTANTIATE_TEST_SUITE_P(Character, Riding, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, Shoved, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, Pushing, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, Crowds, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, Monkey, both_builds, name_of_build);

} // namespace
} // namespace physics_test

// A character among things that stand still.

#include "character_lab.hpp"

#include <support/scratch_folder.hpp>
#include <weft/assets/assets.hpp>
#include <weft/save.hpp>
#include <weft/scene/scene_stack.hpp>

namespace physics_test {
namespace {

using namespace weft;
using testing::HasSubstr;

const float tan30 = math::tan(math::radians(30));

struct Walking : CharacterLab {
    void cross_200_tiles() {
        enter({8, 0}, {.move = {300, 0}});
        speed() = {300, 0};
        for (int ticks = 1; ticks <= 636; ++ticks) {
            run();
            ASSERT_NEAR(feet().x, 8 + 5 * static_cast<float>(ticks), 0.01F);
            ASSERT_EQ(feet().y, 0) << ticks;
            ASSERT_EQ(speed(), (Vec2{300, 0})) << ticks;
            ASSERT_TRUE(state().grounded) << ticks;
            ASSERT_FALSE(state().wall) << ticks;
        }
    }

    /// Up at 30 degrees from x = 0 to a crest at 200, and down to 400.
    void hill() {
        floor();
        polygon({{0, 0}, {200, -200 * tan30}, {400, 0}});
    }

    void run_grounded_to(float x) {
        for (int ticks = 0; math::sign(wish().move.x) * (x - feet().x) > 0; ++ticks) {
            run();
            ASSERT_TRUE(state().grounded) << "at " << feet().x;
            ASSERT_FALSE(state().wall) << "at " << feet().x;
            ASSERT_LT(ticks, 1000) << "at " << feet().x;
        }
    }
};

TEST_P(Walking, KeepsItsSpeedAndHeightOver200FlatTiles) {
    TileGrid grid = tiles();
    grid.fill({0, 0}, {199, 0}, solid);
    spawn({}, grid);
    cross_200_tiles();
}

TEST_P(Walking, KeepsItsSpeedAndHeightOver200SeparateBoxes) {
    for (float x = 0; x < 3200; x += 16) block({x, 0}, {x + 16, 16});
    cross_200_tiles();
}

TEST_P(Walking, DoesNotCreepWhenIdleOnA30DegreeSlope) {
    hill();
    enter({100, -80});
    run(30);
    const Vec2 rest = feet();
    EXPECT_EQ(rest.x, 100);
    run(600);
    EXPECT_EQ(feet(), rest);
    EXPECT_TRUE(state().grounded);
    EXPECT_NEAR(state().ground_normal.x, -0.5F, 1e-3F);
}

TEST_P(Walking, StaysGroundedAndKeepsItsSpeedOverACrest) {
    hill();
    for (const float pace : {60.0F, 200.0F, 900.0F}) {
        enter({-30, 0}, {.move = {pace, 0}});
        speed() = {pace, 0};
        const auto before = simulation.ticks();
        run_grounded_to(430);
        EXPECT_NEAR(feet().x, -30 + pace * tick * static_cast<float>(simulation.ticks() - before), 0.1F);
        EXPECT_NEAR(feet().y, 0, 0.01F);
        world.destroy(hero);
    }
}

TEST_P(Walking, StaysGroundedOverSlopedTilesAndAChain) {
    TileGrid grid = tiles();
    grid.fill({-3, 0}, {9, 0}, solid);
    grid.fill({1, -1}, {2, -1}, solid);
    grid.set({0, -1}, rising);
    grid.set({1, -2}, rising);
    grid.set({2, -2}, falling);
    grid.set({3, -1}, falling);
    spawn({}, grid);
    spawn({}, Collider{Chain{{{160, 0}, {200, -30}, {210, -30}, {260, 10}, {300, -10}, {400, -10}}}});
    enter({-30, 0}, {.move = {240, 0}});
    run_grounded_to(350);
    wish().move.x = -400;
    run_grounded_to(-20);
}

TEST_P(Walking, LeavesACrestWithNoSnapDistance) {
    hill();
    enter({150, -100}, {.snap_distance = 0});
    run(30);
    wish().move.x = 400;
    run(15);
    EXPECT_FALSE(state().grounded);
}

TEST_P(Walking, CannotClimbASteepSlopeAndSlidesDownIt) {
    floor();
    const Entity cliff = polygon({{0, 0}, {100, -173}, {100, 0}});
    enter({-30, 0}, {.move = {200, 0}});
    run(60);
    EXPECT_NEAR(feet().y, 0, 0.01F);
    EXPECT_EQ(state().wall, cliff);
    transform(hero).teleport({50, -110});
    run(20);
    EXPECT_FALSE(state().grounded);
    run(40);
    EXPECT_NEAR(feet().y, 0, 0.1F);
    EXPECT_TRUE(state().grounded);
}

TEST_P(Walking, CanJumpOutOfANarrowSteepPit) {
    polygon({{-20, -60}, {0, 0}, {-20, 0}});
    polygon({{20, -60}, {0, 0}, {20, 0}});
    enter({4, -70});
    run(60);
    ASSERT_TRUE(state().grounded);
    const float bottom = feet().y;
    wish().jump = true;
    EXPECT_NEAR(peak(), bottom - 40, 0.5F);
}

TEST_P(Walking, StandsWhereASteepSlopeMeetsAGentleOne) {
    polygon({{-60, -80}, {30, 40}, {-60, 40}});
    polygon({{-90, -30}, {90, 30}, {-90, 30}});
    for (float x = -40; x < 0; x += 3) {
        enter({x, -80}, {.move = {-55, 0}});
        run(60);
        EXPECT_TRUE(state().grounded) << x;
        world.destroy(hero);
    }
}

TEST_P(Walking, GoesUpAndDownStairsAtAnyPace) {
    floor();
    for (float step = 0; step < 6; ++step) block({step * 8, -4 - step * 4}, {200, 0});
    for (const float pace : {6.0F, 100.0F, 500.0F}) {
        enter({-10, 0}, {.move = {pace, 0}});
        run_grounded_to(60);
        EXPECT_NEAR(feet().y, -24, 0.01F);
        wish().move.x = -pace;
        run_grounded_to(-10);
        EXPECT_NEAR(feet().y, 0, 0.01F);
        world.destroy(hero);
    }
}

TEST_P(Walking, StopsFlushAgainstAStepThatIsTooHigh) {
    floor();
    const Entity step = block({20, -6}, {100, 0});
    enter({0, 0}, {.move = {100, 0}});
    run(60);
    EXPECT_NEAR(feet().x, 14, 0.01F);
    EXPECT_EQ(feet().y, 0);
    EXPECT_EQ(speed(), Vec2{});
    wish().move = {};
    run(5);
    EXPECT_EQ(state().wall, step);
    EXPECT_NEAR(state().wall_normal.x, -1, 1e-3F);
    wish().move.x = -100;
    run(3);
    EXPECT_FALSE(state().wall);
}

TEST_P(Walking, FitsATunnelOfItsOwnHeight) {
    TileGrid grid = tiles();
    grid.fill({-3, 0}, {20, 0}, solid);
    grid.fill({1, -2}, {10, -2}, solid);
    spawn({}, grid);
    enter({-20, 0}, {.move = {150, 0}});
    run_grounded_to(220);
    EXPECT_FALSE(state().crushed);
}

TEST_P(Walking, SlidesDownAWallOfSeparateBoxesAsItWouldFall) {
    for (float y = -50; y < 500; y += 16) block({6, y}, {22, y + 16});
    enter({0, 0}, {.move = {200, 0}});
    const Entity twin = person({-100, 0});
    run(60);
    EXPECT_NEAR(feet().y, position(twin).y, 0.01F);
    EXPECT_TRUE(state().wall);
}

TEST_P(Walking, DoesNotPassAThinWallAt500PixelsATick) {
    floor();
    block({700, -100}, {701, 0});
    enter({0, 0}, {.acceleration = 0});
    speed() = {30'000, 0};
    run(3);
    EXPECT_NEAR(feet().x, 694, 0.01F);
}

TEST_P(Walking, RecoversFromAKnockBack) {
    floor();
    enter({0, 0});
    run();
    speed() = {-200, -150};
    run();
    EXPECT_FALSE(state().grounded);
    EXPECT_NEAR(peak(), -150.0F * 150 / (2 * 980), 0.1F);
    run(30);
    EXPECT_LT(feet().x, -15);
    EXPECT_EQ(speed(), Vec2{});
}

TEST_P(Walking, WorksAlikeInMetresAndFarFromTheOrigin) {
    for (const auto& [scale, origin] : {std::pair(0.01F, 0.0F), std::pair(1.0F, 200'000.0F)}) {
        Lab lab({.gravity = {0, 980 * scale}, .length_scale = 100 * scale});
        const Vec2 start{origin, origin};
        for (float x = 0; x < 800; x += 16)
            lab.spawn(start + Vec2{x, x < 400 ? 8.0F : 4.0F} * scale, Collider{Box{Vec2{16, 16} * scale}});
        const Entity runner = lab.spawn(start, Character{.move = {300 * scale, 0}}, figure(Vec2{12, 16} * scale));
        for (int ticks = 0; ticks < 120; ++ticks) {
            lab.run();
            ASSERT_TRUE(lab.world.get<Character>(runner).state.grounded) << scale;
            ASSERT_FALSE(lab.world.get<Character>(runner).state.wall) << scale;
        }
        EXPECT_NEAR((lab.position(runner).y - origin) / scale, -4, 0.05F);
        EXPECT_NEAR((lab.position(runner).x - origin) / scale, 574, 3);
    }
}

TEST_P(Walking, SendsOneEventForTheFloorAndOneForAWall) {
    const Entity ground = floor();
    const Entity wall = block({30, -100}, {50, 0});
    enter({0, -10}, {.move = {50, 0}});
    run(200);
    ASSERT_EQ(began.size(), 2U);
    EXPECT_EQ(began[0].seen_by(hero)->b, ground);
    EXPECT_NEAR(began[0].seen_by(hero)->normal.y, 1, 1e-3F);
    EXPECT_EQ(began[1].seen_by(hero)->b, wall);
    EXPECT_TRUE(ended.empty());
    wish().move.x = -50;
    run(10);
    ASSERT_EQ(ended.size(), 1U);
    EXPECT_EQ(ended[0].seen_by(hero)->b, wall);
}

TEST_P(Walking, TouchesSilentlyWhatHasNoEventsAndPassesOtherLayers) {
    const Entity ground = floor();
    world.get<Collider>(ground).events = false;
    world.get<Collider>(block({30, -100}, {50, 0})).mask = layers(3);
    enter({0, 0}, {.move = {100, 0}});
    run(60);
    EXPECT_GT(feet().x, 90);
    EXPECT_TRUE(world.resource<Contacts>().touching(hero, ground));
    EXPECT_TRUE(began.empty());
}

TEST_P(Walking, IsStoppedByAChildsSolidPartButNotByItsTrigger) {
    floor();
    block({50, -100}, {70, 0});
    enter({0, 0}, {.move = {100, 0}});
    world.add(hero, Compound{{{.shape = Circle{30}, .trigger = true}}});
    world.set_parent(spawn({10, -12}, Collider{Box{{10, 4}}}), hero);
    run(60);
    EXPECT_NEAR(feet().x, 35, 0.01F);
    EXPECT_EQ(feet().y, 0);
}

TEST_P(Walking, CanBeACircleOrAPolygon) {
    hill();
    for (const Geometry& shape :
         {Geometry{Circle{8, {0, -8}}}, Geometry{Polygon{{{-4, 0}, {4, 0}, {7, -9}, {0, -16}, {-7, -9}}}}}) {
        enter({-30, 0}, {.move = {200, 0}});
        world.add(hero, Collider{shape});
        run_grounded_to(430);
        EXPECT_NEAR(feet().y, 0, 0.26F);
        world.destroy(hero);
    }
}

TEST_P(Walking, ComesFromAPrefabFile) {
    floor();
    const support::ScratchFolder folder;
    folder.put("hero.json", R"({"components": {
        "Transform": {},
        "Character": {"move": [60, 0], "jump": true, "jump_height": 30},
        "Collider": {"shape": {"weft::Circle": {"radius": 6, "center": [0, -6]}}}}})");
    simulation.assets().add_root(folder.path());
    hero = simulation.prefabs().spawn(world, "hero.json");
    EXPECT_NEAR(peak(), -30, 0.1F);
    EXPECT_EQ(speed().x, 60);
}

struct Jumping : CharacterLab {
    /// Whether a press so many ticks after it leaves a ledge makes it jump.
    bool jumps_after(int ticks) {
        enter({-10, 0}, {.move = {200, 0}});
        do run();
        while (state().grounded);
        run(ticks - 1);
        wish().jump = true;
        run();
        const bool jumped = state().jumped;
        world.destroy(hero);
        return jumped;
    }
};

TEST_P(Jumping, ReachesItsHeightAtAnyTickRate) {
    for (const int rate : {30, 60, 144}) {
        Lab lab({}, {.tick_rate = rate});
        lab.floor();
        const Entity jumper = lab.spawn({}, Character{.jump = true, .jump_height = 70}, figure());
        float least = 0;
        for (int ticks = 0; ticks < rate; ++ticks) {
            lab.run();
            least = math::min(least, lab.position(jumper).y);
        }
        EXPECT_NEAR(least, -70, 0.15F) << rate;
    }
}

TEST_P(Jumping, GoesTwoAndAHalfTimesItsHeightByDefault) {
    floor();
    enter({}, {.jump = true});
    world.add(hero, figure({32, 64}));
    EXPECT_NEAR(peak(), -160, 0.1F);
}

TEST_P(Jumping, HoldingJumpDoesNotFly) {
    floor();
    enter({}, {.jump = true, .air_jumps = 1});
    int jumps = 0;
    int landings = 0;
    for (int ticks = 0; ticks < 300; ++ticks) {
        run();
        ASSERT_GE(feet().y, -40.01F);
        jumps += state().jumped ? 1 : 0;
        landings += state().landed ? 1 : 0;
    }
    EXPECT_EQ(jumps, 1);
    EXPECT_EQ(landings, 1);
    EXPECT_NEAR(feet().y, 0, 0.01F);
}

TEST_P(Jumping, LettingGoCutsAJumpShortButNotASpring) {
    floor();
    enter({}, {.jump = true});
    run();
    const float cut = speed().y / 2;
    const float expected = feet().y - cut * cut / (2 * 980);
    wish().jump = false;
    EXPECT_NEAR(peak(), expected, 0.1F);

    wish().jump = true;
    run();
    const float start = feet().y;
    speed().y = -420;
    wish().jump = false;
    EXPECT_NEAR(peak(), start - 90, 0.1F);
}

TEST_P(Jumping, FallsFasterThanItRisesUpToItsTopSpeed) {
    floor(500);
    enter({}, {.gravity_scale = 0.5F, .fall_gravity = 2, .max_fall_speed = 300});
    run(12);
    EXPECT_NEAR(speed().y, 196, 0.01F);
    peak();
    EXPECT_EQ(state().landing_speed, 300);
}

TEST_P(Jumping, CoyoteTimeLastsSixTicks) {
    block({-100, 0}, {0, 20});
    EXPECT_TRUE(jumps_after(1));
    EXPECT_TRUE(jumps_after(6));
    EXPECT_FALSE(jumps_after(7));
}

TEST_P(Jumping, CoyoteTimeGivesNoSecondJump) {
    floor();
    enter({});
    for (const bool held : {false, true, false, true}) {
        wish().jump = held;
        run();
    }
    EXPECT_FALSE(state().jumped);
}

TEST_P(Jumping, APressIsKeptForSixTicks) {
    floor();
    enter({0, -100});
    const Snapshot start = simulation.snapshot();
    peak();
    const auto ticks_to_land = static_cast<int>(simulation.ticks());
    for (const int early : {1, 6, 7}) {
        simulation.restore(start);
        run(ticks_to_land - early);
        wish().jump = true;
        run(early + 1);
        EXPECT_EQ(state().jumped, early <= 6) << early;
    }
}

TEST_P(Jumping, AirJumpsAreCountedAndComeBackOnTheGround) {
    floor();
    enter({}, {.air_jumps = 1});
    for (int round = 0; round < 2; ++round) {
        int jumps = 0;
        for (int ticks = 0; ticks < 12; ++ticks) {
            wish().jump = ticks % 2 == 0;
            run();
            jumps += state().jumped ? 1 : 0;
        }
        EXPECT_EQ(jumps, 2);
        run(60);
    }
}

TEST_P(Jumping, ACeilingEndsTheRiseButNotTheRun) {
    floor();
    const Entity roof = block({-100, -50}, {300, -30});
    enter({}, {.move = {100, 0}});
    run(10);
    wish().jump = true;
    run(4);
    EXPECT_EQ(state().ceiling, roof);
    EXPECT_NEAR(feet().y, -14, 0.01F);
    EXPECT_EQ(speed(), (Vec2{100, 0}));
    run();
    EXPECT_FALSE(state().ceiling);
}

TEST_P(Jumping, SlipsRoundACornerThatItBarelyClips) {
    floor();
    block({3.5F, -50}, {100, -30});
    enter({}, {.jump = true});
    EXPECT_NEAR(peak(), -40, 1);
    EXPECT_NEAR(feet().x, -2.75F, 0.3F);
}

TEST_P(Jumping, WorksUpsideDownAndSideways) {
    block({-100, -60}, {100, -16});
    enter({}, {.move = {50, 0}, .jump = true, .gravity_scale = -1});
    run(17);
    EXPECT_NEAR(feet().y, 40, 0.1F);
    EXPECT_GT(feet().x, 10);

    block({306, -100}, {400, 100});
    world.resource<PhysicsSettings>().gravity = {980, 0};
    enter({300, 0}, {.jump = true, .jump_height = 40});
    run(17);
    EXPECT_NEAR(feet().x, 260, 0.1F);
}

TEST_P(Jumping, WithNoGravityItClimbsAndHangs) {
    floor();
    enter({}, {.move = {0, -60}, .gravity_scale = 0});
    run(60);
    wish().move = {};
    run(60);
    EXPECT_NEAR(feet().y, -60, 0.5F);
    EXPECT_EQ(speed(), Vec2{});
}

struct OneWay : CharacterLab {
    /// The platform's top is at y = -32, and the wall at x = 16.
    void jump_through_along_the_wall() {
        enter({10, 0}, {.move = {200, 0}, .jump = true});
        const Entity twin = person({-200, 0}, {.jump = true});
        for (run(); !state().landed; run()) {
            ASSERT_NEAR(feet().y, position(twin).y, 1e-3F);
            ASSERT_NEAR(feet().x, 10, 1e-3F);
            ASSERT_FALSE(state(twin).landed);
        }
        EXPECT_NEAR(feet().y, -32, 0.01F);
    }
};

TEST_P(OneWay, JumpingThroughWhilePressingIntoAWallFollowsAFreeJump) {
    floor();
    block({16, -200}, {32, 0});
    one_way({-32, -32}, {16, -24});
    jump_through_along_the_wall();
}

TEST_P(OneWay, JumpingThroughTilesWhilePressingIntoAWallFollowsAFreeJump) {
    TileGrid grid = tiles();
    grid.fill({-20, 0}, {1, 0}, solid);
    grid.fill({1, -9}, {1, -1}, solid);
    grid.fill({-2, -2}, {0, -2}, plank);
    spawn({}, grid);
    jump_through_along_the_wall();
}

TEST_P(OneWay, AJumpThatFallsShortComesBackDown) {
    floor();
    const Entity platform = one_way({-50, -42}, {50, -30});
    enter({}, {.jump = true});
    EXPECT_NEAR(peak(), -40, 0.1F);
    EXPECT_NEAR(feet().y, 0, 0.01F);
    for (const Contact& contact : began) EXPECT_FALSE(contact.seen_by(platform));
}

TEST_P(OneWay, IsNoWallFromTheSideAndHoldsARunner) {
    floor();
    one_way({20, -12}, {60, 0});
    TileGrid grid = tiles();
    grid.fill({-2, -4}, {20, -4}, plank);
    spawn({}, grid);
    enter({}, {.move = {100, 0}});
    const Entity above = person({0, -64}, {.move = {100, 0}});
    run(60);
    EXPECT_EQ(feet().y, 0);
    EXPECT_EQ(position(above).y, -64);
    EXPECT_NEAR(feet().x, position(above).x, 0.01F);
    EXPECT_GT(feet().x, 90);
}

TEST_P(OneWay, OneTickOfDropPassesOnePlatformAndSpendsTheJump) {
    TileGrid grid = tiles();
    grid.fill({-2, 0}, {2, 0}, plank);
    spawn({}, grid);
    const Entity lower = one_way({-50, 40}, {50, 42});
    floor(80);
    enter({});
    run();
    wish().drop = true;
    wish().jump = true;
    run();
    wish().drop = false;
    EXPECT_GT(peak(), 0);
    EXPECT_EQ(state().ground, lower);
    wish().drop = true;
    run(60);
    EXPECT_NEAR(feet().y, 80, 0.01F);
}

using TopDown = CharacterLab;

TEST_P(TopDown, SlidesAlongAWallAndStopsInACorner) {
    const Entity south = block({-100, 10}, {200, 30});
    block({100, -100}, {120, 30});
    enter({}, {.move = {100, 100}, .jump = true, .top_down = true});
    run(30);
    EXPECT_NEAR(feet().y, 10, 0.01F);
    EXPECT_NEAR(speed().x, 100, 0.01F);
    EXPECT_EQ(state().wall, south);
    EXPECT_FALSE(state().grounded);
    run(60);
    EXPECT_NEAR(distance(feet(), {94, 10}), 0, 0.01F);
    EXPECT_NEAR(length(speed()), 0, 0.01F);
}

TEST_P(TopDown, RestsInASharpCornerWithoutTrembling) {
    spawn({}, Collider{Chain{{{-50, -60}, {100, -8}, {-50, 20}}}});
    enter({-30, 0}, {.move = {150, 0}, .top_down = true});
    run(120);
    const Vec2 rest = feet();
    run(7);
    EXPECT_NEAR(distance(feet(), rest), 0, 0.01F);
    EXPECT_NEAR(length(speed()), 0, 1);
    EXPECT_GT(rest.x, 40);
}

using BadCharacter = CharacterLab;

TEST_P(BadCharacter, IsReportedOnceAndLeftAloneWhileOthersGoOn) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::pair<std::function<void()>, const char*> cases[] = {
        {[&] { world.add(hero, Body{.type = BodyType::Static}); }, "Body"},
        {[&] { world.remove<Collider>(hero); }, "give it a Collider"},
        {[&] { world.get<Collider>(hero).trigger = true; }, "not a trigger"},
        {[&] { world.add(hero, Collider{Segment{{0, 0}, {5, 5}}}); }, "circles, boxes"},
        {[&] { world.add(hero, Collider{Chain{{{0, 0}, {5, 5}}}}); }, "circles, boxes"},
        {[&] { world.add(hero, Collider{Box{}}); }, "size"},
        {[&] { speed().y = nan; }, "Velocity"},
        {[&] { wish().move.x = math::infinity; }, "move"},
        {[&] { wish().jump_height = -1; }, "jump_height"},
        {[&] { wish().max_slope = 45; }, "radians"},
        {[&] { wish().gravity_scale = nan; }, "gravity_scale"},
        {[&] { wish().air_jumps = -1; }, "air_jumps"},
        {[&] { wish().state.ground_velocity.x = nan; }, "damaged"},
    };
    const Entity other = person({100, 0});
    for (const auto& [spoil, cause] : cases) {
        enter({});
        spoil();
        faults.clear();
        const float before = position(other).y;
        run(3);
        ASSERT_EQ(faults.size(), 1U) << cause;
        EXPECT_EQ(faults[0].entity, hero);
        EXPECT_THAT(faults[0].message, HasSubstr(cause));
        EXPECT_EQ(feet(), Vec2{}) << cause;
        EXPECT_GT(position(other).y, before);
        world.destroy(hero);
    }
}

TEST_P(BadCharacter, SurvivesExtremeSettingsAndAMemoryThatMakesNoSense) {
    const Entity ground = floor();
    block({100, -100}, {110, 0});
    enter({}, {.move = {1e9F, 0},
               .acceleration = 1e9F,
               .jump_height = 1e9F,
               .max_slope = 1.5F,
               .step_height = 1e9F,
               .snap_distance = 1e9F,
               .corner_slip = 1e9F});
    run();
    wish().state.memory.nearby = {{ground, {math::infinity, 0}, math::infinity}, {Entity::from_bits(~0ULL)}};
    wish().state.ground = Entity::from_bits(77);
    wish().jump = true;
    run(20);
    EXPECT_TRUE(math::is_finite(feet().x) && math::is_finite(feet().y));
    EXPECT_TRUE(faults.empty());
}

TEST_P(BadCharacter, APausedOneHangsInTheAirAndStillBlocks) {
    enter({});
    world.add(hero, Paused{});
    const Entity other = person({0, -40});
    run(30);
    EXPECT_EQ(feet(), Vec2{});
    EXPECT_EQ(state(other).ground, hero);
}

INSTANTIATE_TEST_SUITE_P(Character, Walking, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, Jumping, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, OneWay, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, TopDown, both_builds, name_of_build);
INSTANTIATE_TEST_SUITE_P(Character, BadCharacter, both_builds, name_of_build);

} // namespace
} // namespace physics_test

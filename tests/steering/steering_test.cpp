#include "grids.hpp"

#include <weft/ai/flow_field.hpp>
#include <weft/ai/path.hpp>
#include <weft/ai/senses.hpp>
#include <weft/ai/steering.hpp>
#include <weft/ai/systems.hpp>
#include <weft/assets/assets.hpp>
#include <weft/physics.hpp>
#include <weft/save/prefab.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/sim/simulation.hpp>

#include <support/scratch_folder.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace {

using weft::Arrive, weft::AvoidWalls, weft::Entity, weft::Flee, weft::FollowFlow, weft::FollowPath, weft::Path;
using weft::PathGrid, weft::Random, weft::Rect, weft::Seek, weft::Separation, weft::StayWithin, weft::Steering;
using weft::Transform, weft::Vec2, weft::Velocity, weft::Wander;
namespace math = weft::math;

struct Game {
    explicit Game(int rate = 60) : simulation({.tick_rate = rate}) { weft::add_ai(simulation); }

    void run(int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) simulation.tick().value();
    }
    [[nodiscard]] Vec2 at(Entity entity) const { return world.get<const Transform>(entity).position; }
    [[nodiscard]] Vec2 velocity(Entity entity) const { return world.get<const Velocity>(entity).linear; }

    weft::Simulation simulation;
    weft::World& world = simulation.world();
};

float gap_to_walls(const PathGrid& grid, Vec2 at) {
    float least = math::infinity;
    for (int way = 0; way < 9; ++way) {
        const weft::IVec2 cell = grid.cell_at(at) + weft::IVec2{way % 3 - 1, way / 3 - 1};
        if (grid.is_blocked(cell)) least = std::min(least, distance(at, grid.box_of(cell).clamp(at)));
    }
    return least;
}

PathGrid winding_grid() {
    return PathGrid::from_rows({"......#...", "#####.#.#.", "......#.#.", ".######.#.", "........#."});
}

TEST(Steering, SpeedsUpAtItsAccelerationToItsTopSpeedAndBrakesWithNothingToDo) {
    Game game;
    const Entity agent = game.world.spawn(Transform{}, Steering{100, 600}, Seek{.target = {3000, 4000}, .weight = 5});
    game.run();
    EXPECT_LT(distance(game.velocity(agent), {6, 8}), 1e-4F);
    game.run(30);
    EXPECT_LT(distance(game.velocity(agent), {60, 80}), 1e-3F);
    game.world.remove<Seek>(agent);
    game.run(11);
    EXPECT_EQ(game.velocity(agent), Vec2{});
}

TEST(Steering, AddsUpItsBehavioursByWeight) {
    Game game;
    const Entity agent = game.world.spawn(
        Transform{}, Steering{.acceleration = 1e6F, .wish = {5, 0}}, Seek{.target = {100, 0}, .weight = 0.25F},
        Flee{.target = {0, 10}, .weight = 0.5F}, Arrive{.target = {0, 90}, .weight = 0});
    game.run();
    EXPECT_LT(distance(game.velocity(agent), {30, -50}), 1e-3F);
}

TEST(Steering, FollowsAnEntityAndThenWhereItLastWas) {
    Game game;
    const Entity prey = game.world.spawn(Transform{{50, 0}});
    const Entity agent = game.world.spawn(Transform{}, Steering{}, Arrive{.entity = prey, .distance = 20});
    game.run();
    game.world.destroy(prey);
    game.run(60);
    EXPECT_LT(distance(game.at(agent), {30, 0}), 0.01F);
}

TEST(Steering, FleesEvenFromItsOwnSpotUntilItIsSafe) {
    Game game;
    const Entity agent = game.world.spawn(Transform{}, Steering{}, Flee{.range = 80});
    game.run(240);
    EXPECT_NEAR(length(game.at(agent)), 80, 1);
}

TEST(Steering, LeavesThePausedAloneAndTurnsEntitiesAndConesToTheWay) {
    Game game;
    const Entity paused = game.world.spawn(Transform{}, Velocity{{5, 0}}, Steering{}, weft::Paused{});
    const Entity beetle = game.world.spawn(Transform{}, Steering{.turn_speed = 6, .wish = {0, 50}});
    const Entity guard = game.world.spawn(Transform{.rotation = 1}, Velocity{{0, -9}}, weft::ViewCone{.turn_speed = 6});
    game.run();
    EXPECT_FLOAT_EQ(game.world.get<Transform>(beetle).rotation, 0.1F);
    game.run(60);
    EXPECT_NEAR(game.world.get<Transform>(beetle).rotation, math::pi / 2, 1e-5F);
    EXPECT_NEAR(game.world.get<weft::ViewCone>(guard).facing, -math::pi / 2 - 1, 1e-5F);
    EXPECT_EQ(game.velocity(paused), (Vec2{5, 0}));
}

TEST(Steering, AChildOfALevelGoesByItsPlaceInTheWorld) {
    Game game;
    game.world.insert_resource(PathGrid::from_rows({"...#.", "...#."}));
    const Entity level = game.world.spawn(Transform{{1000, 0}});
    const Entity arriving = game.world.spawn(Transform{{-992, 8}}, Steering{}, Arrive{{30, 20}});
    const Entity walled = game.world.spawn(Transform{{-992, 8}}, Velocity{{100, 0}}, AvoidWalls{4});
    const Entity bounded = game.world.spawn(Transform{{-992, 8}}, Velocity{{100, 0}}, StayWithin{{{}, {20, 20}}});
    for (const Entity child : {arriving, walled, bounded}) game.world.set_parent(child, level);
    game.run(60);
    EXPECT_LT(distance(game.at(arriving), {-970, 20}), 0.01F);
    EXPECT_LT(distance(game.at(walled), {-956, 8}), 0.1F);
    EXPECT_EQ(game.at(bounded), (Vec2{-980, 8}));
}

TEST(Steering, ComesFromAPrefabFile) {
    const support::ScratchFolder folder;
    folder.put("bat.json",
               R"({"components": {"Transform": {}, "Steering": {"max_speed": 80}, "Wander": {"weight": 0.5},
                                 "Separation": {}, "ViewCone": {"range": 90}}})");
    const weft::Assets assets({folder.path()});
    Game game;
    const Entity bat = weft::Prefabs(assets).spawn(game.world, "bat.json");
    game.run(20);
    EXPECT_NEAR(length(game.velocity(bat)), 40, 0.1F);
}

TEST(Arrive, StopsOnItsTargetWithoutOvershootOrJitterAtAnyTickRate) {
    for (const int rate : {1, 7, 30, 60, 240, 1000}) {
        for (const float acceleration : {150.0F, 600.0F, math::infinity}) {
            Game game(rate);
            const Vec2 start{5000.3F, -70};
            const Vec2 target = start + Vec2{80, 60};
            const Entity agent = game.world.spawn(Transform{start}, Steering{120, acceleration}, Arrive{target});
            for (int tick = 0; tick < 2 * rate + 2; ++tick) {
                game.run();
                ASSERT_LT(distance(start, game.at(agent)), 100.01F) << rate << ' ' << acceleration;
            }
            EXPECT_LT(distance(game.at(agent), target), 0.01F) << rate << ' ' << acceleration;
            EXPECT_EQ(game.velocity(agent), Vec2{}) << rate << ' ' << acceleration;
            EXPECT_TRUE(game.world.get<Arrive>(agent).arrived);
        }
    }
}

TEST(Arrive, DoesNotOrbitATargetThatItPassesAtSpeed) {
    Game game;
    const Entity agent = game.world.spawn(Transform{}, Velocity{{200, 0}}, Steering{200, 200}, Arrive{{0, 30}});
    game.run(240);
    EXPECT_LT(distance(game.at(agent), {0, 30}), 0.01F);
}

TEST(Wander, EachRoamsItsOwnWayAndRepeatsItAfterARestore) {
    Game game;
    const Entity one = game.world.spawn(Transform{}, Steering{}, Wander{});
    const Entity other = game.world.spawn(Transform{}, Steering{}, Wander{});
    game.run(30);
    const weft::Snapshot before = game.simulation.snapshot();
    const Vec2 heading = game.velocity(one);
    game.run(90);
    const Vec2 end = game.at(one);
    EXPECT_GT(distance(end, game.at(other)), 10);
    EXPECT_NEAR(length(game.velocity(one)), 100, 1);
    EXPECT_GT(distance(heading, game.velocity(one)), 5);
    game.simulation.restore(before);
    game.run(90);
    EXPECT_EQ(game.at(one), end);
}

TEST(Wander, TurnsAwayFromWallsAndBounds) {
    Game game;
    game.world.insert_resource(PathGrid({6, 6}));
    const Wander straight{.turn_speed = 0, .random = {1}};
    const Entity walled = game.world.spawn(Transform{{48, 48}}, Steering{}, straight, AvoidWalls{});
    const Entity bounded =
        game.world.spawn(Transform{{48, 48}}, Steering{}, straight, StayWithin{{{0, 0}, {96, 96}}, 16});
    game.run(55);
    EXPECT_LT(game.velocity(walled).x, -90);
    EXPECT_LT(game.velocity(bounded).x, -90);
}

TEST(Separation, PushesAsEveryPairWouldWhateverTheirDistances) {
    Game game;
    Random random = Random::seeded(5);
    std::vector<Entity> crowd;
    std::vector<Vec2> places;
    const auto distance_of = [](std::size_t index) {
        return index % 3 == 0 ? 5.0F : 12.0F + static_cast<float>(index % 7);
    };
    for (std::size_t index = 0; index < 400; ++index) {
        places.push_back(random.in_circle(250));
        crowd.push_back(
            game.world.spawn(Transform{places.back()}, Steering{1, 1e6F}, Separation{distance_of(index), 1}));
    }
    game.run();
    int pushed = 0;
    for (std::size_t index = 0; index < crowd.size(); ++index) {
        Vec2 wanted;
        for (const Vec2 other : places)
            wanted += normalize(places[index] - other) *
                      std::max(1 - distance(places[index], other) / distance_of(index), 0.0F);
        ASSERT_LT(distance(game.velocity(crowd[index]), clamp_length(wanted, 1)), 1e-4F) << index;
        pushed += wanted != Vec2{} ? 1 : 0;
    }
    EXPECT_GT(pushed, 150);
}

TEST(Separation, TwoOnOneSpotPartInOppositeWays) {
    Game game;
    const Entity one = game.world.spawn(Transform{}, Steering{}, Separation{20});
    const Entity other = game.world.spawn(Transform{}, Steering{}, Separation{20});
    game.run(60);
    EXPECT_EQ(game.at(one), -game.at(other));
    EXPECT_GT(distance(game.at(one), game.at(other)), 19.5F);
}

TEST(Separation, AThousandOnOneSpotSpreadOut) {
    Game game;
    std::vector<Entity> crowd(1000);
    for (Entity& agent : crowd) agent = game.world.spawn(Transform{}, Steering{}, Separation{6});
    game.run(120);
    std::vector<Vec2> places(crowd.size());
    std::ranges::transform(crowd, places.begin(), [&](Entity agent) { return game.at(agent); });
    for (std::size_t index = 0; index < places.size(); index += 5)
        ASSERT_EQ(std::ranges::count_if(places, [&](Vec2 other) { return distance(places[index], other) < 2; }), 1);
}

TEST(FollowPath, TakesCornersClearOfWallsAndStopsOnTheEndAtAnySpeedAndTickRate) {
    for (const int rate : {10, 60, 240}) {
        for (const Steering steering : {Steering{100, 600}, Steering{400, 300}, Steering{300, 1e6F}}) {
            Game game(rate);
            const PathGrid& grid = game.world.insert_resource(winding_grid());
            const Vec2 goal{150, 70};
            const Entity agent =
                game.world.spawn(Transform{{8, 8}}, steering, Path{.goal = goal, .radius = 7}, FollowPath{});
            for (int tick = 0; tick == 0 || !game.world.get<Path>(agent).arrived(); ++tick) {
                game.run();
                ASSERT_GT(gap_to_walls(grid, game.at(agent)), 2) << rate << ' ' << steering.max_speed;
                ASSERT_LT(tick, 8 * rate) << rate << ' ' << steering.max_speed;
            }
            game.run(rate / 2);
            EXPECT_LT(distance(game.at(agent), goal), 0.01F);
            EXPECT_EQ(game.velocity(agent), Vec2{});
        }
    }
}

TEST(FollowPath, AJostlingGroupAllGetsRoundTheCorners) {
    Game game;
    game.world.insert_resource(winding_grid());
    std::vector<Entity> group(6);
    for (Entity& agent : group)
        agent = game.world.spawn(Transform{{8, 8}}, Steering{}, Path{.goal = Vec2{152, 56}, .radius = 4}, FollowPath{},
                                 Separation{10}, AvoidWalls{});
    game.run(540);
    for (const Entity agent : group) EXPECT_LT(distance(game.at(agent), {152, 56}), 30);
}

TEST(FollowPath, FindsANewWayAfterAKnockBehindAWall) {
    for (const int ticks_before : {2, 60}) { // On its way, and once it has arrived.
        Game game;
        game.world.insert_resource(PathGrid::from_rows({".....", "####.", "....."}));
        const Vec2 goal{24, 8};
        const Entity agent =
            game.world.spawn(Transform{{72, 8}}, Steering{}, Path{.goal = goal}, FollowPath{}, AvoidWalls{});
        game.run(ticks_before);
        game.world.get<Transform>(agent).position = {40, 40};
        game.run(300);
        EXPECT_LT(distance(game.at(agent), goal), 0.01F) << ticks_before;
    }
}

TEST(FollowPath, GetsOnThoughItIsGivenANewPathInEachTick) {
    Game game;
    game.world.insert_resource(winding_grid());
    const Entity agent =
        game.world.spawn(Transform{{8, 8}}, Steering{}, Path{.goal = Vec2{152, 72}, .smooth = false}, FollowPath{});
    for (int tick = 0; tick < 600; ++tick) {
        game.world.get<Path>(agent).search_again();
        game.run();
    }
    EXPECT_LT(distance(game.at(agent), {152, 72}), 0.01F);
}

TEST(FollowPath, SteersAPhysicsCharacter) {
    Game game;
    weft::add_physics(game.simulation);
    const PathGrid& grid = game.world.insert_resource(winding_grid());
    for (int index = 0; index < 50; ++index)
        if (const weft::IVec2 cell{index % 10, index / 10}; grid.is_blocked(cell))
            game.world.spawn(Transform{grid.center_of(cell)}, weft::Collider{weft::Box{{16, 16}}});
    const Entity agent = game.world.spawn(Transform{{8, 8}}, weft::Character{.top_down = true, .acceleration = 0},
                                          weft::Collider{weft::Circle{6}}, Steering{},
                                          Path{.goal = Vec2{152, 72}, .radius = 6}, FollowPath{});
    game.run(480);
    EXPECT_LT(distance(game.at(agent), {152, 72}), 0.1F);
}

TEST(FollowFlow, WaitsForADoorToOpenAndThenStopsOnTheGoal) {
    Game game;
    const Entity level = game.world.spawn(winding_grid());
    const Entity field = game.world.spawn(weft::FlowField{.goals = {{152.5F, 69}}, .grid = level});
    game.world.get<PathGrid>(level).block({3, 4});
    const Entity agent = game.world.spawn(Transform{{8, 8}}, Steering{}, FollowFlow{field}, AvoidWalls{7, level});
    game.run(10);
    EXPECT_EQ(game.at(agent), (Vec2{8, 8}));
    game.world.get<PathGrid>(level).open({3, 4});
    game.run(540);
    EXPECT_LT(distance(game.at(agent), {152.5F, 69}), 0.01F);
    EXPECT_EQ(game.velocity(agent), Vec2{});
}

TEST(FollowFlow, ASwarmPoursThroughADoorWithoutEnteringAWall) {
    Game game;
    PathGrid& grid = game.world.insert_resource(PathGrid({20, 11}));
    grid.fill({8, 0}, {8, 10}, PathGrid::blocked);
    grid.open({8, 2});
    game.world.insert_resource(weft::FlowField{.goals = {{260, 120}}});
    std::vector<Entity> swarm(100);
    for (Entity& agent : swarm)
        agent = game.world.spawn(Transform{{60, 130}}, Steering{}, FollowFlow{}, Separation{8}, AvoidWalls{3});
    for (int tick = 0; tick < 36; ++tick) {
        game.run(10);
        for (const Entity agent : swarm) ASSERT_GT(gap_to_walls(grid, game.at(agent)), 2.9F);
    }
    for (const Entity agent : swarm) EXPECT_LT(distance(game.at(agent), {260, 120}), 60);
}

TEST(AvoidWalls, SlidesAlongAWallWithoutLosingSpeedAlongIt) {
    Game game;
    game.world.insert_resource(PathGrid::from_rows({"..........", "##########"}));
    const Entity agent = game.world.spawn(Transform{{8, 8}}, Velocity{{120, 90}}, AvoidWalls{5});
    game.run(60);
    EXPECT_LT(distance(game.at(agent), {128, 11}), 0.05F);
    EXPECT_LT(distance(game.velocity(agent), {120, 0}), 0.1F);
}

TEST(AvoidWalls, NothingTunnelsAtAnySpeedOrRadius) {
    Game game;
    Random random = Random::seeded(6);
    const PathGrid& grid = game.world.insert_resource(random_grid(random, {16, 16}, 0.45F));
    std::vector<std::pair<Entity, weft::IVec2>> agents(60);
    for (auto& [agent, home] : agents) {
        home = open_cell(grid, random);
        agent = game.world.spawn(Transform{grid.center_of(home)}, Velocity{}, AvoidWalls{random.range(-1.0F, 12.0F)});
    }
    for (int tick = 0; tick < 60; ++tick) {
        for (const auto& [agent, home] : agents)
            game.world.get<Velocity>(agent).linear =
                random.direction() * math::pow(10, static_cast<float>(tick % 6 + 1));
        game.run();
        for (const auto& [agent, home] : agents) {
            ASSERT_TRUE(grid.connected(home, grid.cell_at(game.at(agent))));
            ASSERT_GE(gap_to_walls(grid, game.at(agent)),
                      std::min(game.world.get<AvoidWalls>(agent).radius, 8.0F) * 0.97F);
        }
    }
}

TEST(AvoidWalls, AMoveByHandSlidesAlike) {
    const PathGrid grid = PathGrid::from_rows({"....", "####"});
    EXPECT_EQ(slide_along_walls(grid, {8, 8}, {20, 1}, 4), (Vec2{28, 9}));
    EXPECT_LT(distance(slide_along_walls(grid, {8, 8}, {20, 30}, 4), {28, 12}), 0.01F);
    EXPECT_EQ(slide_along_walls(grid, {8, 8}, {not_a_number, 0}, 4), (Vec2{8, 8}));
}

TEST(AvoidWalls, OnlyWhatFitsGoesThroughAGap) {
    Game game;
    game.world.insert_resource(PathGrid::from_rows({"..#...", "......", "..#..."}));
    const Entity fits = game.world.spawn(Transform{{12, 21}}, Steering{.wish = {100, 0}}, AvoidWalls{7.9F});
    const Entity too_wide = game.world.spawn(Transform{{12, 21}}, Steering{.wish = {100, 0}}, AvoidWalls{9});
    game.run(120);
    EXPECT_GT(game.at(fits).x, 80);
    EXPECT_LT(game.at(too_wide).x, 32);
}

TEST(AvoidWalls, ADoorThatShutsPutsItOutOnTheNearerSideWithoutFlingingIt) {
    Game game;
    game.world.insert_resource(PathGrid::from_rows({".#."}));
    const Entity agent = game.world.spawn(Transform{{26, 8}}, Velocity{}, AvoidWalls{4});
    game.run(2);
    EXPECT_EQ(game.at(agent), (Vec2{36, 8}));
    EXPECT_EQ(game.velocity(agent), Vec2{});
}

TEST(Bounds, ABounceMirrorsTheMoveAndKeepsItsShareOfTheSpeed) {
    Game game(10);
    const Rect area{{0, 0}, {100, 100}};
    const Entity lively = game.world.spawn(Transform{{96, 2}}, Velocity{{100, -50}}, weft::BounceWithin{area});
    const Entity dull = game.world.spawn(Transform{{96, 50}}, Velocity{{100, 0}}, weft::BounceWithin{area, 0.5F});
    const Entity stray = game.world.spawn(Transform{{-500, 50}}, Velocity{{10, 0}}, weft::BounceWithin{area});
    game.run();
    EXPECT_EQ(game.at(lively), (Vec2{94, 3}));
    EXPECT_EQ(game.velocity(lively), (Vec2{-100, 50}));
    EXPECT_EQ(game.at(dull), (Vec2{97, 50}));
    EXPECT_EQ(game.velocity(dull), (Vec2{-50, 0}));
    EXPECT_EQ(game.at(stray), (Vec2{0, 50}));
    EXPECT_EQ(game.velocity(stray), (Vec2{10, 0}));
}

TEST(Bounds, StayingWithinHoldsBackWhatSteersAndStopsWhatDoesNot) {
    Game game;
    const StayWithin bounds{{{0, 0}, {100, 100}}, 20};
    const Entity steered = game.world.spawn(Transform{{50, 50}}, Steering{}, Seek{{1e4F, 50}}, bounds);
    const Entity thrown = game.world.spawn(Transform{{50, 50}}, Velocity{{-1e5F, 6}}, bounds);
    game.run(120);
    EXPECT_NEAR(game.at(steered).x, 90, 0.1F);
    EXPECT_LT(distance(game.at(thrown), {0, 62}), 0.01F);
}

TEST(Steering, NonsenseInAnyFieldGivesAFiniteVelocityAndSparesTheNeighbours) {
    for (const float odd : odd_numbers) {
        Game game;
        game.world.insert_resource(winding_grid());
        game.world.insert_resource(weft::FlowField{.goals = {{8, 8}, {odd, odd}}, .reach = odd});
        const auto spawn = [&](Vec2 at, Vec2 velocity, Steering steering, Vec2 target, float number, float weight) {
            return game.world.spawn(
                Transform{at}, Velocity{velocity}, steering, Seek{target, {}, weight}, Flee{target, {}, number, weight},
                Arrive{target, {}, number, weight}, Wander{number, number, weight, {1}, number, number, number, target},
                Separation{number, weight}, Path{.goal = Vec2{150, 70}}, FollowPath{number, weight},
                FollowFlow{{}, weight}, AvoidWalls{number}, StayWithin{{{}, target}, number, weight},
                weft::BounceWithin{{target, target}, number});
        };
        const Vec2 fine{8, 8};
        const Vec2 bad{odd, odd};
        const Entity agents[] = {spawn(bad, {}, {}, fine, 5, 1),
                                 spawn(fine, bad, {}, fine, 5, 1),
                                 spawn(fine, {}, {odd, 600, odd, bad}, fine, 5, 1),
                                 spawn(fine, {}, {100, odd}, fine, 5, 1),
                                 spawn(fine, {}, {}, bad, 5, 1),
                                 spawn(fine, {}, {}, fine, odd, 1),
                                 spawn(fine, {}, {}, fine, 5, odd)};
        game.run(2);
        for (const Entity agent : agents) game.world.get<Path>(agent).points = {bad, bad, fine, bad};
        game.run(3);
        for (const Entity agent : agents) {
            const Vec2 sum = game.velocity(agent) + (agent == agents[0] ? Vec2{} : game.at(agent));
            EXPECT_TRUE(math::is_finite(sum.x) && math::is_finite(sum.y)) << odd << " in " << agent.index();
        }
    }
}

} // namespace

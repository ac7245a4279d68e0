#include "grids.hpp"

#include <weft/ai/flow_field.hpp>
#include <weft/ai/senses.hpp>
#include <weft/ecs/world.hpp>
#include <weft/save/save_file.hpp>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace {

using weft::FlowField, weft::IVec2, weft::Neighbors, weft::PathGrid, weft::Random, weft::Vec2, weft::ViewCone;
namespace math = weft::math;

TEST(Sight, GrazesACornerButDoesNotPassBetweenWallsThatTouch) {
    for (const float side : {16.0F, 24.0F, 0.375F}) {
        const auto sees = [&](const std::vector<std::string>& rows, Vec2 from, Vec2 to) {
            const PathGrid grid = PathGrid::from_rows(rows, {side, side});
            const bool clear = line_of_sight(grid, from * side, to * side);
            EXPECT_EQ(line_of_sight(grid, to * side, from * side), clear);
            return clear;
        };
        EXPECT_TRUE(sees({".#", ".."}, {0.5F, 0.5F}, {1.5F, 1.5F}));
        EXPECT_FALSE(sees({".#", ".."}, {0.5F, 0.5F}, {1.5F, 1.49999F}));
        EXPECT_FALSE(sees({".#", "#."}, {0.5F, 0.5F}, {1.5F, 1.5F}));
        EXPECT_FALSE(sees({"#.", ".#"}, {1.75F, 0.75F}, {0.25F, 1.25F}));
        EXPECT_TRUE(sees({"###", "..."}, {0, 1}, {3, 1}));
        EXPECT_FALSE(sees({".#.", ".#."}, {0, 1}, {3, 1}));
        EXPECT_FALSE(sees({"#.", ".#"}, {1, 0}, {1, 2}));
        EXPECT_TRUE(sees({".#"}, {0.5F, 0.5F}, {1, 0.5F}));
        EXPECT_FALSE(sees({".#"}, {1.5F, 0.5F}, {1.5F, 0.5F}));
        EXPECT_TRUE(sees({".#"}, {1, 0.5F}, {1, 0.5F}));
    }
}

/// Walks a line between whole pixels in steps so fine that one lands on every edge that it crosses, and one between.
bool sees_by_walking(const PathGrid& grid, IVec2 from, IVec2 to, int side) {
    const IVec2 way = to - from;
    const int steps = 2 * std::max(std::abs(way.x), 1) * std::max(std::abs(way.y), 1);
    const auto cell = [&](int at) { return (at + 100 * side * steps) / (side * steps) - 100; };
    const auto wall = [&](int x, int y) {
        return grid.contains({cell(x), cell(y)}) && grid.is_blocked({cell(x), cell(y)});
    };
    for (int step = 1; step < steps; ++step) {
        const IVec2 at = from * steps + way * step;
        if (wall(at.x, at.y) && wall(at.x - 1, at.y - 1)) return false;
        if (wall(at.x - 1, at.y) && wall(at.x, at.y - 1)) return false;
    }
    return true;
}

TEST(Sight, AgreesWithAFineWalkInEveryDirectionOnAndOffTheMap) {
    Random random = Random::seeded(1);
    int clear = 0;
    for (int round = 0; round < 30; ++round) {
        PathGrid grid = random_grid(random, {6, 5}, 0.25F);
        grid.cell_size = {3, 3};
        grid.origin = {-7, 11};
        for (int line = 0; line < 200; ++line) {
            const IVec2 from{random.range(-6, 25), random.range(-6, 22)};
            const IVec2 to{random.range(-6, 25), random.range(-6, 22)};
            const bool wanted = sees_by_walking(grid, from, to, 3);
            ASSERT_EQ(line_of_sight(grid, grid.origin + to_vec2(from), grid.origin + to_vec2(to)), wanted)
                << round << ": " << from.x << ',' << from.y << " to " << to.x << ',' << to.y;
            clear += wanted ? 1 : 0;
        }
    }
    EXPECT_GT(clear, 1000);
    EXPECT_LT(clear, 5000);
}

TEST(Sight, FromFarAwayLooksOnlyAtTheMapsCells) {
    const PathGrid grid({8, 8});
    int asked = 0;
    EXPECT_TRUE(line_of_sight(grid, {-1e9F, -1e9F}, {1e9F, 1e9F}, [&](IVec2 cell) {
        ++asked;
        return !grid.contains(cell);
    }));
    EXPECT_GE(asked, 8);
    EXPECT_LE(asked, 24);
    EXPECT_FALSE(line_of_sight(grid, {-1e9F, 40}, {1e9F, 40}, [](IVec2 cell) { return cell == IVec2{3, 2}; }));
    for (const float odd : {not_a_number, math::infinity, -3e38F}) EXPECT_FALSE(line_of_sight(grid, {8, 8}, {odd, 8}));
}

TEST(Sight, EndsOnTheFaceOfTheFirstWall) {
    const PathGrid grid = PathGrid::from_rows({"#...#", "#...#"});
    EXPECT_LT(distance(end_of_sight(grid, {24, 8}, {104, 28}), {64, 18}), 1e-4F);
    EXPECT_LT(distance(end_of_sight(grid, {40, 8}, {-40, 8}), {16, 8}), 1e-4F);
    EXPECT_LT(distance(end_of_sight(grid, {8, -40}, {8, 40}), {8, 0}), 1e-4F);
    EXPECT_EQ(end_of_sight(grid, {24, 8}, {40, 900}), (Vec2{40, 900}));
}

TEST(ViewCone, HoldsItsEdgesAndTipWhicheverWayItAndItsEntityFace) {
    const ViewCone cone{.range = 100, .angle = math::radians(90), .facing = math::pi / 2};
    const weft::Transform eye{{10, 10}, math::pi / 2};
    for (const Vec2 seen : {Vec2{}, {-100, 0}, {-50, 50}, {-50, -50}})
        EXPECT_TRUE(in_view(cone, eye, eye.position + seen));
    for (const Vec2 unseen : {Vec2{1, 0}, {-101, 0}, {-50, 51}, {-50, -51}, {not_a_number, 0}})
        EXPECT_FALSE(in_view(cone, eye, eye.position + unseen));
    EXPECT_TRUE(in_view(ViewCone{.angle = math::tau}, {}, {-5, 0}));
    EXPECT_TRUE(in_view(ViewCone{.angle = math::radians(270)}, {}, {-5, 6}));
    EXPECT_FALSE(in_view(ViewCone{.angle = math::radians(270)}, {}, {-5, 4}));
}

TEST(ViewCone, IsBlockedByTheGridOrByTheGamesOwnTest) {
    const PathGrid grid = PathGrid::from_rows({"..#.", "...."});
    EXPECT_FALSE(can_see(ViewCone{}, {{8, 8}}, {56, 8}, grid));
    EXPECT_TRUE(can_see(ViewCone{}, {{8, 24}}, {56, 24}, grid));
    const auto short_sighted = [](Vec2 from, Vec2 to) { return distance(from, to) < 20; };
    EXPECT_TRUE(can_see(ViewCone{}, {}, {10, 0}, short_sighted));
    EXPECT_FALSE(can_see(ViewCone{}, {}, {30, 0}, short_sighted));
    EXPECT_FALSE(can_see(ViewCone{}, {}, {-10, 0}, short_sighted));
}

using Cell = std::pair<int, int>;

double step_cost(const PathGrid& grid, IVec2 from, IVec2 to) {
    return static_cast<double>(length(to_vec2(to - from))) * (grid.cost(from) + grid.cost(to)) / 2;
}

bool can_step(const PathGrid& grid, IVec2 from, IVec2 to, Neighbors neighbors) {
    if (grid.is_blocked(to) || grid.is_blocked({from.x, to.y}) || grid.is_blocked({to.x, from.y})) return false;
    return neighbors == Neighbors::Eight || from.x == to.x || from.y == to.y;
}

std::map<Cell, double> dijkstra(const PathGrid& grid, const FlowField& field) {
    std::map<Cell, double> settled;
    std::set<std::pair<double, Cell>> open;
    for (const Vec2 goal : field.goals)
        if (const IVec2 cell = grid.cell_at(goal); !grid.is_blocked(cell)) open.insert({0, {cell.x, cell.y}});
    while (!open.empty()) {
        const auto [cost, at] = open.extract(open.begin()).value();
        if (!settled.emplace(at, cost).second) continue;
        const IVec2 from{at.first, at.second};
        for (int way = 0; way < 9; ++way) {
            const IVec2 to = from + IVec2{way % 3 - 1, way / 3 - 1};
            if (!settled.contains({to.x, to.y}) && can_step(grid, from, to, field.neighbors))
                open.insert({cost + step_cost(grid, from, to), {to.x, to.y}});
        }
    }
    return settled;
}

TEST(FlowField, CostsAgreeWithDijkstraAndEachNextCellIsOnACheapestPath) {
    Random random = Random::seeded(2);
    for (int round = 0; round < 12; ++round) {
        const PathGrid grid =
            random_grid(random, {37, 34}, 0.3F, std::array{1, 4, 255}[static_cast<std::size_t>(round % 3)]);
        FlowField field{.neighbors = round % 2 == 0 ? Neighbors::Eight : Neighbors::Four};
        for (int goal = 0; goal <= round % 4; ++goal) field.goals.push_back(grid.center_of(open_cell(grid, random)));
        field.finish(grid);
        const std::map<Cell, double> wanted = dijkstra(grid, field);
        for (int index = 0; index < 39 * 36; ++index) {
            const IVec2 cell{index % 39 - 1, index / 39 - 1};
            const auto found = wanted.find({cell.x, cell.y});
            ASSERT_EQ(field.cost_from(cell).has_value(), found != wanted.end());
            const std::optional<IVec2> next = field.next_cell(cell);
            ASSERT_EQ(next.has_value(), found != wanted.end() && found->second > 0);
            if (!next) continue;
            const double cost = found->second;
            ASSERT_NEAR(*field.cost_from(cell), cost, cost * 1e-5);
            ASSERT_TRUE(can_step(grid, cell, *next, field.neighbors));
            ASSERT_NEAR(wanted.at({next->x, next->y}) + step_cost(grid, cell, *next), cost, cost * 2e-5);
        }
    }
}

TEST(FlowField, ItsDirectionsLeadToTheGoalFromEverywhereWithoutEnteringAWall) {
    Random random = Random::seeded(3);
    int walks = 0;
    for (int round = 0; round < 24; ++round) {
        const PathGrid grid = random_grid(random, {14, 14}, 0.25F, round % 3 == 0 ? 9 : 1);
        FlowField field{.neighbors = round % 4 == 0 ? Neighbors::Four : Neighbors::Eight};
        field.goals = {grid.center_of(open_cell(grid, random)) + Vec2{5, -3}};
        field.finish(grid);
        for (int walk = 0; walk < 30; ++walk) {
            Vec2 at = grid.box_of(open_cell(grid, random)).position;
            at += Vec2{random.unit(), random.unit()} * 15.9F;
            if (!field.cost_from(grid.cell_at(at))) continue;
            ++walks;
            for (int step = 0; distance(at, field.goals[0]) > 1; ++step) {
                const Vec2 way = field.direction_at(at);
                ASSERT_NEAR(length(way), 1, 1e-4F) << round << ": " << at.x << ',' << at.y;
                ASSERT_LT(step, 2000) << round << ": " << at.x << ',' << at.y;
                at += way * 0.5F;
            }
        }
    }
    EXPECT_GT(walks, 400);
}

TEST(FlowField, TurnsSmoothlyInTheOpen) {
    FlowField field{.goals = {{328, 328}}};
    field.finish(PathGrid({41, 41}));
    for (int step = 0; step < 1000; ++step) {
        const Vec2 out = weft::direction(static_cast<float>(step) * math::tau / 1000);
        const Vec2 way = field.direction_at(field.goals[0] + out * 150);
        EXPECT_GT(dot(way, -out), math::cos(math::radians(23)));
        EXPECT_GT(dot(way, field.direction_at(field.goals[0] + out * 150 + perpendicular(out))), math::cos(0.1F));
    }
}

TEST(FlowField, WorkStopsAtItsReach) {
    FlowField field{.goals = {{8008, 8008}}, .reach = 10, .neighbors = Neighbors::Four};
    EXPECT_EQ(field.update(PathGrid({1000, 1000})), 221U);
    EXPECT_EQ(field.cost_from({510, 500}), 10);
    EXPECT_FALSE(field.cost_from({511, 500}));
    EXPECT_EQ(field.direction_at({0, 0}), Vec2{});
}

TEST(FlowField, ASaveHoldsOnlyTheSquaresThatItReaches) {
    const auto saved_size = [](int side) {
        weft::World world;
        world.insert_resource(FlowField{.goals = {{8, 8}}, .reach = 10}).finish(PathGrid({side, side}));
        return weft::world_to_bytes(world, weft::SaveFormat::Json).value().size();
    };
    EXPECT_LT(saved_size(256), 2 * saved_size(32));
}

TEST(FlowField, IsBuiltAgainOnlyWhenAGoalChangesCellOrTheGridChanges) {
    PathGrid grid = PathGrid::from_rows({"..#.."});
    FlowField field{.goals = {{8, 8}}};
    EXPECT_EQ(field.update(grid), 2U);
    field.goals = {{12, 3}, {2, 2}, {40, 8}, {-50, 8}, {not_a_number, 0}};
    EXPECT_EQ(field.update(grid), 0U);
    EXPECT_EQ(field.direction_at({12, 9}), (Vec2{0, -1}));
    field.goals = {{24, 8}};
    EXPECT_EQ(field.update(grid), 2U);
    grid.open({2, 0});
    EXPECT_EQ(field.update(grid), 5U);
    EXPECT_EQ(field.cost_from({4, 0}), 3);
    field.goals.clear();
    field.update(grid);
    EXPECT_FALSE(field.cost_from({1, 0}));
}

TEST(FlowField, UnderABudgetAnswersFromTheLastBuildAndEndsAlikeThoughGoalsKeepMoving) {
    Random random = Random::seeded(4);
    PathGrid grid = random_grid(random, {40, 20}, 0.15F, 2);
    const Vec2 first = grid.center_of(open_cell(grid, random));
    FlowField whole{.goals = {grid.center_of(open_cell(grid, random))}};
    const std::uint32_t nodes = whole.update(grid);
    ASSERT_GT(nodes, 500U);

    FlowField field{.goals = {first}, .nodes_per_tick = 37};
    field.finish(grid);
    field.goals = whole.goals;
    const IVec2 old_goal = grid.cell_at(first);
    std::uint32_t spent = field.update(grid);
    while (field.building()) {
        ASSERT_EQ(spent % 37, 0U);
        ASSERT_EQ(field.cost_from(old_goal), 0);
        field.goals = {grid.center_of(any_cell(grid, random))};
        grid.block(any_cell(grid, random));
        spent += field.update(grid);
    }
    EXPECT_EQ(spent, nodes);
    for (int index = 0; index < 800; ++index) {
        const IVec2 cell{index % 40, index / 40};
        ASSERT_EQ(field.cost_from(cell), whole.cost_from(cell));
        ASSERT_EQ(field.next_cell(cell), whole.next_cell(cell));
    }
}

TEST(FlowField, GetsOverADamagedBuild) {
    const PathGrid grid({40, 40});
    FlowField field{.goals = {{8, 8}}, .nodes_per_tick = 100};
    field.update(grid);
    auto& build = *field.memory.build;
    build.map.columns = 60'000;
    build.map.recipe.limit = ~0U;
    build.frontier.push_back({65'535, 65'535, ~0U});
    build.frontier.push_back({3, 60'000, 0});
    for (int tick = 0; tick < 60; ++tick) field.update(grid);
    EXPECT_EQ(field.cost_from({0, 39}), 39);
    for (const float odd : odd_numbers) EXPECT_TRUE(math::is_finite(length(field.direction_at({odd, odd}))));
}

} // namespace

#include <weft/ai/graph_search.hpp>
#include <weft/ai/grid_search.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>
#include <weft/scene/tile_grid.hpp>

#include <support/errors.hpp>

#include <cmath>
#include <queue>
#include <thread>

namespace weft {
namespace {

using support::error_from;
using support::mentions;
using testing::ElementsAre;

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr std::array<PathOptions, 3> every_search{{{}, {.jump = false}, {.neighbors = Neighbors::Four}}};

double step_cost(const PathGrid& grid, IVec2 from, IVec2 to, Neighbors neighbors) {
    const bool diagonal = from.x != to.x && from.y != to.y;
    if (grid.is_blocked(from) || grid.is_blocked(to)) return endless;
    if (diagonal &&
        (neighbors == Neighbors::Four || grid.is_blocked({from.x, to.y}) || grid.is_blocked({to.x, from.y})))
        return endless;
    return (grid.cost(from) + grid.cost(to)) / 2.0 * (diagonal ? std::sqrt(2.0) : 1.0);
}

/// The cost of reaching each cell, row by row.
std::vector<double> dijkstra(const PathGrid& grid, IVec2 start, Neighbors neighbors) {
    const int width = grid.size().x;
    std::vector<double> costs(static_cast<std::size_t>(width * grid.size().y), endless);
    std::priority_queue<std::pair<double, int>> open;
    if (!grid.is_blocked(start)) open.emplace(0, start.y * width + start.x);
    while (!open.empty()) {
        const auto [negated, index] = open.top();
        open.pop();
        if (costs[static_cast<std::size_t>(index)] != endless) continue;
        costs[static_cast<std::size_t>(index)] = -negated;
        const IVec2 from{index % width, index / width};
        for (int around = 0; around < 9; ++around) {
            const IVec2 to = from + IVec2{around % 3 - 1, around / 3 - 1};
            if (!grid.contains(to) || costs[to.y * width + to.x] != endless) continue;
            const double cost = step_cost(grid, from, to, neighbors);
            if (cost != endless) open.emplace(negated - cost, to.y * width + to.x);
        }
    }
    return costs;
}

IVec2 any_cell(const PathGrid& grid, Random& random) {
    const int x = random.range(0, grid.size().x);
    return {x, random.range(0, grid.size().y)};
}

void fill_somewhere(PathGrid& grid, Random& random, int longest, int cost) {
    const IVec2 first = any_cell(grid, random);
    const int width = random.range(0, longest);
    const int height = random.range(0, longest);
    grid.fill(first, {std::min(first.x + width, grid.size().x - 1), std::min(first.y + height, grid.size().y - 1)},
              cost);
}

PathGrid random_grid(Random& random, IVec2 size, int walls, int longest_wall, int dearest = 1) {
    PathGrid grid(size);
    for (int patch = 0; patch < 30 && dearest > 1; ++patch)
        fill_somewhere(grid, random, 8, random.range(1, dearest + 1));
    for (int wall = 0; wall < walls; ++wall) fill_somewhere(grid, random, longest_wall, PathGrid::blocked);
    return grid;
}

/// The same cells, with no history.
PathGrid rebuilt(const PathGrid& grid, bool store_jumps) {
    PathGrid copy(grid.size());
    copy.store_jumps = store_jumps;
    for (int y = 0; y < grid.size().y; ++y) {
        for (int x = 0; x < grid.size().x; ++x) copy.set_cost({x, y}, grid.cost({x, y}));
    }
    return copy;
}

void expect_dijkstra_agrees(const PathGrid& grid, Random& random, PathOptions options, int goals) {
    const IVec2 start = any_cell(grid, random);
    const std::vector<double> costs = dijkstra(grid, start, options.neighbors);
    for (int tried = 0; tried < goals; ++tried) {
        const IVec2 goal = any_cell(grid, random);
        SCOPED_TRACE(concat("from ", start.x, ",", start.y, " to ", goal.x, ",", goal.y));
        const double cheapest = costs[goal.y * grid.size().x + goal.x];
        const GridPath path = find_path(grid, start, goal, options);
        ASSERT_EQ(grid.connected(start, goal), cheapest != endless);
        ASSERT_EQ(path.status == PathStatus::Found, cheapest != endless);
        if (!path) continue;
        ASSERT_NEAR(path.cost, cheapest, 1e-4);
        const std::vector<IVec2> cells = path.cells();
        ASSERT_TRUE(cells.front() == start && cells.back() == goal);
        double walked = 0;
        for (std::size_t at = 1; at < cells.size(); ++at)
            walked += step_cost(grid, cells[at - 1], cells[at], options.neighbors);
        ASSERT_NEAR(walked, cheapest, 1e-4);
    }
}

class SeededGrid : public testing::TestWithParam<int> {
protected:
    Random random_{static_cast<std::uint64_t>(GetParam())};
};
INSTANTIATE_TEST_SUITE_P(Paths, SeededGrid, testing::Range(0, 4));

TEST_P(SeededGrid, EverySearchAgreesWithDijkstra) {
    for (const PathOptions options : every_search) {
        expect_dijkstra_agrees(random_grid(random_, {40, 35}, 150 * (GetParam() + 1), 1), random_, options, 30);
        expect_dijkstra_agrees(random_grid(random_, {131, 9}, 12, 5), random_, options, 30);
        expect_dijkstra_agrees(random_grid(random_, {3, 140}, 6, 1), random_, options, 10);
        expect_dijkstra_agrees(random_grid(random_, {34, 34}, 25, 5, 3 + 84 * GetParam()), random_, options, 30);
    }
}

TEST_P(SeededGrid, SearchesAgreeWithDijkstraAfterEachEdit) {
    PathGrid grid = random_grid(random_, {66, 35}, 100, 5);
    grid.store_jumps = GetParam() % 2 == 0;
    for (int edit = 0; edit < 12; ++edit) {
        fill_somewhere(grid, random_, 9, edit % 2);
        expect_dijkstra_agrees(grid, random_, {}, 25);
    }
}

TEST_P(SeededGrid, RepairedJumpsGiveThePathsAndCountsOfAFreshScan) {
    PathGrid grid = random_grid(random_, {50, 40}, 10 + 60 * GetParam(), 2);
    grid.store_jumps = true;
    std::vector<PathGrid> history{grid};
    for (int edit = 0; edit < 40; ++edit) {
        if (edit % 7 == 6) grid = history[history.size() - 5];
        for (int part = 0; part <= edit % 3; ++part) fill_somewhere(grid, random_, 1 + edit % 4, random_.range(0, 2));
        history.push_back(grid);
        const PathGrid fresh = rebuilt(grid, false);
        for (int tried = 0; tried < 30; ++tried) {
            const IVec2 start = any_cell(grid, random_);
            const IVec2 goal = any_cell(grid, random_);
            ASSERT_TRUE(find_path(grid, start, goal) == find_path(fresh, start, goal)) << "after edit " << edit;
        }
    }
}

/// By sampling: the cost of a line in cells, and how near it comes to a wall in pixels.
std::pair<double, float> survey(const PathGrid& grid, const std::vector<Vec2>& points) {
    double cost = 0;
    float nearest = 16;
    for (std::size_t at = 1; at < points.size(); ++at) {
        const float pixels = distance(points[at - 1], points[at]);
        const int samples = static_cast<int>(pixels) + 1;
        for (int sample = 0; sample < samples; ++sample) {
            const Vec2 point =
                lerp(points[at - 1], points[at], (static_cast<float>(sample) + 0.5F) / static_cast<float>(samples));
            const IVec2 cell = grid.cell_at(point);
            cost += grid.cost(cell) * static_cast<double>(pixels) / 16 / samples;
            for (int around = 0; around < 9; ++around) {
                const IVec2 other = cell + IVec2{around % 3 - 1, around / 3 - 1};
                if (grid.is_blocked(other))
                    nearest = std::min(nearest, distance(point, grid.box_of(other).clamp(point)));
            }
        }
    }
    return {cost, nearest};
}

TEST_P(SeededGrid, SmoothingKeepsItsRadiusFromWallsAndCostsNoMore) {
    PathGrid grid = random_grid(random_, {30, 30}, 25, 4, GetParam() % 2 == 0 ? 1 : 4);
    grid.origin = {-100.25F, 37};
    double before = 0;
    double after = 0;
    for (int tried = 0; tried < 40; ++tried) {
        const IVec2 start = any_cell(grid, random_);
        const IVec2 goal = any_cell(grid, random_);
        const GridPath path = find_path(grid, start, goal);
        if (!path) continue;
        const auto radius = static_cast<float>(tried % 8);
        const std::vector<Vec2> points = smooth_path(grid, path, grid.center_of(start), grid.center_of(goal), {radius});
        ASSERT_TRUE(points.front() == grid.center_of(start) && points.back() == grid.center_of(goal));
        const auto [cost, nearest] = survey(grid, points);
        EXPECT_GT(nearest, std::max(radius - 0.001F, 0.0F));
        EXPECT_LE(cost, path.cost * 1.02); // Sampling is that coarse.
        before += path.cost;
        after += cost;
    }
    EXPECT_LT(after, before * 0.98);
}

TEST(Smoothing, CrossesOpenGroundInOneLineAndTurnsOnceAtACorner) {
    PathGrid grid({20, 20});
    const auto smoothed = [&] {
        return smooth_path(grid, find_path(grid, {1, 17}, {18, 2}), {20, 275}, {300, 41}, {4});
    };
    EXPECT_THAT(smoothed(), ElementsAre(Vec2{20, 275}, Vec2{300, 41}));
    grid.fill({6, 6}, {19, 19}, PathGrid::blocked);
    const std::vector<Vec2> points = smoothed();
    ASSERT_EQ(points.size(), 3U);
    EXPECT_LT(distance(points[1], {96, 96}), 20);
}

TEST(Smoothing, KeepsToTheRoadAroundASwamp) {
    const PathGrid grid = PathGrid::from_rows({".999.", ".999.", "....."});
    const std::vector<Vec2> points = smooth_path(grid, find_path(grid, {0, 0}, {4, 0}), {8, 8}, {72, 8});
    EXPECT_LT(survey(grid, points).first, 7);
}

TEST(Clearance, NothingSlipsBetweenTwoCornersOrThroughTooNarrowAGap) {
    EXPECT_FALSE(PathGrid::from_rows({".#", "#."}).is_clear({8, 8}, {24, 24}));
    const PathGrid gap = PathGrid::from_rows({"..#..", ".....", "..#.."});
    EXPECT_TRUE(gap.is_clear({16, 24}, {64, 24}, 8));
    EXPECT_FALSE(gap.is_clear({16, 24}, {64, 24}, 8.1F));
    EXPECT_FALSE(gap.is_clear({4, 24}, {64, 24}, 5));
    EXPECT_FALSE(gap.is_clear({std::nanf(""), 24}, {64, 24}));
    EXPECT_FALSE(gap.is_clear({16, 24}, {64, 24}, std::numeric_limits<float>::infinity()));
}

TEST(GridSearch, SaysWhyThereIsNoPathWithoutExpandingANode) {
    const PathGrid grid = PathGrid::from_rows({"..#.", "..#.", ".#.."});
    for (const PathOptions options : every_search) {
        const auto fails_as = [&](IVec2 start, IVec2 goal, PathStatus status) {
            return find_path(grid, start, goal, options) == GridPath{.status = status};
        };
        EXPECT_TRUE(fails_as({-1, 0}, {2, 0}, PathStatus::StartOffMap));
        EXPECT_TRUE(fails_as({0, 0}, {INT32_MAX, INT32_MIN}, PathStatus::GoalOffMap));
        EXPECT_TRUE(fails_as({2, 0}, {2, 0}, PathStatus::StartBlocked));
        EXPECT_TRUE(fails_as({0, 0}, {2, 1}, PathStatus::GoalBlocked));
        EXPECT_TRUE(fails_as({0, 0}, {3, 0}, PathStatus::Unreachable));
    }
    EXPECT_EQ(find_path(PathGrid(), {}, {}).status, PathStatus::StartOffMap);
    EXPECT_TRUE(find_path(grid, {1, 1}, {1, 1}) == (GridPath{PathStatus::Found, {{1, 1}}}));
}

TEST(GridSearch, JumpsOnlyWhileEveryOpenCellCostsTheSame) {
    PathGrid grid({40, 10});
    grid.fill({}, {39, 9}, 3);
    const GridPath jumped = find_path(grid, {0, 0}, {39, 0});
    EXPECT_EQ(jumped.nodes, 1U);
    EXPECT_EQ(jumped.cost, 117);
    grid.set_cost({5, 9}, 4);
    EXPECT_EQ(find_path(grid, {0, 0}, {39, 0}).nodes, 39U);
    grid.block({5, 9});
    EXPECT_TRUE(find_path(grid, {0, 0}, {39, 0}) == jumped);
}

TEST(GridSearch, CrossesTheWidestGridAtTheDearestCost) {
    PathGrid grid({PathGrid::max_side, 2});
    grid.block({1, 0});
    grid.block({8190, 1});
    EXPECT_NEAR(find_path(grid, {8191, 1}, {0, 0}).cost, 8192 + std::sqrt(2.0), 1e-6);
    grid.fill({2, 0}, {8189, 1}, 255);
    EXPECT_NEAR(find_path(grid, {2, 0}, {8189, 0}).cost, 8187 * 255, 1e-6);
}

TEST(GridSearch, ThreadsSearchDifferentCopiesOfAGridAtOnce) {
    Random random(5);
    std::vector<PathGrid> copies(6, random_grid(random, {40, 40}, 150, 1));
    std::vector<GridPath> expected;
    expected.reserve(copies.size());
    for (PathGrid& copy : copies) {
        fill_somewhere(copy, random, 12, PathGrid::blocked);
        copy.store_jumps = random.chance(0.5F);
        expected.push_back(find_path(rebuilt(copy, false), {1, 1}, {38, 38}));
    }
    std::array<int, 3> agreed{};
    {
        std::array<std::jthread, 3> threads;
        for (std::size_t thread = 0; thread < 3; ++thread) {
            threads[thread] = std::jthread([&, thread] {
                for (std::size_t turn = thread; turn < thread + 60; ++turn)
                    agreed[thread] += find_path(copies[turn % 6], {1, 1}, {38, 38}) == expected[turn % 6] ? 1 : 0;
            });
        }
    }
    EXPECT_THAT(agreed, ElementsAre(60, 60, 60));
}

TEST(PathSearch, EndsAsFindPathDoesWhateverTheSlicesRewindsAndEdits) {
    Random random(11);
    for (const PathOptions options : every_search) {
        PathGrid grid = random_grid(random, {40, 40}, 200, 1);
        grid.fill({}, {2, 2}, 1);
        grid.fill({37, 37}, {39, 39}, 1);
        const GridPath whole = find_path(grid, {0, 0}, {39, 39}, options);
        ASSERT_GT(whole.nodes, 20U);
        PathSearch search(grid, {0, 0}, {39, 39}, options);
        EXPECT_EQ(search.advance(7).nodes, 7U);
        PathSearch earlier = search;
        grid.fill({0, 20}, {39, 20}, PathGrid::blocked);
        EXPECT_FALSE(grid.connected({0, 0}, {39, 39}));
        while (search.nodes() + 1 < whole.nodes) ASSERT_EQ(search.advance(1).status, PathStatus::Searching);
        EXPECT_TRUE(search.advance(1) == whole);
        EXPECT_TRUE(earlier.advance(3) == (GridPath{.status = PathStatus::Searching, .nodes = 10}));
        EXPECT_TRUE(earlier.advance(UINT64_MAX) == whole);
    }
}

TEST(PathGrid, AnEditChangesTheFingerprintAndLeavesCopiesAlone) {
    PathGrid grid = PathGrid::from_rows({".#9", "(10)(255)."});
    const PathGrid before = grid;
    grid.open({0, 0});
    EXPECT_TRUE(grid.shares_cells_with(before));
    grid.open({1, 0});
    EXPECT_NE(grid.fingerprint(), before.fingerprint());
    EXPECT_THAT(before.row(0), ElementsAre(1, 0, 9));
    EXPECT_THAT(grid.row(1), ElementsAre(10, 255, 1));
    EXPECT_EQ(grid.row(1).data(), before.row(1).data());
    grid.block({1, 0});
    EXPECT_EQ(grid.fingerprint(), before.fingerprint());
}

TEST(PathGrid, NamesWhatIsWrongWithItsArguments) {
    PathGrid grid({3, 2});
    EXPECT_THAT(error_from([&] { grid.block({3, 0}); }), mentions("(3, 0)", "3 by 2"));
    EXPECT_THAT(error_from([&] { grid.set_cost({}, 256); }), mentions("256"));
    EXPECT_THAT(error_from([] { return PathGrid({8193, 1}); }), mentions("8193", "8192"));
    EXPECT_THAT(error_from([] { return PathGrid::from_rows({"..", "..."}); }), mentions("row 1", "3 cells"));
    for (const char* row : {".x", ".(256)", ".()", ".(12", ".(-1)", ".(99999999999)"})
        EXPECT_THAT(error_from([&] { return PathGrid::from_rows({row}); }), mentions("row 0", "cell 1")) << row;
}

TEST(PathGrid, TakesWallsAndCostsFromTiles) {
    TileGrid tiles({8, 10});
    tiles.set_shape(1, TileShape::solid());
    tiles.set_shape(2, TileShape::platform());
    tiles.set({-1, 1}, {1});
    tiles.set({1, 1}, {2});
    tiles.set({2, 1}, {3});
    PathGrid grid = PathGrid::from_tiles(tiles, {100, 200});
    EXPECT_EQ(grid.size(), (IVec2{4, 2}));
    EXPECT_EQ(grid.box_of({0, 1}), tiles.box_of({-1, 1}).moved({100, 200}));
    EXPECT_THAT(grid.row(1), ElementsAre(0, 1, 1, 1));

    const auto cost_of = [](Tile tile) { return static_cast<int>(tile.id) * 2; };
    EXPECT_THAT(PathGrid::from_tiles(tiles, {}, cost_of).row(1), ElementsAre(2, 0, 4, 6));
    grid.overlay(tiles, {108, 190}, cost_of);
    EXPECT_THAT(grid.row(0), ElementsAre(1, 2, 1, 4));
    tiles.layout.kind = TileLayout::Kind::Isometric;
    EXPECT_THAT(error_from([&] { return PathGrid::from_tiles(tiles); }), mentions("find_graph_path"));
}

TEST(GraphSearch, FindsTheCheapestRouteAndGivesATieToTheNodeSeenFirst) {
    std::map<std::string, std::vector<std::pair<std::string, double>>> roads{
        {"home", {{"port", 9}, {"wood", 2}, {"hill", 2}, {"moon", endless}}},
        {"wood", {{"port", 3}}},
        {"hill", {{"port", 3}}}};
    const auto route = [&](const std::string& goal) {
        const auto edges = [&](const std::string& town, AddEdge<std::string> edge) {
            for (const auto& [to, miles] : roads[town]) edge(to, miles);
        };
        return find_graph_path(std::string("home"), goal, edges, [](const std::string&) { return 0; });
    };
    EXPECT_THAT(route("port").steps, ElementsAre("home", "wood", "port"));
    EXPECT_EQ(route("port").cost, 5);
    EXPECT_THAT(route("home").steps, ElementsAre("home"));
    EXPECT_EQ(route("moon").status, PathStatus::Unreachable);
    roads["wood"][0].second = -1;
    EXPECT_THAT(error_from([&] { return route("port"); }), mentions("an edge", "-1"));
}

TEST(GraphSearch, GivesUpOnAnEndlessGraphAtItsLimit) {
    const auto edges = [](int number, AddEdge<int> edge) { edge(number + 2, 1); };
    const GraphPath<int> path = find_graph_path(0, 7, edges, [](int) { return 0; }, {.max_nodes = 50});
    EXPECT_EQ(path.status, PathStatus::Searching);
    EXPECT_EQ(path.nodes, 50U);
}

TEST_P(SeededGrid, AGraphSearchAgreesWithDijkstraThoughItsEstimateIsUneven) {
    PathGrid grid = random_grid(random_, {20, 20}, 30, 2, 9);
    grid.open({});
    const std::vector<double> costs = dijkstra(grid, {}, Neighbors::Four);
    const auto edges = [&](int node, AddEdge<int> edge) {
        const IVec2 from{node % 20, node / 20};
        for (const IVec2 step : {IVec2{1, 0}, IVec2{0, 1}, IVec2{-1, 0}, IVec2{0, -1}})
            edge(node + step.y * 20 + step.x, step_cost(grid, from, from + step, Neighbors::Four));
    };
    const auto estimate = [&](int node) { return node % 3 == 0 ? costs[static_cast<std::size_t>(node)] : 0; };
    for (int start = 7; start < 400; start += 31) {
        const GraphPath<int> path = find_graph_path(start, 0, edges, estimate);
        EXPECT_EQ(path ? path.cost : endless, costs[static_cast<std::size_t>(start)]);
    }
}

} // namespace
} // namespace weft

#include <grid_paths/moving_ai.hpp>
#include <weft/ai/grid_search.hpp>

#include <support/errors.hpp>
#include <support/process.hpp>

namespace weft {
namespace {

using support::mentions;

class PublishedScenario : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Paths, PublishedScenario,
                         testing::Values("dao/arena.map", "dao/den520d.map", "bg512/AR0011SR.map",
                                         "mazes/maze512-32-0.map", "random/random512-10-0.map"),
                         [](const auto& map) { return std::to_string(map.index); });

TEST_P(PublishedScenario, ASampleOfItsProblemsGetTheirLengths) {
    const char* data = std::getenv("WEFT_TEST_DATA");
    const std::string file = std::string(data != nullptr ? data : "") + "/movingai/" + GetParam();
    if (data == nullptr || !std::filesystem::exists(file)) GTEST_SKIP() << "WEFT_TEST_DATA has no movingai folder";
    const PathGrid scanned = moving_ai::read_map(file).value().land;
    PathGrid stored = scanned;
    stored.store_jumps = true;
    const std::vector<moving_ai::Problem> problems = moving_ai::read_scenario(file + ".scen", scanned.size()).value();
    for (std::size_t part = 1; part <= 40; ++part) {
        const auto [start, goal, length, line] = problems.at(problems.size() * part / 40 - 1);
        const GridPath path = find_path(scanned, start, goal);
        EXPECT_NEAR(path.cost, length, 0.01) << "line " << line;
        EXPECT_TRUE(find_path(stored, start, goal) == path) << "line " << line;
        if (part % 20 != 0) continue;
        EXPECT_NEAR(find_path(scanned, start, goal, {.jump = false}).cost, length, 0.01) << "line " << line;
    }
}

TEST(MovingAi, ABadFileIsRefusedWithItsNameLineAndCause) {
    const support::ScratchFolder folder;
    const auto map_error = [&](const std::string& text) {
        folder.put("bad.map", text);
        return support::error_from([&] { return moving_ai::read_map(folder / "bad.map").value(); });
    };
    const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
    EXPECT_THAT(map_error(""), mentions("bad.map:1:", "type octile"));
    EXPECT_THAT(map_error("type octile\nheight 9000\n"), mentions("bad.map:2:", "9000", "8192"));
    EXPECT_THAT(map_error("type octile\nheight 2\nmap\n"), mentions("bad.map:3:", "no width"));
    EXPECT_THAT(map_error(header + "...\n.x.\n"), mentions("bad.map:6:", "cell 1", "'x'"));
    EXPECT_THAT(map_error(header + "..\n...\n"), mentions("bad.map:5:", "2 cells"));
    EXPECT_THAT(map_error(header + "...\n"), mentions("bad.map:5:", "ends after 1"));
    EXPECT_THAT(map_error(header + "...\n...\n...\n"), mentions("bad.map:7:", "more rows"));

    const auto scenario_error = [&](const std::string& text) {
        folder.put("bad.scen", text);
        return support::error_from([&] { return moving_ai::read_scenario(folder / "bad.scen", {3, 2}).value(); });
    };
    EXPECT_THAT(scenario_error("version 2\n"), mentions("bad.scen:1:", "version 1"));
    EXPECT_THAT(scenario_error("version 1\n\n0 m 3 2 0 0 1 1\n"), mentions("bad.scen:3:", "has 8"));
    EXPECT_THAT(scenario_error("version 1\n0 m 3 2 0 1.5 1 1 2\n"), mentions("bad.scen:2:", "start's y", "1.5"));
    EXPECT_THAT(scenario_error("version 1\n0 m 4 4 0 0 1 1 2\n"), mentions("bad.scen:2:", "4 by 4", "3 by 2"));
}

#ifdef EXAMPLE_GRID_PATHS
TEST(MovingAi, TheExamplePrintsOnlyALengthForEachProblemOverEveryTerrain) {
    const support::ScratchFolder folder;
    folder.put("a.map", "\xEF\xBB\xBFtype octile\r\nheight 3\r\nwidth 5\r\nmap\r\n.GSWW\r\n@O.WW\r\n.T...");
    folder.put("a.scen", "version 1.0\r\n0 my map 5 3 0 0 4 2 6\r\n0\tm\t5\t3\t3\t0\t4\t1\t1.41\r\n\r\n"
                         "0 m 5 3 0 0 0 2 0\r\n0 m 5 3 2 0 3 0 0\r\n0 m 5 3 9 9 0 0 0\r\n");
    const support::Outcome outcome = support::Process({EXAMPLE_GRID_PATHS, "a.map", "a.scen"}, folder.path()).wait();
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.output, "6.00000\n1.41421\ninf\ninf\ninf\n");
    EXPECT_THAT(outcome.errors, mentions("a.scen:5:", "Unreachable", "GoalBlocked", "StartOffMap"));

    const support::Outcome missing = support::Process({EXAMPLE_GRID_PATHS, "b.map", "a.scen"}, folder.path()).wait();
    EXPECT_EQ(missing.exit_code, 1);
    EXPECT_EQ(missing.output, "");
    EXPECT_THAT(missing.errors, mentions("b.map"));
}
#endif

} // namespace
} // namespace weft

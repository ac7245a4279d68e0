#include "plain_a_star.hpp"

#include "harness/chart.hpp"
#include "harness/contest.hpp"
#include "harness/options.hpp"
#include "harness/scorecard.hpp"

#include <grid_paths/moving_ai.hpp>
#include <weft/ai/grid_search.hpp>
#include <weft/core/text.hpp>

#include <cstdlib>
#include <iostream>

#include <malloc.h>

namespace {

using bench::figure;
using moving_ai::Problem;
using weft::concat;

struct Target {
    const char* name;
    const char* file;
    double must; ///< Times faster than the peer, with nothing stored. The goal is five times that.
};
constexpr std::array<Target, 4> targets{{{"den520d", "dao/den520d.map", 50},
                                         {"AR0011SR", "bg512/AR0011SR.map", 150},
                                         {"maze", "mazes/maze512-32-0.map", 700},
                                         {"random", "random/random512-10-0.map", 2.2}}};

struct Workload {
    Target target;
    weft::PathGrid grid;
    std::vector<Problem> timed;
    std::vector<Problem> warm_up; ///< Others, so that the processor cannot learn the timed ones.
};

Workload load(const Target& target) {
    const char* data = std::getenv("WEFT_TEST_DATA");
    if (data == nullptr || *data == '\0')
        throw weft::Error(
            "this benchmark needs the Moving AI maps; set WEFT_TEST_DATA to the folder that holds movingai/");
    const std::string file = concat(data, "/movingai/", target.file);
    Workload work{target, moving_ai::read_map(file).value().land};
    std::vector<Problem> all = moving_ai::read_scenario(file + ".scen", work.grid.size()).value();
    std::ranges::sort(all, {}, [](const Problem& problem) { return std::pair(problem.length, problem.line); });
    constexpr std::size_t sample = 128; // From the shortest to the longest.
    if (all.size() < 2 * sample) throw weft::Error(concat(file, ".scen has fewer than ", 2 * sample, " problems"));
    for (std::size_t half = 0; half < 2 * sample; ++half)
        (half % 2 == 0 ? work.warm_up : work.timed).push_back(all[half * all.size() / (2 * sample)]);
    return work;
}

/// Seconds for each problem. Throws unless every length is the published one.
template <class Solve>
bench::Trial trial(const Workload& work, std::size_t warm_up, Solve solve) {
    return [&work, warm_up, solve] {
        for (const Problem& problem : std::span(work.warm_up).last(warm_up)) solve(problem);
        std::uint64_t right = 0;
        const double seconds = bench::seconds_for([&] {
            for (const Problem& problem : work.timed)
                right += std::abs(solve(problem) - problem.length) <= 0.01 ? 1U : 0U;
        });
        if (right != work.timed.size()) throw weft::Error(concat(work.target.name, ": a path has the wrong length"));
        return bench::Sample{seconds / static_cast<double>(right), right};
    };
}

/// With a cache of its own, in which nothing is prepared.
weft::PathGrid fresh_copy(const weft::PathGrid& grid, bool store_jumps) {
    weft::PathGrid copy(grid.size());
    copy.store_jumps = store_jumps;
    for (int y = 0; y < grid.size().y; ++y) {
        for (int x = 0; x < grid.size().x; ++x) copy.set_cost({x, y}, grid.cost({x, y}));
    }
    return copy;
}

void compare_searches(const std::vector<Workload>& workloads, const bench::Options& options,
                      bench::Scorecard& scorecard) {
    const std::vector<std::size_t> widths{10, 10, 10, 10, 12, 22, 22};
    std::cout << "Microseconds a search\n\n";
    bench::print_heading(
        {"Map", "Plain A*", "Weft's A*", "Jumps", "Stored jumps", "Jumps: faster (must)", "Stored: faster (goal)"},
        widths);
    std::vector<bench::ChartRow> chart;
    for (const Workload& work : workloads) {
        bench::PlainAStar peer(work.grid);
        const weft::PathGrid stored = fresh_copy(work.grid, true);
        const auto with_weft = [&](const weft::PathGrid& grid, bool jump) {
            return trial(work, jump ? work.warm_up.size() : 2, [&grid, jump](const Problem& problem) {
                return weft::find_path(grid, problem.start, problem.goal, {.jump = jump}).cost;
            });
        };
        std::vector<std::optional<double>> times = bench::best_seconds(
            work.target.name,
            {trial(work, 2, [&](const Problem& problem) { return peer.length(problem.start, problem.goal); }),
             with_weft(work.grid, false), with_weft(work.grid, true), with_weft(stored, true)},
            options.rounds);
        for (std::optional<double>& time : times) *time *= 1e6;
        bench::print_row({work.target.name, figure(*times[0]), figure(*times[1]), figure(*times[2]), figure(*times[3]),
                          scorecard.ratio_at_least(work.target.name, *times[0] / *times[2], work.target.must),
                          concat(figure(*times[0] / *times[3]), " (", figure(5 * work.target.must), ')')},
                         widths);
        chart.push_back({work.target.name, "µs", times});
    }
    if (!options.chart.empty()) bench::write_chart(options.chart, {"plain A*", "A*", "jumps", "stored jumps"}, chart);
}

/// What a grid holds once it has made every search, beyond its cells.
double bytes_for_each_cell(const Workload& work, bool store_jumps) {
    const weft::PathGrid grid = fresh_copy(work.grid, store_jumps);
    ::malloc_trim(0); // Or what was freed earlier would hide the growth.
    const double bytes = bench::resident_bytes_for([&](const std::function<void()>& measure) {
        for (const Problem& problem : work.timed) static_cast<void>(weft::find_path(grid, problem.start, problem.goal));
        measure();
    });
    return bytes / (grid.size().x * grid.size().y);
}

double seconds_to_build(const Workload& work, bool store_jumps, int rounds) {
    const bench::Trial build = [&] {
        const weft::PathGrid grid = fresh_copy(work.grid, store_jumps);
        return bench::Sample{bench::seconds_for([&] { grid.prepare(); })};
    };
    return *bench::best_seconds("building", {build}, rounds)[0];
}

/// To block or open one cell and be ready to search again.
double seconds_to_repair(const Workload& work, bool store_jumps, int rounds) {
    weft::PathGrid grid = fresh_copy(work.grid, store_jumps);
    grid.prepare();
    const bench::Trial edit = [&] {
        const double seconds = bench::seconds_for([&] {
            for (const Problem& problem : work.timed) {
                for (const int cost : {weft::PathGrid::blocked, 1}) {
                    grid.set_cost(problem.start, cost);
                    grid.prepare();
                }
            }
        });
        return bench::Sample{seconds / (2 * static_cast<double>(work.timed.size()))};
    };
    return *bench::best_seconds("repairing", {edit}, rounds)[0];
}

} // namespace

int main(int argc, char** argv) {
    return bench::run(argc, argv, [](const bench::Options& options, bench::Scorecard& scorecard) {
        std::vector<Workload> workloads;
        for (const Target& target : targets) {
            if (options.wants(target.name)) workloads.push_back(load(target));
        }
        if (workloads.empty()) throw weft::Error(concat("no map's name contains \"", options.only, '"'));
        const auto both = [](const auto& measure) {
            return concat(figure(measure(false)), " / ", figure(measure(true)));
        };
        std::vector<std::string> memory;
        memory.reserve(workloads.size());
        for (const Workload& work : workloads)
            memory.push_back(both([&](bool stored) { return bytes_for_each_cell(work, stored); }));

        bench::keep_memory_warm();
        compare_searches(workloads, options, scorecard);

        const std::vector<std::size_t> widths{10, 16, 20, 16};
        std::cout << "\nUpkeep, without / with stored jumps\n\n";
        bench::print_heading({"Map", "Build (ms)", "Edit one cell (us)", "Bytes a cell"}, widths);
        for (std::size_t row = 0; row < workloads.size(); ++row) {
            const Workload& work = workloads[row];
            bench::print_row({work.target.name,
                              both([&](bool stored) { return 1e3 * seconds_to_build(work, stored, options.rounds); }),
                              both([&](bool stored) { return 1e6 * seconds_to_repair(work, stored, options.rounds); }),
                              memory[row]},
                             widths);
        }
    });
}

// Weft beside EnTT, Flecs and plain arrays.

#include "harness/chart.hpp"
#include "sections.hpp"
#include "workloads.hpp"

#include <weft/core/text.hpp>

#include <iostream>

namespace bench {
namespace {

using weft::concat;

enum Column : std::size_t { Weft, Entt, Flecs, Limit };
constexpr std::array<const char*, 4> names{"Weft", "EnTT", "Flecs", "arrays"};
constexpr std::size_t million = 1'000'000;
constexpr double none = 0;
constexpr double tie = 1;

std::array<Contestant, 4> contestants() {
    std::array<Contestant, 4> all{with_weft(), {}, {}, with_arrays()};
#ifdef HAVE_ENTT
    all[Entt] = with_entt();
#endif
#ifdef HAVE_FLECS
    all[Flecs] = with_flecs();
#endif
    return all;
}

struct Row {
    const char* name;
    Workload Contestant::* workload;
    Scenario scenario;
    double operations;
    double beyond_entt; ///< How many times faster Weft must be.
    double beyond_flecs;
    double goal;                   ///< For Weft's time over that of arrays.
    double most_over_limit = none; ///< Where that too must hold.
};

const std::array rows{
    Row{"spawn 1M, one by one", &Contestant::spawn, {million}, million, 4, 3, 2},
    Row{"spawn 1M in bulk", &Contestant::spawn_bulk, {million}, million, 8, 1.8, 1.2},
    Row{"destroy 1M in order", &Contestant::destroy, {million}, million, 4.5, 2.5, 1.8},
    Row{"destroy 1M shuffled", &Contestant::destroy, {.count = million, .shuffled = true}, million, 4, 4, 1.5},
    Row{"move 16,384 by each", &Contestant::iterate, {16'384}, 16'384, 3, tie, 1.05},
    Row{"move 16,384 by range-for", &Contestant::iterate, {.count = 16'384, .range_for = true}, 16'384, 3, tie, 1.05},
    Row{"move 1M by each", &Contestant::iterate, {million}, million, 3, tie, 1.05, 1.2},
    Row{"move 1M by range-for",
        &Contestant::iterate,
        {.count = million, .range_for = true},
        million,
        3,
        tie,
        1.05,
        1.2},
    Row{"move 100,000 in 256 archetypes", &Contestant::iterate, {100'000, 256}, 100'000, 2.3, tie, 1.1},
    Row{"move 10,000 in 1,024 archetypes", &Contestant::iterate, {10'000, 1024}, 10'000, 1.3, 2, 1.3},
    Row{"seven systems over 100,000", &Contestant::seven_systems, {100'000}, 100'000, 2.5, tie, 1.1},
    Row{"read through 1M shuffled handles",
        &Contestant::read,
        {.count = million, .shuffled = true},
        million,
        0.7,
        2,
        1.1},
    Row{"add and remove, in tables", &Contestant::toggle_table, {100'000}, 100'000, none, 3.5, 2},
    Row{"add and remove, sparse", &Contestant::toggle_sparse, {100'000}, 100'000, 2, 10, 1.6},
    Row{"the same through the world", &Contestant::toggle_sparse_by_world, {100'000}, 100'000, none, none, none},
    Row{"a pass over a rare 100 of 1M", &Contestant::rare, {million}, 1, 2, 2, 1.1},
    Row{"defer 10,000 destroys and spawns", &Contestant::defer, {100'000}, 20'000, 2.2, 5, 1.5},
    Row{"propagate through 100,000 nodes", &Contestant::propagate, {100'000}, 100'000, tie, 1.8, 1.5},
    Row{"snapshot and restore 100,000", &Contestant::rewind, {100'000}, 100'000, 20, none, 1.2},
    Row{"compile a 30-line program (ms)", &Contestant::compile, {}, million, 4, 2, none},
};

using Times = std::vector<std::optional<double>>;

/// Nanoseconds for one operation.
Times time_row(const Row& row, const std::array<Contestant, 4>& all, int rounds) {
    std::vector<Trial> trials;
    for (const Contestant& contestant : all) {
        const Workload workload = contestant.*row.workload;
        trials.push_back(workload != nullptr ? Trial([&row, workload] { return workload(row.scenario); }) : Trial());
    }
    Times times = best_seconds(row.name, trials, rounds);
    for (std::optional<double>& time : times)
        if (time) *time *= 1e9 / row.operations;
    return times;
}

std::vector<std::string> judge_row(const Row& row, const Times& times, Scorecard& scorecard) {
    std::vector<std::string> cells{row.name};
    for (const std::optional<double>& time : times) cells.push_back(time ? figure(*time) : "-");
    for (const auto& [peer, target] : {std::pair(Entt, row.beyond_entt), std::pair(Flecs, row.beyond_flecs)}) {
        const double ratio = times[peer].value_or(0) / *times[Weft];
        cells.push_back(!times[peer]     ? "-"
                        : target == none ? figure(ratio)
                                         : scorecard.ratio_at_least(
                                               concat(row.name, ", times faster than ", names[peer]), ratio, target));
    }
    if (!times[Limit]) {
        cells.emplace_back("-");
        return cells;
    }
    const double over_limit = *times[Weft] / *times[Limit];
    if (row.most_over_limit != none)
        scorecard.ratio_at_most(concat(row.name, ", over arrays"), over_limit, row.most_over_limit);
    cells.push_back(concat(figure(over_limit), row.goal != none ? concat(" (", row.goal, ")") : ""));
    return cells;
}

/// Ten times the entities must not widen the gap to plain arrays by more than half.
void compare_scale(const Options& options, Scorecard& scorecard) {
    const std::vector<std::size_t> widths{34, 14, 14, 18};
    const std::array<Contestant, 4> pair{with_weft(), {}, {}, with_arrays()};
    bool headed = false;
    for (const Row& row : rows) {
        if (row.scenario.count != million || !options.wants("at 10M")) continue;
        if (!std::exchange(headed, true)) print_heading({"Weft / arrays", "at 1M", "at 10M", "growth (most)"}, widths);
        Row larger = row;
        larger.scenario.count *= 10;
        const Times small = time_row(row, pair, options.rounds);
        const Times large = time_row(larger, pair, options.rounds);
        const double before = *small[Weft] / *small[Limit];
        const double after = *large[Weft] / *large[Limit];
        print_row({row.name, figure(before), figure(after),
                   scorecard.ratio_at_most(concat(row.name, ", at 10M"), after / before, 1.5)},
                  widths);
    }
}

} // namespace

void compare_memory(const Options& options, Scorecard& scorecard) {
    const std::string name = "bytes for each of 1M entities";
    if (!options.wants(name)) return;
    const std::vector<std::size_t> widths{34, 12, 8, 8};
    std::vector<std::string> cells{name};
    for (const Contestant& contestant : contestants()) {
        if (cells.size() == widths.size()) break;
        const double bytes =
            contestant.hold != nullptr
                ? resident_bytes_for([&](const auto& measure) { contestant.hold(million, measure); }) / million
                : 0;
        cells.push_back(cells.size() == 1            ? scorecard.at_most(name, bytes, 41)
                        : contestant.hold != nullptr ? figure(bytes)
                                                     : "-");
    }
    print_heading({"Resident memory", "Weft (most)", "EnTT", "Flecs"}, widths);
    print_row(cells, widths);
}

void compare_speed(const Options& options, Scorecard& scorecard) {
    const std::array<Contestant, 4> all = contestants();
    std::cout << '\n';
    for (const Column peer : {Entt, Flecs})
        std::cout << names[peer] << ": "
                  << (all[peer].version != nullptr ? all[peer].version : "not installed, so not measured") << '\n';
    if (all[Entt].version == nullptr) scorecard.miss("EnTT was not measured");

    const std::vector<std::size_t> widths{34, 6, 6, 6, 6, 18, 19, 20};
    print_heading({"Nanoseconds for one operation", "Weft", "EnTT", "Flecs", "arrays", "EnTT / Weft (must)",
                   "Flecs / Weft (must)", "Weft / arrays (goal)"},
                  widths);
    std::vector<ChartRow> chart;
    for (const Row& row : rows) {
        if (!options.wants(row.name)) continue;
        const Times times = time_row(row, all, options.rounds);
        print_row(judge_row(row, times, scorecard), widths);
        chart.push_back({row.name, row.workload == &Contestant::compile ? "ms" : "ns", times});
    }
    if (!options.chart.empty()) write_chart(options.chart, {names.begin(), names.end()}, chart);
    compare_scale(options, scorecard);
}

} // namespace bench

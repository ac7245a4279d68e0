// Weft beside Box2D 2.4 and v3.

#include "engine.hpp"
#include "sections.hpp"

#include "harness/chart.hpp"
#include "harness/contest.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <cmath>
#include <iostream>
#include <utility>

namespace bench {
namespace {

using weft::concat;

/// Engines differ in their bits, so in place of a checksum they must agree on a figure.
struct Witness {
    const char* name;
    double (*of)(const Engine& engine);
    double tolerance; ///< As a part of Weft's figure.
};

double mean_height(const Engine& engine) {
    const std::vector<weft::Vec2> positions = engine.positions();
    double sum = 0;
    for (const weft::Vec2 position : positions) sum -= static_cast<double>(position.y);
    return sum / static_cast<double>(positions.size());
}

// Piles differ in how far they give under their own weight, and triggers in when a graze counts.
constexpr Witness height{"mean height", mean_height, 0.05};
constexpr Witness overlaps{"overlaps begun",
                           [](const Engine& engine) { return static_cast<double>(engine.overlaps_begun()); }, 0.02};

struct Row {
    const char* name;
    Plan (*plan)();
    Witness witness;
    double must; ///< How many times faster than Box2D 2.4.
    double goal;
};

constexpr std::array rows{
    Row{"pyramid of 5,050 boxes", [] { return physics_scenes::pyramid(large_base); }, height, 6, 10},
    Row{"5,000 circles into a bin", [] { return physics_scenes::circle_bin(5000, 60); }, height, 4, 6},
    Row{"10,000 moving triggers", [] { return physics_scenes::moving_triggers(10'000, 400); }, overlaps, 10, 25},
};

struct Outcome {
    std::vector<std::optional<double>> milliseconds; ///< For a step.
    std::array<double, 3> witnessed{};
};

Outcome time_row(const Row& row, const std::array<Contestant, 3>& all, const Options& options) {
    const Plan plan = row.plan();
    Outcome outcome;
    std::vector<Trial> trials(all.size());
    for (std::size_t column = 0; column < all.size(); ++column) {
        if (all[column].build == nullptr) continue;
        trials[column] = [&, column] {
            const std::unique_ptr<Engine> engine = all[column].build(plan);
            const double seconds = seconds_for([&] { engine->run(options.steps); });
            outcome.witnessed[column] = row.witness.of(*engine);
            return Sample{seconds};
        };
    }
    outcome.milliseconds = best_seconds(row.name, trials, options.rounds);
    for (std::optional<double>& time : outcome.milliseconds)
        if (time) *time *= 1e3 / options.steps;
    return outcome;
}

/// The cell that shows each one's figure.
std::string check_same_work(const Row& row, const Outcome& outcome) {
    const double ours = outcome.witnessed[Weft];
    std::string cell = concat(row.witness.name, " ", figure(ours));
    for (const Column peer : {Box2d2, Box2d3}) {
        if (!outcome.milliseconds[peer]) continue;
        const double theirs = outcome.witnessed[peer];
        if (!(std::abs(theirs - ours) <= std::abs(ours) * row.witness.tolerance))
            throw weft::Error(concat(row.name, ": Weft ends with ", row.witness.name, " ", figure(ours), " but ",
                                     column_names[peer], " with ", figure(theirs),
                                     ", so they did not do the same work"));
        cell += concat(", ", figure(theirs));
    }
    return cell;
}

std::vector<std::string> judge_row(const Row& row, const Outcome& outcome, Scorecard& scorecard) {
    const std::string agreement = check_same_work(row, outcome);
    const auto& times = outcome.milliseconds;
    std::vector<std::string> cells{row.name};
    for (const std::optional<double>& time : times) cells.push_back(time ? figure(*time) : "-");
    const std::string what = concat(row.name, ", times faster than ", column_names[Box2d2]);
    cells.push_back(times[Box2d2] ? scorecard.ratio_at_least(what, *times[Box2d2] / *times[Weft], row.must) : "-");
    cells.push_back(concat(row.goal));
    cells.push_back(times[Box2d3] ? figure(*times[Box2d3] / *times[Weft]) : "-");
    cells.push_back(agreement);
    return cells;
}

/// How far each box of a pyramid has moved.
std::vector<weft::Vec2> shifts_in_pyramid(const Contestant& contestant, int base, int steps) {
    const Plan plan = physics_scenes::pyramid(base);
    const std::unique_ptr<Engine> engine = contestant.build(plan);
    engine->run(steps);
    std::vector<weft::Vec2> shifts = engine->positions();
    for (std::size_t box = 0; box < shifts.size(); ++box) shifts[box] -= plan.boxes[box];
    return shifts;
}

struct Bound {
    const char* name;
    int base;
    float (*measure)(const std::vector<weft::Vec2>& shifts);
    double most;
};

float furthest_slide(const std::vector<weft::Vec2>& shifts) {
    float furthest = 0;
    for (const weft::Vec2 shift : shifts) {
        if (std::isnan(shift.x)) return shift.x;
        furthest = std::max(furthest, std::abs(shift.x));
    }
    return furthest;
}

constexpr std::array bounds{
    Bound{"base 20: the top sinks", 20, [](const auto& shifts) { return std::abs(shifts.back().y); }, 0.05},
    Bound{"base 20: the top drifts", 20, [](const auto& shifts) { return std::abs(shifts.back().x); }, 0.02},
    Bound{"base 100: any box slides", large_base, furthest_slide, 0.5},
};

} // namespace

void compare_speed(const Options& options, Scorecard& scorecard) {
    const std::array<Contestant, 3> all = contestants(options.peers);
    std::cout << '\n';
    for (const Column peer : {Box2d2, Box2d3}) {
        std::cout << column_names[peer] << ": "
                  << (all[peer].build != nullptr ? all[peer].version
                      : options.peers            ? "not installed, so not measured"
                                                 : "left out")
                  << '\n';
    }
    if (all[Box2d2].build == nullptr) scorecard.miss("Box2D 2.4.1 was not measured");

    const std::vector<std::size_t> widths{26, 6, 9, 8, 17, 4, 9, 34};
    std::vector<ChartRow> chart;
    for (const Row& row : rows) {
        if (!options.wants(row.name)) continue;
        if (chart.empty())
            print_heading({"Milliseconds for a step", column_names[Weft], column_names[Box2d2], column_names[Box2d3],
                           "2.4 / Weft (must)", "goal", "v3 / Weft", "Each ends with"},
                          widths);
        const Outcome outcome = time_row(row, all, options);
        print_row(judge_row(row, outcome, scorecard), widths);
        chart.push_back({row.name, "ms", outcome.milliseconds});
    }
    if (!options.chart.empty()) write_chart(options.chart, {column_names.begin(), column_names.end()}, chart);
}

void compare_stability(const Options& options, Scorecard& scorecard) {
    const std::vector<std::size_t> widths{26, 20, 9, 8};
    bool headed = false;
    for (const Bound& bound : bounds) {
        if (!options.wants(bound.name)) continue;
        if (!std::exchange(headed, true))
            print_heading({"Pyramids, in boxes", "Weft (most)", column_names[Box2d2], column_names[Box2d3]}, widths);
        std::vector<std::string> cells{bound.name};
        for (const Contestant& contestant : contestants(options.peers)) {
            if (contestant.build == nullptr) {
                cells.emplace_back("-");
                continue;
            }
            const auto amount =
                static_cast<double>(bound.measure(shifts_in_pyramid(contestant, bound.base, options.steps)));
            cells.push_back(cells.size() == 1 ? scorecard.at_most(bound.name, amount, bound.most) : figure(amount));
        }
        print_row(cells, widths);
    }
}

} // namespace bench

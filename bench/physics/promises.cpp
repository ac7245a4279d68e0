// What only Weft is asked for, on the large pyramid.

#include "sections.hpp"
#include "with_weft.hpp"

#include "harness/contest.hpp"

#include <weft/core/text.hpp>

namespace bench {
namespace {

constexpr const char* rewind_row = "snapshot and restore, over a step";
constexpr const char* threads_row = "2 threads, times faster than 1";

/// The seconds of one call of each.
struct RewindCosts {
    double step = 1e9;
    double rewind = 1e9;
    double step_after_rewind = 1e9;
};

/// A step comes before each snapshot and each restore, so that neither finds anything unchanged.
RewindCosts time_rewinds(const Plan& plan, const Options& options) {
    const int cycles = std::max(1, options.steps / 10);
    WeftEngine engine(plan);
    engine.run(cycles);
    weft::Snapshot snapshot;
    RewindCosts best;
    for (int round = 0; round < options.rounds; ++round) {
        best.step = std::min(best.step, seconds_for([&] { engine.run(cycles); }) / cycles);
        double rewinding = 0;
        double stepping = 0;
        for (int cycle = 0; cycle < cycles; ++cycle) {
            rewinding += seconds_for([&] { snapshot = engine.simulation.snapshot(); });
            engine.step();
            rewinding += seconds_for([&] { engine.simulation.restore(snapshot); });
            stepping += seconds_for([&] { engine.step(); });
        }
        best.rewind = std::min(best.rewind, rewinding / cycles);
        best.step_after_rewind = std::min(best.step_after_rewind, stepping / cycles);
    }
    return best;
}

/// The checksum is the world's hash.
Sample run_with_threads(const Plan& plan, unsigned threads, int steps) {
    WeftEngine engine(plan, threads);
    const double seconds = seconds_for([&] { engine.run(steps); });
    return {seconds / steps, engine.simulation.world().hash()};
}

std::string both(double seconds, double other) {
    return weft::concat(figure(seconds * 1e3), " / ", figure(other * 1e3));
}

} // namespace

void check_promises(const Options& options, Scorecard& scorecard) {
    if (!options.wants(rewind_row) && !options.wants(threads_row)) return;
    const std::vector<std::size_t> widths{38, 14, 18};
    print_heading({"Weft on the pyramid of 5,050", "milliseconds", "ratio (must)"}, widths);
    const Plan plan = physics_scenes::pyramid(large_base);

    if (options.wants(rewind_row)) {
        const auto [step, rewind, step_after] = time_rewinds(plan, options);
        print_row({rewind_row, both(rewind, step), scorecard.ratio_at_most(rewind_row, rewind / step, 0.2)}, widths);
        print_row({"the step after a restore, over a step", both(step_after, step), figure(step_after / step)}, widths);
    }
    if (options.wants(threads_row)) {
        const auto times = best_seconds("the world's hash on 1 and 2 threads",
                                        {[&] { return run_with_threads(plan, 1, options.steps); },
                                         [&] { return run_with_threads(plan, 2, options.steps); }},
                                        options.rounds);
        print_row({threads_row, both(*times[0], *times[1]),
                   scorecard.ratio_at_least(threads_row, *times[0] / *times[1], 1.5)},
                  widths);
    }
}

} // namespace bench

#include "sections.hpp"

#include "harness/contest.hpp"

int main(int argc, char** argv) {
    return bench::run(argc, argv, [](const bench::Options& options, bench::Scorecard& scorecard) {
        bench::keep_memory_warm();
        if (options.check && options.steps != bench::Options().steps) scorecard.miss("a check takes no --steps");
        bench::compare_speed(options, scorecard);
        bench::compare_stability(options, scorecard);
        bench::check_promises(options, scorecard);
    });
}

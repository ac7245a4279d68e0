#include "harness/contest.hpp"
#include "sections.hpp"

int main(int argc, char** argv) {
    return bench::run(argc, argv, [](const bench::Options& options, bench::Scorecard& scorecard) {
        bench::compare_memory(options, scorecard);
        bench::keep_memory_warm();
        bench::compare_speed(options, scorecard);
        bench::check_promises(options, scorecard);
    });
}

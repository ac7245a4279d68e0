#include "sections.hpp"

#include "harness/contest.hpp"

int main(int argc, char** argv) {
    return bench::run(argc, argv, [](const bench::Options& options, bench::Scorecard& scorecard) {
        bench::keep_memory_warm();
        bench::measure_rollback_time(options, scorecard);
        bench::measure_rollback_traffic(options, scorecard);
        bench::measure_replication(options, scorecard);
    });
}

#include "sections.hpp"

#include "harness/contest.hpp"

int main(int argc, char** argv) {
    return bench::run(argc, argv,
                      []([[maybe_unused]] const bench::Options& options, [[maybe_unused]] bench::Scorecard& scorecard) {
                          bench::keep_memory_warm();
                      });
}

#pragma once

#include "harness/options.hpp"
#include "harness/scorecard.hpp"

namespace bench {

void compare_meshers(const Options& options, Scorecard& scorecard);
void time_snapshots(const Options& options, Scorecard& scorecard);
void measure_memory(const Options& options, Scorecard& scorecard);
/// What streaming natural land costs. Nothing here has a target.
void time_streaming(const Options& options, Scorecard& scorecard);

} // namespace bench

#pragma once

#include "harness/options.hpp"
#include "harness/scorecard.hpp"

namespace bench {

inline constexpr int large_base = 100;

void compare_speed(const Options& options, Scorecard& scorecard);
void compare_stability(const Options& options, Scorecard& scorecard);
/// What rewinding costs, and what a second thread gives.
void check_promises(const Options& options, Scorecard& scorecard);

} // namespace bench

#pragma once

#include "harness/options.hpp"
#include "harness/scorecard.hpp"

namespace bench {

/// Must come first, while this process has no spare memory for the contestants to reuse.
void compare_memory(const Options& options, Scorecard& scorecard);
void compare_speed(const Options& options, Scorecard& scorecard);
/// What Weft promises of itself, whatever its peers do.
void check_promises(const Options& options, Scorecard& scorecard);

} // namespace bench

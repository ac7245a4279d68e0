#pragma once

#include "harness/options.hpp"

namespace bench {

/// Prints the row for updating a million particles.
void measure_particles(const Options& options, Scorecard& scorecard);

} // namespace bench

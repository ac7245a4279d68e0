#pragma once

// Each prints a table of its own.

#include "harness/options.hpp"
#include "harness/scorecard.hpp"

namespace bench {

void measure_rollback_time(const Options& options, Scorecard& scorecard);
void measure_rollback_traffic(const Options& options, Scorecard& scorecard);
void measure_replication(const Options& options, Scorecard& scorecard);

} // namespace bench

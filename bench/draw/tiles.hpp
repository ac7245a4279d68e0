#pragma once

#include "harness/options.hpp"

namespace bench {

/// It forks, so it must come before anything that starts a thread or uses OpenGL.
void measure_tiles(const Options& options, Scorecard& scorecard);

} // namespace bench

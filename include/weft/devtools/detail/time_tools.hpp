#pragma once

// The tools that need whatever runs the loop. An `App` adds them.

#include <weft/core/result.hpp>

#include <functional>
#include <string>

namespace weft {
class Devtools;
}

namespace weft::detail {

class Profile;
struct TimeControl;

/// Adds "Timeline", and "History" for the chosen field. `time_control` must outlive the tools.
void add_timeline_tools(Devtools& devtools, TimeControl& time_control);

/// Adds "Profiler". `export_trace` writes the profile somewhere, and says where.
void add_profiler_tool(Devtools& devtools, Profile& profile, const TimeControl& time_control,
                       std::function<Result<std::string>()> export_trace);

} // namespace weft::detail

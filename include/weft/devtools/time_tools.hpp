#pragma once

// The tools that need whatever runs the loop. An `App` adds them.

#include <weft/core/result.hpp>

#include <functional>
#include <string>

namespace weft {

class Devtools;
class Profile;
struct Transport;

/// Adds "Timeline", and "History" for the chosen field. The transport must outlive the tools.
void add_timeline_tools(Devtools& devtools, Transport& transport);

/// Adds "Profiler". `export_trace` writes the profile somewhere, and says where.
void add_profiler_tool(Devtools& devtools, Profile& profile, const Transport& transport,
                       std::function<Result<std::string>()> export_trace);

} // namespace weft

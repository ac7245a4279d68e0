#pragma once

// How replays and handshakes tell whether two games have the same rules.

#include <string>
#include <vector>

namespace weft {
class Simulation;
}

namespace weft::detail {

/// Each one's phase and name, in running order.
[[nodiscard]] std::vector<std::string> tick_system_names(Simulation& simulation);
/// The part of each name that all compilers spell alike: no template's arguments, and nothing of a lambda's type.
[[nodiscard]] std::vector<std::string> comparable_names(std::vector<std::string> systems);

} // namespace weft::detail

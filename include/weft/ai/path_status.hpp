#pragma once

#include <cstdint>

namespace weft {

/// How a search has ended, or that it has not. Of several faults, the one listed first is given.
enum class PathStatus : std::uint8_t {
    Idle,      ///< Nothing was asked for.
    Searching, ///< It waits for its turn, or for more of the budget.
    Found,
    StartOffMap,
    GoalOffMap,
    StartBlocked,
    GoalBlocked,
    Unreachable,
    NoGrid, ///< A `Path` has a goal, but its grid is not there.
};

} // namespace weft

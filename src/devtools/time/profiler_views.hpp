#pragma once

// The parts of the profiler's window.

#include <weft/sim/detail/profile.hpp>

#include <bitset>

namespace weft {
class Simulation;
class Ui;
} // namespace weft

namespace weft::detail {

/// By `FramePart`: those that the user has left out of the graph.
using HiddenBands = std::bitset<frame_part_count>;

/// A bar for each of the latest frames, and a key to its colours. `chosen` is a place in `Profile::frames`, and the
/// result is the place of a bar that is pressed.
[[nodiscard]] std::optional<std::size_t> show_frame_graph(Ui& ui, const Profile& profile,
                                                          std::optional<std::size_t> chosen, HiddenBands& hidden);

struct TableUse {
    std::string name;
    std::size_t rows = 0;
    std::size_t bytes = 0; ///< With what its values keep on the heap.
};

/// Reading it takes time in proportion to the values that are not plain bytes.
struct MemoryUse {
    std::vector<TableUse> tables; ///< Of both worlds, largest first.
    std::size_t simulation = 0;
    std::size_t view = 0;
    std::optional<std::size_t> process; ///< Resident. Only Linux tells.

    [[nodiscard]] static MemoryUse of(Simulation& simulation);
};

} // namespace weft::detail

#pragma once

#include "jump_table.hpp"
#include "regions.hpp"

#include <weft/ai/path_grid.hpp>

#include <optional>

namespace weft::detail {

/// Everything that searches work out from a grid's cells. It gives the same answers however it came to those cells.
class GridIndex {
public:
    explicit GridIndex(const PathGrid& grid);

    /// Catches up with a grid of the same size, which differs in no rows but these.
    void repair(const PathGrid& grid, std::span<const int> rows);
    void store_jumps(bool wanted);

    [[nodiscard]] const FlatCells& cells() const { return cells_; }
    [[nodiscard]] const JumpBits& bits() const { return bits_; }
    [[nodiscard]] const JumpTable* table() const { return table_ ? &*table_ : nullptr; }
    /// Both cells are open.
    [[nodiscard]] bool joined(Spot one, Spot other) const { return regions_.joined(cells_, one, other); }
    /// Of the open cells.
    [[nodiscard]] PathCost cheapest() const { return cheapest_; }
    [[nodiscard]] bool uniform() const { return uniform_; }

private:
    void sum_up_costs();

    FlatCells cells_;
    Regions regions_;
    JumpBits bits_;
    std::optional<JumpTable> table_;
    std::array<std::uint32_t, PathGrid::max_cost + 1> cells_costing_{};
    PathCost cheapest_ = 1;
    bool uniform_ = true;
};

} // namespace weft::detail

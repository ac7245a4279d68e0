#pragma once

#include "doubles.hpp"

#include <weft/scene/tile_grid.hpp>

namespace weft::detail::physics {

/// A rectangle, measured in parts of a cell.
struct CellArea {
    Vec2d low{};
    Vec2d high{};

    [[nodiscard]] static CellArea between(Vec2d one, Vec2d other) { return CellArea{one, one}.joined({other, other}); }
    [[nodiscard]] CellArea joined(const CellArea& other) const {
        return {{math::min(low.x, other.low.x), math::min(low.y, other.low.y)},
                {math::max(high.x, other.high.x), math::max(high.y, other.high.y)}};
    }
};

/// Where a grid's cells are, as `TileGrid::box_of` has it, but in doubles so that far tiles still meet exactly. All is
/// measured in parts of a cell.
class Lattice {
public:
    Lattice() = default;
    explicit Lattice(const TileGrid& grid);

    /// False for a layout that has a NaN, or whose rows lie on top of each other.
    [[nodiscard]] bool is_sound() const { return sound_; }
    /// Whether the cells are rectangles in rows and columns.
    [[nodiscard]] bool is_plain() const { return plain_; }

    /// The top left of its box.
    [[nodiscard]] Vec2d corner_of(IVec2 cell) const {
        const Vec2d corner = across_ * cell.x + down_ * cell.y;
        return ((shift_.x != 0 ? cell.y : cell.x) % 2 == 0) == shift_even_ ? corner + shift_ : corner;
    }
    /// Holds the corners of these cells.
    [[nodiscard]] CellArea area_of(CellRange cells) const;
    /// Takes in every cell whose corner is in the area.
    [[nodiscard]] CellRange cells_in(const CellArea& area) const;

private:
    Vec2d across_{1, 0}; ///< To the next column.
    Vec2d down_{0, 1};
    Vec2d shift_{}; ///< Of every other row if it is along x, and of every other column if along y.
    bool shift_even_ = false;
    bool sound_ = true;
    bool plain_ = true;
};

} // namespace weft::detail::physics

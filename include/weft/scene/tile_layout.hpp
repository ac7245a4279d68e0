#pragma once

#include <weft/core/rect.hpp>

#include <cstdint>

namespace weft {

/// How a grid's cells lie beside one another. Whatever their outline, each fits a box of the grid's `cell_size`, and
/// the box of cell (0, 0) starts at the entity unless its row or column is shifted.
struct TileLayout {
    static constexpr const char* type_name = "weft::TileLayout";

    enum class Kind : std::uint8_t {
        Orthogonal, ///< Rectangles in rows and columns.
        Isometric,  ///< Diamonds. x runs down to the right, and y down to the left.
        Staggered,  ///< Every other row is shifted by half a cell: hexagons, or diamonds if `side` is 0.
    };

    Kind kind = Kind::Orthogonal;

    // For a staggered grid.
    float side = 0;             ///< The length of a hexagon's two upright sides, or level ones if columns shift.
    bool shift_columns = false; ///< Columns are shifted down, and not rows to the right.
    bool shift_even = false;    ///< The even ones are shifted, and not the odd.

    Vec2 skew; ///< In an orthogonal grid, how far each row lies right of the last, and each column below the last.

    friend constexpr bool operator==(const TileLayout&, const TileLayout&) = default;
};

/// The cells from `first` to `last`, both included. There are none if `last` is before `first`.
struct CellRange {
    IVec2 first;
    IVec2 last{-1, -1};
};

} // namespace weft

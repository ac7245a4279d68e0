#include "lattice.hpp"

namespace weft::detail::physics {

Lattice::Lattice(const TileGrid& grid) : shift_even_(grid.layout.shift_even) {
    const TileLayout& layout = grid.layout;
    const Vec2d size = widen(grid.cell_size);
    if (layout.kind == TileLayout::Kind::Isometric) {
        across_ = {0.5, 0.5};
        down_ = {-0.5, 0.5};
    } else if (layout.kind != TileLayout::Kind::Staggered) {
        // Adding 0 leaves no -0, which an equal layout might not have.
        across_.y = widen(layout.skew.y) / size.y + 0.0;
        down_.x = widen(layout.skew.x) / size.x + 0.0;
    } else if (layout.shift_columns) {
        across_.x = (1 + widen(layout.side) / size.x) / 2;
        shift_.y = 0.5;
    } else {
        down_.y = (1 + widen(layout.side) / size.y) / 2;
        shift_.x = 0.5;
    }
    plain_ = layout.kind == TileLayout::Kind::Orthogonal && layout.skew == Vec2{};
    // Flatter than this, and a search of one cell's box would go through thousands of cells.
    constexpr double flattest = 1.0 / 64;
    const double longest = math::max(1.0, math::max(length(across_), length(down_)));
    sound_ = layout.kind <= TileLayout::Kind::Staggered && longest < 1e9 &&
             math::abs(cross(across_, down_)) >= flattest * longest;
}

CellArea Lattice::area_of(CellRange cells) const {
    const CellArea columns = CellArea::between(across_ * cells.first.x, across_ * cells.last.x);
    const CellArea rows = CellArea::between(down_ * cells.first.y, down_ * cells.last.y);
    return {columns.low + rows.low, columns.high + rows.high + shift_};
}

CellRange Lattice::cells_in(const CellArea& area) const {
    CellArea cells = area;
    if (!plain_) {
        const Vec2d to_column = -perpendicular(down_) / cross(across_, down_);
        const Vec2d to_row = perpendicular(across_) / cross(across_, down_);
        const Vec2d per_x{to_column.x, to_row.x};
        const Vec2d per_y{to_column.y, to_row.y};
        const CellArea of_x = CellArea::between(per_x * (area.low.x - shift_.x), per_x * area.high.x);
        const CellArea of_y = CellArea::between(per_y * (area.low.y - shift_.y), per_y * area.high.y);
        cells = {of_x.low + of_y.low, of_x.high + of_y.high};
    }
    // What ends on a border touches the cells on both sides.
    constexpr double touch = 1e-6;
    return {{math::floor_to_int(cells.low.x + (1 - touch)), math::floor_to_int(cells.low.y + (1 - touch))},
            {math::floor_to_int(cells.high.x + touch), math::floor_to_int(cells.high.y + touch)}};
}

} // namespace weft::detail::physics

#include <weft/scene/tile_grid.hpp>

#include <algorithm>
#include <array>

namespace weft {
namespace {

using Kind = TileLayout::Kind;

/// A staggered grid seen with its rows shifted. One whose columns shift is the same with x and y swapped.
struct Rows {
    explicit Rows(const TileGrid& grid)
        : swapped(grid.layout.shift_columns), shift_even(grid.layout.shift_even), size(seen(grid.cell_size)),
          pitch((size.y + grid.layout.side) / 2) {}

    template <class Pair>
    [[nodiscard]] Pair seen(Pair pair) const {
        return swapped ? Pair{pair.y, pair.x} : pair;
    }
    [[nodiscard]] float shift(int row) const { return (row % 2 == 0) == shift_even ? size.x / 2 : 0; }

    bool swapped;
    bool shift_even;
    Vec2 size;
    float pitch;
};

/// Far enough to be outside every grid, and near enough to do sums with.
IVec2 cell_near(Vec2 place) {
    constexpr int limit = 2 * TileGrid::max_cell;
    const IVec2 cell = floor_to_int(place);
    return {std::clamp(cell.x, -limit, limit), std::clamp(cell.y, -limit, limit)};
}

/// The cell, with fractions, whose box would start at `corner`. Not for a staggered grid.
Vec2 unprojected(const TileGrid& grid, Vec2 corner) {
    const Vec2 part = corner / grid.cell_size;
    if (grid.layout.kind == Kind::Isometric) return {part.y + part.x, part.y - part.x};
    if (grid.layout.skew == Vec2{}) return part;
    const Vec2 lean = grid.layout.skew / grid.cell_size;
    return Vec2{part.x - lean.x * part.y, part.y - lean.y * part.x} / (1 - lean.x * lean.y);
}

IVec2 staggered_cell_at(const Rows& rows, Vec2 point) {
    const auto column_in = [&](int row) { return cell_near({(point.x - rows.shift(row)) / rows.size.x, 0}).x; };
    int row = cell_near({0, point.y / rows.pitch}).y;
    // Beside the pointed top of a cell lie the bottoms of two in the row above.
    const float middle = rows.shift(row) + (static_cast<float>(column_in(row)) + 0.5F) * rows.size.x;
    const float top = (rows.size.y - rows.pitch) * math::abs(point.x - middle) / (rows.size.x / 2);
    if (point.y - static_cast<float>(row) * rows.pitch < top) --row;
    return {column_in(row), row};
}

} // namespace

LaidPicture lay(Tile tile, Rect upright) {
    Vec2 across{upright.size.x, 0};
    Vec2 down{0, upright.size.y};
    Vec2 center = upright.center();
    if (tile.transpose) {
        across = {0, upright.size.x};
        down = {upright.size.y, 0};
        center = {upright.left() + upright.size.y / 2, upright.bottom() - upright.size.x / 2};
    }
    constexpr float sine = 0.8660254F;
    constexpr std::array<Vec2, 6> turns{{{1, 0}, {0.5F, sine}, {-0.5F, sine}, {-1, 0}, {-0.5F, -sine}, {0.5F, -sine}}};
    const Vec2 axis = turns[tile.sixths % turns.size()];
    for (Vec2* edge : {&across, &down})
        *edge = axis * (tile.flip_x ? -edge->x : edge->x) + perpendicular(axis) * (tile.flip_y ? -edge->y : edge->y);
    return {center - (across + down) / 2, across, down};
}

Rect TileGrid::box_of(IVec2 cell) const {
    const Vec2 at = to_vec2(cell);
    if (layout.kind == Kind::Isometric) return {Vec2{at.x - at.y, at.x + at.y} * cell_size / 2, cell_size};
    if (layout.kind != Kind::Staggered) return {at * cell_size + Vec2{at.y, at.x} * layout.skew, cell_size};
    const Rows rows(*this);
    return {rows.seen(rows.seen(at) * Vec2{rows.size.x, rows.pitch} + Vec2{rows.shift(rows.seen(cell).y), 0}),
            cell_size};
}

IVec2 TileGrid::cell_at(Vec2 point) const {
    if (layout.kind == Kind::Staggered) {
        const Rows rows(*this);
        return rows.seen(staggered_cell_at(rows, rows.seen(point)));
    }
    if (layout.kind == Kind::Orthogonal && layout.skew == Vec2{}) return floor_to_int(point / cell_size);
    return floor_to_int(unprojected(*this, point - cell_size / 2) + Vec2{0.5F, 0.5F});
}

CellRange TileGrid::cells_over(Rect area) const {
    if (area.empty()) return {};
    // Where the top left corners of those cells' boxes are.
    const Vec2 low = area.position - cell_size;
    const Vec2 high = area.bottom_right();
    if (layout.kind == Kind::Staggered) {
        const Rows rows(*this);
        const Vec2 step{rows.size.x, rows.pitch};
        return {rows.seen(cell_near(rows.seen(low) / step)), rows.seen(cell_near(rows.seen(high) / step))};
    }
    if (layout.kind == Kind::Orthogonal && layout.skew == Vec2{})
        return {cell_near(area.position / cell_size), -cell_near(-high / cell_size) - IVec2{1, 1}};
    const IVec2 start = cell_near(unprojected(*this, low));
    CellRange range{start, start};
    for (const Vec2 corner : {high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
        const IVec2 cell = cell_near(unprojected(*this, corner));
        range.first = {std::min(range.first.x, cell.x), std::min(range.first.y, cell.y)};
        range.last = {std::max(range.last.x, cell.x), std::max(range.last.y, cell.y)};
    }
    return range;
}

} // namespace weft

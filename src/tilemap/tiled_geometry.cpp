#include "tiled_geometry.hpp"

namespace weft::detail::tilemap::tiled {
namespace {

using Orientation = Geometry::Orientation;

Orientation orientation_of(const Node& map) {
    return static_cast<Orientation>(
        map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
}

/// Tiled halves in whole pixels, so a cell loses a pixel wherever its two slanted parts would be unequal.
void stagger(const Node& map, Geometry& geometry) {
    TileLayout& layout = geometry.grid.layout;
    layout.kind = TileLayout::Kind::Staggered;
    layout.shift_columns = map.choice("staggeraxis", {"y", "x"}) == 1;
    layout.shift_even = map.choice("staggerindex", {"odd", "even"}) == 1;
    const int side = geometry.orientation == Orientation::Hexagonal ? map.whole("hexsidelength", 0, max_pixels, 0) : 0;
    const IVec2 sides = layout.shift_columns ? IVec2{side, 0} : IVec2{0, side};
    layout.side = static_cast<float>(side);
    geometry.grid.cell_size = to_vec2(sides + (geometry.tile_size - sides) / 2 * 2);
    if (geometry.grid.cell_size.x < 1 || geometry.grid.cell_size.y < 1) map.fail("has tiles too small to stagger");
}

/// A cell is a parallelogram. The grid centres a box on it, and Tiled stands the picture on its bottom left corner.
void skew(const Node& map, Geometry& geometry) {
    const Vec2 by =
        to_vec2(IVec2{map.whole("skewx", -max_pixels, max_pixels, 0), map.whole("skewy", -max_pixels, max_pixels, 0)});
    const Vec2 cell = geometry.grid.cell_size;
    if (by.x * by.y == cell.x * cell.y) map.fail("is skewed so far that its cells have no area");
    geometry.grid.layout.skew = by;
    geometry.grid_offset = by / 2;
    geometry.picture_offset = Vec2{by.x, -by.y} / 2;
    geometry.projection = {.x_axis = {1, by.y / cell.x}, .y_axis = {by.x / cell.y, 1}};
}

Rect staggered_bounds(const TileGrid& grid, CellRange cells) {
    // Any two by two cells hold both a shifted one and one that is not.
    Rect bounds;
    for (const int y : {cells.first.y, cells.first.y + 1, cells.last.y - 1, cells.last.y}) {
        for (const int x : {cells.first.x, cells.first.x + 1, cells.last.x - 1, cells.last.x}) {
            const IVec2 cell{math::clamp(x, cells.first.x, cells.last.x), math::clamp(y, cells.first.y, cells.last.y)};
            bounds = enclosing(bounds, grid.box_of(cell));
        }
    }
    return bounds;
}

} // namespace

Projection Projection::isometric(IVec2 cell, int rows) {
    const Vec2 size = to_vec2(cell);
    const std::int64_t left = std::int64_t{rows} * cell.x / 2;
    const float across = size.x / size.y / 2;
    return {{static_cast<float>(left), 0}, {across, 0.5F}, {-across, 0.5F}};
}

Geometry::Geometry(const Node& map)
    : orientation(orientation_of(map)), infinite(map.flag("infinite")),
      size{map.whole("width", 0, TileGrid::max_cell), map.whole("height", 0, TileGrid::max_cell)},
      tile_size{map.whole("tilewidth", 1, max_pixels), map.whole("tileheight", 1, max_pixels)},
      grid(to_vec2(tile_size)) {
    if (orientation == Orientation::Isometric) {
        grid.layout.kind = TileLayout::Kind::Isometric;
        projection = Projection::isometric(tile_size, size.y);
        grid_offset = projection.origin - Vec2{grid.cell_size.x / 2, 0};
    } else if (orientation == Orientation::Staggered || orientation == Orientation::Hexagonal) {
        stagger(map, *this);
    } else {
        if (orientation == Orientation::Oblique) skew(map, *this);
        const std::size_t order = map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
        look.right_to_left = order >= 2;
        look.bottom_to_top = order % 2 == 1;
    }
}

Rect Geometry::bounds(CellRange cells) const {
    if (cells.last.x < cells.first.x || cells.last.y < cells.first.y) return {};
    if (grid.layout.kind == TileLayout::Kind::Staggered) return staggered_bounds(grid, cells);
    const IVec2 end = cells.last + IVec2{1, 1};
    if (orientation == Orientation::Isometric) {
        const auto half = [](int count, int pixels) {
            const std::int64_t whole = std::int64_t{count} * pixels / 2;
            return static_cast<float>(whole);
        };
        const int side = end.x - cells.first.x + end.y - cells.first.y;
        return {projection.origin +
                    Vec2{half(cells.first.x - end.y, tile_size.x), half(cells.first.x + cells.first.y, tile_size.y)},
                {half(side, tile_size.x), half(side, tile_size.y)}};
    }
    const auto corner = [&](int x, int y) { return grid.box_of({x, y}).position; };
    Vec2 low = corner(cells.first.x, cells.first.y);
    Vec2 high = low;
    for (const Vec2 each : {corner(end.x, cells.first.y), corner(end.x, end.y), corner(cells.first.x, end.y)}) {
        low = {math::min(low.x, each.x), math::min(low.y, each.y)};
        high = {math::max(high.x, each.x), math::max(high.y, each.y)};
    }
    return Rect::from_corners(low, high);
}

std::vector<Vec2> Geometry::cell_outline() const {
    const TileLayout& layout = grid.layout;
    if (layout.kind == TileLayout::Kind::Orthogonal) {
        const Vec2 lean = layout.skew / grid.cell_size / 2;
        return {-lean, {1 - lean.x, lean.y}, {1 + lean.x, 1 + lean.y}, {lean.x, 1 - lean.y}};
    }
    if (layout.side == 0) return {{0.5F, 0}, {1, 0.5F}, {0.5F, 1}, {0, 0.5F}};
    const float tip = (1 - layout.side / (layout.shift_columns ? grid.cell_size.x : grid.cell_size.y)) / 2;
    if (layout.shift_columns) return {{tip, 0}, {1 - tip, 0}, {1, 0.5F}, {1 - tip, 1}, {tip, 1}, {0, 0.5F}};
    return {{0.5F, 0}, {1, tip}, {1, 1 - tip}, {0.5F, 1}, {0, 1 - tip}, {0, tip}};
}

Tile Geometry::tile(std::uint32_t gid) const {
    const auto bit = [gid](unsigned place) { return (gid >> place & 1U) != 0; };
    Tile made{.id = gid & 0x0fff'ffffU, .flip_x = bit(31), .flip_y = bit(30)};
    if (!made) return {};
    if (orientation == Orientation::Hexagonal)
        made.sixths = static_cast<std::uint8_t>((bit(29) ? 1 : 0) + (bit(28) ? 2 : 0));
    else
        made.transpose = bit(29);
    return made;
}

} // namespace weft::detail::tilemap::tiled

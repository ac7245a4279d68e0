#include "debug_physics_pen.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// In screen units. Smaller tiles have no shape to see, and there may be millions in view.
constexpr float smallest_tile = 4;

Vec2 as_laid(Vec2 point, Tile tile) {
    if (tile.transpose) point = {point.y, point.x};
    return {tile.flip_x ? 1 - point.x : point.x, tile.flip_y ? 1 - point.y : point.y};
}

/// What holds `area` of the world, as measured from `place`.
Rect seen_from(const DrawnPlace& place, const Rect& area) {
    const Vec2 offset = area.center() - place.position;
    const Vec2 turn{math::abs(place.turn.x), math::abs(place.turn.y)};
    return Rect::centered({weft::dot(offset, place.turn), cross(place.turn, offset)},
                          {weft::dot(turn, area.size), turn.y * area.size.x + turn.x * area.size.y});
}

} // namespace

void PhysicsPen::tiles(const TileGrid& grid, const DrawnPlace& place, Color color, Color one_way_color) {
    const Vec2 size = grid.cell_size;
    const Rect area = seen_from(place, seen_);
    if (!(size.x > 0 && size.y > 0 && math::is_finite(size.x + size.y + area.left() + area.top()))) return;

    const auto held = [&](IVec2 cell) {
        return IVec2{std::clamp(cell.x, -TileGrid::max_cell, TileGrid::max_cell),
                     std::clamp(cell.y, -TileGrid::max_cell, TileGrid::max_cell)};
    };
    const IVec2 first = held(grid.cell_at(area.position));
    const IVec2 last = held(grid.cell_at(area.bottom_right()));
    if (std::min(size.x, size.y) * zoom_ < smallest_tile) {
        sampled_tiles(grid, place, first, last, color);
        return;
    }
    grid.each(first, last, [&](IVec2 cell, Tile tile) {
        const TileShape* solid = grid.shape(tile.id);
        if (solid == nullptr) return;
        for (const std::vector<Vec2>& polygon : solid->polygons) {
            points_.clear();
            for (const Vec2 point : polygon)
                points_.push_back(on_screen(place.apply((to_vec2(cell) + as_laid(point, tile)) * size)));
            outline(solid->one_way ? one_way_color : color);
        }
    });
}

/// One tile stands for each block of them.
void PhysicsPen::sampled_tiles(const TileGrid& grid, const DrawnPlace& place, IVec2 first, IVec2 last, Color color) {
    const auto stride_for = [&](float side) {
        return math::to_int(math::clamp(math::ceil(smallest_tile / (side * zoom_)), 1, TileGrid::max_cell));
    };
    const IVec2 stride{stride_for(grid.cell_size.x), stride_for(grid.cell_size.y)};
    const Vec2 block = to_vec2(stride) * grid.cell_size;
    // Blocks keep to the grid, so that they do not shimmer as the camera moves.
    const auto start = [](int cell, int step) { return cell - (cell % step + step) % step; };
    const IVec2 low = grid.first_cell();
    const IVec2 high = grid.last_cell();
    for (int y = start(std::max(first.y, low.y), stride.y); y <= std::min(last.y, high.y); y += stride.y) {
        for (int x = start(std::max(first.x, low.x), stride.x); x <= std::min(last.x, high.x); x += stride.x) {
            if (grid.shape(grid.get({x, y}).id) != nullptr)
                shape(Box{block, to_vec2({x, y}) * grid.cell_size + block / 2}, place, color);
        }
    }
}

} // namespace weft::detail

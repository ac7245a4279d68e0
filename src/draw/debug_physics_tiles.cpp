#include "debug_physics_pen.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// In screen units. Smaller tiles have no shape to see, and there may be millions in view.
constexpr float smallest_tile = 4;

/// In cells. Physics leaves out a polygon that reaches farther.
constexpr float farthest_shape = 65;

/// However flat a layout is, no more samples than this are taken along either of its axes.
constexpr int most_samples = 2048;

/// From the top left of the tile's cell. A shape with no picture stays in that cell when it is transposed.
LaidPicture laid_shape(const TileShape& shape, Tile tile, Vec2 cell) {
    const Rect filling = tile.transpose ? Rect{{0, cell.y - cell.x}, {cell.y, cell.x}} : Rect{{}, cell};
    return lay(tile, shape.picture.value_or(filling));
}

/// No shape reaches farther than this from the middle of its cell, however it is laid.
float reach_of_shapes(const TileGrid& grid) {
    const Vec2 cell = grid.cell_size;
    float reach = 0;
    grid.each_shape([&](std::uint32_t /*id*/, const TileShape& shape) {
        for (const bool transpose : {false, true}) {
            const LaidPicture laid = laid_shape(shape, {.transpose = transpose}, cell);
            const Vec2 middle = laid.point({0.5F, 0.5F});
            for (const std::vector<Vec2>& polygon : shape.polygons)
                for (const Vec2 point : polygon)
                    reach = std::max(reach, distance(middle, cell / 2) + distance(middle, laid.point(point)));
        }
    });
    return std::min(reach, farthest_shape * length(cell));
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

    const auto [first, last] = grid.cells_over(area.grown(reach_of_shapes(grid)));
    if (std::min(size.x, size.y) * zoom_ < smallest_tile) {
        sampled_tiles(grid, place, first, last, color);
        return;
    }
    grid.each(first, last, [&](IVec2 cell, Tile tile) {
        const TileShape* solid = grid.shape(tile.id);
        if (solid == nullptr) return;
        const Vec2 corner = grid.box_of(cell).position;
        const LaidPicture laid = laid_shape(*solid, tile, size);
        for (const std::vector<Vec2>& polygon : solid->polygons) {
            points_.clear();
            for (const Vec2 point : polygon) points_.push_back(on_screen(place.apply(corner + laid.point(point))));
            outline(solid->one_way ? one_way_color : color);
        }
    });
}

/// One tile stands for each block of them.
void PhysicsPen::sampled_tiles(const TileGrid& grid, const DrawnPlace& place, IVec2 first, IVec2 last, Color color) {
    const IVec2 low = grid.first_cell();
    const IVec2 high = grid.last_cell();
    first = {std::max(first.x, low.x), std::max(first.y, low.y)};
    last = {std::min(last.x, high.x), std::min(last.y, high.y)};
    const auto stride_for = [&](float side, int cells) {
        const float stride = math::clamp(math::ceil(smallest_tile / (side * zoom_)), 1, TileGrid::max_cell);
        return std::max(math::to_int(stride), cells / most_samples + 1);
    };
    const IVec2 stride{stride_for(grid.cell_size.x, last.x - first.x), stride_for(grid.cell_size.y, last.y - first.y)};
    // Blocks keep to the grid, so that they do not shimmer as the camera moves.
    const auto start = [](int cell, int step) { return cell - (cell % step + step) % step; };
    for (int y = start(first.y, stride.y); y <= last.y; y += stride.y) {
        for (int x = start(first.x, stride.x); x <= last.x; x += stride.x) {
            if (grid.shape(grid.get({x, y}).id) == nullptr) continue;
            const IVec2 end = IVec2{x - 1, y - 1} + stride;
            const Rect block = enclosing(enclosing(grid.box_of({x, y}), grid.box_of(end)),
                                         enclosing(grid.box_of({end.x, y}), grid.box_of({x, end.y})));
            shape(Box{block.size, block.center()}, place, color);
        }
    }
}

} // namespace weft::detail

#include "tiles.hpp"

#include "tolerances.hpp"

#include <weft/core/hash.hpp>

namespace weft::detail::physics {
namespace {

/// The cells from `first` to `last`, both included.
struct Cells {
    IVec2 first{0, 0};
    IVec2 last{-1, -1};

    [[nodiscard]] bool holds(IVec2 cell) const {
        return cell.x >= first.x && cell.x <= last.x && cell.y >= first.y && cell.y <= last.y;
    }
};

/// Goes along a lane in strides of a few cells, and halves its way past stretches that have no chunks.
class Walk {
public:
    Walk(const Outline& outline, const Lane& lane, FunctionRef<void(const LaidTile&)> visit)
        : outline_(outline), lane_(lane), visit_(visit), size_(widen(outline.grid.cell_size)),
          span_(lane.span(outline.bounds.grown(math::max(outline.grid.cell_size.x, outline.grid.cell_size.y)))) {}

    void go() {
        if (!(span_.width() >= 0)) return;
        // A stride is no shorter than the lane is wide, so that few cells lie in two.
        constexpr double stride_cells = 4;
        const Vec2d travel = lane_.motion * span_.width();
        const Vec2d extent = lane_.high - lane_.low;
        const double strides = math::max(math::abs(travel.x) / math::max(extent.x, stride_cells * size_.x),
                                         math::abs(travel.y) / math::max(extent.y, stride_cells * size_.y));
        strides_ = math::clamp(math::to_int(strides), 0, TileGrid::max_cell) + 1;
        take(0, strides_);
    }

private:
    [[nodiscard]] double fraction_at(int stride) const { return span_.low + span_.width() * stride / strides_; }

    [[nodiscard]] Cells cells_of(int first_stride, int end_stride) const {
        const Vec2d start = lane_.motion * fraction_at(first_stride);
        const Vec2d end = lane_.motion * fraction_at(end_stride);
        const Vec2d low = lane_.low + Vec2d{math::min(start.x, end.x), math::min(start.y, end.y)};
        const Vec2d high = lane_.high + Vec2d{math::max(start.x, end.x), math::max(start.y, end.y)};
        // What ends on a border touches the cells on both sides.
        constexpr double touch = 1e-6;
        return {{math::floor_to_int(low.x / size_.x - touch), math::floor_to_int(low.y / size_.y - touch)},
                {math::floor_to_int(high.x / size_.x + touch), math::floor_to_int(high.y / size_.y + touch)}};
    }

    void take(int first_stride, int end_stride) {
        if (fraction_at(first_stride) > lane_.limit) return;
        const Cells cells = cells_of(first_stride, end_stride);
        if (end_stride - first_stride > 1) {
            if (!outline_.grid.has_chunks(cells.first, cells.last)) return;
            const int middle = (first_stride + end_stride) / 2;
            take(first_stride, middle);
            take(middle, end_stride);
            return;
        }
        outline_.grid.each(cells.first, cells.last, [&](IVec2 cell, Tile tile) {
            if (seen_.holds(cell)) return;
            const LaidTile laid{cell, tile, outline_.solids.find(tile)};
            const Vec2 size = outline_.grid.cell_size;
            if (laid.solid != nullptr && lane_.meets(laid.placed({0, 0}, size), laid.placed({1, 1}, size)))
                visit_(laid);
        });
        seen_ = cells;
    }

    const Outline& outline_;
    const Lane& lane_;
    FunctionRef<void(const LaidTile&)> visit_;
    Vec2d size_;
    Extent span_;
    int strides_ = 1;
    Cells seen_; ///< By the last stride. The way is straight, so no earlier one saw more of the next.
};

} // namespace

std::string make_tiles(const TileGrid* grid, Outline& outline) {
    if (grid == nullptr) return "its shape is Tiles, but it has no TileGrid; add one, or give it another shape";
    const Vec2 size = grid->cell_size;
    if (!(size.x >= 1e-6F && size.y >= 1e-6F && size.x <= max_coordinate && size.y <= max_coordinate))
        return "its TileGrid's cell_size must be above 0 and at most a billion";
    if (!outline.points.empty()) outline = {}; // It was a chain's.

    const bool same_shapes = grid->shares_shapes_with(outline.grid);
    if (!same_shapes || !grid->shares_tiles_with(outline.grid) || size != outline.grid.cell_size) {
        if (!same_shapes) outline.solids = TileSolids(*grid);
        outline.grid = *grid;
        outline.bounds = {};
        if (!outline.solids.by_id.empty())
            outline.bounds = {to_vec2(grid->first_cell()) * size, to_vec2(grid->last_cell() + IVec2{1, 1}) * size};
    }
    if (!Bounds::around({}, {max_coordinate, max_coordinate}).encloses(outline.bounds))
        return "its tiles reach beyond a billion; give its TileGrid a smaller cell_size";
    return outline.solids.problem;
}

Piece LaidTile::piece(std::uint64_t number) const {
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
    return {static_cast<std::uint32_t>(hash_combine(hash_combine(0, place), number)), solid->one_way, cell};
}

void LaidTile::place(std::size_t polygon, Vec2 cell_size, Hull& hull) const {
    const std::vector<Vec2>& points = solid->polygons[polygon];
    hull.count = points.size();
    for (std::size_t i = 0; i < hull.count; ++i)
        hull.corners[i] = placed(flipped(points[mirrored() ? hull.count - 1 - i : i]), cell_size);
    for (std::size_t i = 0; i < hull.count; ++i)
        hull.normals[i] = Face(hull.corners[i], hull.corners[hull.after(i)], {}).normal();
}

void each_tile(const Outline& outline, const Lane& lane, FunctionRef<void(const LaidTile& laid)> visit) {
    if (!outline.solids.by_id.empty()) Walk(outline, lane, visit).go();
}

} // namespace weft::detail::physics

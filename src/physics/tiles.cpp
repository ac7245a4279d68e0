#include "tiles.hpp"

#include "tolerances.hpp"

#include <weft/core/hash.hpp>

namespace weft::detail::physics {
namespace {

bool range_holds(const CellRange& cells, IVec2 cell) {
    return cell.x >= cells.first.x && cell.x <= cells.last.x && cell.y >= cells.first.y && cell.y <= cells.last.y;
}

/// Takes in every cell whose shape may touch an area.
CellRange cells_reaching(const FormData& data, const CellArea& area) {
    return data.lattice.cells_in({area.low - data.solids.reach.high, area.high - data.solids.reach.low});
}

/// Visits those of some cells' tiles that collide.
template <class Visit>
void each_laid(const FormData& data, const CellRange& cells, const Visit& visit) {
    Tile last;
    LaidTile laid;
    data.grid.each(cells.first, cells.last, [&](IVec2 cell, Tile tile) {
        if (tile != last) {
            last = tile;
            laid.solid = data.solids.find(tile);
            if (laid.solid != nullptr) laid.laying = &laid.solid->laying(tile);
        }
        if (laid.solid == nullptr) return;
        laid.cell = cell;
        laid.corner = data.lattice.corner_of(cell);
        visit(laid);
    });
}

Bounds bounds_of_tiles(const FormData& data) {
    const CellRange cells{data.grid.first_cell(), data.grid.last_cell()};
    if (data.solids.ids.empty() || cells.last.x < cells.first.x) return {};
    const CellArea corners = data.lattice.area_of(cells);
    return {narrow(corners.low + data.solids.reach.low) * data.grid.cell_size,
            narrow(corners.high + data.solids.reach.high) * data.grid.cell_size};
}

/// Goes along a lane in strides of a few cells, and halves its way past stretches that have no chunks.
class Walk {
public:
    Walk(const FormData& data, const Lane& lane, VisitTile visit)
        : data_(data), lane_(lane), visit_(visit), size_(widen(data.grid.cell_size)),
          span_(lane.span(data.bounds.grown(math::max(data.grid.cell_size.x, data.grid.cell_size.y)))) {}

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

    [[nodiscard]] CellRange cells_of(int first_stride, int end_stride) const {
        const Vec2d start = lane_.motion * fraction_at(first_stride);
        const Vec2d end = lane_.motion * fraction_at(end_stride);
        const Vec2d low = lane_.low + Vec2d{math::min(start.x, end.x), math::min(start.y, end.y)};
        const Vec2d high = lane_.high + Vec2d{math::max(start.x, end.x), math::max(start.y, end.y)};
        return cells_reaching(data_, {{low.x / size_.x, low.y / size_.y}, {high.x / size_.x, high.y / size_.y}});
    }

    void take(int first_stride, int end_stride) {
        if (fraction_at(first_stride) > lane_.limit) return;
        const CellRange cells = cells_of(first_stride, end_stride);
        if (end_stride - first_stride > 1) {
            if (!data_.grid.has_chunks(cells.first, cells.last)) return;
            const int middle = (first_stride + end_stride) / 2;
            take(first_stride, middle);
            take(middle, end_stride);
            return;
        }
        const Vec2 size = data_.grid.cell_size;
        each_laid(data_, cells, [&](const LaidTile& laid) {
            const auto& [low, high] = laid.laying->area;
            if (!range_holds(seen_, laid.cell) && lane_.meets(laid.placed(low, size), laid.placed(high, size)))
                visit_(laid);
        });
        seen_ = cells;
    }

    const FormData& data_;
    const Lane& lane_;
    VisitTile visit_;
    Vec2d size_;
    Extent span_;
    int strides_ = 1;
    CellRange seen_; ///< By the last stride. The way is straight, so no earlier one saw more of the next.
};

} // namespace

std::string make_tiles(const TileGrid* grid, FormData& data) {
    if (grid == nullptr) return "its shape is Tiles, but it has no TileGrid; add one, or give it another shape";
    const Vec2 size = grid->cell_size;
    if (!(size.x >= 1e-6F && size.y >= 1e-6F && size.x <= max_coordinate && size.y <= max_coordinate))
        return "its TileGrid's cell_size must be above 0 and at most a billion";
    if (!data.points.empty()) data = {}; // It was a chain's.

    const bool same_shapes = grid->shares_shapes_with(data.grid) && size == data.grid.cell_size;
    if (!same_shapes || !grid->shares_tiles_with(data.grid) || grid->layout != data.grid.layout) {
        if (!same_shapes) data.solids = TileSolids(*grid);
        data.grid = *grid;
        data.lattice = Lattice(*grid);
        data.bounds = data.lattice.is_sound() ? bounds_of_tiles(data) : Bounds{};
    }
    if (!data.lattice.is_sound())
        return "its TileGrid's layout has a NaN or an unknown kind, or a skew or a side that lays its cells in a line";
    if (!Bounds::around({}, {max_coordinate, max_coordinate}).encloses(data.bounds))
        return "its tiles reach beyond a billion; give its TileGrid a smaller cell_size";
    return {};
}

Piece LaidTile::piece(std::uint64_t number) const {
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
    return {static_cast<std::uint32_t>(hash_combine(hash_combine(0, place), number)), solid->one_way, cell};
}

void LaidTile::place(std::size_t polygon, Vec2 cell_size, Hull& hull) const {
    const ConvexPiece& corners = solid->pieces[polygon];
    hull.count = corners.size();
    for (std::size_t i = 0; i < hull.count; ++i) hull.corners[i] = placed(laid(corners, i), cell_size);
    for (std::size_t i = 0; i < hull.count; ++i)
        hull.normals[i] = Face(hull.corners[i], hull.corners[hull.after(i)], {}).normal();
}

void each_tile_in(const FormData& data, const CellArea& area, VisitTile visit) {
    each_laid(data, cells_reaching(data, area), [&](const LaidTile& laid) {
        const Vec2d low = laid.corner + laid.laying->area.low;
        const Vec2d high = laid.corner + laid.laying->area.high;
        if (low.x <= area.high.x && low.y <= area.high.y && high.x >= area.low.x && high.y >= area.low.y) visit(laid);
    });
}

void each_tile(const FormData& data, const Lane& lane, VisitTile visit) {
    if (!data.solids.ids.empty()) Walk(data, lane, visit).go();
}

} // namespace weft::detail::physics

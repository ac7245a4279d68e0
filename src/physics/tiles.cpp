#include "tiles.hpp"

#include "tolerances.hpp"

#include <weft/core/hash.hpp>

namespace weft::detail::physics {
namespace {

/// How many cells a search goes through before it asks whether it has found enough.
constexpr double stride_cells = 4;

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
    const auto take = [&](IVec2 cell, Tile tile) {
        if (tile != last) {
            last = tile;
            laid.solid = data.solids.find(tile);
            if (laid.solid != nullptr) laid.laying = &laid.solid->laying(tile);
        }
        if (laid.solid == nullptr) return;
        laid.cell = cell;
        laid.corner = data.lattice.is_plain() ? Vec2d{1.0 * cell.x, 1.0 * cell.y} : data.lattice.corner_of(cell);
        visit(laid);
    };
    if (cells.first == cells.last)
        take(cells.first, data.grid.get(cells.first));
    else
        data.grid.each(cells.first, cells.last, take);
}

Bounds bounds_of_tiles(const FormData& data) {
    const CellRange cells{data.grid.first_cell(), data.grid.last_cell()};
    if (data.solids.ids.empty() || cells.last.x < cells.first.x) return {};
    const CellArea corners = data.lattice.area_of(cells);
    return {narrow(corners.low + data.solids.reach.low) * data.grid.cell_size,
            narrow(corners.high + data.solids.reach.high) * data.grid.cell_size};
}

/// Takes in every cell whose shape may touch a lane between two offsets.
CellRange cells_along(const FormData& data, const Lane& lane, Vec2d start, Vec2d end) {
    const Vec2d size = widen(data.grid.cell_size);
    const CellArea way = CellArea::between(start, end);
    const Vec2d low = lane.low + way.low;
    const Vec2d high = lane.high + way.high;
    return cells_reaching(data, {{low.x / size.x, low.y / size.y}, {high.x / size.x, high.y / size.y}});
}

void each_tile_among(const FormData& data, const Lane& lane, const CellRange& cells, const CellRange& except,
                     VisitTile visit) {
    const Vec2 size = data.grid.cell_size;
    each_laid(data, cells, [&](const LaidTile& laid) {
        const auto& [low, high] = laid.laying->area;
        if (!range_holds(except, laid.cell) && lane.meets(laid.placed(low, size), laid.placed(high, size))) visit(laid);
    });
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
        return cells_along(data_, lane_, lane_.motion * fraction_at(first_stride),
                           lane_.motion * math::min(fraction_at(end_stride), lane_.limit));
    }

    void take(int first_stride, int end_stride) {
        // Within the length of a chunk, there is too little to skip.
        if ((end_stride - first_stride) * stride_cells <= TileGrid::chunk_side) {
            for (int stride = first_stride; stride < end_stride && fraction_at(stride) <= lane_.limit; ++stride) {
                const CellRange cells = cells_of(stride, stride + 1);
                each_tile_among(data_, lane_, cells, std::exchange(seen_, cells), visit_);
            }
            return;
        }
        if (fraction_at(first_stride) > lane_.limit) return;
        if (const CellRange cells = cells_of(first_stride, end_stride); !data_.grid.has_chunks(cells.first, cells.last))
            return;
        const int middle = (first_stride + end_stride) / 2;
        take(first_stride, middle);
        take(middle, end_stride);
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
    const bool same_cells = same_shapes && grid->layout == data.grid.layout;
    if (!same_cells || !grid->shares_tiles_with(data.grid)) {
        if (!same_shapes) data.solids = TileSolids(*grid);
        if (!same_cells) data.lattice = Lattice(*grid);
        data.grid = *grid;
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
    if (data.solids.ids.empty()) return;
    const Vec2d stride = widen(data.grid.cell_size) * stride_cells;
    if (math::abs(lane.motion.x) < stride.x && math::abs(lane.motion.y) < stride.y)
        each_tile_among(data, lane, cells_along(data, lane, {}, lane.motion), {}, visit);
    else
        Walk(data, lane, visit).go();
}

} // namespace weft::detail::physics

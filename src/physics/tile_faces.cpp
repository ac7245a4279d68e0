#include "tiles.hpp"

namespace weft::detail::physics {
namespace {

/// Towards the cell on whose border an edge lies, or zero. The edge is within its own cell.
IVec2 border_of(const Edge& edge) {
    const auto side = [](double one, double other) {
        return static_cast<int>(one == 1 && other == 1) - static_cast<int>(one == 0 && other == 0);
    };
    return {side(edge.from.x, edge.to.x), side(edge.from.y, edge.to.y)};
}

/// With no `solid` for an empty cell or a one-way tile.
LaidTile blocking_tile(const FormData& data, IVec2 cell) {
    const Tile tile = data.grid.get(cell);
    const TileSolid* solid = tile ? data.solids.find(tile) : nullptr;
    if (solid == nullptr || solid->one_way) return {};
    return {cell, data.lattice.corner_of(cell), solid, &solid->laying(tile)};
}

/// Adds the stretches of an edge that any other tile hides, wherever that tile's cell is. False if one hides it all.
bool find_covers(const FormData& data, const LaidTile& laid, const Edge& edge, std::vector<Extent>& covers) {
    const Vec2d slack{tile_tolerance, tile_tolerance};
    const CellArea area = CellArea::between(laid.corner + edge.from, laid.corner + edge.to);
    bool shows = true;
    each_tile_in(data, {area.low - slack, area.high + slack}, [&](const LaidTile& other) {
        if (!shows || other.solid->one_way || other.cell == laid.cell) return;
        const Vec2d offset = laid.corner - other.corner;
        std::array<Vec2d, Polygon::max_points> corners;
        for (const ConvexPiece& piece : other.solid->pieces) {
            for (std::size_t i = 0; i < piece.size(); ++i) corners[i] = other.laid(piece, i);
            const Extent hidden =
                hidden_by({corners.data(), piece.size()}, {edge.from + offset, edge.to + offset}, tile_tolerance);
            if (hidden.width() > 0) covers.push_back(hidden);
            shows = shows && hidden.width() < 1;
        }
    });
    return shows;
}

void faces_of_edge(const FormData& data, const LaidTile& laid, std::size_t number, const Edge& edge, VisitFace visit) {
    const bool in_plain_cell = data.lattice.is_plain() && laid.laying->within;
    const IVec2 border = in_plain_cell ? border_of(edge) : IVec2{};
    const LaidTile beside = border != IVec2{} ? blocking_tile(data, laid.cell + border) : LaidTile{};
    if (beside.solid != nullptr && beside.laying->full) return;

    const Vec2d line = edge.to - edge.from;
    const Vec2 size = data.grid.cell_size;
    std::uint64_t stretches = 0;
    const auto visit_bare = [&](const auto& each_cover) {
        each_bare_stretch(tile_tolerance / length(line), each_cover, [&](double low, double high) {
            visit({laid.placed(edge.at(low), size), laid.placed(edge.at(high), size),
                   laid.piece(stretches++ << 32U | number)});
        });
    };

    // Where shapes keep to their cells, only the tile across a border hides anything. One that is turned by sixths may
    // reach in as well, but what is left of a face inside it is out of everything's way.
    if (in_plain_cell && !data.solids.any_overhang && (beside.solid == nullptr || beside.laying->within)) {
        if (beside.solid == nullptr)
            return visit({laid.placed(edge.from, size), laid.placed(edge.to, size), laid.piece(number)});
        const auto part_at = [&](Vec2d point) { return dot(point - edge.from, line) / dot(line, line); };
        visit_bare([&](const auto& cover) {
            for (const Edge& other : beside.solid->edges) {
                const Edge facing = beside.laid(other);
                if (border_of(facing) == -border) cover(part_at(facing.to), part_at(facing.from));
            }
        });
        return;
    }

    // A stack, since `visit` may look for other faces.
    thread_local std::vector<Extent> covers;
    const std::size_t first = covers.size();
    if (find_covers(data, laid, edge, covers)) {
        visit_bare([&](const auto& cover) {
            for (const Extent& hidden : std::span(covers).subspan(first)) cover(hidden.low, hidden.high);
        });
    }
    covers.resize(first);
}

bool holds(const LaidTile& laid, Vec2 cell_size, Vec2d point) {
    if (laid.laying->full) return true;
    Hull hull({}, {});
    const double tolerance = tile_tolerance * widen(math::min(cell_size.x, cell_size.y));
    for (std::size_t polygon = 0; polygon < laid.solid->pieces.size(); ++polygon) {
        laid.place(polygon, cell_size, hull);
        std::size_t side = 0;
        while (side < hull.count && dot(point - hull.corners[side], hull.normals[side]) <= tolerance) ++side;
        if (side == hull.count) return true;
    }
    return false;
}

} // namespace

void each_tile_face(const FormData& data, const Lane& lane, VisitFace visit) {
    const Vec2 size = data.grid.cell_size;
    each_tile(data, lane, [&](const LaidTile& laid) {
        for (std::size_t number = 0; number < laid.solid->edges.size(); ++number) {
            const Edge edge = laid.laid(laid.solid->edges[number]);
            if (laid.solid->one_way && edge.to.x <= edge.from.x) continue;
            if (lane.meets(laid.placed(edge.from, size), laid.placed(edge.to, size)))
                faces_of_edge(data, laid, number, edge, visit);
        }
    });
}

std::optional<Piece> tile_holding(const FormData& data, Vec2d point) {
    const Vec2 size = data.grid.cell_size;
    const Vec2d part{point.x / widen(size.x), point.y / widen(size.y)};
    std::optional<Piece> found;
    const auto try_tile = [&](const LaidTile& laid) {
        if (laid.solid != nullptr && !laid.solid->one_way && holds(laid, size, point))
            found = laid.piece(~std::uint64_t{0});
    };
    // This misses only the corners that sixths turn out of a cell, which are too shallow to trap anything.
    if (data.lattice.is_plain() && !data.solids.any_overhang)
        try_tile(blocking_tile(data, {math::floor_to_int(part.x), math::floor_to_int(part.y)}));
    else
        each_tile_in(data, {part, part}, try_tile);
    return found;
}

} // namespace weft::detail::physics

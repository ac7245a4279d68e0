#include "tiles.hpp"

namespace weft::detail::physics {
namespace {

/// How many cells away a buried form looks for a way out. From deeper than that it goes up.
constexpr int escape_cells = 8;

/// An edge as its tile's flips leave it, still clockwise and in parts of the cell.
struct LaidEdge {
    LaidEdge(const LaidTile& laid, const TileEdge& edge)
        : from(laid.flipped(laid.mirrored() ? edge.to : edge.from)),
          to(laid.flipped(laid.mirrored() ? edge.from : edge.to)) {}

    /// Towards the cell whose border it lies on, or zero.
    [[nodiscard]] IVec2 border() const {
        const auto side = [](double one, double other) {
            return static_cast<int>(one == 1 && other == 1) - static_cast<int>(one == 0 && other == 0);
        };
        return {side(from.x, to.x), side(from.y, to.y)};
    }
    [[nodiscard]] Vec2d at(double part) const { return from + (to - from) * part; }

    Vec2d from;
    Vec2d to;
};

/// With no `solid` for an empty cell or a one-way tile.
LaidTile blocking_tile(const Outline& outline, IVec2 cell) {
    const Tile tile = outline.grid.get(cell);
    const TileSolid* solid = outline.solids.find(tile);
    return {cell, tile, solid != nullptr && !solid->one_way ? solid : nullptr};
}

void faces_of_edge(const Outline& outline, const LaidTile& laid, std::size_t number, const LaidEdge& edge,
                   VisitFace visit) {
    const IVec2 border = edge.border();
    const LaidTile beside = border != IVec2{} ? blocking_tile(outline, laid.cell + border) : LaidTile{};
    if (beside.solid != nullptr && beside.solid->full) return;

    const Vec2d line = edge.to - edge.from;
    const auto part_at = [&](Vec2d point) { return dot(point - edge.from, line) / dot(line, line); };
    const auto each_cover = [&](const auto& cover) {
        if (beside.solid == nullptr) return;
        for (const TileEdge& other : beside.solid->edges) {
            const LaidEdge facing(beside, other);
            if (facing.border() == -border) cover(part_at(facing.to), part_at(facing.from));
        }
    };
    const Vec2 size = outline.grid.cell_size;
    std::uint64_t stretches = 0;
    each_bare_stretch(tile_tolerance / length(line), each_cover, [&](double low, double high) {
        visit({laid.placed(edge.at(low), size), laid.placed(edge.at(high), size),
               laid.piece(stretches++ << 32U | number)});
    });
}

double distance_to(const Face& face, Vec2d point) {
    const double along = math::clamp(dot(point - face.from, face.tangent), 0, dot(face.to - face.from, face.tangent));
    return length(point - (face.from + face.tangent * along));
}

/// Rises from -2, for the most concave joint, to 2 for the most convex.
double bend(Vec2d tangent, Vec2d next) {
    return (1 - dot(tangent, next)) * (cross(tangent, next) < 0 ? -1 : 1);
}

bool holds(const LaidTile& laid, Vec2 cell_size, Vec2d point) {
    if (laid.solid->full) return true;
    Hull hull({}, {});
    const double tolerance = tile_tolerance * widen(math::min(cell_size.x, cell_size.y));
    for (std::size_t polygon = 0; polygon < laid.solid->polygons.size(); ++polygon) {
        laid.place(polygon, cell_size, hull);
        std::size_t side = 0;
        while (side < hull.count && dot(point - hull.corners[side], hull.normals[side]) <= tolerance) ++side;
        if (side == hull.count) return true;
    }
    return false;
}

} // namespace

void each_tile_face(const Outline& outline, const Lane& lane, VisitFace visit) {
    const Vec2 size = outline.grid.cell_size;
    each_tile(outline, lane, [&](const LaidTile& laid) {
        for (std::size_t number = 0; number < laid.solid->edges.size(); ++number) {
            const LaidEdge edge(laid, laid.solid->edges[number]);
            if (laid.solid->one_way && edge.to.x <= edge.from.x) continue;
            if (lane.meets(laid.placed(edge.from, size), laid.placed(edge.to, size)))
                faces_of_edge(outline, laid, number, edge, visit);
        }
    });
}

std::optional<Neighbours> neighbours_in_tiles(const Outline& outline, const Face& face,
                                              FunctionRef<bool(const Face& platform)> stands_on) {
    const Vec2d slack = widen(outline.grid.cell_size) * (2 * tile_tolerance);
    const double tolerance = math::max(slack.x, slack.y);
    bool hidden = false;
    // `way` is 1 at the face's end, and -1 at its start.
    const auto neighbour_at = [&](Vec2d joint, Vec2d other_end, double way) {
        Vec2d tangent{};
        double least_bend = 3;
        each_tile_face(outline, {joint - slack, joint + slack}, [&](const Face& other) {
            if (distance_to(other, joint) > tolerance) return;
            const bool platform = other.piece.one_way && !face.piece.one_way;
            if (platform && !stands_on(other)) return;
            if (way * dot((way > 0 ? other.to : other.from) - joint, other.tangent) <= tolerance) {
                hidden = hidden || (platform && dot(other_end - joint, other.normal()) < -tolerance);
                return;
            }
            // Where tiles touch only at a corner two faces lead on, and the more concave one shuts the gap.
            const double turn = way > 0 ? bend(face.tangent, other.tangent) : bend(other.tangent, face.tangent);
            if (turn >= least_bend) return;
            least_bend = turn;
            tangent = other.tangent;
        });
        return tangent;
    };
    const Neighbours neighbours{neighbour_at(face.from, face.to, -1), neighbour_at(face.to, face.from, 1)};
    if (hidden) return {};
    return neighbours;
}

std::optional<Face> way_out_of_tiles(const Outline& outline, Vec2d point) {
    const Vec2d size = widen(outline.grid.cell_size);
    const LaidTile home =
        blocking_tile(outline, {math::floor_to_int(point.x / size.x), math::floor_to_int(point.y / size.y)});
    if (home.solid == nullptr || !holds(home, outline.grid.cell_size, point)) return {};

    const Piece piece = home.piece(~std::uint64_t{0});
    const double tolerance = tile_tolerance * math::min(size.x, size.y);
    const auto depth_in = [&](const Face& face) { return dot(face.from - point, face.normal()); };
    std::optional<Face> best;
    double nearest = widen(math::infinity);
    for (int cells = 1; cells <= escape_cells && nearest > cells / 2.0 * math::min(size.x, size.y); cells *= 2) {
        each_tile_face(outline, {point - size * cells, point + size * cells}, [&](const Face& face) {
            const double apart = distance_to(face, point);
            if (face.piece.one_way || apart > nearest + tolerance) return;
            if (best && apart >= nearest - tolerance) {
                // Of two that are equally near, the one that it lies more squarely behind, and then the upper.
                const double deeper = depth_in(face) - depth_in(*best);
                if (deeper < -tolerance || (deeper <= tolerance && face.normal().y >= best->normal().y)) return;
            }
            nearest = math::min(nearest, apart);
            best = face;
        });
    }
    if (!best) {
        const Vec2d above = point - Vec2d{0, size.y * escape_cells};
        return Face(above, above + Vec2d{size.x, 0}, piece);
    }
    if (depth_in(*best) <= 0) return {};
    best->piece = piece;
    return best;
}

} // namespace weft::detail::physics

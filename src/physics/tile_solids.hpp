#pragma once

// A grid's shapes, checked and made ready.

#include "convex_pieces.hpp"
#include "lattice.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace weft::detail::physics {

/// Corners and edges that are nearer than this part of a cell meet.
inline constexpr double tile_tolerance = 1.0 / 4096;

/// One way to lay a shape. It leads from parts of the picture to parts of the cell.
struct Laying {
    Vec2d origin{};
    Vec2d across{};
    Vec2d down{};
    CellArea area;         ///< That the shape then covers.
    bool mirrored = false; ///< It makes a clockwise outline go the other way.
    bool within = false;   ///< The shape stays in its cell, and is not turned by sixths.
    bool full = false;     ///< The shape is then the whole cell, and not one way.

    [[nodiscard]] Vec2d point(Vec2d part) const { return origin + across * part.x + down * part.y; }
};

/// Its pieces and edges are in parts of its picture, and not flipped.
struct TileSolid {
    bool one_way = false;
    std::vector<ConvexPiece> pieces;
    std::vector<Edge> edges; ///< What the pieces do not hide of each other.
    /// The eight flips, at each of 0, 1 and 2 sixths. Three more sixths are the same as both flips.
    std::array<Laying, 24> layings;

    [[nodiscard]] const Laying& laying(Tile tile) const {
        const unsigned flips = (tile.flip_x ? 1U : 0U) | (tile.flip_y ? 2U : 0U) | (tile.transpose ? 4U : 0U);
        if (tile.sixths == 0) return layings[flips];
        return layings[tile.sixths % 3U * 8 + (tile.sixths % 6U < 3 ? flips : flips ^ 3U)];
    }
};

struct TileSolids {
    TileSolids() = default;
    explicit TileSolids(const TileGrid& grid);

    /// Null for a tile that nothing collides with.
    [[nodiscard]] const TileSolid* find(Tile tile) const {
        const auto found = std::ranges::lower_bound(ids, tile.id);
        return found != ids.end() && *found == tile.id ? &solids[static_cast<std::size_t>(found - ids.begin())]
                                                       : nullptr;
    }

    std::vector<std::uint32_t> ids; ///< Of `solids`, in order.
    std::vector<TileSolid> solids;
    CellArea reach; ///< Holds every shape, however it is laid.
    bool any_one_way = false;
    bool any_overhang = false; ///< Some shape leaves its cell without being turned by sixths.
    std::string problem;       ///< With the polygons that are left out.
};

} // namespace weft::detail::physics

#pragma once

// A grid's shapes, checked and made ready. All are in parts of a cell and not flipped, so they suit any cell size.

#include <weft/scene/tile_grid.hpp>

#include <algorithm>
#include <string>

namespace weft::detail::physics {

/// Corners and edges that are nearer than this part of a cell meet.
inline constexpr double tile_tolerance = 1.0 / 4096;

struct TileEdge {
    Vec2 from;
    Vec2 to;
};

struct TileSolid {
    std::uint32_t id = 0;
    bool one_way = false;
    bool full = false;                       ///< The whole cell, and not one way.
    std::vector<std::vector<Vec2>> polygons; ///< Each goes clockwise.
    std::vector<TileEdge> edges;             ///< What the polygons do not hide of each other.
};

struct TileSolids {
    TileSolids() = default;
    explicit TileSolids(const TileGrid& grid);

    /// Null for a tile that nothing collides with.
    [[nodiscard]] const TileSolid* find(Tile tile) const {
        const auto found = std::ranges::lower_bound(by_id, tile.id, {}, &TileSolid::id);
        return found != by_id.end() && found->id == tile.id ? &*found : nullptr;
    }

    std::vector<TileSolid> by_id;
    bool any_one_way = false;
    std::string problem; ///< With the first shape that is not sound.
};

/// Calls `visit(low, high)` for each stretch from 0 to 1 that is left bare, and is longer than `least`.
/// `each_cover(cover)` calls `cover(low, high)` for the stretches that are not, in any order.
template <class EachCover, class Visit>
void each_bare_stretch(double least, const EachCover& each_cover, const Visit& visit) {
    for (double at = 0; at < 1 - least;) {
        double covered_to = at;
        double next_cover = 1;
        each_cover([&](double low, double high) {
            if (high - low <= least) return;
            if (low <= at + least)
                covered_to = math::max(covered_to, high);
            else
                next_cover = math::min(next_cover, low);
        });
        if (covered_to == at) visit(at, next_cover);
        at = covered_to > at ? covered_to : next_cover;
    }
}

} // namespace weft::detail::physics

#pragma once

#include <weft/scene/tile_grid.hpp>

#include <unordered_map>

namespace weft::detail::tilemap::ldtk {

/// LDtk draws a list of tiles in order, wherever they lie. A grid holds one to a cell and is drawn row by row. This
/// deals the list out to as few grids as leave each tile over all the earlier ones that it overlaps.
class TileStack {
public:
    static constexpr std::size_t max_planes = 256;
    static constexpr std::size_t max_neighbors = 1U << 14U; ///< Of one tile, within two tiles' width of it.

    /// Every picture is a square of this side.
    explicit TileStack(float side) : side_(side) {}

    /// `corner` is the top left of its picture. False if it would pass either limit.
    [[nodiscard]] bool add(Tile tile, IVec2 cell, Vec2 corner);

    /// Lowest first.
    [[nodiscard]] std::vector<TileGrid>& planes() { return planes_; }

private:
    struct Placed {
        Vec2 corner;
        IVec2 cell;
        std::size_t plane = 0;
    };

    float side_;
    std::vector<TileGrid> planes_;
    /// By the square of `side_` that holds their corner. It is only looked up, so its order cannot matter.
    std::unordered_map<std::uint64_t, std::vector<Placed>> squares_;
};

} // namespace weft::detail::tilemap::ldtk

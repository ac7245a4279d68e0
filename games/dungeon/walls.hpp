#pragma once

// Where things can go. The resource `weft::PathGrid` is what stops feet, and `Sight` is what stops eyes and arrows.

#include "common.hpp"

#include <weft/ai/path_grid.hpp>

namespace dungeon {

using weft::PathGrid;

/// Paths go round water unless that is more than this many times as far.
inline constexpr int water_cost = 3;

struct Sight {
    PathGrid grid;
};

/// Blocks the cells of a box that stands on the entity, such as a pillar's or a door's.
struct Obstacle {
    Vec2 size{16, 16};
    bool opaque = false;
    bool solid = true;
    bool placed = false; ///< Whether the grids have it now.

    [[nodiscard]] Rect box_at(Vec2 foot) const { return {foot - Vec2{size.x / 2, size.y}, size}; }
};

/// The tile layers that the grids are made from, by their tiles' classes: `Wall`, `Pit` and `Water`.
struct Terrain {};

/// Makes both grids afresh from the level.
void survey(World& world);

void add_walls(Simulation& simulation);

} // namespace dungeon

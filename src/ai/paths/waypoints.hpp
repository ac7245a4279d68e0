#pragma once

// A path's cells as points in the world.

#include <weft/ai/grid_search.hpp>

namespace weft::detail {

/// `from`, the centre of each cell where a path that was found starts, turns or ends, and `to`.
[[nodiscard]] std::vector<Vec2> waypoints_of(const PathGrid& grid, const GridPath& path, Vec2 from, Vec2 to);

/// If the points lead back to the centre of their first cell, makes them join the next leg level with the start.
/// Otherwise a walker that is given a new path in each tick would never get out of its cell.
void spare_step_back(const PathGrid& grid, std::vector<Vec2>& points, float radius);

} // namespace weft::detail

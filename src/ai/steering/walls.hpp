#pragma once

#include <weft/ai/path_grid.hpp>

namespace weft::detail::steering {

/// Takes a circle out of any wall that it is in, and changes its velocity so that a move of `dt` slides along the rest.
void keep_out_of_walls(const PathGrid& grid, float radius, float dt, Vec2& position, Vec2& velocity);

} // namespace weft::detail::steering

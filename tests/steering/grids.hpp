#pragma once

#include <weft/ai/path_grid.hpp>
#include <weft/core/random.hpp>

#include <limits>
#include <ostream>

namespace weft {

inline void PrintTo(Vec2 v, std::ostream* out) {
    *out << '(' << v.x << ", " << v.y << ')';
}

} // namespace weft

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float odd_numbers[] = {not_a_number, weft::math::infinity, -weft::math::infinity, 3e38F, -1, 0,
                                        1e-42F};

inline weft::IVec2 any_cell(const weft::PathGrid& grid, weft::Random& random) {
    return {random.range(0, grid.size().x), random.range(0, grid.size().y)};
}

inline weft::IVec2 open_cell(const weft::PathGrid& grid, weft::Random& random) {
    while (true)
        if (const weft::IVec2 cell = any_cell(grid, random); !grid.is_blocked(cell)) return cell;
}

inline weft::PathGrid random_grid(weft::Random& random, weft::IVec2 size, float walls, int highest_cost = 1) {
    weft::PathGrid grid(size);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            grid.set_cost({x, y}, random.chance(walls) ? 0 : random.range(1, highest_cost + 1));
    return grid;
}

#include "waypoints.hpp"

namespace weft::detail {

std::vector<Vec2> waypoints_of(const PathGrid& grid, const GridPath& path, Vec2 from, Vec2 to) {
    if (path.turns.size() <= 1) return {from, to};
    std::vector<Vec2> points{from};
    points.reserve(path.turns.size() + 2);
    for (const IVec2 turn : path.turns) {
        const Vec2 centre = grid.center_of(turn);
        if (centre != from && centre != to) points.push_back(centre);
    }
    points.push_back(to);
    return points;
}

void spare_step_back(const PathGrid& grid, std::vector<Vec2>& points, float radius) {
    if (points.size() < 3) return;
    const Vec2 from = points[0];
    const Vec2 centre = points[1];
    const IVec2 cell = grid.cell_at(from);
    if (centre != grid.center_of(cell)) return;
    const Vec2 leg = normalize(points[2] - centre);
    const float ahead = dot(from - centre, leg);
    if (!(ahead > 0 && ahead < distance(centre, points[2]))) return;

    const Vec2 level = centre + leg * ahead;
    const bool in_reach = grid.cell_at(level) == cell || grid.is_clear(from, level);
    const bool as_wide = grid.is_clear(from, level, radius) || !grid.is_clear(from, centre, radius);
    if (!in_reach || !as_wide || !grid.is_clear(level, points[2])) return;
    if (level == from)
        points.erase(points.begin() + 1);
    else
        points[1] = level;
}

} // namespace weft::detail

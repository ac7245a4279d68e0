#include <weft/ai/senses.hpp>

#include "sight_line.hpp"

namespace weft {

bool line_of_sight(const PathGrid& grid, Vec2 from, Vec2 to) {
    return line_of_sight(grid, from, to, [&](IVec2 cell) { return grid.is_blocked(cell); });
}

bool line_of_sight(const PathGrid& grid, Vec2 from, Vec2 to, FunctionRef<bool(IVec2 cell)> opaque) {
    return !detail::first_obstruction(grid, from, to, opaque);
}

Vec2 end_of_sight(const PathGrid& grid, Vec2 from, Vec2 to) {
    const std::optional<double> part =
        detail::first_obstruction(grid, from, to, [&](IVec2 cell) { return grid.is_blocked(cell); });
    if (!part) return to;
    if (*part == 0) return from;
    const auto between = [&](float start, float end) {
        return static_cast<float>(static_cast<double>(start) * (1 - *part) + static_cast<double>(end) * *part);
    };
    return {between(from.x, to.x), between(from.y, to.y)};
}

bool in_view(const ViewCone& cone, const Transform& eye, Vec2 target) {
    const Vec2 way = target - eye.position;
    const float away = length(way);
    if (!(away <= cone.range && math::is_finite(away) && cone.angle >= 0)) return false;
    if (away == 0 || cone.angle >= math::tau) return true;
    // The slack covers rounding, so that what is on an edge is seen whichever way the cone faces.
    return math::abs(math::wrap_angle(angle_of(way) - (cone.facing + eye.rotation))) <= cone.angle / 2 + 1e-5F;
}

bool can_see(const ViewCone& cone, const Transform& eye, Vec2 target, const PathGrid& grid) {
    return in_view(cone, eye, target) && line_of_sight(grid, eye.position, target);
}

bool can_see(const ViewCone& cone, const Transform& eye, Vec2 target, FunctionRef<bool(Vec2 from, Vec2 to)> clear) {
    return in_view(cone, eye, target) && clear(eye.position, target);
}

} // namespace weft

#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/scene/transform.hpp>

namespace weft {

class PathGrid;

/// Whether no blocked cell lies between two places in the world. It is exact, and the same both ways. Sight may graze a
/// corner or run along a wall, but does not pass between walls that touch, even by their corners. Nothing off the map
/// blocks it. A place that is inside a wall, NaN or more than a billion cells away sees nothing. O(cells crossed).
[[nodiscard]] bool line_of_sight(const PathGrid& grid, Vec2 from, Vec2 to);

/// The same, where the game says which cells of the map are opaque: a pit stops feet, but not eyes.
[[nodiscard]] bool line_of_sight(const PathGrid& grid, Vec2 from, Vec2 to, FunctionRef<bool(IVec2 cell)> opaque);

/// Where a look from `from` towards `to` ends: at the first wall, or else at `to`.
[[nodiscard]] Vec2 end_of_sight(const PathGrid& grid, Vec2 from, Vec2 to);

/// What an entity can see. It does nothing but turn until the game asks, and the tools draw it.
///
///     if (weft::can_see(cone, transform, hero_position, grid)) raise_alarm();
struct ViewCone {
    static constexpr const char* type_name = "weft::ViewCone";

    float range = 160;
    float angle = math::radians(90); ///< From edge to edge. `math::tau` sees all round.
    float facing = 0;                ///< Clockwise from the x axis, and added to the entity's rotation.
    float turn_speed = 0;            ///< Radians a second at which `add_ai` turns it towards the entity's `Velocity`.
};

/// Whether a place is in the cone, whatever lies between. Its edges and its tip count. Scale does not.
[[nodiscard]] bool in_view(const ViewCone& cone, const Transform& eye, Vec2 target);

/// `in_view`, and a `line_of_sight`.
[[nodiscard]] bool can_see(const ViewCone& cone, const Transform& eye, Vec2 target, const PathGrid& grid);

/// `in_view`, and the game's own test, which is asked only about places in the cone.
///
///     weft::can_see(cone, eye, target, [&](Vec2 from, Vec2 to) { return !colliders.cast_ray(from, to, walls); });
[[nodiscard]] bool can_see(const ViewCone& cone, const Transform& eye, Vec2 target,
                           FunctionRef<bool(Vec2 from, Vec2 to)> clear);

} // namespace weft

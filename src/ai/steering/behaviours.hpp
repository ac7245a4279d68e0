#pragma once

#include "agent.hpp"

#include <weft/ai/flow_field.hpp>
#include <weft/ai/path.hpp>
#include <weft/ai/steering.hpp>

// The velocity that each behaviour asks for.
namespace weft::detail::steering {

[[nodiscard]] Vec2 wish_of(const Seek& seek, const Agent& agent);
[[nodiscard]] Vec2 wish_of(const Flee& flee, const Agent& agent);
[[nodiscard]] Vec2 wish_of(Arrive& arrive, const Agent& agent);
[[nodiscard]] Vec2 wish_of(const StayWithin& bounds, const Agent& agent);
[[nodiscard]] Vec2 wish_of(const FollowFlow& follow, const Agent& agent, const FlowField& field);
/// Its `random` has been seeded. `inwards` is what its bounds ask for.
[[nodiscard]] Vec2 wish_of(Wander& wander, const Agent& agent, Vec2 inwards);
/// Moves the path's `next` on. `grid` may be null.
[[nodiscard]] Vec2 wish_of(const FollowPath& follow, const Agent& agent, Path& path, const PathGrid* grid);

/// An area that was never set, or makes no sense, holds nothing in.
[[nodiscard]] inline bool confines(const Rect& area) {
    return is_finite(area.position) && area.size.x >= 0 && area.size.y >= 0 && area.size != Vec2{};
}

} // namespace weft::detail::steering

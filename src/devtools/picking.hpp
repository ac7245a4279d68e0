#pragma once

// Where entities are in the picture.

#include <weft/draw/canvas.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {
class Simulation;
}

namespace weft::detail {

/// The entities of both worlds that show at a point of the screen, uppermost first, and then those whose colliders are
/// there. O(sprites + shapes + colliders).
[[nodiscard]] std::vector<Entity> entities_at(Simulation& simulation, Vec2 point);

/// Traces its sprite, shape and colliders in each view, and marks its position. `unit` is a GUI unit on the screen.
void outline_entity(Simulation& simulation, Entity entity, float unit);

} // namespace weft::detail

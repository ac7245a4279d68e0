#pragma once

#include <weft/ecs/world.hpp>

// The systems behind the components of steering.hpp.
namespace weft::detail::steering {

/// An entity's `T`, or with no entity, the resource. Null if there is none.
template <class T>
[[nodiscard]] const T* held_by(const World& world, Entity holder) {
    return holder ? world.try_get<T>(holder) : world.try_resource<T>();
}

void update_flow_fields(World& world);
/// Before things move: sets velocities, keeps them out of walls, and turns entities and their cones.
void steer(World& world);
/// After things have moved.
void keep_within_bounds(World& world);

} // namespace weft::detail::steering

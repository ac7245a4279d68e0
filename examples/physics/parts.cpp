#include "parts.hpp"

namespace physics_scenes {

Entity spawn_body(World& world, const Transform& place, Collider collider, Velocity velocity, Body body) {
    return world.spawn(place, velocity, body, std::move(collider));
}

Entity spawn_wall(World& world, Vec2 center, Vec2 size) {
    return world.spawn(Transform{center}, Collider{Box{size}});
}

void spawn_pit(World& world, float half_width, float height) {
    spawn_wall(world, {0, 0.5F}, {2 * half_width + 2, 1});
    for (const float side : {-1.0F, 1.0F}) spawn_wall(world, {side * (half_width + 0.5F), -height / 2}, {1, height});
}

} // namespace physics_scenes

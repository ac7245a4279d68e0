#pragma once

// What the scenes are made of.

#include "scenes.hpp"

#include <weft/physics.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/transform.hpp>

namespace physics_scenes {

using weft::Body;
using weft::Box;
using weft::Collider;
using weft::Entity;
using weft::Transform;
using weft::Vec2;
using weft::Velocity;
using weft::World;

Entity spawn_body(World& world, const Transform& place, Collider collider, Velocity velocity = {}, Body body = {});
Entity spawn_wall(World& world, Vec2 center, Vec2 size);
/// A floor at y = 0, between two walls.
void spawn_pit(World& world, float half_width, float height);

} // namespace physics_scenes

#pragma once

#include "scenes.hpp"

#include <weft/physics.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/transform.hpp>

namespace physics_scenes {

using weft::Body, weft::Box, weft::Capsule, weft::Circle, weft::Collider, weft::Entity;
using weft::Transform, weft::Vec2, weft::Velocity, weft::World;

/// Where a scene is built. Every place that it is given is measured from `origin`.
struct Site {
    World* world = nullptr;
    Vec2 origin;

    [[nodiscard]] Site moved(Vec2 offset) const { return {world, origin + offset}; }

    // Scenes drop the handles that they do not need.
    // NOLINTBEGIN(modernize-use-nodiscard)
    Entity fixture(Vec2 at, Collider collider) const;
    Entity body(Transform place, Collider collider, Velocity velocity = {}, Body body = {}) const;
    /// A kinematic body that goes to and fro, in so many seconds each way.
    Entity shuttle(Vec2 from, Vec2 to, float seconds, Collider collider) const;
    // NOLINTEND(modernize-use-nodiscard)

    /// A floor at y = 0, between two walls.
    void pit(float half_width, float height) const;

    [[nodiscard]] weft::JointEnds ends(Entity a, Entity b, Vec2 point) const;
    [[nodiscard]] weft::JointEnds ends(Entity a, Entity b, Vec2 point_a, Vec2 point_b) const;
};

} // namespace physics_scenes

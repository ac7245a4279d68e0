#pragma once

// Whatever can be hit has a `Collider` that is a trigger. The files in assets/teams, on which its prefab is based, say
// what meets what. It is destroyed when it strays far from the arena.

#include "common.hpp"

#include <weft/physics.hpp>

namespace shooter {

using weft::Collider, weft::Contact, weft::ContactBegan;

/// Of a circle, or of a capsule's ends. Throws for any other shape.
[[nodiscard]] float radius_of(const Collider& collider);

void add_collision(weft::App& app);

} // namespace shooter

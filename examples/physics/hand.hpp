#pragma once

// Dragging things about. All that the hand remembers is in the world, so it rewinds and replays.

#include <weft/core/vec.hpp>
#include <weft/ecs/world.hpp>

namespace physics_scenes {

/// Takes hold of the dynamic body at a point, or else of the nearest body or loose particle within `reach`.
void grab(weft::World& world, weft::Vec2 point, float reach);
void drag_to(weft::World& world, weft::Vec2 point);
void let_go(weft::World& world);

} // namespace physics_scenes

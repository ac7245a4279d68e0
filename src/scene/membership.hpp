#pragma once

// The stack changes only between ticks, so whatever has no scene by then was spawned under the top one. Marking
// entities at that moment lets a spawn cost nothing. Each call is O(entities).

#include <weft/scene/scene_stack.hpp>

namespace weft::detail {

/// Gives each entity that does not persist an `InScene`. With no `top`, those that have no scene persist.
void claim_entities(World& world, const std::string& top);

/// Destroys a scene's claimed entities. Their children that are not among them become roots, and stay where they are.
void destroy_members(World& world, const std::string& scene);

/// Adds and removes `Paused`, as the stack says.
void mark_paused(World& world, const Scenes& scenes);

} // namespace weft::detail

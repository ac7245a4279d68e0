#pragma once

// The scenes that the tests, the benchmark and the example share. They are in metres, with the ground at y = 0, so give
// `settings` to `add_physics`:
//
//     weft::add_physics(simulation, physics_scenes::settings);
//     const weft::Entity top = physics_scenes::build(world, physics_scenes::pyramid(20)).back();

#include "plans.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/settings.hpp>

namespace physics_scenes {

inline constexpr weft::PhysicsSettings settings{.gravity = {0, Plan::gravity}, .length_scale = 1};

/// Returns the plan's boxes, circles and triggers, in that order.
std::vector<weft::Entity> build(weft::World& world, const Plan& plan);

/// Spinning crates of many sizes, thrown into a pit. The first land within half a second, and forty are still tumbling
/// after two. Returns the crates.
std::vector<weft::Entity> crate_pile(weft::World& world, int count, std::uint64_t seed = 0);

} // namespace physics_scenes

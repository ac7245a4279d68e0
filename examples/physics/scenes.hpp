#pragma once

// The scenes that the tests, the benchmark and the example share. They are in metres, with the ground at their origin,
// so give `settings` to `add_physics`:
//
//     weft::add_physics(simulation, physics_scenes::settings);
//     const weft::Entity top = physics_scenes::build(world, physics_scenes::pyramid(20)).back();

#include "plans.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/settings.hpp>
#include <weft/scene/timer.hpp>

namespace physics_scenes {

inline constexpr weft::PhysicsSettings settings{.gravity = {0, Plan::gravity}, .length_scale = 1};

/// Returns the plan's boxes, circles and triggers, in that order.
std::vector<weft::Entity> build(weft::World& world, const Plan& plan, weft::Vec2 origin = {});

/// Spinning crates of many sizes, thrown into a pit. Returns the crates.
std::vector<weft::Entity> crate_pile(weft::World& world, int count, std::uint64_t seed = 0, weft::Vec2 origin = {});

// Each of the rest is 40 metres wide, about its origin.

/// Bodies of every shape that fall on a chain of hills, with a paddle, a shelf and a trigger. Returns the bodies.
std::vector<weft::Entity> hillside(weft::World& world, int count, weft::Vec2 origin = {});

struct Machines {
    std::vector<weft::Entity> planks; ///< Of the bridge, from the left.
    std::vector<weft::Entity> ragdoll;
    weft::Entity car;
    weft::Entity crank;
    weft::Entity piston;
};

/// Every kind of joint: a ragdoll falls on a bridge, a car drives under it, and a motor works a piston.
Machines machines(weft::World& world, int planks = 16, weft::Vec2 origin = {});

/// A component that fires a bullet along its entity's x axis each time that `reload` fires.
struct Gun {
    float speed = 0;
    weft::Timer reload;
};

/// Adds the system that fires each `Gun`.
void add_guns(weft::Simulation& simulation);

/// Guns that fire through a thin trigger, at thin planks and a thin wall, in a closed room. Returns the guns.
std::vector<weft::Entity> shooting_range(weft::World& world, float speed = 200, weft::Vec2 origin = {});

/// Ropes, a flag, a curtain that a ball goes through, and one that tears. The first curtain has so many columns.
/// Returns those with a `Verlet`.
std::vector<weft::Entity> drapes(weft::World& world, int columns = 24, weft::Vec2 origin = {});

/// Tiles with slopes and one-way ledges, moving platforms, crates and a seesaw. Returns the one with a `Character`.
weft::Entity platforms(weft::World& world, weft::Vec2 origin = {});

} // namespace physics_scenes

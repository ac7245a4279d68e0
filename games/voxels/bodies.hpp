#pragma once

// What the player and the creatures share: a box that stands on blocks, falls and floats.

#include "common.hpp"

namespace voxels {

inline constexpr float gravity = 30;
/// Clears one block, and not two.
inline constexpr float jump_speed = 9;

/// Its `Transform3` is at its feet.
struct Body {
    Vec3 size{1, 1, 1};
    Vec3 velocity;
    bool flying = false;

    // As its last move left it.
    bool grounded = false;
    bool at_wall = false;
    float immersion = 0; ///< The share of its height that is in water.

    /// Deep enough that the water carries it.
    [[nodiscard]] bool swimming() const { return !flying && immersion > 0.4F; }
    [[nodiscard]] voxel::Box3 box_at(DVec3 feet) const { return {raised(feet, size.y / 2), size}; }
};

/// Brings its level speed towards `wanted`, by `acceleration` blocks a second each second.
void drive(Body& body, Vec3 wanted, float acceleration, const Time& time);

/// Whether it could stand half a block further along `way`, at this height.
[[nodiscard]] bool fits_ahead(const Voxels& land, const Body& body, DVec3 feet, Vec3 way, int height);

/// What is under the middle of it.
[[nodiscard]] Block block_under(const Voxels& land, DVec3 feet);

void add_bodies(Simulation& simulation);

} // namespace voxels

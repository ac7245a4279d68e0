#pragma once

#include <weft/draw/debug.hpp>

namespace weft {
class Interpolation;
class World;
} // namespace weft

namespace weft::debug {

/// A collider has the first of its colours that applies.
struct PhysicsColors {
    Color trigger = colors::lime;
    Color character = colors::pink;
    Color one_way = colors::teal;
    Color asleep = colors::blue;
    Color awake = colors::orange;
    Color kinematic = colors::purple;
    Color fixed = colors::gray; ///< Static, or with no body.

    Color contact = colors::red;
    Color velocity = colors::yellow;
    Color joint = colors::white;
    Color verlet = colors::sky;
};

struct PhysicsOptions {
    bool colliders = true; ///< Tiles included.
    bool joints = true;
    bool verlet = true;
    bool contacts = true;           ///< A dot where two touch, and a stroke along the normal.
    bool velocities = true;         ///< Of bodies and characters.
    float velocity_seconds = 0.15F; ///< An arrow is the way that its body goes in this time,
    float max_arrow_length = 120;   ///< up to so many screen units.

    /// With this, colliders, joints and arrows are drawn between ticks, where sprites are.
    const Interpolation* interpolation = nullptr;
    float alpha = 1; ///< `FrameTime::alpha`, which does the same for ropes and cloth.

    PhysicsColors colors;
    float fill = 0.25F; ///< The opacity of a collider's inside.
    float width = 1.5F;
    int layer = default_layer;
};

/// Shows a world as physics sees it. What has no place or no size is left out, and a faulty shape is drawn as it is
/// given. O(colliders + contacts + joints + links), and of tiles only those in view count.
///
///     void show(weft::Canvas& canvas, const weft::World& world) { weft::debug::physics(canvas, world); }
void physics(Canvas& canvas, const World& world, const PhysicsOptions& options = {});

} // namespace weft::debug

#pragma once

// In the simulation these follow ticks. In the view they follow `FrameTime::dt`, which suits sparks.

#include <weft/core/vec.hpp>

namespace weft {

/// Moves the entity's `Transform` once a tick, in `Phase::Physics` before the game's systems of priority 0.
struct Velocity {
    static constexpr const char* type_name = "weft::Velocity";

    Vec2 linear;       ///< Pixels a second.
    float angular = 0; ///< Radians a second.
};

/// The entity's `Velocity` is left to a module that moves it by rules of its own. Physics gives this to dynamic bodies
/// and characters.
struct OwnMotion {
    static constexpr const char* type_name = "weft::OwnMotion";
};

/// Counts down at the end of `Phase::Late`, and then destroys the entity. It lasts the nearest whole number of ticks.
struct Lifetime {
    static constexpr const char* type_name = "weft::Lifetime";

    float seconds = 0;
};

} // namespace weft

#pragma once

// Ways of flying, for prefab files to choose from. Each only sets a `Velocity`, and with none a thing drifts.

#include "player.hpp"

#include <optional>

namespace shooter {

/// Flies straight, then turns towards the middle of the arena, then flies straight again.
struct Swoop {
    float after = 0; ///< Seconds.
    float turn = 0;  ///< Radians in all.
    float rate = 1;  ///< Radians a second.

    float side = 0;
};

/// Snakes from side to side.
struct Weave {
    float speed = 0;
    float period = 1;

    float age = 0;
};

/// Settles at a height and sways there.
struct Hover {
    float height = 0;
    float sway = 0; ///< Its greatest speed sideways.
    float period = 1;
    std::optional<float> stay; ///< Seconds until it leaves. For ever, if unset.

    float age = 0;
};

/// Homes in on the nearest ship for a while.
struct Chase {
    float speed = 0;
    float acceleration = 0;
    float seconds = 0;
};

using Ships = Query<const Transform, With<Ship>>;

/// A prefab's velocity, turned clockwise.
[[nodiscard]] Velocity veered(const weft::Prefab& prefab, float angle);

/// The direction of the nearest ship, or down if there is none.
[[nodiscard]] Vec2 aim_at_ships(Vec2 from, const Ships& ships);

void add_flight(weft::App& app);

} // namespace shooter

#pragma once

#include "common.hpp"

namespace shooter {

/// A circle, or a row of them if it has a `span`. What has one is destroyed when it strays far from the arena.
struct Hitbox {
    float radius = 0;
    float span = 0; ///< How far it stretches to the left and to the right.
};

/// Marks the players' ships and shots. They touch everything else, and nothing else touches.
struct Friendly {};

/// Sent in each tick that two hitboxes overlap.
struct Touched {
    Entity friendly;
    Entity other;
};

void add_collision(weft::App& app);

} // namespace shooter

#pragma once

// An enemy is a trigger that hurts, and a way of moving: a `Walker`, a `Hopper` or a `Mover`.

#include "common.hpp"

namespace platformer {

struct Enemy {
    bool spiked = false; ///< It cannot be stomped.
    bool faces_right = false;
};

/// Turns at walls and edges.
struct Walker {
    float pace = 28;
};

/// Leaps at a hero who is near.
struct Hopper {
    float sight = 120;
    float range = 40; ///< Once it is so far from where it began, it leaps back.
    float rest = 0.9F;
    float waited = 0;
    std::optional<float> home;
};

void add_enemies(weft::App& app);

} // namespace platformer

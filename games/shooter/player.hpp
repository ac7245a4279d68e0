#pragma once

// The players' ships: flying, firing, getting hurt and coming back.

#include "common.hpp"

namespace shooter {

inline constexpr int best_weapon = 4;

struct Ship {
    static constexpr int full_hull = 4;

    int player = 0;
    int hull = full_hull;

    // Each counts down, in seconds.
    float invulnerable = 0;
    float shield = 0;
    float reload = 0;
};

struct Shot {
    int player = 0;
    bool spent = false;
};

struct ShotFired {
    Vec2 where;
};

struct ShipLaunched {
    int player = 0;
    Vec2 where;
};

struct ShipHurt {
    int player = 0;
    Vec2 where;
    bool destroyed = false;
};

void add_player(weft::App& app);

} // namespace shooter

#pragma once

#include "common.hpp"

namespace shooter {

enum class Gift {
    Weapon, ///< Two more barrels.
    Repair, ///< A full hull.
    Shield, ///< No harm for a while.
    Nova,   ///< Strikes every enemy in sight, and clears away their bullets.
};

struct Pickup {
    Gift gift = Gift::Weapon;
    bool taken = false;
};

struct Collected {
    Gift gift = Gift::Weapon;
    int player = 0;
    Vec2 where;
};

inline constexpr float shield_seconds = 8;

void add_pickups(weft::App& app);

} // namespace shooter

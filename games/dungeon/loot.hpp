#pragma once

// Chests, pots, and what comes out of them and of monsters.

#include "common.hpp"

namespace dungeon {

enum class Gift { Coin, Heart, Arrows, Key, BossKey, HeartVessel, Sword, Bow, Boots };

struct Pickup {
    Gift gift = Gift::Coin;
    int price = 0;  ///< In coins.
    Tick ready = 0; ///< Until then it is still in the air.
};

/// Spilled when the entity's `Health` runs out, or its `Chest` is opened.
struct Loot {
    int coins = 0;
    std::optional<Gift> prize;
    float luck = 0; ///< The chance of a heart or some arrows besides.
};

/// It stays shut while its room rages.
struct Chest {
    bool grand = false;
    std::optional<Tick> opened;
};

/// An event: the party has something new that is worth a line on the screen.
struct Found {
    Gift gift = Gift::Key;
};

void add_loot(Simulation& simulation);

} // namespace dungeon

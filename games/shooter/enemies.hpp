#pragma once

// What can be shot down. Each kind is a file in assets/enemies, which adds a way of flying and perhaps guns.

#include "common.hpp"

#include <string>

namespace shooter {

struct Enemy {
    float armor = 1; ///< How many shots it takes in the first wave.
    int points = 0;
    Color color;                 ///< Of its explosion.
    float loot = 0;              ///< The chance that it drops a pickup.
    std::vector<AssetId> leaves; ///< What flies out of its wreck.

    float health = 1; ///< From 1 down to 0.
};

/// Its health is shown, and every pilot earns a life when it falls.
struct Boss {
    std::string name;
};

/// Send this to hurt an enemy.
struct Struck {
    Entity enemy;
    float damage = 0;
    int player = 0;
    Vec2 where;
};

struct Wrecked {
    Vec2 where;
    float radius = 0;
    Color color;
    float loot = 0;
    int player = 0;
    int points = 0;
    bool boss = false;
};

void add_enemies(weft::App& app);

} // namespace shooter

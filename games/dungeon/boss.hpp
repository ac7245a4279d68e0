#pragma once

// The Toller. What it can do is in boss.cpp, and when it does each is a behaviour tree in a JSON file.

#include "common.hpp"

namespace dungeon {

struct Boss {
    std::string name;
    AssetId tree;
    Entity room;          ///< It sleeps, and heals, unless this rages.
    int points_alone = 1; ///< Its health against one hero. Each other adds half as much.

    std::optional<Vec2> post;
    int phase = 0; ///< 0 while it sleeps.
};

void add_boss(Simulation& simulation);

} // namespace dungeon

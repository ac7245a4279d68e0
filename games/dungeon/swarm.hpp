#pragma once

// Deathwatch beetles. However many there are, they share one flow field, which leads to the nearest hero.

#include "common.hpp"

namespace dungeon {

struct Beetle {
    float gnawing = 0; ///< For how many seconds it has been at a hero's feet.
};

/// Beside a `Room`: waves that pour from its nests, each once the last is nearly dead.
struct Infestation {
    std::vector<int> waves;
    int per_tick = 6;

    std::size_t waves_begun = 0;
    int pouring = 0; ///< What is left of the present wave.
};

struct Nest {};

void hatch_beetle(const Commands& commands, const weft::Prefabs& prefabs, Random& random, Vec2 place);

void add_swarm(Simulation& simulation);

} // namespace dungeon

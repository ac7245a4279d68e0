#pragma once

#include <dungeon/common.hpp>

namespace dungeon::bot {

/// What player 0 does with its controls.
struct Intent {
    Vec2 move;
    Vec2 aim;
    bool slash = false;
    bool shoot = false;
    bool dodge = false;

    [[nodiscard]] weft::TickInput input() const;
};

/// Fights whatever is in the way, and otherwise walks towards `goal`. `random` makes one try differ from the next.
[[nodiscard]] Intent decide(World& world, Vec2 goal, Random& random);

} // namespace dungeon::bot

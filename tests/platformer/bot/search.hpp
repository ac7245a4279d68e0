#pragma once

#include <platformer/common.hpp>

namespace platformer::bot {

struct Buttons {
    int run = 0;
    bool jump = false;
    bool down = false;

    [[nodiscard]] weft::TickInput input() const;
};

/// Finds the buttons, tick by tick, that take the hero from where it stands to every gem and checkpoint of the level,
/// and then to its goal, unhurt. Leaves the simulation as it was. The error says what it could not reach.
[[nodiscard]] weft::Result<std::vector<Buttons>> solve_level(weft::Simulation& simulation);

} // namespace platformer::bot

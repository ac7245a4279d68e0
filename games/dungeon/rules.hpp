#pragma once

// The whole simulation. It needs no app, and so is all that a server runs.

#include <weft/sim/simulation.hpp>

namespace dungeon {

/// The simulation must have the scene systems, as an app's does. With a `first_room`, the game skips its title.
void add_rules(weft::Simulation& simulation, const std::string& first_room = {});

} // namespace dungeon

#pragma once

// What a replay says of the game that made it.

#include <weft/sim/replay.hpp>
#include <weft/sim/simulation.hpp>

namespace weft::detail {

/// Adds the types of message that are new to the replay.
void describe_messages(Simulation& simulation, const TickInput& input, Replay& replay);
/// Sets its systems, assets and actions.
void describe_rules(Simulation& simulation, Replay& replay);

} // namespace weft::detail

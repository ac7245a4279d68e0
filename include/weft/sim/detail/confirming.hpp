#pragma once

namespace weft {
class Simulation;
}

namespace weft::detail {

/// Sets `SimulationOptions::confirm_ticks`, for an app that goes into a match or comes out of one. The ticks that have
/// run are final either way.
void confirm_each_tick(Simulation& simulation, bool each);

} // namespace weft::detail

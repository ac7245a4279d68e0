#pragma once

namespace weft {
class Simulation;
}

namespace weft::detail {

/// Plays `Animation` in both worlds, and reloads sheets.
void add_animation_systems(Simulation& simulation);

} // namespace weft::detail

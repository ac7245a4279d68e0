#pragma once

namespace weft {
class Simulation;
}

namespace weft::detail {

/// Adds the resources and frame systems behind cameras, sprites, shapes and particles.
void add_picture_systems(Simulation& simulation);

} // namespace weft::detail

#pragma once

namespace weft {

class Simulation;

/// Adds the systems behind `Velocity`, `Lifetime`, `Timer`, tweens, `Animation` and `WorldTransform`, for both worlds.
/// An `App` has them already. A second call does nothing.
void add_scene_systems(Simulation& simulation);

} // namespace weft

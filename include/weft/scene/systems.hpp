#pragma once

namespace weft {

class Simulation;

/// Adds the systems behind `Velocity`, `Lifetime`, `Timer`, tweens, `Animation` and `WorldTransform`, for both worlds.
/// An `App` has them already. A second call does nothing.
void add_scene_systems(Simulation& simulation);

/// Adds those, and the systems behind `WorldTransform3`. `add_3d` calls it. A second call does nothing.
void add_scene_systems3(Simulation& simulation);

} // namespace weft

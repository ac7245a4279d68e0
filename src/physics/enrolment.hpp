#pragma once

namespace weft {

class World;

namespace detail::physics {

/// Gives bodies and characters the components that a step needs, and takes them from what is no longer either. It runs
/// before the scene moves anything, so that nothing is moved twice in its first tick.
void enrol(World& world);

} // namespace detail::physics
} // namespace weft

#pragma once

// Creatures come and go around the player, so there are never many, however far the player travels.

#include "outlook.hpp"

namespace voxels {

inline constexpr std::size_t most_creatures = 12;

/// A few, in the view that a world opens with.
void spawn_first_creatures(const Commands& commands, const Voxels& land, const Outlook& outlook, Random& random);

void add_herd(Simulation& simulation);

} // namespace voxels

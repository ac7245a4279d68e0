#pragma once

// Water has no levels. It runs into a cell that is dug beside or under it, down as far as it can, and a few cells along
// the floor. Otherwise it stays where it is, so no edit can flood the world.

#include "common.hpp"

namespace voxels {

/// A cell that water is about to run into, if it is still open and beside some.
struct Leak {
    IVec3 cell;
    int reach = 4; ///< How many cells further the water may go sideways.
};

struct Flow {
    std::vector<Leak> leaks;
};

void add_water(Simulation& simulation);

} // namespace voxels

#pragma once

// Breaking, placing and picking blocks.

#include "common.hpp"

namespace voxels {

/// When a button that is held will act again.
struct Builder {
    Tick next_break = 0;
    Tick next_place = 0;
};

/// The block within reach of an eye. It sees through water.
[[nodiscard]] std::optional<voxel::BlockHit> aim(const Voxels& land, const Transform3& eye);

void add_building(Simulation& simulation);

} // namespace voxels

#pragma once

#include "common.hpp"

namespace voxels {

/// Where somebody stands, and which way they look.
struct Outlook {
    DVec3 feet;
    float yaw = 0;
    float pitch = 0;
};

/// Dry, open ground within 400 blocks of the origin, with as good a view as `natural_land` has there: over a meadow to
/// water, woods and mountains.
[[nodiscard]] Outlook find_outlook(const Voxels& land);

} // namespace voxels

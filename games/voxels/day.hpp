#pragma once

#include "common.hpp"

namespace voxels {

/// The time of day. The sun rises at 6 and sets at 18.
struct Day {
    static constexpr double seconds = 20 * 60;
    static constexpr float morning = 8.5F;

    double hours = static_cast<double>(morning); ///< Since the first midnight.

    /// From 0 up to 24.
    [[nodiscard]] float hour() const { return static_cast<float>(hours - 24 * math::floor(hours / 24)); }
    /// From 1.
    [[nodiscard]] int number() const { return math::floor_to_int(hours / 24) + 1; }
    /// It rises along +x, and passes on the side of +z.
    [[nodiscard]] Vec3 towards_sun() const;
};

void add_day(Simulation& simulation);

} // namespace voxels

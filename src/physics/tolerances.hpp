#pragma once

namespace weft::detail::physics {

/// No position or size may be larger, so that their squares and products stay finite.
inline constexpr float max_coordinate = 1e9F;

/// The most that a dynamic body turns in a step.
inline constexpr float max_turn = 3;

/// Every length and speed that physics compares with, from the one length scale.
struct Tolerances {
    float metre;
    float slop = 0.005F * metre;  ///< Nearer than this is touching.
    float margin = 4 * slop;      ///< Contacts are made this far ahead.
    float push_speed = 3 * metre; ///< Overlaps are undone no faster.
    float bounce_speed = metre;   ///< Anything faster bounces, however strong gravity is.
    float sleep_speed = 0.05F * metre;
    float square_metres_per_unit = 1 / (metre * metre);
    float max_speed = 1000 * metre;
};

} // namespace weft::detail::physics

#pragma once

#include <weft/core/math.hpp>

namespace weft::detail {

/// A rotation after a further turn. Whole turns are dropped once there are 32, since a float that counted on would
/// grow too coarse for a slow spin to change it.
[[nodiscard]] inline float turned_by(float rotation, float turn) {
    const float sum = rotation + turn;
    return math::abs(sum) > 32 * math::tau && turn != 0 ? math::wrap_angle(sum) : sum;
}

} // namespace weft::detail

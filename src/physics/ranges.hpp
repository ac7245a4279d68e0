#pragma once

#include "tolerances.hpp"

#include <weft/core/vec.hpp>

namespace weft::detail::physics {

/// False for NaN too.
[[nodiscard]] constexpr bool in_range(float value) {
    return math::abs(value) <= max_coordinate;
}

[[nodiscard]] constexpr bool in_range(Vec2 v) {
    return in_range(v.x) && in_range(v.y);
}

} // namespace weft::detail::physics

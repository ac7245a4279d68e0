#pragma once

#include "form.hpp"

#include <array>

namespace weft::detail::physics {

/// Where two shapes touch or nearly do.
struct Manifold {
    Vec2 normal;                ///< From the first shape to the second.
    std::array<Vec2, 2> points; ///< In the world, half way between the two surfaces, in either order.
    std::array<float, 2> gaps{}; ///< Along the normal, and below zero where they overlap.
    int count = 0;

    /// The place of the point with the least gap.
    [[nodiscard]] constexpr std::size_t deepest() const { return count > 1 && gaps[1] < gaps[0] ? 1 : 0; }
};

/// Of two convex forms. It has points only if they are within `margin`, and then the least gap is their distance or
/// their depth. Two faces within `margin / 40` of each other in depth tie, and the first form's wins.
[[nodiscard]] Manifold collide(const Form& first, const Form& second, float margin);

} // namespace weft::detail::physics

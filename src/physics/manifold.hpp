#pragma once

#include "form.hpp"

#include <array>
#include <span>

namespace weft::detail::physics {

/// Where two shapes touch or nearly do.
struct Manifold {
    Vec2 normal; ///< From the first shape to the second.
    std::array<Vec2, 2>
        points; ///< In the world, half way between the surfaces, in order along `perpendicular(normal)`.
    std::array<float, 2> gaps{}; ///< Along the normal, and below zero where they overlap.
    int count = 0;               ///< What lies beyond it means nothing.

    /// The place of the point with the least gap.
    [[nodiscard]] constexpr std::size_t deepest() const { return count > 1 && gaps[1] < gaps[0] ? 1 : 0; }
};

/// Of two convex forms. It has only points that are within `margin`, and the least gap is their distance or their
/// depth, to within `margin / 40`. Two faces that near each other in depth tie, and the first form's wins.
///
/// Sharp forms that only meet corner to corner, and would clear each other if one moved sideways by `margin / 4`, have
/// no points. A box that slides over two others would otherwise trip on the side of the second.
[[nodiscard]] Manifold collide(const Form& first, const Form& second, float margin);

struct FormPair {
    const Form* first = nullptr;
    const Form* second = nullptr;
};

/// `collide` for each pair, to the same bits. It is faster for boxes, which it takes four at a time.
void collide_all(std::span<const FormPair> pairs, float margin, std::span<Manifold> manifolds);

} // namespace weft::detail::physics

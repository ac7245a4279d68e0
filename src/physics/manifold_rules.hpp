#pragma once

// What the general path of `collide` shares with that for boxes.

#include "manifold.hpp"

namespace weft::detail::physics {

/// Faces whose gaps differ by less than this part of the margin are equally good.
inline constexpr float face_tie = 1.0F / 40;
/// Corners graze if they overlap by less than this part of the margin,
inline constexpr float graze_of_margin = 1.0F / 4;
/// and than this part of either form's width, or small ones would fall through seams.
inline constexpr float graze_of_width = 1.0F / 8;

[[nodiscard]] inline bool are_sharp_boxes(const Form& first, const Form& second) {
    return first.kind == FormKind::Box && second.kind == FormKind::Box && first.radius + second.radius == 0;
}

[[nodiscard]] Manifold collide_boxes(const Form& first, const Form& second, float margin);
[[nodiscard]] Manifold collide_hulls(const Form& first, const Form& second, float margin);

} // namespace weft::detail::physics

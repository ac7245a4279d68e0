#pragma once

#include "number_rules.hpp"

#include <weft/ui/brush.hpp>

namespace weft::detail {

/// A track, and at its right the number, which takes at most half of the width.
struct SliderParts {
    SliderParts(Rect bounds, const Theme& theme, float number_width);

    [[nodiscard]] Vec2 thumb(Exact share) const { return start + Vec2{length * static_cast<float>(share), 0}; }

    float radius;
    Vec2 start; ///< Of the thumb's centre.
    float length = 0;
    Rect number;
};

void paint_slider(const Brush& brush, float number_width, Exact share, std::string_view text);

} // namespace weft::detail

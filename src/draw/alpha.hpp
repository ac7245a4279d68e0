#pragma once

#include <weft/core/blend.hpp>
#include <weft/core/color.hpp>

#include <algorithm>

namespace weft::detail {

// Filtering and blending are right only on colours that are multiplied by their alpha: otherwise the colour of an
// invisible pixel seeps into its neighbours.

[[nodiscard]] constexpr Color premultiplied(Color color) {
    return color.a == 255 ? color : color * Color{color.a, color.a, color.a, 255};
}

[[nodiscard]] constexpr Color unpremultiplied(Color color) {
    if (color.a == 255) return color;
    // Added light can be brighter than its alpha, which straight alpha can show only by covering more.
    const std::uint8_t alpha = std::max({color.r, color.g, color.b, color.a});
    if (alpha == 0) return color;
    const auto restore = [&](int channel) { return static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha); };
    return {restore(color.r), restore(color.g), restore(color.b), alpha};
}

/// With premultiplied alpha, adding light is blending a colour that covers nothing, so it needs no batch of its own.
[[nodiscard]] constexpr Color vertex_color(Color color, Blend blend) {
    Color result = premultiplied(color);
    if (blend == Blend::Additive) result.a = 0;
    return result;
}

} // namespace weft::detail

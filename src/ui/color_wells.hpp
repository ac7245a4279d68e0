#pragma once

// The pictures that a colour picker is made of.

#include <weft/ui/brush.hpp>

namespace weft::detail {

/// Each part runs from 0 to 1.
struct Hsv {
    float hue = 0;
    float saturation = 0;
    float value = 0;

    [[nodiscard]] Color color(std::uint8_t alpha = 255) const;
    /// Becomes this colour, and keeps what the colour does not tell: the hue of a grey, and the saturation of black.
    void follow(Color wanted);
};

void paint_swatch(const Brush& brush, Color color, std::string_view hex);
/// Saturation across and value down. The dot is larger while keys move it.
void paint_shades(const Brush& brush, Hsv hsv, bool entered);
// Bars with a handle at `share`.
void paint_hues(const Brush& brush, Hsv hsv, float share);
void paint_opacities(const Brush& brush, Hsv hsv, float share);

} // namespace weft::detail

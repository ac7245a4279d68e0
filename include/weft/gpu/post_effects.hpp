#pragma once

#include <weft/core/color.hpp>

namespace weft {

// Effects on a whole picture, for `Canvas::post`. Each looks the same at any size of window.

/// Makes bright things glow.
struct Bloom {
    float threshold = 0.6F; ///< What a pixel's brightest channel must pass, from 0 to 1.
    float intensity = 1;
    float spread = 0.7F; ///< From 0, a tight halo, to 1, a haze.
};

struct Blur {
    float radius = 4; ///< The Gaussian's standard deviation, in screen units.
};

/// Shades the edges.
struct Vignette {
    float strength = 0.5F; ///< How much of the colour the corners take, from 0 to 1.
    float radius = 0.4F;   ///< Where it starts: 0 is the centre and 1 a corner.
    Color color = colors::black;
};

/// The defaults change nothing.
struct ColorGrade {
    float brightness = 1;
    float contrast = 1;
    float saturation = 1;       ///< 0 is grey.
    Color tint = colors::white; ///< Multiplies the result.
};

} // namespace weft

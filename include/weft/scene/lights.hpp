#pragma once

// Components that light a 3D scene, in either world. An intensity of 1 shows a white surface that faces it as white.

#include <weft/core/color.hpp>

namespace weft {

/// Shines along its `Transform3`'s forward, from infinitely far. Only the brightest one counts.
struct SunLight {
    static constexpr const char* type_name = "weft::SunLight";

    Color color = Color::from_hex(0xfff4e0);
    float intensity = 1.5F;
    bool shadows = true;
};

/// Its intensity is that at a distance of 1. It fades with the square of distance, and to nothing at its range.
struct PointLight {
    static constexpr const char* type_name = "weft::PointLight";

    Color color = colors::white;
    float intensity = 8;
    float range = 12;
};

/// A point light that shines along its `Transform3`'s forward.
struct SpotLight {
    static constexpr const char* type_name = "weft::SpotLight";

    Color color = colors::white;
    float intensity = 30;
    float range = 24;
    float half_angle = 0.5F; ///< From its axis to its edge.
    float softness = 0.3F;   ///< The share of that angle over which it fades.
};

/// What is behind everything. Its colours also light the scene from all sides.
struct Sky {
    static constexpr const char* type_name = "weft::Sky";

    Color zenith = Color::from_hex(0x3f7fdc);
    Color horizon = Color::from_hex(0xbfdcf5);
    Color ground = Color::from_hex(0x6b6a66);
    float ambient = 0.5F;   ///< How strongly it lights things.
    float sun_size = 0.03F; ///< The angular radius of the sun's disc. None, if zero.
    float stars = 0;        ///< From 0 to 1.
    float clouds = 0;       ///< How much of it they cover, from 0 to 1.
};

/// Fades what is far into the sky's colour in that direction.
struct Fog {
    static constexpr const char* type_name = "weft::Fog";

    float start = 40;
    float end = 200;                   ///< Nothing shows beyond.
    Color color = colors::transparent; ///< Takes the sky's place, as far as its alpha says, as under water.
};

} // namespace weft

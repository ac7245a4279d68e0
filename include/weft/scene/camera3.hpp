#pragma once

#include <weft/core/rect.hpp>

namespace weft {

/// Looks along the entity's `Transform3`. It may be in either world. Cameras are chosen and stacked as 2D ones are.
struct Camera3 {
    static constexpr const char* type_name = "weft::Camera3";

    float field_of_view = 1.1F;    ///< From the bottom of the picture to its top.
    float orthographic_height = 0; ///< Above zero, it has no perspective, and shows this much of the world upright.
    float near_plane = 0.1F;
    float far_plane = 1000;
    float exposure = 1; ///< Multiplies the light before it is mapped to the screen's range.
    float bloom = 0.1F; ///< How much what is brighter than white glows.

    Rect viewport{{0, 0}, {1, 1}}; ///< In fractions of the screen.
    int priority = 0;
    bool active = true;
};

} // namespace weft

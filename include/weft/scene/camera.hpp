#pragma once

namespace weft {

/// Puts the entity's `Transform` in the middle of the screen, and turns the picture with it. It may be in either
/// world. With no camera, the world's (0, 0) is the top left of the screen.
struct Camera {
    static constexpr const char* type_name = "weft::Camera";

    float zoom = 1;   ///< Screen units per world unit. It must be above zero.
    int priority = 0; ///< The highest is used. Of equals, one of the view, and then the lowest entity.
    bool active = true;
};

} // namespace weft

#pragma once

#include <weft/core/vec.hpp>

namespace weft {

/// How the world is seen.
struct CameraView {
    Vec2 center;        ///< The world point in the middle of the screen.
    float zoom = 1;     ///< Screen units per world unit.
    float rotation = 0; ///< Of the camera, clockwise, so the world appears to turn the other way.
};

/// Where the screen lies in the window: as large as fits with its shape kept, centred between black bars.
struct Letterbox {
    IVec2 position;  ///< In the window's pixels.
    IVec2 size;      ///< In the window's pixels.
    float scale = 1; ///< Pixels per screen unit.
};

} // namespace weft

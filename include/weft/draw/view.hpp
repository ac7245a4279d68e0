#pragma once

#include <weft/core/color.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/vec.hpp>

#include <limits>

namespace weft {

/// How the world is seen, and in which part of the screen.
struct CameraView {
    Vec2 center;        ///< The world point in the middle of the viewport.
    float zoom = 1;     ///< Screen units per world unit.
    float rotation = 0; ///< Of the camera, clockwise, so the world appears to turn the other way.

    Rect viewport{{0, 0}, {1, 1}}; ///< In fractions of the screen.
    /// Draws the world in sharp squares of one world unit and a whole number of the window's pixels each, and still
    /// scrolls by fractions of one.
    bool pixel_art = false;
    Color background = colors::transparent;               ///< Fills the viewport first.
    int lowest_layer = (std::numeric_limits<int>::min)(); ///< It shows the world's layers from this one to the next.
    int highest_layer = (std::numeric_limits<int>::max)();
};

/// Where the screen lies in the window: as large as fits with its shape kept, centred between black bars.
/// With a pixel-art view, as large as fits at a whole scale.
struct Letterbox {
    IVec2 position;  ///< In the window's pixels.
    IVec2 size;      ///< In the window's pixels.
    float scale = 1; ///< Pixels per screen unit.
};

} // namespace weft

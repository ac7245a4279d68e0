#pragma once

#include <weft/core/color.hpp>
#include <weft/core/rect.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {

/// Puts the entity's `Transform` in the middle of a viewport, and turns the picture with it. It may be in either
/// world. With no camera, the world's (0, 0) is the top left of the screen.
struct Camera {
    static constexpr const char* type_name = "weft::Camera";

    float zoom = 1; ///< Screen units per world unit. It must be above zero.
    /// Of cameras that share a viewport and a layer only the highest is used; of equals, one of the view, and then the
    /// lowest entity. Where those in use overlap, a higher covers a lower, and of equals a smaller covers a larger.
    int priority = 0;
    bool active = true;

    Rect viewport{{0, 0}, {1, 1}}; ///< In fractions of the screen.
    /// The part of the world that it may show, or all if empty. One smaller than the viewport is centred.
    /// Only a shake goes beyond.
    Rect bounds;
    /// Draws the world in whole, sharp pixels of one world unit each, and still scrolls by fractions of one.
    bool pixel_art = false;
    Color background = colors::transparent; ///< Fills the viewport first.
    int lowest_layer = -__INT_MAX__ - 1;    ///< It shows the world's layers from this one to the next.
    int highest_layer = __INT_MAX__;
    float shake_scale = 1; ///< Multiplies every shake. At 0 the camera is steady.
};

/// Beside a `Camera`, has it trail a target where that is drawn, in the same way at any frame rate. It starts on the
/// target, and jumps there after a teleport or a load. It only shows the game, so it never writes the simulation: a
/// camera there keeps its `Transform`, while one of the view that has no parent is moved.
struct CameraFollow {
    static constexpr const char* type_name = "weft::CameraFollow";

    /// Of either world. With none, the camera's own entity. If it is gone, the camera settles where it last was.
    Entity target;
    Vec2 offset;      ///< From the target to the point that is followed.
    Vec2 dead_zone;   ///< The size of a box, in the world, within which that point moves without moving the camera.
    float lag = 0.1F; ///< Seconds that the camera trails a steady target by. At 0 it is rigid.
};

} // namespace weft

#pragma once

#include <weft/core/blend.hpp>
#include <weft/core/color.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/vec.hpp>

#include <cstdint>

namespace weft {

// In every option struct, higher layers draw over lower ones whatever their space, and calls on one layer keep
// their order. Rotation is in radians, clockwise on screen.

enum class Space : std::uint8_t {
    World,  ///< Seen through the canvas's camera.
    Screen, ///< Fixed: from (0, 0) at the top left to the canvas's size.
};

struct SpriteOptions {
    Color tint = colors::white; ///< Multiplies the image.
    Rect region;                ///< The part of the image to draw, in its pixels. All of it, if empty.
    Vec2 size;                  ///< Before `scale`. That of the region, if zero.
    Vec2 scale{1, 1};
    Vec2 pivot{0.5F, 0.5F}; ///< The point that lies at the position and turns about it. (0, 0) is the top left.
    float rotation = 0;
    bool flip_x = false; ///< Mirrors about the pivot.
    bool flip_y = false;
    int layer = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

struct CircleOptions {
    Color color = colors::white;
    float outline = 0; ///< The width of a line just inside the edge. Filled, if zero.
    int layer = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

struct RectOptions {
    Color color = colors::white;
    float outline = 0;  ///< The width of a line just inside the edge. Filled, if zero.
    float radius = 0;   ///< Of the corners.
    float rotation = 0; ///< About the centre.
    int layer = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

struct LineOptions {
    Color color = colors::white;
    float width = 1;
    bool round_ends = false; ///< Adds a half circle beyond each end.
    int layer = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

} // namespace weft

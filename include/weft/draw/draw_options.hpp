#pragma once

#include <weft/core/blend.hpp>
#include <weft/core/color.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/core/insets.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/vec.hpp>

#include <cstdint>
#include <span>

namespace weft {

// In every option struct, higher layers draw over lower ones whatever their space, a higher order draws over a
// lower one of its layer, and equals keep the order of the calls. Rotation is in radians, clockwise on screen.

enum class Space : std::uint8_t {
    World,  ///< Seen through the canvas's camera.
    Screen, ///< Fixed: from (0, 0) at the top left to the canvas's size.
};

struct SpriteOptions {
    Color tint = colors::white; ///< Multiplies the image.
    Rect region;                ///< The part of the image to draw, in its pixels. All of it, if empty.
    Vec2 size;                  ///< Before `scale`. That of the region, upright and untrimmed, if zero.
    Vec2 scale{1, 1};
    Vec2 pivot{0.5F, 0.5F}; ///< The point that lies at the position and turns about it. (0, 0) is the top left.
    float rotation = 0;
    bool flip_x = false; ///< Mirrors about the pivot.
    bool flip_y = false;
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
    bool y_sort = false; ///< Adds the position's y to `order`, so that what is lower on the screen is in front.
    ImageFilter filter = ImageFilter::Linear;

    /// The region holds the picture turned a quarter clockwise, as a packed sheet may.
    bool turned = false;
    /// The empty pixels that a packer cut from around the upright picture. `size` and `pivot` count them.
    Insets trim;
    /// Borders, in the image's pixels, that keep their thickness while the rest stretches to `size`.
    Insets nine_slice;
};

struct CircleOptions {
    Color color = colors::white;
    float outline = 0; ///< The width of a line just inside the edge. Filled, if zero.
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

struct RectOptions {
    Color color = colors::white;
    float outline = 0; ///< The width of a line just inside the edge. Filled, if zero.
    float corner_radius = 0;
    float rotation = 0; ///< About the centre.
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

struct LineOptions {
    Color color = colors::white;
    float width = 1;
    bool round_ends = false; ///< Adds a half circle beyond each end.
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

struct PolygonOptions {
    Color color = colors::white;
    float outline = 0; ///< The width of a line just inside the edge. Filled, if zero.
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

/// Many copies of one sprite or circle, as separate arrays. Each array is as long as `x`; the last three may be empty.
struct Copies {
    std::span<const float> x;
    std::span<const float> y;
    std::span<const float> scale;    ///< Multiplies the size.
    std::span<const float> rotation; ///< Adds to the options'.
    std::span<const Color> tint;     ///< Multiplies the options' colour.
};

} // namespace weft

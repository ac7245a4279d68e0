#pragma once

// The app draws each entity of either world that has a `Transform` and one of these. Higher layers cover lower ones,
// and within a layer a higher order covers a lower. Of equals the simulation is drawn first, then the view, then what
// `Draw` systems put on the canvas, and two entities keep their order for as long as both live.

#include <weft/assets/asset_id.hpp>
#include <weft/core/blend.hpp>
#include <weft/core/color.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/core/insets.hpp>
#include <weft/core/rect.hpp>

namespace weft {

struct Sprite {
    static constexpr const char* type_name = "weft::Sprite";

    AssetId image;
    Color tint = colors::white; ///< Multiplies the image.
    int layer = 0;
    float order = 0;        ///< Within the layer.
    Rect region;            ///< The part of the image to draw, in its pixels. All of it, if empty.
    Vec2 size;              ///< Before the transform's scale. That of the region, upright and untrimmed, if zero.
    Vec2 pivot{0.5F, 0.5F}; ///< The point that lies at the position and turns about it. (0, 0) is the top left.
    bool flip_x = false;
    bool flip_y = false;
    bool visible = true;
    Blend blend = Blend::Alpha;
    bool y_sort = false; ///< Adds the entity's y to `order`, so that what is lower on the screen is in front.
    ImageFilter filter = ImageFilter::Linear;

    /// The region holds the picture turned a quarter clockwise, as a packed sheet may.
    bool turned = false;
    /// The empty pixels that a packer cut from around the upright picture. `size` and `pivot` count them.
    Insets trim;
    /// Borders, in the image's pixels, that keep their thickness while the rest stretches to `size`.
    Insets nine_slice;
};

/// Centred on the position, and under the entity's sprite if they share a layer and an order.
struct Shape {
    static constexpr const char* type_name = "weft::Shape";

    enum class Kind : std::uint8_t { Circle, Rectangle };

    Kind kind = Kind::Circle;
    Vec2 size; ///< A circle is as wide as the longer side, once scaled.
    Color color = colors::white;
    int layer = 0;
    float order = 0;         ///< Within the layer.
    float outline = 0;       ///< The width of a line just inside the edge. Filled, if zero.
    float corner_radius = 0; ///< Of a rectangle.
    bool visible = true;
    Blend blend = Blend::Alpha;
    bool y_sort = false; ///< Adds the entity's y to `order`.

    [[nodiscard]] static constexpr Shape circle(float radius, Color color = colors::white, int layer = 0) {
        return {Kind::Circle, {2 * radius, 2 * radius}, color, layer};
    }

    [[nodiscard]] static constexpr Shape rectangle(Vec2 size, Color color = colors::white, int layer = 0) {
        return {Kind::Rectangle, size, color, layer};
    }
};

/// Keeps the entity and its descendants out of the picture. Unlike `Disabled`, it stops no system from seeing them.
struct Hidden {
    static constexpr const char* type_name = "weft::Hidden";
};

} // namespace weft

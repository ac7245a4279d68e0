#pragma once

// More that the app draws, as it does sprites: pictures that repeat, words, and things that seem far off.

#include <weft/assets/asset_id.hpp>
#include <weft/core/align.hpp>
#include <weft/core/blend.hpp>
#include <weft/core/color.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/core/rect.hpp>

#include <string>

namespace weft {

/// Has the entity's sprite, shape, tiles, backdrop and caption scroll slower or faster than the world. Each camera
/// sees them moved by `(1 - factor) * (its centre - origin)`. Nothing else moves, so they collide where they are.
struct Parallax {
    static constexpr const char* type_name = "weft::Parallax";

    Vec2 factor{1, 1}; ///< 0 stays with the camera, and 1 with the world.
    Vec2 origin;

    friend constexpr bool operator==(const Parallax&, const Parallax&) = default;
};

/// A picture with its top left at the entity, which can repeat as far as any camera sees.
struct Backdrop {
    static constexpr const char* type_name = "weft::Backdrop";

    AssetId image;
    Rect region; ///< The part of the image to draw, in its pixels. All of it, if empty.
    Vec2 size;   ///< Of one copy, before the transform's scale. That of the region, if zero.
    bool repeat_x = false;
    bool repeat_y = false;
    Color tint = colors::white;
    int layer = 0;
    float order = 0; ///< Within the layer.
    Blend blend = Blend::Alpha;
    ImageFilter filter = ImageFilter::Linear;
    bool visible = true;
};

/// Words in the world, as on a sign.
struct Caption {
    static constexpr const char* type_name = "weft::Caption";

    std::string text;
    Color color = colors::white;
    AssetId font;    ///< The built-in one, if none.
    float size = 16; ///< Of an em.
    bool bold = false;
    Rect box; ///< What it is aligned within, measured from the entity. It may be a point.
    Align align = Align::Start;
    Align vertical_align = Align::Start;
    bool wrap = false; ///< At the box's width.
    int layer = 0;
    float order = 0; ///< Within the layer.
    bool visible = true;
};

} // namespace weft

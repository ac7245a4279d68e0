#pragma once

#include <weft/assets/asset_id.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/text.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace weft::detail {

struct SpriteCommand {
    AssetId image;
    Vec2 position;
    Rect region;
    Vec2 scale; ///< Negative where flipped. The whole size, if `sized`.
    Vec2 pivot;
    float rotation = 0;
    Color tint;
    bool sized = false;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

/// Circles, rectangles and lines are all boxes with rounded corners.
struct BoxCommand {
    Vec2 center;
    Vec2 half_size;
    Vec2 axis{1, 0}; ///< The direction of the box's own x.
    float radius = 0;
    float outline = 0;
    Color color;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

struct TextCommand {
    std::size_t first = 0; ///< In `DrawList::characters`.
    std::size_t length = 0;
    Vec2 position;
    TextOptions options;
};

enum class DrawKind : std::uint8_t { Sprite, Box, Text };

/// Small, since these are what is sorted.
struct DrawEntry {
    int layer = 0;
    std::uint32_t index = 0;
    DrawKind kind = DrawKind::Sprite;
};

struct DrawList {
    std::vector<DrawEntry> entries; ///< In the order of the calls.
    std::vector<SpriteCommand> sprites;
    std::vector<BoxCommand> boxes;
    std::vector<TextCommand> texts;
    std::string characters;
};

} // namespace weft::detail

#pragma once

#include "glyph_cache.hpp"
#include "image_cache.hpp"
#include "layer_sort.hpp"
#include "quad_batch.hpp"

#include <weft/draw/canvas.hpp>

namespace weft::detail {

/// Turns a canvas's commands into quads.
class Painter {
public:
    Painter(QuadBatch& batch, ImageCache& images, Atlas& atlas);

    void paint(const Canvas& canvas, const DrawList& list);

private:
    /// From one `Space` to pixels of the viewport.
    struct Projection {
        Vec2 from;
        Vec2 to;
        Vec2 axis{1, 0}; ///< Where x points, with length 1.
        float scale = 1;

        [[nodiscard]] Vec2 turn(Vec2 v) const { return axis * v.x + perpendicular(axis) * v.y; }
        [[nodiscard]] Vec2 point(Vec2 p) const { return turn(p - from) * scale + to; }
    };

    [[nodiscard]] const Projection& projection(Space space) const { return space == Space::World ? world_ : screen_; }
    void paint(const SpriteCommand& sprite);
    void paint(const BoxCommand& box);
    void paint(const TextCommand& text, std::string_view characters);

    QuadBatch* batch_;
    ImageCache* images_;
    GlyphCache small_glyphs_;
    GlyphCache large_glyphs_;
    LayerSort sort_;
    Projection world_;
    Projection screen_;
};

} // namespace weft::detail

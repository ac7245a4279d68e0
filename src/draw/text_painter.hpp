#pragma once

#include "glyph_cache.hpp"
#include "projection.hpp"
#include "quad_batch.hpp"
#include "stroke_cache.hpp"
#include "typesetter.hpp"

namespace weft::detail {

/// Turns text into quads.
class TextPainter {
public:
    TextPainter(QuadBatch& batch, Atlas& atlas, const Assets& assets);

    /// Once for each picture, while no quad is waiting.
    void begin_frame() { glyphs_.begin_frame(); }
    /// Once for each view that shows the text.
    void paint(const TextCommand& text, std::string_view characters, const Projection& view);

private:
    struct Brush;

    void paint_stroke(const PlacedGlyph& glyph, Vec2 origin, const Brush& brush);
    void paint_outline(const PlacedGlyph& glyph, Vec2 origin, const Brush& brush);

    QuadBatch* batch_;
    Typesetter typesetter_;
    GlyphCache glyphs_;
    StrokeCache small_strokes_;
    StrokeCache large_strokes_;
};

} // namespace weft::detail

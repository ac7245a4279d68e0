#pragma once

#include "glyph_cache.hpp"
#include "projection.hpp"
#include "quad_batch.hpp"

namespace weft::detail {

/// Turns text into quads.
class TextPainter {
public:
    TextPainter(QuadBatch& batch, Atlas& atlas, const Assets& assets);

    /// Once for each picture, while no quad is waiting.
    void begin_frame() {}
    /// Once for each view that shows the text.
    void paint(const TextCommand& text, std::string_view characters, const Projection& view);

private:
    QuadBatch* batch_;
    GlyphCache small_glyphs_;
    GlyphCache large_glyphs_;
};

} // namespace weft::detail

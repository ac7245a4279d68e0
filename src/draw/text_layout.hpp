#pragma once

#include "font_face.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

// Text that is ready to draw. Lengths are in ems, with y down, so one layout serves every size.
namespace weft::detail {

struct PlacedGlyph {
    FontFace* face = nullptr; ///< Null for the built-in font.
    std::uint32_t index = 0;  ///< In its font.
    Vec2 origin;              ///< From the left end of its line's baseline.
};

struct TextLine {
    std::size_t glyph_count = 0;
    float width = 0;
    LineExtent extent;
};

struct TextLayout {
    std::span<const TextLine> lines;     ///< Never empty.
    std::span<const PlacedGlyph> glyphs; ///< Line by line.

    /// From the baseline of the line before, or for the first from the top of the text.
    [[nodiscard]] float step_to(std::size_t line, float spacing) const {
        const float above = lines[line].extent.above;
        return line == 0 ? above : (lines[line - 1].extent.below + above) * std::max(0.0F, spacing);
    }

    [[nodiscard]] Vec2 size(float spacing) const {
        Vec2 size{0, lines.back().extent.below};
        for (std::size_t line = 0; line < lines.size(); ++line)
            size = {std::max(size.x, lines[line].width), size.y + step_to(line, spacing)};
        return size;
    }
};

} // namespace weft::detail

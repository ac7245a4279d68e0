#pragma once

#include "text_shaper.hpp"

namespace weft::detail {

/// What decides a text's glyphs and lines, besides its characters and its font.
struct LayoutRules {
    float wrap = 0; ///< In ems. No limit, if zero.
    bool bold = false;
    TextDirection direction = TextDirection::Auto;
};

/// Breaks text into lines. It keeps its working memory from one text to the next.
class TextWrapper {
public:
    /// Appends at least one line, and the glyphs of each.
    void lay_out(std::string_view text, const FaceList& faces, const LayoutRules& rules, std::vector<TextLine>& lines,
                 std::vector<PlacedGlyph>& glyphs);

private:
    /// Leaves as much as fits from `first` in the shaper, and returns where the next line starts.
    [[nodiscard]] std::size_t shape_wrapped_line(std::size_t first, const FaceList& faces, const LayoutRules& rules);
    [[nodiscard]] std::size_t first_to_overflow(std::size_t first, float wrap) const;
    [[nodiscard]] std::size_t last_break(std::size_t first, std::size_t latest) const;
    [[nodiscard]] std::size_t end_of_ink(std::size_t first, std::size_t end) const;

    Paragraph paragraph_;
    LineShaper shaper_;
    std::vector<float> advances_; ///< Of the paragraph's characters, were it all on one line.
};

} // namespace weft::detail

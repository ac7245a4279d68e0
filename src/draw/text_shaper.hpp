#pragma once

#include "text_layout.hpp"
#include "text_paragraph.hpp"

#include <memory>
#include <vector>

struct hb_buffer_t;

namespace weft::detail {

/// The x of the next tab stop, in ems.
[[nodiscard]] float next_tab_stop(float x);

/// Turns a stretch of a paragraph into one line of glyphs. It keeps its memory from one to the next.
class LineShaper {
public:
    LineShaper();

    /// Shapes the characters from `first` up to `end` as though there were no others.
    void shape(const Paragraph& paragraph, std::size_t first, std::size_t end, bool bold);

    [[nodiscard]] float width() const { return width_; }
    /// What each of those characters adds to the width. A ligature counts for its first.
    [[nodiscard]] std::span<const float> advances() const { return advances_; }

    /// Appends the line's glyphs from left to right. It reaches as far as `least`, and as each font that it uses.
    TextLine place(std::vector<PlacedGlyph>& glyphs, LineExtent least);

private:
    /// Characters with one font, script and direction.
    struct Run {
        std::size_t first_glyph = 0;
        std::size_t end_glyph = 0;
        float width = 0;
        std::uint8_t level = 0;
    };

    struct BufferDeleter {
        void operator()(hb_buffer_t* buffer) const;
    };

    float shape_with_face(std::size_t first, std::size_t end, const CharacterTraits& traits, bool bold);
    float shape_built_in(std::size_t first, std::size_t end, const CharacterTraits& traits, bool bold);
    void reorder_runs();

    std::unique_ptr<hb_buffer_t, BufferDeleter> buffer_;
    std::vector<std::uint32_t> codes_;
    std::vector<Run> runs_;
    std::vector<PlacedGlyph> glyphs_; ///< Each from the left of its run.
    std::vector<float> advances_;
    float width_ = 0;
};

} // namespace weft::detail

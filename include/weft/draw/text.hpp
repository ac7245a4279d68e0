#pragma once

#include <weft/core/align.hpp>
#include <weft/draw/draw_options.hpp>
#include <weft/draw/font.hpp>

#include <cstdint>

namespace weft {

/// The order of a paragraph's words and punctuation where it mixes scripts. Each script keeps its own direction.
enum class TextDirection : std::uint8_t {
    Auto, ///< That of the paragraph's first letter.
    LeftToRight,
    RightToLeft,
};

/// Text is UTF-8, and '\n' starts a new line. Broken UTF-8, and a character that no font has, draw a replacement mark.
/// `Fonts::measure` gives the box that it fills.
struct TextOptions {
    Color color = colors::white;
    Font font;                  ///< The built-in one, if it names no file.
    float size = 20;            ///< Of an em, as in CSS. Capitals are about 0.7 of this tall.
    bool bold = false;          ///< Thickens the strokes. A font's own bold file looks better.
    Align align = Align::Start; ///< Of each line.
    Align vertical_align = Align::Start;
    float wrap = 0;         ///< The greatest width of a line. No limit, if zero.
    float line_spacing = 1; ///< Multiplies the distance between lines.
    TextDirection direction = TextDirection::Auto;
    float rotation = 0; ///< About the position.
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

} // namespace weft

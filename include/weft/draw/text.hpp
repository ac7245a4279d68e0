#pragma once

#include <weft/draw/draw_options.hpp>

#include <cstdint>
#include <string_view>

namespace weft {

/// Which part of a block of text lies at its position, along one axis.
enum class Align : std::uint8_t {
    Start, ///< Left, or top.
    Center,
    End, ///< Right, or bottom.
};

/// Text is UTF-8, and '\n' starts a new line. The built-in font has ASCII, Latin-1 letters and common marks;
/// anything else, and broken UTF-8, draws a replacement mark.
struct TextOptions {
    Color color = colors::white;
    float size = 20; ///< Capitals are 0.7 of this tall, and a line is 1.25 of it.
    bool bold = false;
    Align align = Align::Start; ///< Of each line.
    Align vertical_align = Align::Start;
    int layer = 0;
    float order = 0;
    Space space = Space::World;
    Blend blend = Blend::Alpha;
};

/// The box that `Canvas::text` fills: the widest line by the height of all lines. Needs no window.
[[nodiscard]] Vec2 measure_text(std::string_view text, const TextOptions& options = {});

} // namespace weft

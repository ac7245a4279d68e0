#include "text_layout.hpp"

#include "font.hpp"

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

using detail::Font;

constexpr char32_t replacement = U'\ufffd';

/// Each longest run of bytes that starts a character but does not finish it is one replacement mark, as section 3.9
/// of the Unicode standard advises.
char32_t take_character(std::string_view& text) {
    const auto next = [&] { return static_cast<char32_t>(static_cast<unsigned char>(text.front())); };
    const char32_t lead = next();
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return replacement;

    // The second byte's range rules out overlong forms, surrogates and codes past U+10FFFF.
    char32_t low = 0x80;
    char32_t high = 0xbf;
    if (lead == 0xe0) low = 0xa0;
    if (lead == 0xf0) low = 0x90;
    if (lead == 0xed) high = 0x9f;
    if (lead == 0xf4) high = 0x8f;
    unsigned following = 1U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
    char32_t code = lead & (0x3fU >> following);
    for (; following > 0; --following, low = 0x80, high = 0xbf) {
        if (text.empty() || next() < low || next() > high) return replacement;
        code = code << 6U | (next() & 0x3fU);
        text.remove_prefix(1);
    }
    return code;
}

/// A carriage return, a soft hyphen, a zero-width space or a byte order mark.
bool invisible(char32_t code) {
    return code == U'\r' || code == 0xad || code == 0x200b || code == 0xfeff;
}

/// Returns the line's width in ems.
template <class Visit>
float walk_line(std::string_view line, bool bold, const Visit& visit) {
    constexpr float tab_width = 2;
    const Font& font = Font::built_in();
    float x = 0;
    for (char32_t previous = 0; !line.empty();) {
        const char32_t code = take_character(line);
        if (invisible(code)) continue;
        if (code == U'\t') {
            x = (std::floor(x / tab_width) + 1) * tab_width;
        } else {
            const std::size_t index = font.index_of(code);
            x -= font.kerning(previous, code);
            visit(index, x + Font::tracking(bold) / 2);
            x += font.glyphs()[index].advance + Font::tracking(bold);
        }
        previous = code;
    }
    return x;
}

float width_of(std::string_view line, bool bold) {
    return walk_line(line, bold, [](std::size_t /*glyph*/, float /*x*/) {});
}

float height_of(std::string_view text) {
    return static_cast<float>(std::ranges::count(text, '\n') + 1) * Font::line_height;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

float share_before(Align align) {
    return static_cast<float>(align) / 2;
}

} // namespace

void detail::lay_out_text(std::string_view text, const TextOptions& options,
                          FunctionRef<void(std::size_t, Vec2)> visit) {
    float y = Font::baseline - height_of(text) * share_before(options.vertical_align);
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        const float left =
            options.align == Align::Start ? 0 : -width_of(line, options.bold) * share_before(options.align);
        walk_line(line, options.bold, [&](std::size_t glyph, float x) { visit(glyph, {left + x, y}); });
        y += Font::line_height;
    }
}

Vec2 measure_text(std::string_view text, const TextOptions& options) {
    Vec2 size{0, height_of(text)};
    while (!text.empty()) size.x = std::max(size.x, width_of(take_line(text), options.bold));
    return size * std::max(options.size, 0.0F);
}

} // namespace weft

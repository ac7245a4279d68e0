#include "written_text.hpp"

#include <weft/core/detail/letters.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <charconv>

namespace weft::detail::tilemap {

std::string in_quotes(std::string_view text) {
    const std::size_t kept = code_point_start(text, std::min<std::size_t>(text.size(), 80));
    return concat('"', text.substr(0, kept), kept < text.size() ? "...\"" : "\"");
}

std::optional<Color> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 3 && text.size() != 6 && text.size() != 8) return {};
    std::uint32_t bits = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), bits, 16).ptr != text.data() + text.size()) return {};
    if (text.size() == 3) bits = ((bits & 0xf00U) << 8U | (bits & 0xf0U) << 4U | (bits & 0xfU)) * 0x11U;
    Color color = Color::from_hex(bits);
    if (text.size() == 8) color.a = static_cast<std::uint8_t>(bits >> 24U);
    return color;
}

} // namespace weft::detail::tilemap

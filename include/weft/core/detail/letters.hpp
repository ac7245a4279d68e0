#pragma once

// Work on text that owes nothing to the locale.

#include <string>
#include <string_view>

namespace weft::detail {

/// Only A to Z change.
[[nodiscard]] constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// In small letters, without spaces, hyphens or underscores, so that "Max Speed" and "max_speed" are alike.
[[nodiscard]] inline std::string loose(std::string_view name) {
    std::string letters;
    for (const char letter : name)
        if (letter != ' ' && letter != '-' && letter != '_') letters += lower_case(letter);
    return letters;
}

/// Where the UTF-8 sequence that holds this byte begins. A place at or past the end stays as it is.
[[nodiscard]] constexpr std::size_t code_point_start(std::string_view text, std::size_t byte) {
    while (byte > 0 && byte < text.size() && (static_cast<unsigned char>(text[byte]) & 0xc0U) == 0x80U) --byte;
    return byte;
}

} // namespace weft::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// What editing text needs to know of Unicode. A character is what a reader sees as one, a grapheme cluster: a letter
// with its marks, a flag, a joined emoji. Offsets are in bytes, and each piece of broken UTF-8 is a character.
namespace weft::detail {

/// Where the character at `offset` ends.
[[nodiscard]] std::size_t next_character(std::string_view text, std::size_t offset);
/// Where the character that holds the byte at `offset` starts. Past the end, the end.
[[nodiscard]] std::size_t character_start(std::string_view text, std::size_t offset);
[[nodiscard]] inline std::size_t previous_character(std::string_view text, std::size_t offset) {
    return offset == 0 ? 0 : character_start(text, offset - 1);
}
[[nodiscard]] std::size_t count_characters(std::string_view text);

enum class CharacterKind : std::uint8_t { Space, LineEnd, Word, Symbol };
[[nodiscard]] CharacterKind character_kind(std::string_view text, std::size_t offset);

/// Valid UTF-8 with no control characters but tabs and line feeds. On one line, those become spaces, and any at the
/// end are dropped.
[[nodiscard]] std::string typable_text(std::string_view text, bool one_line);

} // namespace weft::detail

#pragma once

#include <string>
#include <string_view>

// What laying out text needs to know of Unicode. The tables behind it are HarfBuzz's.
namespace weft::detail {

inline constexpr char32_t replacement_mark = 0xfffd;
inline constexpr char32_t soft_hyphen = 0xad;

/// Removes the first code from a text that is not empty.
/// Each longest run of bytes that starts a character but does not finish it is one replacement mark, as section 3.9
/// of the Unicode standard advises.
char32_t take_character(std::string_view& text);

/// Decodes `text` up to the end of its first paragraph into `codes`, and removes that from it. True if another
/// paragraph follows, which may be empty. A letter and an accent that has been typed apart become one character.
bool take_paragraph(std::string_view& text, std::u32string& codes);

/// Whether it only steers shaping, direction or wrapping, so that no font need have it.
[[nodiscard]] bool is_invisible(char32_t code);
[[nodiscard]] bool is_space(char32_t code);
/// A tab, or a space at which a line may end.
[[nodiscard]] bool is_breaking_space(char32_t code);

/// Whether `code` is part of what a reader sees as one character with `before`.
[[nodiscard]] bool continues_cluster(char32_t before, char32_t code);

/// Whether a line may end between two clusters that start with these: the common rules of Unicode's annex 14.
[[nodiscard]] bool may_break_between(char32_t before, char32_t after);

} // namespace weft::detail

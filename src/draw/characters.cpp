#include <weft/draw/detail/characters.hpp>

#include "text_unicode.hpp"

#include <hb.h>

#include <algorithm>

namespace weft::detail {
namespace {

bool is_flag_half(char32_t code) {
    return code >= 0x1f1e6 && code <= 0x1f1ff;
}

bool ends_a_line(char32_t code) {
    return code == U'\n' || code == U'\r' || code == 0x2028 || code == 0x2029;
}

/// Apart from flags, which go in pairs, and so depend on all that is before them.
bool joins(char32_t before, char32_t code) {
    if (ends_a_line(before)) return before == U'\r' && code == U'\n';
    return continues_cluster(before, code);
}

char32_t code_at(std::string_view text, std::size_t offset) {
    text.remove_prefix(offset);
    return take_character(text);
}

/// Of the code that holds the byte at `offset`.
std::size_t code_start(std::string_view text, std::size_t offset) {
    std::size_t lead = offset;
    while (lead > 0 && offset - lead < 3 && (static_cast<unsigned char>(text[lead]) & 0xc0U) == 0x80) --lead;
    std::string_view rest = text.substr(lead);
    take_character(rest);
    return text.size() - rest.size() > offset ? lead : offset;
}

} // namespace

std::size_t next_character(std::string_view text, std::size_t offset) {
    if (offset >= text.size()) return text.size();
    std::string_view rest = text.substr(offset);
    char32_t before = take_character(rest);
    for (bool half_a_flag = is_flag_half(before); !rest.empty(); half_a_flag = false) {
        std::string_view after = rest;
        const char32_t code = take_character(after);
        if (!joins(before, code) && !(half_a_flag && is_flag_half(code))) break;
        rest = after;
        before = code;
    }
    return text.size() - rest.size();
}

std::size_t character_start(std::string_view text, std::size_t offset) {
    if (offset >= text.size()) return text.size();
    std::size_t start = code_start(text, offset);
    while (start > 0 && joins(code_at(text, code_start(text, start - 1)), code_at(text, start)))
        start = code_start(text, start - 1);
    if (!is_flag_half(code_at(text, start))) return start;

    bool second_half = false;
    for (std::size_t at = start; at > 0 && is_flag_half(code_at(text, at = code_start(text, at - 1)));)
        second_half = !second_half;
    return second_half ? code_start(text, start - 1) : start;
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t offset = 0; offset < text.size(); offset = next_character(text, offset)) ++count;
    return count;
}

CharacterKind character_kind(std::string_view text, std::size_t offset) {
    const char32_t code = offset < text.size() ? code_at(text, offset) : U'\n';
    if (ends_a_line(code)) return CharacterKind::LineEnd;
    if (code == U'\t' || is_space(code)) return CharacterKind::Space;
    // The categories of letters, marks, numbers and the underscore are numbered in a row.
    const hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    const bool word = category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                      category <= HB_UNICODE_GENERAL_CATEGORY_CONNECT_PUNCTUATION;
    return word ? CharacterKind::Word : CharacterKind::Symbol;
}

std::string typable_text(std::string_view text, bool one_line) {
    if (one_line) text = text.substr(0, text.find_last_not_of("\r\n\t") + 1);
    std::string typable;
    typable.reserve(text.size());
    while (!text.empty()) {
        const std::string_view rest = text;
        const char32_t code = take_character(text);
        if (code == U'\r' && text.starts_with('\n')) continue;
        if (ends_a_line(code))
            typable += one_line ? ' ' : '\n';
        else if (code == U'\t')
            typable += one_line ? ' ' : '\t';
        else if (code == replacement_mark)
            typable += "\ufffd";
        else if (code >= U' ' && (code < 0x7f || code > 0x9f))
            typable += rest.substr(0, rest.size() - text.size());
    }
    return typable;
}

} // namespace weft::detail

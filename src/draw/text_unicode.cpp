#include "text_unicode.hpp"

#include <hb.h>

namespace weft::detail {
namespace {

constexpr char32_t zero_width_space = 0x200b;
constexpr char32_t zero_width_non_joiner = 0x200c;
constexpr char32_t zero_width_joiner = 0x200d;

constexpr bool within(char32_t code, char32_t first, char32_t last) {
    return code >= first && code <= last;
}

constexpr bool among(char32_t code, std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
}

hb_unicode_general_category_t category_of(char32_t code) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

bool is_mark(char32_t code) {
    const hb_unicode_general_category_t category = category_of(code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

bool is_pictograph(char32_t code) {
    return within(code, 0x2194, 0x21aa) || within(code, 0x2600, 0x27bf) || within(code, 0x2b05, 0x2b55) ||
           within(code, 0x1f300, 0x1faff);
}

/// Chinese, Japanese and Korean, where a line may end after almost any character.
bool is_ideographic(char32_t code) {
    return within(code, 0x2e80, 0xa4cf) || within(code, 0xac00, 0xd7a3) || within(code, 0xf900, 0xfaff) ||
           within(code, 0xfe30, 0xfe4f) || within(code, 0xff00, 0xff9f) || within(code, 0x20000, 0x3ffff) ||
           within(code, 0x1f300, 0x1faff);
}

bool is_glue(char32_t code) {
    return among(code, U"\u00a0\u2007\u2011\u202f\u2060\ufeff");
}

bool cannot_start_a_line(char32_t code) {
    constexpr std::u32string_view stops = U"!,.:;?%…‥、。，．：；？！％・･｡､‼⁇⁈⁉”»";
    constexpr std::u32string_view small_kana = U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ";
    constexpr std::u32string_view lengtheners = U"ーｰ々〻ゝゞヽヾ゛゜ﾞﾟ〜～゠’";
    return among(code, stops) || among(code, small_kana) || among(code, lengtheners) ||
           category_of(code) == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION;
}

bool cannot_end_a_line(char32_t code) {
    return among(code, U"‘“«$£¥＄￡￥") || category_of(code) == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION;
}

} // namespace

char32_t take_character(std::string_view& text) {
    const auto next = [&] { return static_cast<char32_t>(static_cast<unsigned char>(text.front())); };
    const char32_t lead = next();
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return replacement_mark;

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
        if (text.empty() || next() < low || next() > high) return replacement_mark;
        code = code << 6U | (next() & 0x3fU);
        text.remove_prefix(1);
    }
    return code;
}

bool take_paragraph(std::string_view& text, std::u32string& codes) {
    codes.clear();
    while (!text.empty()) {
        char32_t code = take_character(text);
        if (code == U'\n' || code == 0x2028 || code == 0x2029) return true;
        if (code == U'\r') continue;
        if ((code < U' ' && code != U'\t') || within(code, 0x7f, 0x9f)) code = replacement_mark;

        hb_codepoint_t composed = 0;
        if (code >= 0x300 && !codes.empty() &&
            hb_unicode_compose(hb_unicode_funcs_get_default(), codes.back(), code, &composed) != 0)
            codes.back() = composed;
        else
            codes += code;
    }
    return false;
}

bool is_invisible(char32_t code) {
    if (code < soft_hyphen) return false;
    return among(code, U"\u00ad\u034f\u061c\ufeff") || within(code, 0x180b, 0x180e) || within(code, 0x200b, 0x200f) ||
           within(code, 0x202a, 0x202e) || within(code, 0x2060, 0x206f) || within(code, 0xfe00, 0xfe0f) ||
           within(code, 0xe0000, 0xe0fff);
}

bool is_space(char32_t code) {
    return category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
}

bool is_breaking_space(char32_t code) {
    return code == U'\t' || (is_space(code) && !is_glue(code));
}

bool continues_cluster(char32_t before, char32_t code) {
    if (code < 0x300 || before == U'\t') return false;
    const bool skin_tone = within(code, 0x1f3fb, 0x1f3ff);
    const bool hangul_vowel_or_final = within(code, 0x1160, 0x11ff);
    const bool tag = within(code, 0xe0020, 0xe007f);
    return is_mark(code) || code == zero_width_joiner || code == zero_width_non_joiner || skin_tone || tag ||
           hangul_vowel_or_final || (before == zero_width_joiner && is_pictograph(code));
}

bool may_break_between(char32_t before, char32_t after) {
    if (is_breaking_space(after) || after == zero_width_space) return false;
    if (before == zero_width_space) return true;
    // French sets a space before these.
    if (is_breaking_space(before)) return !among(after, U"!?:;»");
    if (is_glue(before) || is_glue(after) || cannot_start_a_line(after) || cannot_end_a_line(before)) return false;
    if (before == U'-') return after != U'-' && !within(after, U'0', U'9');
    if (among(before, U"\u00ad\u2010–—\u0f0b")) return after != before;
    return is_ideographic(before) || is_ideographic(after);
}

} // namespace weft::detail

#include "text_wrapper.hpp"

#include "stroke_font.hpp"
#include "text_unicode.hpp"

namespace weft::detail {
namespace {

/// In ems. With it, text that wraps at its own measured width stays on its lines despite rounding.
constexpr float tolerance = 1e-3F;

} // namespace

void TextWrapper::lay_out(std::string_view text, const FaceList& faces, const LayoutRules& rules,
                          std::vector<TextLine>& lines, std::vector<PlacedGlyph>& glyphs) {
    const LineExtent least = faces.all().empty() ? StrokeFont::extent : faces.all().front()->extent();
    for (bool more = true; more;) {
        more = paragraph_.take(text, faces, rules.direction);
        shaper_.shape(paragraph_, 0, paragraph_.size(), rules.bold);
        if (rules.wrap == 0 || paragraph_.size() == 0) {
            lines.push_back(shaper_.place(glyphs, least));
            continue;
        }
        advances_.assign(shaper_.advances().begin(), shaper_.advances().end());
        for (std::size_t first = 0; first < paragraph_.size();) {
            first = shape_wrapped_line(first, faces, rules);
            lines.push_back(shaper_.place(glyphs, least));
        }
    }
}

std::size_t TextWrapper::shape_wrapped_line(std::size_t first, const FaceList& faces, const LayoutRules& rules) {
    const float wrap = rules.wrap + tolerance;
    std::size_t end = first_to_overflow(first, wrap);
    if (end < paragraph_.size()) end = last_break(first, end);

    // The advances are only a guide: at the end of a line, kerning, ligatures and joins come undone.
    for (;;) {
        const std::size_t ink = end_of_ink(first, end);
        const bool hyphen = end < paragraph_.size() && paragraph_.codes()[end - 1] == soft_hyphen;
        if (hyphen) paragraph_.show_hyphen(end - 1, true, faces);
        shaper_.shape(paragraph_, first, ink, rules.bold);
        if (hyphen) paragraph_.show_hyphen(end - 1, false, faces);
        if (shaper_.width() <= wrap || ink == first) return end;

        const std::size_t earlier = last_break(first, ink - 1);
        if (earlier >= end) return end;
        end = earlier;
    }
}

std::size_t TextWrapper::first_to_overflow(std::size_t first, float wrap) const {
    float x = 0;
    for (std::size_t i = first; i < paragraph_.size(); ++i) {
        const char32_t code = paragraph_.codes()[i];
        x = code == U'\t' ? next_tab_stop(x) : x + advances_[i];
        if (x > wrap && !is_breaking_space(code)) return i;
    }
    return paragraph_.size();
}

/// Where the next line should start, if no later than at `latest`. A word that is too long breaks between clusters,
/// and a line holds one of those however wide it is.
std::size_t TextWrapper::last_break(std::size_t first, std::size_t latest) const {
    const std::u32string_view codes = paragraph_.codes();
    const auto starts_cluster = [&](std::size_t i) { return paragraph_.traits(i).starts_cluster; };

    std::size_t between_words = first;
    std::size_t between_clusters = first;
    bool begun = false;
    bool inked = false; // An indent is a line of its own only if nothing fits after it.
    for (std::size_t i = first + 1, before = first; i <= latest; ++i) {
        if (!starts_cluster(i)) continue;
        begun = begun || !is_invisible(codes[before]);
        inked = inked || !(is_breaking_space(codes[before]) || is_invisible(codes[before]));
        if (begun && !is_breaking_space(codes[i])) between_clusters = i;
        if (inked && may_break_between(codes[before], codes[i])) between_words = i;
        before = i;
    }
    if (between_words > first) return between_words;
    if (between_clusters > first) return between_clusters;

    std::size_t end = latest + 1;
    while (end < codes.size() && (!starts_cluster(end) || is_breaking_space(codes[end]))) ++end;
    return end;
}

std::size_t TextWrapper::end_of_ink(std::size_t first, std::size_t end) const {
    const std::u32string_view codes = paragraph_.codes();
    // What is invisible stays if it follows a letter, whose form it may choose.
    for (std::size_t i = end; i > first && (is_breaking_space(codes[i - 1]) || is_invisible(codes[i - 1])); --i)
        if (is_breaking_space(codes[i - 1])) end = i - 1;
    return end;
}

} // namespace weft::detail

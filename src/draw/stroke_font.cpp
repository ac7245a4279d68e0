#include "stroke_font.hpp"

#include "stroke_design.hpp"
#include "text_unicode.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

constexpr float ems_per_unit = 0.01F;

void append(Glyph& glyph, const Skeleton& design, Vec2 offset) {
    const auto place = [&](Vec2 point) { return (point + offset) * Vec2{ems_per_unit, -ems_per_unit}; };
    for (const auto& [from, to] : design) glyph.skeleton.push_back({place(from), place(to)});
    glyph.bounds = bounds_of(glyph.skeleton);
}

Glyph plain(const GlyphDesign& design) {
    const Skeleton skeleton = trace(design.path);
    const Rect bounds = bounds_of(skeleton);
    Glyph glyph{.code = design.code, .advance = (design.left + bounds.size.x + design.right) * ems_per_unit};
    append(glyph, skeleton, {design.left - bounds.left(), 0});
    return glyph;
}

Glyph accented(Glyph glyph, const Skeleton& mark, char32_t code) {
    const bool over_capital = glyph.code <= U'Z' && bounds_of(mark).top() > 0;
    append(glyph, mark, {glyph.bounds.center().x / ems_per_unit, over_capital ? 16.5F : 0.0F});
    glyph.code = code;
    return glyph;
}

} // namespace

StrokeFont::StrokeFont() {
    for (const GlyphDesign& design : glyph_designs()) glyphs_.push_back(plain(design));
    for (const AccentDesign& accent : accent_designs()) {
        const Skeleton mark = trace(accent.path);
        for (std::size_t i = 0; i < accent.bases.size(); ++i)
            glyphs_.push_back(
                accented(*std::ranges::find(glyphs_, accent.bases[i], &Glyph::code), mark, accent.results[i]));
    }
    std::ranges::sort(glyphs_, {}, &Glyph::code);

    for (const KerningDesign& pairs : kerning_designs())
        for (const char before : pairs.before)
            for (const char after : pairs.after)
                kerning_[static_cast<unsigned char>(before)][static_cast<unsigned char>(after)] =
                    pairs.units * ems_per_unit;
}

const StrokeFont& StrokeFont::get() {
    static const StrokeFont font;
    return font;
}

std::size_t StrokeFont::index_of(char32_t code) const {
    if (code >= U' ' && code <= U'~') return code - U' ';
    if (is_space(code)) return 0;
    if (code == U'\u2010' || code == U'\u2011') return index_of(U'-');
    const auto found = std::ranges::lower_bound(glyphs_, code, {}, &Glyph::code);
    if (found == glyphs_.end() || found->code != code) return glyphs_.size() - 1;
    return static_cast<std::size_t>(found - glyphs_.begin());
}

float StrokeFont::kerning(char32_t before, char32_t after) const {
    return before < ascii_count && after < ascii_count ? kerning_[before][after] : 0;
}

} // namespace weft::detail

#include "text_shaper.hpp"

#include "stroke_font.hpp"
#include "text_unicode.hpp"

#include <hb.h>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

bool runs_leftward(const CharacterTraits& traits) {
    return traits.level % 2 == 1;
}

bool share_a_run(const CharacterTraits& a, const CharacterTraits& b) {
    return a.face == b.face && a.level == b.level && a.script == b.script;
}

} // namespace

float next_tab_stop(float x) {
    constexpr float tab_width = 2;
    return (std::floor(x / tab_width) + 1) * tab_width;
}

void LineShaper::BufferDeleter::operator()(hb_buffer_t* buffer) const {
    hb_buffer_destroy(buffer);
}

LineShaper::LineShaper() : buffer_(hb_buffer_create()) {}

void LineShaper::shape(const Paragraph& paragraph, std::size_t first, std::size_t end, bool bold) {
    const std::u32string_view line = paragraph.codes().substr(first, end - first);
    codes_.assign(line.begin(), line.end());
    advances_.assign(line.size(), 0);
    runs_.clear();
    glyphs_.clear();
    width_ = 0;

    for (std::size_t from = 0, to = 0; from < line.size(); from = to) {
        const CharacterTraits& traits = paragraph.traits(first + from);
        Run run{.first_glyph = glyphs_.size(), .level = traits.level};
        to = from + 1;
        if (line[from] == U'\t') {
            run.width = advances_[from] = next_tab_stop(width_) - width_;
        } else {
            while (to < line.size() && line[to] != U'\t' && share_a_run(traits, paragraph.traits(first + to))) ++to;
            run.width = traits.face != nullptr ? shape_with_face(from, to, traits, bold)
                                               : shape_built_in(from, to, traits, bold);
        }
        run.end_glyph = glyphs_.size();
        runs_.push_back(run);
        width_ += run.width;
    }
}

float LineShaper::shape_with_face(std::size_t first, std::size_t end, const CharacterTraits& traits, bool bold) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, runs_leftward(traits) ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, static_cast<hb_script_t>(traits.script));
    // The whole line is context, so that Arabic letters join across a change of font.
    hb_buffer_add_codepoints(buffer, codes_.data(), static_cast<int>(codes_.size()), static_cast<unsigned>(first),
                             static_cast<int>(end - first));
    hb_shape(traits.face->shaper(), buffer, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, &count);
    const float unit = traits.face->ems_per_unit();
    float x = 0;
    for (unsigned i = 0; i < count; ++i) {
        const hb_glyph_position_t& position = positions[i];
        const Vec2 offset = to_vec2({position.x_offset, -position.y_offset}) * unit;
        glyphs_.push_back({traits.face, glyphs[i].codepoint, offset + Vec2{x, 0}});
        const float growth = bold && position.x_advance != 0 ? FontFace::bold_growth : 0;
        const float advance = static_cast<float>(position.x_advance) * unit + growth;
        advances_[glyphs[i].cluster] += advance;
        x += advance;
    }
    return x;
}

float LineShaper::shape_built_in(std::size_t first, std::size_t end, const CharacterTraits& traits, bool bold) {
    const StrokeFont& font = StrokeFont::get();
    const bool leftward = runs_leftward(traits);
    float x = 0;
    char32_t previous = 0;
    for (std::size_t step = 0; step < end - first; ++step) {
        const std::size_t i = leftward ? end - 1 - step : first + step;
        if (is_invisible(codes_[i])) continue;
        const char32_t code = leftward ? hb_unicode_mirroring(hb_unicode_funcs_get_default(), codes_[i]) : codes_[i];
        const std::size_t index = font.index_of(code);
        const float kerning = font.kerning(previous, code);
        glyphs_.push_back(
            {nullptr, static_cast<std::uint32_t>(index), {x - kerning + StrokeFont::tracking(bold) / 2, 0}});
        advances_[i] = font.glyphs()[index].advance + StrokeFont::tracking(bold) - kerning;
        x += advances_[i];
        previous = code;
    }
    return x;
}

// Rule L2 of Unicode's annex 9: from the highest level down to 1, reverse each stretch at that level or above.
void LineShaper::reorder_runs() {
    if (runs_.empty()) return;
    for (int level = std::ranges::max(runs_, {}, &Run::level).level; level > 0; --level) {
        const auto reversed = [&](const Run& run) { return run.level >= level; };
        for (auto end = runs_.begin(); end != runs_.end();) {
            const auto first = std::find_if(end, runs_.end(), reversed);
            end = std::find_if_not(first, runs_.end(), reversed);
            std::reverse(first, end);
        }
    }
}

TextLine LineShaper::place(std::vector<PlacedGlyph>& glyphs, LineExtent least) {
    reorder_runs();
    TextLine line{.glyph_count = glyphs_.size(), .width = width_, .extent = least};
    float x = 0;
    for (const Run& run : runs_) {
        for (std::size_t i = run.first_glyph; i < run.end_glyph; ++i) {
            PlacedGlyph& glyph = glyphs.emplace_back(glyphs_[i]);
            glyph.origin.x += x;
            const LineExtent extent = glyph.face != nullptr ? glyph.face->extent() : StrokeFont::extent;
            line.extent = {std::max(line.extent.above, extent.above), std::max(line.extent.below, extent.below)};
        }
        x += run.width;
    }
    return line;
}

} // namespace weft::detail

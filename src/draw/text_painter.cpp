#include "text_painter.hpp"

#include "alpha.hpp"
#include "font.hpp"
#include "text_layout.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// Sizes of an em in pixels.
constexpr float largest_small_text = 56;
constexpr float largest_fitted_text = 28;

/// The vertical stretch that makes small letters a whole number of pixels tall, and so sharp along the top.
float fitting_stretch(float em, float pen_radius) {
    const float ink = 2 * pen_radius * em;
    const float skeleton = Font::x_height * em;
    const float stretch = (std::round(skeleton + ink) - ink) / skeleton;
    // Any more would show as another typeface.
    return em <= largest_fitted_text && std::abs(stretch - 1) < 0.045F ? stretch : 1;
}

} // namespace

TextPainter::TextPainter(QuadBatch& batch, Atlas& atlas, const Assets& /*assets*/)
    : batch_(&batch), small_glyphs_(atlas, 48, 8), large_glyphs_(atlas, 160, 13) {}

void TextPainter::paint(const TextCommand& text, std::string_view characters, const Projection& view) {
    const TextOptions& options = text.options;
    const float em = options.size * view.scale;
    const float pen = Font::pen_radius(options.bold);
    GlyphCache& cache = em <= largest_small_text ? small_glyphs_ : large_glyphs_;

    // Text on the screen is fitted to pixel rows. In the world it would judder as the camera moves.
    const bool fitted = options.space == Space::Screen;
    const Vec2 across = view.axis * em;
    const Vec2 down = perpendicular(across);
    const Vec2 glyph_down = fitted ? down * fitting_stretch(em, pen) : down;

    // However small the text, the farthest stored distance must count as outside it.
    const float range = std::max(cache.range_in_ems() * em, pen * em + 0.5F);
    const Style style{Fill::Glyph, {range, pen * em, 0, 0}};
    const Color color = vertex_color(options.color, options.blend);
    const float margin = std::min(pen + fringe / em, cache.range_in_ems());
    const Vec2 position = view.point(text.position);
    const std::span<const Glyph> glyphs = Font::built_in().glyphs();

    lay_out_text(characters.substr(text.first, text.length), options, [&](std::size_t index, Vec2 at) {
        if (glyphs[index].skeleton.empty()) return;
        Vec2 baseline = position + across * at.x + down * at.y;
        if (fitted) baseline.y = std::floor(baseline.y + 0.5F);
        const Rect area = glyphs[index].bounds.grown(margin);
        const Corners quad = Corners::of(area, baseline - down * pen, across, glyph_down);
        if (!batch_->in_view(quad)) return;

        const CachedGlyph& cached = cache.get(index);
        const Rect source{cached.origin + area.position * cache.texels_per_em(), area.size * cache.texels_per_em()};
        batch_->add(cached.texture, quad, source, color, style);
    });
}

} // namespace weft::detail

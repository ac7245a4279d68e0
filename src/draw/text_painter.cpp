#include "text_painter.hpp"

#include "alpha.hpp"
#include "stroke_font.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

// Sizes of an em in pixels.
constexpr float largest_hinted = 28;
constexpr float largest_small_stroke = 56;
constexpr float largest_exact = 128;
constexpr float smallest_raster = 4;
constexpr float largest_raster = 16384;

/// The vertical stretch that makes small letters a whole number of pixels tall, and so sharp along the top.
float fitting_stretch(float em, float pen_radius) {
    const float ink = 2 * pen_radius * em;
    const float skeleton = StrokeFont::x_height * em;
    const float stretch = (std::round(skeleton + ink) - ink) / skeleton;
    // Any more would show as another typeface.
    return em <= largest_hinted && std::abs(stretch - 1) < 0.045F ? stretch : 1;
}

/// The size at which to make a glyph that will be filtered. There are four to an octave, so zooming seldom needs new
/// ones. Small glyphs are made nearly twice as large, so that they look the same wherever they fall between pixels.
float stepped_size(float em) {
    const float steps = em <= largest_exact ? std::floor(4 * std::log2(2 * em)) : std::ceil(4 * std::log2(em));
    return std::clamp(std::exp2(steps / 4), smallest_raster, largest_raster);
}

float share_before(Align align) {
    return static_cast<float>(align) / 2;
}

} // namespace

/// What all the glyphs of a text have in common.
struct TextPainter::Brush {
    float em = 0; ///< In pixels.
    Vec2 across;  ///< One em along the line.
    Vec2 down;
    Color color;
    bool bold = false;
    bool fitted = false; ///< Upright, with its baselines between rows of pixels.
    bool exact = false;  ///< Fitted, and small enough that each texel of a glyph is a pixel.
    float raster_em = 0; ///< The size at which glyphs from files are made.
    float stretch = 1;   ///< Of the built-in font's height.
};

TextPainter::TextPainter(QuadBatch& batch, Atlas& atlas, const Assets& assets)
    : batch_(&batch), typesetter_(assets), glyphs_(atlas, batch), small_strokes_(atlas, 48, 8),
      large_strokes_(atlas, 160, 13) {}

void TextPainter::paint(const TextCommand& text, std::string_view characters, const Projection& view) {
    const TextOptions& options = text.options;
    const float em = options.size * view.scale;
    if (!(em > 0 && std::isfinite(em))) return;

    // In a smooth view of the world, fitted text would judder as the camera moves.
    const bool fitted = (options.space == Space::Screen || view.pixel_art) && options.rotation == 0;
    const bool exact = fitted && em >= smallest_raster && em <= largest_exact;
    const Vec2 axis = options.rotation == 0 ? view.axis : view.turn(direction(options.rotation));
    const Brush brush{.em = em,
                      .across = axis * em,
                      .down = perpendicular(axis) * em,
                      .color = vertex_color(options.color, options.blend),
                      .bold = options.bold,
                      .fitted = fitted,
                      .exact = exact,
                      .raster_em = exact ? std::round(em * 8) / 8 : stepped_size(em),
                      .stretch = fitted ? fitting_stretch(em, StrokeFont::pen_radius(options.bold)) : 1};

    const TextLayout layout = typesetter_.set(characters.substr(text.first, text.length), options);
    const Vec2 position = view.point(text.position);
    std::span<const PlacedGlyph> rest = layout.glyphs;
    float y = -layout.size(options.line_spacing).y * share_before(options.vertical_align);
    for (std::size_t index = 0; index < layout.lines.size(); ++index) {
        const TextLine& line = layout.lines[index];
        y += layout.step_to(index, options.line_spacing);
        Vec2 start = position - brush.across * (line.width * share_before(options.align)) + brush.down * y;
        if (fitted) start.y = nearest_whole(start).y;
        // A font that is drawn on a grid stays sharp only if its lines start on one.
        const Vec2 whole_start = exact ? nearest_whole(start) : start;

        for (const PlacedGlyph& glyph : rest.first(line.glyph_count)) {
            const Vec2 offset = brush.across * glyph.origin.x + brush.down * glyph.origin.y;
            if (glyph.face == nullptr)
                paint_stroke(glyph, start + offset, brush);
            else
                paint_outline(glyph, whole_start + offset, brush);
        }
        rest = rest.subspan(line.glyph_count);
    }
}

void TextPainter::paint_stroke(const PlacedGlyph& glyph, Vec2 origin, const Brush& brush) {
    const Glyph& design = StrokeFont::get().glyphs()[glyph.index];
    if (design.skeleton.empty()) return;
    StrokeCache& cache = brush.em <= largest_small_stroke ? small_strokes_ : large_strokes_;
    const float pen = StrokeFont::pen_radius(brush.bold);
    const Rect area = design.bounds.grown(std::min(pen + fringe / brush.em, cache.range_in_ems()));
    const Corners quad = Corners::of(area, origin - brush.down * pen, brush.across, brush.down * brush.stretch);
    if (!batch_->in_view(quad)) return;

    // However small the text, the farthest stored distance must count as outside it.
    const float range = std::max(cache.range_in_ems() * brush.em, pen * brush.em + 0.5F);
    const CachedStroke& cached = cache.get(glyph.index);
    const Rect source{cached.origin + area.position * cache.texels_per_em(), area.size * cache.texels_per_em()};
    batch_->add(cached.texture, quad, source, brush.color, {Fill::Glyph, {range, pen * brush.em, 0, 0}});
}

void TextPainter::paint_outline(const PlacedGlyph& glyph, Vec2 origin, const Brush& brush) {
    const Rect ink = glyph.face->bounds(glyph.index, brush.bold);
    if (ink.empty()) return;

    GlyphRaster raster{.em = brush.raster_em, .bold = brush.bold, .hinted = brush.exact && brush.em <= largest_hinted};
    Vec2 across = brush.across / raster.em;
    if (brush.exact) {
        // Letters keep their spacing to a quarter of a pixel.
        const float x = math::floor(origin.x * 4 + 0.5F) / 4;
        origin = {math::floor(x), nearest_whole(origin).y};
        raster.shift = x - origin.x;
        across = {1, 0};
    }
    const Vec2 down = perpendicular(across);

    // The margin holds the shift, whatever hinting moves, and a blank edge for filtering to fade to.
    const Vec2 margin = Vec2{1, raster.hinted ? 2.0F : 1.0F} + Vec2{1, 1} * (raster.em / 4096);
    const IVec2 first = floor_to_int(ink.position * raster.em - margin);
    const IVec2 end = floor_to_int(ink.bottom_right() * raster.em + margin) + IVec2{1, 1};
    const auto corners_of = [&](IVec2 corner, IVec2 size) {
        return Corners::of({to_vec2(corner), to_vec2(size)}, origin, across, down);
    };

    constexpr int side = GlyphTile::largest_side;
    for (int y = first.y; y < end.y; y += side) {
        const int height = std::min(side, end.y - y);
        if (!batch_->in_view(corners_of({first.x, y}, {end.x - first.x, height}))) continue;
        for (int x = first.x; x < end.x; x += side) {
            const GlyphTile tile{glyph.face, glyph.index, raster, {x, y}, {std::min(side, end.x - x), height}};
            const Corners quad = corners_of(tile.corner, tile.size);
            if (!batch_->in_view(quad)) continue;
            const AtlasSlot slot = glyphs_.get(tile);
            if (slot.texture == nullptr) continue;
            const Rect source{to_vec2(slot.position), to_vec2(slot.size)};
            const Vec2 texels = source.size / to_vec2(tile.size);
            const Vec2 corner = source.position + (ink.position * raster.em - to_vec2(tile.corner)) * texels;
            const Vec2 size = ink.size * raster.em * texels;
            batch_->add(slot.texture, quad, source, brush.color, {Fill::Mask, {corner.x, corner.y, size.x, size.y}});
        }
    }
}

} // namespace weft::detail

#include "painter.hpp"

#include "alpha.hpp"
#include "font.hpp"
#include "text_layout.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// How far past an edge its anti-aliasing reaches, in pixels, with some to spare.
constexpr float fringe = 0.75F;
/// Sizes of an em in pixels.
constexpr float largest_small_text = 56;
constexpr float largest_fitted_text = 28;

/// With premultiplied alpha, adding light is blending a colour that covers nothing, so it needs no batch of its own.
Color vertex_color(Color color, Blend blend) {
    Color result = premultiplied(color);
    if (blend == Blend::Additive) result.a = 0;
    return result;
}

/// `area` is along `across` and `down`, from `origin`.
Corners corners_of(Rect area, Vec2 origin, Vec2 across, Vec2 down) {
    return {origin + across * area.left() + down * area.top(), across * area.size.x, down * area.size.y};
}

/// The centres of the outermost texels of a region, beyond which filtering would read the next cell of a sheet.
Vec4 sampling_limits(Rect region, Rect image) {
    const Rect centres = image.grown(-0.5F);
    const Rect wanted = region.grown(-0.5F);
    const Vec2 low = centres.clamp(wanted.position);
    const Vec2 high = centres.clamp(wanted.bottom_right());
    return {low.x, low.y, high.x, high.y};
}

/// The vertical stretch that makes small letters a whole number of pixels tall, and so sharp along the top.
float fitting_stretch(float em, float pen_radius) {
    const float ink = 2 * pen_radius * em;
    const float skeleton = Font::x_height * em;
    const float stretch = (std::round(skeleton + ink) - ink) / skeleton;
    // Any more would show as another typeface.
    return em <= largest_fitted_text && std::abs(stretch - 1) < 0.045F ? stretch : 1;
}

} // namespace

Painter::Painter(QuadBatch& batch, ImageCache& images, Atlas& atlas)
    : batch_(&batch), images_(&images), small_glyphs_(atlas, 48, 8), large_glyphs_(atlas, 160, 13) {}

void Painter::paint(const Canvas& canvas, const DrawList& list) {
    const float scale = canvas.letterbox().scale;
    const CameraView camera = canvas.camera();
    screen_ = {.scale = scale};
    world_ = {.from = camera.center,
              .to = canvas.size() / 2 * scale,
              .axis = direction(-camera.rotation),
              .scale = camera.zoom * scale};

    for (const DrawEntry& entry : sort_(list.entries)) {
        switch (entry.kind) {
        case DrawKind::Sprite: paint(list.sprites[entry.index]); break;
        case DrawKind::Box: paint(list.boxes[entry.index]); break;
        case DrawKind::Text: paint(list.texts[entry.index], list.characters); break;
        }
    }
}

void Painter::paint(const SpriteCommand& sprite) {
    const CachedImage& image = images_->get(sprite.image);
    const Rect whole{to_vec2(image.slot.position), to_vec2(image.slot.size)};
    const bool partial = !sprite.region.empty();
    const Projection& view = projection(sprite.space);

    const Vec2 natural = partial ? sprite.region.size : whole.size;
    const Vec2 size = (sprite.sized ? sprite.scale : natural * sprite.scale) * view.scale;
    const Vec2 axis = sprite.rotation == 0 ? view.axis : view.turn(direction(sprite.rotation));
    const Vec2 across = axis * size.x;
    const Vec2 down = perpendicular(axis) * size.y;
    const Corners quad{view.point(sprite.position) - across * sprite.pivot.x - down * sprite.pivot.y, across, down};
    if (!batch_->in_view(quad)) return;

    Rect source = whole;
    Style style = Style::Image;
    if (partial && !image.missing) {
        source = sprite.region.moved(whole.position);
        style = batch_->add_style(Fill::Region, sampling_limits(source, whole));
    }
    batch_->add(image.slot.texture, quad, source, vertex_color(sprite.tint, sprite.blend), style);
}

void Painter::paint(const BoxCommand& box) {
    const Projection& view = projection(box.space);
    // Less than a pixel wide is drawn as a fainter whole pixel, which neither flickers nor breaks up.
    const Vec2 exact = box.half_size * view.scale;
    const Vec2 half{std::max(exact.x, 0.5F), std::max(exact.y, 0.5F)};
    const Color color = half == exact ? box.color : box.color.faded(exact.x * exact.y / (half.x * half.y));

    const Rect area = Rect{-half, half * 2}.grown(fringe);
    const Vec2 axis = view.turn(box.axis);
    const Corners quad = corners_of(area, view.point(box.center), axis, perpendicular(axis));
    if (!batch_->in_view(quad)) return;

    const float deepest = std::min(half.x, half.y);
    const float radius = box.radius > 0 ? std::min(box.radius * view.scale, deepest) : 0;
    const bool hollow = box.outline > 0 && box.outline * view.scale < deepest;
    const float band = hollow ? box.outline * view.scale : deepest + 1;
    batch_->add(nullptr, quad, area, vertex_color(color, box.blend),
                batch_->add_style(Fill::Box, {half.x, half.y, radius, band}));
}

void Painter::paint(const TextCommand& text, std::string_view characters) {
    const TextOptions& options = text.options;
    const Projection& view = projection(options.space);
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
    const Style style = batch_->add_style(Fill::Glyph, {range, pen * em, 0, 0});
    const Color color = vertex_color(options.color, options.blend);
    const float margin = std::min(pen + fringe / em, cache.range_in_ems());
    const Vec2 position = view.point(text.position);
    const std::span<const Glyph> glyphs = Font::built_in().glyphs();

    lay_out_text(characters.substr(text.first, text.length), options, [&](std::size_t index, Vec2 at) {
        if (glyphs[index].skeleton.empty()) return;
        Vec2 baseline = position + across * at.x + down * at.y;
        if (fitted) baseline.y = std::floor(baseline.y + 0.5F);
        const Rect area = glyphs[index].bounds.grown(margin);
        const Corners quad = corners_of(area, baseline - down * pen, across, glyph_down);
        if (!batch_->in_view(quad)) return;

        const CachedGlyph& cached = cache.get(index);
        const Rect source{cached.origin + area.position * cache.texels_per_em(), area.size * cache.texels_per_em()};
        batch_->add(cached.texture, quad, source, color, style);
    });
}

} // namespace weft::detail

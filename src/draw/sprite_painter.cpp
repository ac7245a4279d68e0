#include "sprite_painter.hpp"

#include "alpha.hpp"
#include "copies.hpp"
#include "image_part.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

/// A stretch of the untrimmed picture along one axis, and where it is drawn.
struct Strip {
    float from = 0;
    float to = 0;
    float start = 0;
    float end = 0;

    /// The part of it that the packer kept, in pixels from the first of those.
    [[nodiscard]] Strip kept(float trimmed, float length) const {
        const float low = std::max(from, trimmed);
        const float high = std::min(to, trimmed + length);
        if (!(low < high) || start == end) return {};
        const float stretch = (end - start) / (to - from);
        return {low - trimmed, high - trimmed, start + (low - from) * stretch, end - (to - high) * stretch};
    }
    [[nodiscard]] bool empty() const { return from == to; }
};

/// The two borders and the middle of a picture that is drawn at `size`. Borders that do not fit shrink together.
std::array<Strip, 3> strips_of(float natural, float size, float before, float after) {
    before = math::clamp(before, 0, natural);
    after = math::clamp(after, 0, natural - before);
    const float borders = before + after;
    float shrink = borders > math::abs(size) ? math::abs(size) / borders : 1;
    if (size < 0) shrink = -shrink;
    // With no middle, the pixels on either side of the cut stretch.
    const float spare = borders < natural ? 0 : 0.25F;
    return {Strip{0, before, 0, before * shrink},
            Strip{before - spare, natural - after + spare, before * shrink, size - after * shrink},
            Strip{natural - after, natural, size - after * shrink, size}};
}

/// Unfiltered texels are all one size only if the quad's edges lie between pixels.
Corners snapped(const Corners& quad) {
    const Vec2 origin = nearest_whole(quad.origin);
    return {origin, nearest_whole(quad.origin + quad.across) - origin, nearest_whole(quad.origin + quad.down) - origin};
}

Vec2 axis_of(float rotation, const Projection& view) {
    // A picture need not be the same on every machine, and the C library is quicker than `direction`.
    return rotation == 0 ? view.axis : view.turn({std::cos(rotation), std::sin(rotation)});
}

Style stamp_style(const Projection& view) {
    return {.sharp = view.pixel_art, .whole = true};
}

/// Uncut, smooth and inside its image, so it is one quad that needs no layout.
bool is_simple(const SpriteCommand& sprite, const CachedImage& image, const Projection& view) {
    return !sprite.cut && sprite.filter == ImageFilter::Linear && !view.pixel_art && !image.missing &&
           (sprite.region.empty() || Rect{{}, to_vec2(image.slot.size)}.encloses(sprite.region));
}

} // namespace

void SpritePainter::lay_out(const SpriteCommand& sprite, const DrawList& list, const Projection& view) {
    const CachedImage& image = images_->get(sprite.image);
    const ImagePart part = part_of(image, sprite.region);
    const Rect region = part.region;
    layout_.texture = part.texture;
    layout_.style = part.style;
    layout_.style.sharp = view.pixel_art || sprite.filter == ImageFilter::Nearest;
    layout_.style.whole = part.style.whole && !sprite.cut;
    layout_.turned = false;
    layout_.count = 0;

    if (!sprite.cut) {
        const Vec2 size = sprite.size == Vec2{} ? region.size : sprite.size;
        layout_.pieces[layout_.count++] = {{-size * sprite.pivot, size}, part.source};
        return;
    }

    const auto& [trim, borders, turned] = list.cuts[*sprite.cut];
    const Vec2 kept = turned ? Vec2{region.size.y, region.size.x} : region.size;
    const Vec2 natural = kept + Vec2{trim.left + trim.right, trim.top + trim.bottom};
    const Vec2 size = sprite.size == Vec2{} ? natural : sprite.size;
    if (image.missing) {
        layout_.pieces[layout_.count++] = {{-size * sprite.pivot, size}, part.source};
        return;
    }
    if (!(natural.x > 0 && natural.y > 0)) return;

    layout_.turned = turned;
    std::array<Strip, 3> columns = strips_of(natural.x, size.x, borders.left, borders.right);
    for (Strip& column : columns) column = column.kept(trim.left, kept.x);
    for (const Strip& full_row : strips_of(natural.y, size.y, borders.top, borders.bottom)) {
        const Strip y = full_row.kept(trim.top, kept.y);
        for (const Strip& x : columns) {
            if (x.empty() || y.empty()) continue;
            const Rect area{{x.start, y.start}, {x.end - x.start, y.end - y.start}};
            const Rect source = turned ? Rect{{kept.y - y.to, x.from}, {y.to - y.from, x.to - x.from}}
                                       : Rect{{x.from, y.from}, {x.to - x.from, y.to - y.from}};
            layout_.pieces[layout_.count++] = {area.moved(-size * sprite.pivot), source.moved(region.position)};
        }
    }
}

void SpritePainter::place(Vec2 pivot, Vec2 axis, Vec2 scale, Color color) {
    const Vec2 across = axis * scale.x;
    const Vec2 down = perpendicular(axis) * scale.y;
    for (const Piece& piece : std::span(layout_.pieces).first(layout_.count)) {
        Corners quad = Corners::of(piece.area, pivot, across, down);
        if (!batch_->in_view(quad)) continue;
        if (layout_.turned) quad = {quad.origin + quad.down, -quad.down, quad.across};
        if (layout_.style.sharp && math::abs(axis.x * axis.y) < 1e-6F) quad = snapped(quad);
        batch_->add(layout_.texture, quad, piece.source, color, layout_.style);
    }
}

void SpritePainter::paint(std::span<const SpriteCommand> sprites, const DrawList& list, Blend blend,
                          const Projection& view) {
    for (const SpriteCommand& sprite : sprites) {
        const CachedImage& image = images_->get(sprite.image);
        const Vec2 pivot = view.point(sprite.position);
        const Vec2 axis = axis_of(sprite.rotation, view);
        const Color color = vertex_color(sprite.tint, blend);
        if (!is_simple(sprite, image, view)) {
            lay_out(sprite, list, view);
            place(pivot, axis, sprite.scale * view.scale, color);
            continue;
        }
        const bool whole = sprite.region.empty();
        const Rect source{to_vec2(image.slot.position) + (whole ? Vec2{} : sprite.region.position),
                          whole ? to_vec2(image.slot.size) : sprite.region.size};
        const Vec2 size = (sprite.size == Vec2{} ? source.size : sprite.size) * (sprite.scale * view.scale);
        const Corners quad = Corners::of({-sprite.pivot, {1, 1}}, pivot, axis * size.x, perpendicular(axis) * size.y);
        if (batch_->in_view(quad)) batch_->add(image.slot.texture, quad, source, color, {.whole = whole});
    }
}

void SpritePainter::paint(const CopiesCommand& copies, const DrawList& list, Blend blend, const Projection& view) {
    const SpriteCommand& sprite = list.sprites[copies.original];
    lay_out(sprite, list, view);
    const Vec2 shared_axis = axis_of(sprite.rotation, view);
    for_each_copy(list, copies, sprite.tint, [&](Vec2 position, float scale, float rotation, Color tint) {
        const Vec2 axis = rotation == 0 ? shared_axis : axis_of(sprite.rotation + rotation, view);
        place(view.point(position), axis, sprite.scale * (scale * view.scale), vertex_color(tint, blend));
    });
}

void SpritePainter::paint(std::span<const StampCommand> stamps, Blend blend, const Projection& view) {
    constexpr std::size_t at_once = 4096;
    for (std::size_t done = 0; done < stamps.size(); done += at_once)
        paint_some(stamps.subspan(done, std::min(at_once, stamps.size() - done)), blend, view);
}

void SpritePainter::prepare(Stamp& stamp, AssetId image, const Projection& view) {
    const AtlasSlot slot = images_->get(image).slot;
    const Rect source{to_vec2(slot.position), to_vec2(slot.size)};
    const Vec2 across = stamp_axis_ * source.size.x;
    const Vec2 down = perpendicular(stamp_axis_) * source.size.y;
    stamp = {.image = image,
             .era = era_,
             .texture = slot.texture,
             .to_origin = -(across + down) / 2,
             .reach = Vec2{math::abs(across.x) + math::abs(down.x), math::abs(across.y) + math::abs(down.y)} / 2,
             .form = batch_->add_form(across, down, source, stamp_style(view))};
}

void SpritePainter::paint_some(std::span<const StampCommand> stamps, Blend blend, const Projection& view) {
    Quad* first = batch_->room(stamps.size());
    if (generation_ != batch_->generation() || stamp_axis_ != view.axis * view.scale) ++era_;
    generation_ = batch_->generation();
    stamp_axis_ = view.axis * view.scale;

    // Copied, since writing a quad's bytes could change anything as far as the compiler knows.
    const Projection seen = view;
    const Vec2 middle = batch_->view().center();
    const Vec2 half_view = batch_->view().size / 2;
    const std::uint64_t era = era_;
    const gpu::Texture* texture = nullptr;
    Quad* next = first;
    for (const StampCommand& command : stamps) {
        Stamp& stamp = stamps_[command.image.hash() % stamps_.size()];
        if (stamp.image != command.image || stamp.era != era) [[unlikely]]
            prepare(stamp, command.image, view);
        const Vec2 center = seen.point(command.position);
        const Vec2 limit = half_view + stamp.reach;
        if (!(math::abs(center.x - middle.x) < limit.x && math::abs(center.y - middle.y) < limit.y)) continue;
        if (stamp.texture != texture) [[unlikely]] {
            batch_->commit(static_cast<std::size_t>(next - first));
            first = next;
            texture = stamp.texture;
            batch_->use(texture, stamp_style(view).repertoire());
        }
        const Vec2 origin = center + stamp.to_origin;
        *next++ = {seen.pixel_art ? nearest_whole(origin) : origin, vertex_color(command.tint, blend), stamp.form};
    }
    batch_->commit(static_cast<std::size_t>(next - first));
}

} // namespace weft::detail

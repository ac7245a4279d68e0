#include "painter.hpp"

#include "alpha.hpp"
#include "box_painter.hpp"
#include "copies.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

bool in_world(const DrawEntry& entry) {
    return entry.placement.space == Space::World;
}

bool shows(const CameraView& camera, const DrawEntry& entry) {
    return in_world(entry) && entry.placement.layer >= camera.lowest_layer &&
           entry.placement.layer <= camera.highest_layer;
}

/// Removes and returns the entries at the front that have the same `key` as the first.
template <class Key>
std::span<const DrawEntry> take_alike(std::span<const DrawEntry>& entries, const Key& key) {
    const auto differs = [&, wanted = key(entries.front())](const DrawEntry& entry) { return key(entry) != wanted; };
    const std::span<const DrawEntry> alike(entries.begin(), std::ranges::find_if(entries, differs));
    entries = entries.subspan(alike.size());
    return alike;
}

} // namespace

Painter::Painter(gpu::Device device, QuadBatch& batch, ImageCache& images, Atlas& atlas, const Assets& assets)
    : device_(std::move(device)), batch_(&batch), sprites_(batch, images), paths_(batch), text_(batch, atlas, assets) {}

void Painter::begin_frame() {
    text_.begin_frame();
}

// Views that lie side by side take turns with the screen's calls, so layers hold across spaces and each of those
// calls is drawn once. A view that lies over another must cover all of that one's world, so it is drawn whole, later.
void Painter::paint(const Canvas& canvas, const DrawList& list, const gpu::Target* target, gpu::Region viewport,
                    Pass pass) {
    if (viewport.empty()) return;
    job_ = {&canvas, &list, target, viewport, pass};
    batch_->begin(target, viewport);
    clips_.assign(1, {{}, viewport.size});
    for (const DrawScope& scope : list.scopes)
        clips_.push_back(scope.clip ? pixels_of(canvas, *scope.clip) : clips_.front());
    views_.clear();
    if (pass != Pass::Hud) find_views();

    const Entries all = sort_(list.entries);
    const Entries world(all.begin(), std::find_if(all.rbegin(), all.rend(), in_world).base());
    for (const View& view : views_)
        if (!view.inset) paint_background(view);
    for (Entries rest = world; !rest.empty();) {
        const Entries alike = take_alike(rest, in_world);
        if (!in_world(alike.front())) {
            paint_screen(alike);
            continue;
        }
        for (const View& view : views_)
            if (!view.inset) paint_world(alike, view, alike.data() == all.data());
    }
    for (const View& view : views_) {
        if (!view.inset) continue;
        paint_background(view);
        paint_world(world, view, true);
    }
    paint_screen(all.subspan(world.size()));
    batch_->flush();
}

void Painter::find_views() {
    const Canvas& canvas = *job_.canvas;
    const CameraView fallback = canvas.camera();
    for (const CameraView& camera : canvas.cameras().empty() ? std::span(&fallback, 1) : canvas.cameras()) {
        const gpu::Region pixels = pixels_of(canvas, camera);
        const auto overlaps = [&](const View& other) { return !intersection(other.pixels, pixels).empty(); };
        if (!pixels.empty())
            views_.push_back({camera, project(canvas, camera), pixels, std::ranges::any_of(views_, overlaps)});
    }
}

void Painter::paint_background(const View& view) {
    if (view.camera.background.a == 0) return;
    batch_->set_state({.clip = view.pixels});
    batch_->add(nullptr, Corners::of(batch_->view(), {}, {1, 0}, {0, 1}), {}, premultiplied(view.camera.background),
                {.fill = Fill::Solid});
}

gpu::Region Painter::clip_of(const DrawEntry& entry, gpu::Region area) const {
    return entry.scope == 0 ? area : intersection(area, clips_[entry.scope]);
}

void Painter::paint_screen(Entries entries) {
    const Projection screen{.scale = job_.canvas->letterbox().scale};
    for (const DrawEntry& entry : entries)
        if (job_.pass == Pass::All || (job_.pass == Pass::Hud) == (entry.placement.layer >= 0))
            paint_entry(entry, screen, clips_[entry.scope]);
}

void Painter::paint_world(Entries entries, const View& view, bool bare) {
    if (!view.camera.pixel_art || view.projection.scale < 1) {
        for (const DrawEntry& entry : entries)
            if (shows(view.camera, entry)) paint_entry(entry, view.projection, clip_of(entry, view.pixels));
        return;
    }

    // Multiplying needs to see what is behind, which it can if that is one opaque colour.
    Color backdrop = view.camera.background;
    if (backdrop.a == 0 && !view.inset) backdrop = job_.canvas->clear_color();
    if (!bare || backdrop.a != 255) backdrop = colors::transparent;
    const auto clip = [&](const DrawEntry& entry) { return clip_of(entry, view.pixels); };
    while (!entries.empty()) {
        const Entries alike = take_alike(entries, clip);
        if (std::ranges::none_of(alike, [&](const DrawEntry& entry) { return shows(view.camera, entry); })) continue;
        paint_pixel_art(alike, view, clip(alike.front()), std::exchange(backdrop, colors::transparent));
    }
}

// The world is drawn at a pixel to a unit, on a grid that is fixed in it, so nothing shimmers as the camera moves.
// That picture is enlarged and placed to the nearest pixel of the window, which is what makes scrolling smooth.
void Painter::paint_pixel_art(Entries entries, const View& view, gpu::Region clip, Color backdrop) {
    const Rect seen = job_.canvas->visible_world(view.camera);
    if (clip.empty() || seen.empty() || !std::isfinite(seen.left() + seen.top())) return;
    const Vec2 corner = nearest_whole(seen.position) - Vec2{2, 2};
    const int limit = device_.texture_limit();
    const IVec2 wanted = floor_to_int(seen.size + Vec2{5, 5});
    const gpu::Region area{{}, {std::min(wanted.x, limit), std::min(wanted.y, limit)}};

    batch_->flush();
    const gpu::Target& target = art_target(area.size);
    device_.clear(&target, area, backdrop);
    batch_->begin(&target, area);
    for (const DrawEntry& entry : entries)
        if (shows(view.camera, entry)) paint_entry(entry, {.from = corner, .pixel_art = true}, area);
    batch_->flush();

    batch_->begin(job_.target, job_.viewport);
    batch_->set_state({.clip = clip});
    const Rect source{{}, to_vec2(area.size)};
    const Vec2 across = view.projection.axis * view.projection.scale;
    Vec2 origin = view.projection.point(corner);
    if (view.camera.rotation == 0) origin = nearest_whole(origin);
    batch_->add(&target.texture(), Corners::of(source, origin, across, perpendicular(across)), source, colors::white,
                {.sharp = true});
}

const gpu::Target& Painter::art_target(IVec2 least) {
    const IVec2 had = art_target_ ? art_target_->size() : IVec2{};
    if (art_target_ && had.x >= least.x && had.y >= least.y) return *art_target_;
    return art_target_.emplace(device_, IVec2{std::max(had.x, least.x), std::max(had.y, least.y)});
}

void Painter::paint_entry(const DrawEntry& entry, const Projection& view, gpu::Region clip) {
    if (clip.empty()) return;
    const DrawList& list = *job_.list;
    const Blend blend = entry.placement.blend;
    batch_->set_state({.clip = clip,
                       .blend = blend == Blend::Multiply ? gpu::Blend::Multiply : gpu::Blend::Premultiplied,
                       .shader = list.scope(entry.scope).shader});

    const auto each = [&](const auto& commands) { return items_of(commands, entry.commands); };
    switch (entry.kind) {
    case DrawKind::Stamp: sprites_.paint(each(list.stamps), blend, view); break;
    case DrawKind::Sprite: sprites_.paint(each(list.sprites), list, blend, view); break;
    case DrawKind::Box:
        for (const BoxCommand& box : each(list.boxes)) paint_box(*batch_, box, blend, view);
        break;
    case DrawKind::Path:
        for (const PathCommand& path : each(list.paths))
            paths_.paint(path, items_of(list.points, path.points), blend, view);
        break;
    case DrawKind::SpriteCopies:
        for (const CopiesCommand& copies : each(list.copies)) sprites_.paint(copies, list, blend, view);
        break;
    case DrawKind::BoxCopies:
        for (const CopiesCommand& copies : each(list.copies)) paint_circles(*batch_, copies, list, blend, view);
        break;
    case DrawKind::Text:
        for (const TextCommand& text : each(list.texts)) text_.paint(text, list.characters, view);
        break;
    default: break;
    }
}

} // namespace weft::detail

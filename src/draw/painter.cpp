#include "painter.hpp"

#include "alpha.hpp"
#include "backdrop_painter.hpp"
#include "box_painter.hpp"
#include "copies.hpp"
#include "scenery_commands.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

bool in_world(const DrawEntry& entry) {
    return entry.placement.space == Space::World;
}

/// What rests this near the world's squares, as on a floor, is put on them, so that no gap opens and shuts.
Vec2 settled(Vec2 anchor) {
    constexpr float near = 1.0F / 16;
    const Vec2 whole = nearest_whole(anchor);
    return {math::abs(whole.x - anchor.x) < near ? whole.x : anchor.x,
            math::abs(whole.y - anchor.y) < near ? whole.y : anchor.y};
}

/// Removes and returns the entries at the front that have the same `key` as the first.
template <class Key>
std::span<const DrawEntry> take_alike(std::span<const DrawEntry>& entries, const Key& key) {
    const auto differs = [&, wanted = key(entries.front())](const DrawEntry& entry) { return key(entry) != wanted; };
    // A key with a NaN in it differs even from itself.
    const std::span<const DrawEntry> alike(entries.begin(), std::find_if(entries.begin() + 1, entries.end(), differs));
    entries = entries.subspan(alike.size());
    return alike;
}

} // namespace

Painter::Painter(gpu::Device device, QuadBatch& batch, ImageCache& images, Atlas& atlas, const Assets& assets)
    : device_(std::move(device)), batch_(&batch), images_(&images), sprites_(batch, images), tiles_(batch, images),
      paths_(batch), text_(batch, atlas, assets) {}

void Painter::begin_frame(bool underlaid) {
    underlaid_ = underlaid;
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

    tiles_.begin(viewport.size);
    const Entries all = sort_(split_entries());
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
            views_.push_back(
                {camera, project(canvas, camera), pixels, std::ranges::any_of(views_, overlaps), views_.size()});
    }
}

Painter::Entries Painter::split_entries() {
    const DrawList& list = *job_.list;
    if (std::ranges::none_of(list.scenery.tiles, [](const TilesCommand& tiles) { return tiles.layer.y_sort; }))
        return list.entries;
    split_.clear();
    for (const DrawEntry& entry : list.entries) {
        if (entry.kind != DrawKind::UnsortedTiles) {
            split_.push_back(entry);
            continue;
        }
        for (const View& view : views_) {
            if (!shows(view, entry)) continue;
            // A pixel-art view moves things by up to a square.
            const Rect pixels = Rect{to_vec2(view.pixels.position), to_vec2(view.pixels.size)}.grown(
                view.camera.pixel_art ? view.projection.scale : 0);
            for (const TilesCommand& tiles : items_of(list.scenery.tiles, entry.commands))
                tiles_.split(tiles, entry, projection_of(entry, view), pixels, view.number, split_);
        }
    }
    return split_;
}

bool Painter::shows(const View& view, const DrawEntry& entry) const {
    return in_world(entry) && entry.placement.layer >= view.camera.lowest_layer &&
           entry.placement.layer <= view.camera.highest_layer &&
           (entry.kind != DrawKind::SortedTiles || tiles_.run_of(entry).view == view.number);
}

// Moving things one way is moving the camera the other. In this form, factors of 0 and 1 are exact.
Projection Painter::projection_of(const DrawEntry& entry, const View& view) const {
    if (entry.scope == 0) return view.projection;
    const DrawScope& scope = job_.list->scopes[entry.scope - 1];
    Projection moved = view.projection;
    moved.from = moved.from * scope.parallax_factor + scope.parallax_origin * (Vec2{1, 1} - scope.parallax_factor);
    return moved;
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
            if (shows(view, entry)) paint_entry(entry, projection_of(entry, view), clip_of(entry, view.pixels));
        return;
    }

    // Multiplying needs to see what is behind. It can if that is one opaque colour, and otherwise has a pass to itself.
    Color backdrop = view.camera.background;
    if (backdrop.a == 0 && !view.inset && !underlaid_) backdrop = job_.canvas->clear_color();
    if (!bare || backdrop.a != 255) backdrop = colors::transparent;
    const auto pass_of = [&](const DrawEntry& entry) {
        return ArtPass{clip_of(entry, view.pixels), projection_of(entry, view).from,
                       job_.list->scope(entry.scope).anchor,
                       entry.placement.blend == Blend::Multiply && backdrop.a == 0};
    };
    while (!entries.empty()) {
        const Entries alike = take_alike(entries, pass_of);
        if (std::ranges::none_of(alike, [&](const DrawEntry& entry) { return shows(view, entry); })) continue;
        const ArtPass pass = pass_of(alike.front());
        paint_pixel_art(alike, view, pass, pass.multiplies ? colors::white : backdrop);
        backdrop = colors::transparent;
    }
}

// The world is drawn at a pixel to a unit, on a grid that is fixed in it, so nothing shimmers as the camera moves.
// That picture is enlarged and placed to the nearest pixel of the window, which is what makes scrolling smooth.
// What has another parallax or anchor has a picture of its own, and so slides as smoothly.
void Painter::paint_pixel_art(Entries entries, const View& view, const ArtPass& pass, Color backdrop) {
    const Rect seen = Rect::centered(pass.center - pass.anchor, job_.canvas->visible_world(view.camera).size);
    if (pass.clip.empty() || seen.empty() || !std::isfinite(seen.left() + seen.top())) return;
    const Vec2 corner = nearest_whole(seen.position) - Vec2{2, 2};
    const int limit = device_.max_texture_side();
    const IVec2 wanted = floor_to_int(seen.size + Vec2{5, 5});
    const gpu::Region area{{}, {std::min(wanted.x, limit), std::min(wanted.y, limit)}};
    // What moves with the anchor is often exactly half way between two pixels, and float error must not decide.
    const Vec2 nudge = pass.anchor == Vec2{} ? Vec2{} : Vec2{1, 1} / 64;

    batch_->flush();
    const gpu::Target& target = art_target(area.size);
    device_.clear(&target, area, backdrop);
    batch_->begin(&target, area);
    const std::uint64_t generation = batch_->generation();
    const Projection squares{.from = pass.anchor, .to = nudge - corner, .pixel_art = true};
    for (const DrawEntry& entry : entries)
        if (shows(view, entry)) paint_entry(entry, squares, area);
    // Only what was drawn on is enlarged, so a pass for one sprite is cheap.
    Rect source{{}, to_vec2(area.size)};
    if (batch_->generation() == generation) {
        const Rect drawn = batch_->waiting_bounds();
        const Vec2 first = nearest_whole(drawn.position) - Vec2{1, 1};
        source = intersection(source, {first, nearest_whole(drawn.bottom_right()) + Vec2{1, 1} - first});
    }
    batch_->flush();

    batch_->begin(job_.target, job_.viewport);
    if (source.empty()) return;
    batch_->set_state({.clip = pass.clip, .blend = pass.multiplies ? gpu::Blend::Multiply : gpu::Blend::Premultiplied});
    const Projection& window = view.projection;
    const Vec2 across = window.axis * window.scale;
    Vec2 origin = window.turn(settled(pass.anchor) - pass.center + corner) * window.scale + window.to;
    if (view.camera.rotation == 0) origin = nearest_whole(origin + nudge);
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
    case DrawKind::Tiles:
    case DrawKind::UnsortedTiles:
        for (const TilesCommand& tiles : each(list.scenery.tiles)) tiles_.paint(tiles, view);
        break;
    case DrawKind::SortedTiles: tiles_.paint(tiles_.run_of(entry), view); break;
    case DrawKind::Backdrop:
        for (const BackdropCommand& backdrop : each(list.scenery.backdrops))
            paint_backdrop(*batch_, *images_, backdrop, view);
        break;
    }
}

} // namespace weft::detail

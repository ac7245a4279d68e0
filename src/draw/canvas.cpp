// The calls that draw.

#include <weft/draw/canvas.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <cmath>
#include <utility>

namespace weft {
namespace {

using detail::DrawKind, detail::DrawList, detail::PathCommand, detail::Placement;

template <class Item>
detail::Slice append(std::vector<Item>& array, std::span<const Item> items) {
    const detail::Slice slice{static_cast<std::uint32_t>(array.size()), static_cast<std::uint32_t>(items.size())};
    array.insert(array.end(), items.begin(), items.end());
    return slice;
}

bool is_cut(const SpriteOptions& options) {
    return options.turned || options.trim != Insets{} || options.nine_slice != Insets{};
}

bool is_stamp(const SpriteOptions& options) {
    return options.rotation == 0 && options.scale == Vec2{1, 1} && options.region.size == Vec2{} &&
           options.size == Vec2{} && options.pivot == Vec2{0.5F, 0.5F} && !options.flip_x && !options.flip_y &&
           options.filter == ImageFilter::Linear && !is_cut(options);
}

// These fill in the record where it will stay. Building one and then copying it stalls the processor, which cannot
// forward several small writes to one large read.

[[gnu::always_inline]] inline void append_stamp(DrawList& list, AssetId image, Vec2 position, Color tint,
                                                const Placement& placement) {
    list.enter(DrawKind::Stamp, list.stamps.size(), placement);
    detail::StampCommand& stamp = list.stamps.emplace_back();
    stamp.image = image;
    stamp.position = position;
    stamp.tint = tint;
}

void append_sprite(DrawList& list, AssetId image, Vec2 position, const SpriteOptions& options) {
    const Vec2 flip{options.flip_x ? -1.0F : 1.0F, options.flip_y ? -1.0F : 1.0F};
    detail::SpriteCommand& sprite = list.sprites.emplace_back();
    sprite.image = image;
    sprite.position = position;
    sprite.region = options.region;
    sprite.size = options.size;
    sprite.scale = options.scale * flip;
    sprite.pivot = options.pivot;
    sprite.rotation = options.rotation;
    sprite.tint = options.tint;
    sprite.filter = options.filter;
    if (!is_cut(options)) return;
    sprite.cut = static_cast<std::uint32_t>(list.cuts.size());
    list.cuts.push_back({options.trim, options.nine_slice, options.turned});
}

detail::BoxCommand circle_box(Vec2 center, float radius, const CircleOptions& options) {
    return {.center = center,
            .half_size = {radius, radius},
            .radius = radius,
            .outline = options.outline,
            .color = options.color};
}

void check_lengths(const Copies& copies) {
    const auto check = [&](std::string_view name, std::size_t length, bool optional) {
        if (length == copies.x.size() || (optional && length == 0)) return;
        throw Error(concat("Copies::", name, " has ", length, " values, but Copies::x has ", copies.x.size()));
    };
    check("y", copies.y.size(), false);
    check("scale", copies.scale.size(), true);
    check("rotation", copies.rotation.size(), true);
    check("tint", copies.tint.size(), true);
}

void append_copies(DrawList& list, DrawKind kind, std::size_t original, const Copies& copies,
                   const Placement& placement) {
    list.enter(kind, list.copies.size(), placement);
    list.copies.push_back({.original = static_cast<std::uint32_t>(original),
                           .x = append(list.numbers, copies.x),
                           .y = append(list.numbers, copies.y),
                           .scale = append(list.numbers, copies.scale),
                           .rotation = append(list.numbers, copies.rotation),
                           .tint = append(list.colors, copies.tint)});
}

} // namespace

void Canvas::sprite(AssetId image, Vec2 position) {
    if (image) append_stamp(list_, image, position, colors::white, {});
}

void Canvas::sprite(AssetId image, Vec2 position, const SpriteOptions& options) {
    if (!image) return;
    Placement placement = Placement::of(options);
    if (options.y_sort) placement.order += position.y;
    if (is_stamp(options)) {
        append_stamp(list_, image, position, options.tint, placement);
    } else {
        list_.enter(DrawKind::Sprite, list_.sprites.size(), placement);
        append_sprite(list_, image, position, options);
    }
}

void Canvas::sprites(AssetId image, const Copies& copies, const SpriteOptions& options) {
    check_lengths(copies);
    if (!image || copies.x.empty()) return;
    append_copies(list_, DrawKind::SpriteCopies, list_.sprites.size(), copies, Placement::of(options));
    append_sprite(list_, image, {}, options);
}

void Canvas::circle(Vec2 center, float radius, const CircleOptions& options) {
    add_box(circle_box(center, radius, options), Placement::of(options));
}

void Canvas::circles(float radius, const Copies& copies, const CircleOptions& options) {
    check_lengths(copies);
    if (!(radius > 0) || copies.x.empty()) return;
    append_copies(list_, DrawKind::BoxCopies, list_.boxes.size(), copies, Placement::of(options));
    list_.boxes.push_back(circle_box({}, radius, options));
}

void Canvas::rect(Rect rect, const RectOptions& options) {
    add_box({.center = rect.center(),
             .half_size = Vec2{std::abs(rect.size.x), std::abs(rect.size.y)} / 2,
             .axis = options.rotation == 0 ? Vec2{1, 0} : direction(options.rotation),
             .radius = options.corner_radius,
             .outline = options.outline,
             .color = options.color},
            Placement::of(options));
}

void Canvas::line(Vec2 from, Vec2 to, const LineOptions& options) {
    const float span = distance(from, to);
    const float cap = options.round_ends ? options.width / 2 : 0;
    add_box({.center = (from + to) / 2,
             .half_size = {span / 2 + cap, options.width / 2},
             .axis = span > 0 ? (to - from) / span : Vec2{1, 0},
             .radius = cap,
             .color = options.color},
            Placement::of(options));
}

void Canvas::add_box(const detail::BoxCommand& box, const Placement& placement) {
    if (!(box.half_size.x > 0 && box.half_size.y > 0)) return;
    list_.enter(DrawKind::Box, list_.boxes.size(), placement);
    list_.boxes.push_back(box);
}

void Canvas::triangle(Vec2 a, Vec2 b, Vec2 c, const PolygonOptions& options) {
    polygon({a, b, c}, options);
}

void Canvas::polygon(std::span<const Vec2> points, const PolygonOptions& options) {
    if (points.size() < 3) return;
    add_path(points, {.kind = PathCommand::Kind::Polygon, .width = options.outline, .color = options.color},
             Placement::of(options));
}

void Canvas::polygon(std::initializer_list<Vec2> points, const PolygonOptions& options) {
    polygon(std::span(points), options);
}

void Canvas::polyline(std::span<const Vec2> points, const LineOptions& options) {
    if (points.empty() || !(options.width > 0)) return;
    const auto kind = options.round_ends ? PathCommand::Kind::RoundLine : PathCommand::Kind::FlatLine;
    add_path(points, {.kind = kind, .width = options.width, .color = options.color}, Placement::of(options));
}

void Canvas::polyline(std::initializer_list<Vec2> points, const LineOptions& options) {
    polyline(std::span(points), options);
}

void Canvas::add_path(std::span<const Vec2> points, PathCommand path, const Placement& placement) {
    path.points = append(list_.points, points);
    list_.enter(DrawKind::Path, list_.paths.size(), placement);
    list_.paths.push_back(path);
}

void Canvas::text(std::string_view text, Vec2 position, const TextOptions& options) {
    if (text.empty() || !(options.size > 0)) return;
    list_.enter(DrawKind::Text, list_.texts.size(), Placement::of(options));
    list_.texts.push_back({list_.characters.size(), text.size(), position, options});
    list_.characters += text;
}

void Canvas::clipped(Rect area, FunctionRef<void()> draw) {
    detail::DrawScope scope = list_.scope(list_.open_scope);
    if (area.empty()) area = {};
    scope.clip = scope.clip ? intersection(*scope.clip, area) : area;
    within(scope, draw);
}

void Canvas::within(const detail::DrawScope& scope, FunctionRef<void()> draw) {
    list_.scopes.push_back(scope);
    const std::uint32_t outer = std::exchange(list_.open_scope, static_cast<std::uint32_t>(list_.scopes.size()));
    try {
        draw();
    } catch (...) {
        list_.open_scope = outer;
        throw;
    }
    list_.open_scope = outer;
}

void Canvas::clear() {
    list_.clear();
    clear_effects();
}

std::size_t Canvas::command_count() const {
    std::size_t count = 0;
    for (const detail::DrawEntry& entry : list_.entries) count += entry.commands.count;
    return count;
}

} // namespace weft

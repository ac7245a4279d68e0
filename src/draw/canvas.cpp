#include <weft/draw/canvas.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

template <class Command>
void record(detail::DrawList& list, std::vector<Command>& commands, const Command& command, detail::DrawKind kind,
            int layer) {
    list.entries.push_back({layer, static_cast<std::uint32_t>(commands.size()), kind});
    commands.push_back(command);
}

} // namespace

void Canvas::sprite(AssetId image, Vec2 position, const SpriteOptions& options) {
    if (!image) return;
    const bool sized = options.size != Vec2{};
    const Vec2 flip{options.flip_x ? -1.0F : 1.0F, options.flip_y ? -1.0F : 1.0F};
    const detail::SpriteCommand command{.image = image,
                                        .position = position,
                                        .region = options.region,
                                        .scale = (sized ? options.size * options.scale : options.scale) * flip,
                                        .pivot = options.pivot,
                                        .rotation = options.rotation,
                                        .tint = options.tint,
                                        .sized = sized,
                                        .space = options.space,
                                        .blend = options.blend};
    record(list_, list_.sprites, command, detail::DrawKind::Sprite, options.layer);
}

void Canvas::circle(Vec2 center, float radius, const CircleOptions& options) {
    add_box({.center = center,
             .half_size = {radius, radius},
             .radius = radius,
             .outline = options.outline,
             .color = options.color,
             .space = options.space,
             .blend = options.blend},
            options.layer);
}

void Canvas::rect(Rect rect, const RectOptions& options) {
    add_box({.center = rect.center(),
             .half_size = Vec2{std::abs(rect.size.x), std::abs(rect.size.y)} / 2,
             .axis = options.rotation == 0 ? Vec2{1, 0} : direction(options.rotation),
             .radius = options.radius,
             .outline = options.outline,
             .color = options.color,
             .space = options.space,
             .blend = options.blend},
            options.layer);
}

void Canvas::line(Vec2 from, Vec2 to, const LineOptions& options) {
    const float span = distance(from, to);
    const float cap = options.round_ends ? options.width / 2 : 0;
    add_box({.center = (from + to) / 2,
             .half_size = {span / 2 + cap, options.width / 2},
             .axis = span > 0 ? (to - from) / span : Vec2{1, 0},
             .radius = cap,
             .color = options.color,
             .space = options.space,
             .blend = options.blend},
            options.layer);
}

void Canvas::add_box(const detail::BoxCommand& box, int layer) {
    if (box.half_size.x > 0 && box.half_size.y > 0) record(list_, list_.boxes, box, detail::DrawKind::Box, layer);
}

void Canvas::text(std::string_view text, Vec2 position, const TextOptions& options) {
    if (text.empty() || !(options.size > 0)) return;
    const detail::TextCommand command{list_.characters.size(), text.size(), position, options};
    list_.characters += text;
    record(list_, list_.texts, command, detail::DrawKind::Text, options.layer);
}

void Canvas::clear() {
    list_.entries.clear();
    list_.sprites.clear();
    list_.boxes.clear();
    list_.texts.clear();
    list_.characters.clear();
}

void Canvas::set_camera(const CameraView& camera) {
    if (!(camera.zoom > 0)) throw Error(concat("a camera's zoom must be above zero, not ", camera.zoom));
    camera_ = camera;
}

CameraView Canvas::camera() const {
    return camera_.value_or(CameraView{.center = size() / 2});
}

void Canvas::set_size(IVec2 size) {
    if (size.x < 1 || size.y < 1)
        throw Error(concat("a canvas cannot be ", size.x, " x ", size.y, "; both sides must be above zero"));
    size_ = size;
}

void Canvas::set_window_size(IVec2 size) {
    // A minimised window may report no size at all.
    window_size_ = IVec2{std::max(size.x, 1), std::max(size.y, 1)};
}

Letterbox Canvas::letterbox() const {
    const IVec2 window = window_size();
    const Vec2 fit = to_vec2(window) / size();
    const float scale = std::min(fit.x, fit.y);
    const IVec2 pixels = floor_to_int(size() * scale + Vec2{0.5F, 0.5F});
    return {.position = (window - pixels) / 2, .size = pixels, .scale = scale};
}

Vec2 Canvas::window_to_screen(Vec2 pixel) const {
    const Letterbox box = letterbox();
    return (pixel - to_vec2(box.position)) / box.scale;
}

Vec2 Canvas::screen_to_window(Vec2 point) const {
    const Letterbox box = letterbox();
    return point * box.scale + to_vec2(box.position);
}

Vec2 Canvas::screen_to_world(Vec2 point) const {
    const CameraView seen = camera();
    return rotate((point - size() / 2) / seen.zoom, seen.rotation) + seen.center;
}

Vec2 Canvas::world_to_screen(Vec2 point) const {
    const CameraView seen = camera();
    return rotate(point - seen.center, -seen.rotation) * seen.zoom + size() / 2;
}

} // namespace weft

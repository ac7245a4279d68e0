// The canvas's sizes and cameras, and the ways between its coordinates.

#include "projection.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

/// Keeps a product that should be whole from being rounded the wrong way.
constexpr float pixel_slack = 1e-3F;

Rect viewport_of(const Canvas& canvas, const CameraView& camera) {
    return {camera.viewport.position * canvas.size(), camera.viewport.size * canvas.size()};
}

} // namespace

detail::Projection detail::project(const Canvas& canvas, const CameraView& camera) {
    const float scale = canvas.letterbox().scale;
    Projection view{.from = camera.center,
                    .to = viewport_of(canvas, camera).center() * scale,
                    .axis = camera.rotation == 0 ? Vec2{1, 0} : direction(-camera.rotation),
                    .scale = camera.zoom * scale};
    // Rounding up never shows more of the world than was asked for.
    if (camera.pixel_art && view.scale >= 1 - pixel_slack) view.scale = std::ceil(view.scale - pixel_slack);
    return view;
}

gpu::Region detail::pixels_of(const Canvas& canvas, Rect area) {
    if (area.empty()) return {};
    const Letterbox box = canvas.letterbox();
    const auto pixel = [&](Vec2 point) {
        const Vec2 exact =
            Rect{{}, to_vec2(box.size)}.clamp(point * box.scale) - Vec2{0.5F + pixel_slack, 0.5F + pixel_slack};
        // The letterbox is rounded to whole pixels, and the screen's far edges must reach its own.
        return IVec2{point.x >= canvas.size().x ? box.size.x : math::to_int(std::ceil(exact.x)),
                     point.y >= canvas.size().y ? box.size.y : math::to_int(std::ceil(exact.y))};
    };
    return {pixel(area.position), pixel(area.bottom_right()) - pixel(area.position)};
}

gpu::Region detail::pixels_of(const Canvas& canvas, const CameraView& camera) {
    return pixels_of(canvas, viewport_of(canvas, camera));
}

void Canvas::set_cameras(std::span<const CameraView> cameras) {
    for (const CameraView& camera : cameras)
        if (!(camera.zoom > 0)) throw Error(concat("a camera's zoom must be above zero, not ", camera.zoom));
    // They may be some of our own, which `assign` does not allow.
    if (cameras.size() > cameras_.size()) cameras_.resize(cameras.size());
    for (std::size_t i = 0; i < cameras.size(); ++i) cameras_[i] = cameras[i];
    cameras_.resize(cameras.size());
}

CameraView Canvas::camera() const {
    return cameras_.empty() ? CameraView{.center = size() / 2} : cameras_.front();
}

CameraView Canvas::camera_at(Vec2 point) const {
    for (std::size_t i = cameras_.size(); i-- > 0;)
        if (viewport_of(*this, cameras_[i]).contains(point)) return cameras_[i];
    return camera();
}

Rect Canvas::visible_world(const CameraView& camera) const {
    const detail::Projection seen = detail::project(*this, camera);
    const Vec2 sides = viewport_of(*this, camera).size * (letterbox().scale / seen.scale);
    const Vec2 axis{std::abs(seen.axis.x), std::abs(seen.axis.y)};
    return Rect::centered(camera.center, {dot(sides, axis), dot(sides, {axis.y, axis.x})});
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
    float scale = std::min(fit.x, fit.y);
    if (const auto art = std::ranges::find_if(cameras_, &CameraView::pixel_art); art != cameras_.end()) {
        const float zoom = std::max(std::floor(art->zoom), 1.0F);
        if (zoom * scale >= 1) scale = std::min(scale, std::floor(zoom * scale + pixel_slack) / zoom);
    }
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

Vec2 Canvas::screen_to_world(Vec2 point, const CameraView& camera) const {
    return detail::project(*this, camera).unproject(point * letterbox().scale);
}

Vec2 Canvas::world_to_screen(Vec2 point, const CameraView& camera) const {
    return detail::project(*this, camera).point(point) / letterbox().scale;
}

} // namespace weft

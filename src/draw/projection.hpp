#pragma once

#include <weft/draw/canvas.hpp>
#include <weft/gpu/device.hpp>

namespace weft::detail {

/// From one `Space` to the pixels being drawn.
struct Projection {
    Vec2 from;
    Vec2 to;
    Vec2 axis{1, 0}; ///< Where x points, with length 1.
    float scale = 1;
    bool pixel_art = false; ///< The pixels are a pixel-art view's large ones.

    [[nodiscard]] Vec2 turn(Vec2 v) const { return axis * v.x + perpendicular(axis) * v.y; }
    [[nodiscard]] Vec2 point(Vec2 p) const { return turn(p - from) * scale + to; }
    [[nodiscard]] Vec2 unproject(Vec2 pixel) const {
        const Vec2 offset = (pixel - to) / scale;
        return Vec2{dot(offset, axis), dot(offset, perpendicular(axis))} + from;
    }
};

/// From the world to pixels of the letterbox. Drawing and the pointer both use it, so they cannot disagree.
[[nodiscard]] Projection project(const Canvas& canvas, const CameraView& camera);

/// The pixels of the letterbox whose centres are in this area of the screen.
[[nodiscard]] gpu::Region pixels_of(const Canvas& canvas, Rect area);
[[nodiscard]] gpu::Region pixels_of(const Canvas& canvas, const CameraView& camera);

[[nodiscard]] inline Vec2 nearest_whole(Vec2 point) {
    return {math::floor(point.x + 0.5F), math::floor(point.y + 0.5F)};
}

} // namespace weft::detail

#pragma once

#include <weft/draw/debug.hpp>

namespace weft::detail {

/// One camera's way from the world to the screen.
struct DebugView {
    const Canvas* canvas = nullptr;
    CameraView camera;

    [[nodiscard]] Vec2 point(Vec2 world) const { return canvas->world_to_screen(world, camera); }
    /// Screen units per world unit, which a pixel-art view rounds.
    [[nodiscard]] float zoom() const;
    /// On the screen.
    [[nodiscard]] Rect viewport() const {
        return {camera.viewport.position * canvas->size(), camera.viewport.size * canvas->size()};
    }
};

/// Marks are drawn on the screen, once for each view, since no one width in the world would suit them all.
void in_each_view(Canvas& canvas, int layer, FunctionRef<void(const DebugView&)> draw);

void arrow_on_screen(Canvas& canvas, Vec2 tail, Vec2 tip, const debug::MarkOptions& options);

} // namespace weft::detail

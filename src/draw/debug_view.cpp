#include "debug_view.hpp"

#include <algorithm>

namespace weft::detail {

float DebugView::zoom() const {
    CameraView at_origin = camera;
    at_origin.center = {};
    const float reach = canvas->size().x / camera.zoom;
    return distance(canvas->world_to_screen({reach, 0}, at_origin), canvas->world_to_screen({}, at_origin)) / reach;
}

void in_each_view(Canvas& canvas, int layer, FunctionRef<void(const DebugView&)> draw) {
    const CameraView only = canvas.camera();
    for (const CameraView& camera : canvas.cameras().empty() ? std::span(&only, 1) : canvas.cameras()) {
        if (layer < camera.lowest_layer || layer > camera.highest_layer) continue;
        const DebugView view{&canvas, camera};
        canvas.clipped(view.viewport(), [&] { draw(view); });
    }
}

void arrow_on_screen(Canvas& canvas, Vec2 tail, Vec2 tip, const debug::MarkOptions& options) {
    const float span = distance(tail, tip);
    if (span <= options.width) {
        canvas.circle(tip, options.width, {.color = options.color, .layer = options.layer, .space = Space::Screen});
        return;
    }
    // One outline for the shaft and the head, so that a translucent arrow is one even colour.
    const Vec2 ahead = (tip - tail) / span;
    const float head = std::min(6 + 3 * options.width, span * 0.75F);
    const Vec2 neck = tip - ahead * head;
    const Vec2 shaft = perpendicular(ahead) * (options.width / 2);
    const Vec2 barb = perpendicular(ahead) * std::max(head * 0.42F, options.width / 2);
    canvas.polygon({tail + shaft, neck + shaft, neck + barb, tip, neck - barb, neck - shaft, tail - shaft},
                   {.color = options.color, .layer = options.layer, .space = Space::Screen});
}

} // namespace weft::detail

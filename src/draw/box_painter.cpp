#include "box_painter.hpp"

#include "alpha.hpp"
#include "copies.hpp"

#include <algorithm>

namespace weft::detail {

void paint_box(QuadBatch& batch, const BoxCommand& box, Blend blend, const Projection& view) {
    // Less than a pixel wide is drawn as a fainter whole pixel, which neither flickers nor breaks up.
    const Vec2 exact = box.half_size * view.scale;
    const Vec2 half{std::max(exact.x, 0.5F), std::max(exact.y, 0.5F)};
    const Color color = half == exact ? box.color : box.color.faded(exact.x * exact.y / (half.x * half.y));

    const Rect area = Rect{-half, half * 2}.grown(fringe);
    const Vec2 axis = view.turn(box.axis);
    const Corners quad = Corners::of(area, view.point(box.center), axis, perpendicular(axis));
    if (!batch.in_view(quad)) return;

    const float deepest = std::min(half.x, half.y);
    const float radius = box.radius > 0 ? std::min(box.radius * view.scale, deepest) : 0;
    const float outline = std::max(box.outline * view.scale, view.pixel_art ? 1.0F : 0.0F);
    const float band = box.outline > 0 && outline < deepest ? outline : deepest + 1;
    batch.add(nullptr, quad, area, vertex_color(color, blend),
              {Fill::Box, {half.x, half.y, radius, band}, view.pixel_art});
}

void paint_circles(QuadBatch& batch, const CopiesCommand& copies, const DrawList& list, Blend blend,
                   const Projection& view) {
    const BoxCommand& circle = list.boxes[copies.original];
    for_each_copy(list, copies, circle.color, [&](Vec2 center, float scale, float /*rotation*/, Color color) {
        const float radius = circle.radius * scale;
        if (!(radius > 0)) return;
        paint_box(batch,
                  {.center = center,
                   .half_size = {radius, radius},
                   .radius = radius,
                   .outline = circle.outline * scale,
                   .color = color},
                  blend, view);
    });
}

} // namespace weft::detail

#pragma once

// The canvas call that each component stands for.

#include <weft/draw/canvas.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/scene/transform.hpp>

namespace weft::detail {

inline void draw_look(const Shape& shape, const Transform& at, Canvas& canvas) {
    const Vec2 scale{math::abs(at.scale.x), math::abs(at.scale.y)};
    const Vec2 size = shape.size * scale;
    const float thinnest = std::min(scale.x, scale.y);
    const float order = shape.y_sort ? shape.order + at.position.y : shape.order;
    if (shape.kind == Shape::Kind::Circle) {
        canvas.circle(at.position, std::max(size.x, size.y) / 2,
                      {.color = shape.color,
                       .outline = shape.outline * thinnest,
                       .layer = shape.layer,
                       .order = order,
                       .blend = shape.blend});
    } else {
        canvas.rect(Rect::centered(at.position, size), {.color = shape.color,
                                                        .outline = shape.outline * thinnest,
                                                        .corner_radius = shape.corner_radius * thinnest,
                                                        .rotation = at.rotation,
                                                        .layer = shape.layer,
                                                        .order = order,
                                                        .blend = shape.blend});
    }
}

inline void draw_look(const Sprite& sprite, const Transform& at, Canvas& canvas) {
    canvas.sprite(sprite.image, at.position,
                  {.tint = sprite.tint,
                   .region = sprite.region,
                   .size = sprite.size,
                   .scale = at.scale,
                   .pivot = sprite.pivot,
                   .rotation = at.rotation,
                   .flip_x = sprite.flip_x,
                   .flip_y = sprite.flip_y,
                   .layer = sprite.layer,
                   .order = sprite.order,
                   .blend = sprite.blend,
                   .y_sort = sprite.y_sort,
                   .filter = sprite.filter,
                   .turned = sprite.turned,
                   .trim = sprite.trim,
                   .nine_slice = sprite.nine_slice});
}

inline void draw_look(const Caption& caption, const Transform& at, Canvas& canvas) {
    // Letters are never mirrored or squashed.
    const Vec2 scale{math::abs(at.scale.x), math::abs(at.scale.y)};
    const Vec2 side = Vec2{static_cast<float>(caption.align), static_cast<float>(caption.vertical_align)} - Vec2{1, 1};
    canvas.text(caption.text, at.apply(caption.box.center()) + rotate(side * caption.box.size * scale / 2, at.rotation),
                {.color = caption.color,
                 .font = caption.font,
                 .size = caption.size * scale.y,
                 .bold = caption.bold,
                 .align = caption.align,
                 .vertical_align = caption.vertical_align,
                 .wrap = caption.wrap ? caption.box.size.x * scale.x : 0,
                 .rotation = at.rotation,
                 .layer = caption.layer,
                 .order = caption.order});
}

} // namespace weft::detail

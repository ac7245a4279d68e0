#include "slider_picture.hpp"

#include <algorithm>

namespace weft::detail {

SliderParts::SliderParts(Rect bounds, const Theme& theme, float number_width)
    : radius(std::min(math::round(theme.text_size * 0.45F), bounds.size.y / 2)) {
    const float taken = number_width > 0 ? std::min(number_width + theme.spacing, bounds.size.x / 2) : 0;
    number = {{bounds.right() - taken, bounds.top()}, {taken, bounds.size.y}};
    start = {bounds.left() + radius, bounds.center().y};
    length = std::max(1.0F, bounds.size.x - taken - radius * 2);
}

void paint_slider(const Brush& brush, float number_width, Exact share, std::string_view text) {
    const Theme& theme = brush.theme();
    const SliderParts parts(brush.bounds(), theme, number_width);
    const Vec2 thumb = parts.thumb(share);
    const float half = math::round(parts.radius * 0.35F);
    const Rect track{{brush.bounds().left(), thumb.y - half}, {parts.length + parts.radius * 2, half * 2}};
    const Rect filled{track.position, {thumb.x - track.left(), track.size.y}};
    if (theme.skins.field.image || theme.skins.fill.image) {
        brush.box(track.grown(half / 2), BoxStyle::Field);
        brush.box(filled.grown(half / 2), BoxStyle::Fill);
    } else {
        brush.rect(track, {.color = theme.thumb.faded(0.6F), .corner_radius = half});
        brush.rect(filled, {.color = theme.accent, .corner_radius = half});
    }
    if (theme.skins.thumb.image) {
        // Around the whole track: a skin's thumb may be the colour of its focus.
        brush.focus_ring(Rect::centered(track.center(), {track.size.x + half * 4, brush.bounds().size.y}));
        brush.box(Rect::centered(thumb, Vec2{2, 2} * parts.radius), BoxStyle::Thumb);
    } else {
        if (brush.hovered() || brush.held() || brush.focused())
            brush.circle(thumb, parts.radius * 1.5F, {.color = theme.selection});
        if (brush.focused()) brush.circle(thumb, parts.radius * 1.5F, {.color = theme.focus, .outline = 2});
        brush.circle(thumb, parts.radius, {.color = theme.accent});
        brush.circle(thumb, parts.radius * (brush.held() ? 0.55F : 0.75F), {.color = theme.on_accent});
    }
    TextOptions style = brush.text_style();
    style.align = Align::End;
    brush.text_in(parts.number, text, style);
}

} // namespace weft::detail

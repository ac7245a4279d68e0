#include "look.hpp"

#include <algorithm>
#include <array>

namespace weft::detail {

bool draw_skin(const Brush& brush, Rect rect, const Skin& skin) {
    if (!skin.image) return false;
    const float scale = skin.scale > 0 ? skin.scale : 1;
    if (!rect.empty())
        brush.sprite(skin.image, rect.position,
                     {.tint = skin.tint,
                      .region = skin.region,
                      .size = rect.size / scale,
                      .scale = {scale, scale},
                      .pivot = {0, 0},
                      .filter = skin.filter,
                      .nine_slice = skin.borders});
    return true;
}

void draw_framed(const Brush& brush, Rect rect, Color fill, float radius) {
    brush.rect(rect, {.color = fill, .corner_radius = radius});
    brush.rect(rect, {.color = brush.theme().border, .outline = 1, .corner_radius = radius});
}

void draw_shadow(const Brush& brush, Rect rect, float radius) {
    // Faint rings that overlap more towards the middle stand in for a blur.
    constexpr float drop = 3;
    for (const float spread : {1.0F, 2.5F, 4.0F, 6.0F, 8.0F, 10.5F, 13.0F})
        brush.rect(rect.grown(spread).moved({0, drop}), {.color = brush.theme().shadow.faded(0.17F - spread / 100),
                                                         .outline = spread + drop + 1,
                                                         .corner_radius = radius + spread});
}

void draw_chevron(const Brush& brush, Vec2 center, Vec2 way, Color color) {
    const float size = brush.theme().text_size;
    const Vec2 tip = way * (size * 0.11F);
    const Vec2 wing = perpendicular(way) * (size * 0.22F);
    brush.polyline(std::array{center - tip + wing, center + tip, center - tip - wing},
                   {.color = color, .width = std::max(1.4F, size * 0.09F), .round_ends = true});
}

void draw_row(const Brush& brush, bool selected) {
    const Theme& theme = brush.theme();
    if (selected) brush.rect(brush.bounds(), {.color = theme.selection, .corner_radius = small_radius(theme)});
    if (brush.hovered() || brush.focused())
        brush.rect(brush.bounds(), {.color = theme.hover, .corner_radius = small_radius(theme)});
    brush.focus_ring(brush.bounds());
}

void write_row(const Brush& brush, Rect area, std::string_view text, const TextOptions& options,
               std::string_view detail) {
    brush.text_in(area, text, options);
    if (detail.empty()) return;
    TextOptions muted = brush.text_style();
    muted.color = brush.theme().text_muted;
    muted.align = Align::End;
    brush.text_in(inset_sides(area, brush.measure(text, options).x + brush.theme().spacing, 0), detail, muted);
}

void write_in(const Brush& brush, Rect area, std::string_view text, const TextOptions& options, bool shadowed) {
    if (shadowed) brush.text_in(area.moved(shadow_offset(options)), text, shadow_of(options, brush.theme()));
    brush.text_in(area, text, options);
}

Insets padding_within(const Skin& skin, Vec2 padding) {
    const float scale = skin.image ? skin.scale : 0;
    return {std::max(padding.x, skin.borders.left * scale), std::max(padding.y, skin.borders.top * scale),
            std::max(padding.x, skin.borders.right * scale), std::max(padding.y, skin.borders.bottom * scale)};
}

TextOptions shadow_of(const TextOptions& options, const Theme& theme) {
    TextOptions shadow = options;
    shadow.color = theme.text_shadow.faded(static_cast<float>(options.color.a) / 255);
    return shadow;
}

Vec2 shadow_offset(const TextOptions& options) {
    return {0, std::max(1.0F, options.size / 20)};
}

Rect inset_sides(Rect rect, float left, float right) {
    return {rect.position + Vec2{left, 0}, {std::max(rect.size.x - left - right, 0.0F), rect.size.y}};
}

} // namespace weft::detail

#include "color_wells.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// The canvas has no gradients. Each opaque cell runs on under its neighbours, so that no seam shows at any scale.
void paint_cells(const Brush& brush, Rect area, IVec2 cells, FunctionRef<Color(Vec2)> color_at) {
    const Vec2 size = area.size / to_vec2(cells);
    for (int y = 0; y < cells.y; ++y) {
        for (int x = 0; x < cells.x; ++x) {
            const Rect cell = intersection({area.position + to_vec2({x, y}) * size, size * 2}, area);
            brush.rect(cell, {.color = color_at((to_vec2({x, y}) + Vec2{0.5F, 0.5F}) / to_vec2(cells))});
        }
    }
}

/// The colour over a chequer whose squares are half as tall as the area.
Color over_chequer(Color color, Vec2 share, Rect area) {
    const int square = math::to_int(share.x * math::round(area.size.x / area.size.y * 2)) + math::to_int(share.y * 2);
    const Color ground = square % 2 == 0 ? Color::from_hex(0xd0d3da) : Color::from_hex(0x8a8f9c);
    return lerp(ground, color.with_alpha(1), static_cast<float>(color.a) / 255);
}

void paint_edge(const Brush& brush, Rect area) {
    brush.rect(area.grown(1), {.color = brush.theme().border, .outline = 1, .corner_radius = 2});
    if (brush.focused()) brush.rect(area.grown(3), {.color = brush.theme().focus, .outline = 2, .corner_radius = 4});
}

/// White in black, which shows on any colour.
void paint_handle(const Brush& brush, Rect handle, Color color) {
    const float radius = handle.size.x / 2;
    brush.rect(handle.grown(1), {.color = colors::black.with_alpha(0.55F), .corner_radius = radius + 1});
    brush.rect(handle, {.color = colors::white, .corner_radius = radius});
    brush.rect(handle.grown(-2), {.color = color, .corner_radius = std::max(0.0F, radius - 2)});
}

void paint_bar_handle(const Brush& brush, float share, Color color) {
    const Rect bar = brush.bounds();
    paint_edge(brush, bar);
    const Vec2 center{bar.left() + bar.size.x * share, bar.center().y};
    paint_handle(brush, Rect::centered(center, {bar.size.y / 2 + 1, bar.size.y + 4}), color);
}

} // namespace

Color Hsv::color(std::uint8_t alpha) const {
    Color color = Color::from_hsv(hue, saturation, value);
    color.a = alpha;
    return color;
}

void Hsv::follow(Color wanted) {
    if (color(wanted.a) == wanted) return;
    const float red = wanted.r;
    const float green = wanted.g;
    const float blue = wanted.b;
    const float most = std::max({red, green, blue});
    const float spread = most - std::min({red, green, blue});
    value = most / 255;
    if (most > 0) saturation = spread / most;
    if (spread == 0) return;
    float sixths = 4 + (red - green) / spread;
    if (most == green) sixths = 2 + (blue - red) / spread;
    if (most == red) sixths = (green - blue) / spread;
    hue = math::mod(sixths / 6, 1);
}

void paint_swatch(const Brush& brush, Color color, std::string_view hex) {
    const Theme& theme = brush.theme();
    const Rect bounds = brush.bounds();
    brush.box(bounds, BoxStyle::Field);

    TextOptions style = brush.text_style();
    const Rect inside = bounds.grown(-std::max(3.0F, theme.field_padding.y));
    const float gap = theme.field_padding.x;
    const bool named = inside.size.x >= inside.size.y * 2 + gap + brush.measure(hex, style).x;
    const Rect chip{inside.position, {named ? inside.size.y * 2 : inside.size.x, inside.size.y}};
    const float radius = theme.corner_radius / 2;
    if (!chip.empty()) {
        // Its left half is opaque, so that a faint colour can still be told.
        brush.rect(chip, {.color = color.with_alpha(1), .corner_radius = radius});
        const Vec2 square = chip.size / Vec2{4, 2};
        for (int i = 0; i < 4 && color.a < 255; ++i) {
            const Color seen = over_chequer(color, to_vec2({i % 2, i / 2}) / 2, {{}, {1, 1}});
            brush.clipped({chip.position + to_vec2({2 + i % 2, i / 2}) * square, square},
                          [&] { brush.rect(chip, {.color = seen, .corner_radius = radius}); });
        }
        brush.rect(chip, {.color = theme.border, .outline = 1, .corner_radius = radius});
    }
    if (named) brush.text_in(Rect::from_corners({chip.right() + gap, bounds.top()}, bounds.bottom_right()), hex, style);
    brush.focus_ring(bounds);
}

void paint_shades(const Brush& brush, Hsv hsv, bool entered) {
    const Rect area = brush.bounds();
    paint_cells(brush, area, {60, 54}, [&](Vec2 share) { return Color::from_hsv(hsv.hue, share.x, 1 - share.y); });
    paint_edge(brush, area);
    const float size = brush.theme().text_size * (entered || brush.held() ? 1.1F : 0.75F);
    const Vec2 center = area.position + area.size * Vec2{hsv.saturation, 1 - hsv.value};
    paint_handle(brush, Rect::centered(center, {size, size}), hsv.color());
}

void paint_hues(const Brush& brush, Hsv /*hsv*/, float share) {
    paint_cells(brush, brush.bounds(), {180, 1}, [](Vec2 at) { return Color::from_hsv(at.x, 1, 1); });
    paint_bar_handle(brush, share, Color::from_hsv(share, 1, 1));
}

void paint_opacities(const Brush& brush, Hsv hsv, float share) {
    const Rect bar = brush.bounds();
    if (bar.empty()) return;
    const int squares = math::clamp(math::to_int(math::round(bar.size.x / bar.size.y * 2)), 1, 200);
    paint_cells(brush, bar, {squares * 3, 2},
                [&](Vec2 at) { return over_chequer(hsv.color().with_alpha(at.x), at, bar); });
    paint_bar_handle(brush, share, hsv.color());
}

} // namespace weft::detail

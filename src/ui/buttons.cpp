// Buttons, checkboxes and radio buttons.

#include "gui.hpp"
#include "look.hpp"

#include <cmath>

namespace weft {
namespace {

using detail::Gui, detail::Widget;

enum class Mark : std::uint8_t { Tick, Dot };

float mark_size(const Theme& theme) {
    return 2 * std::round(theme.text_size * 0.55F);
}

float mark_gap(const Theme& theme) {
    return std::round(theme.text_size * 0.45F);
}

void draw_checkbox(const Brush& brush, Rect box, bool on) {
    const Theme& theme = brush.theme();
    brush.box(box, on ? BoxStyle::Fill : BoxStyle::Field);
    if (!on && !theme.skins.field.image)
        brush.rect(box, {.color = brush.hovered() ? theme.accent : theme.border,
                         .outline = 1,
                         .corner_radius = detail::small_radius(theme)});
    if (!on) return;
    const auto at = [&](float x, float y) { return box.position + box.size * Vec2{x, y}; };
    brush.polyline(std::array{at(0.26F, 0.53F), at(0.43F, 0.69F), at(0.74F, 0.33F)},
                   {.color = theme.on_accent, .width = box.size.x * 0.115F, .round_ends = true});
}

void draw_radio(const Brush& brush, Rect box, bool on) {
    const Theme& theme = brush.theme();
    const float radius = box.size.x / 2;
    brush.circle(box.center(), radius, {.color = on ? theme.accent : theme.field});
    if (on)
        brush.circle(box.center(), radius * 0.4F, {.color = theme.on_accent});
    else
        brush.circle(box.center(), radius,
                     {.color = brush.hovered() ? theme.accent : theme.border.faded(2), .outline = 1});
}

Widget add_toggle(Gui& gui, std::string_view text, const ChoiceOptions& options) {
    const float mark = mark_size(gui.theme);
    // In a row, its text must be nearer to its own mark than to the next.
    const float gaps = mark_gap(gui.theme) * (gui.in_row() ? 2.0F : 1.0F);
    const float beside = text.empty() ? 0 : gaps + gui.fonts.measure(text, detail::text_style(gui)).x;
    return {gui,
            {.text = text,
             .id = options.id,
             .size = {mark + beside, std::max(mark, gui.line_height()) + 4},
             .width = options.width,
             .grows = false}};
}

void paint_toggle(Gui& gui, Widget& widget, std::string_view text, Mark mark, bool on) {
    widget.paint(
        [kept = detail::keep(gui, text), mark, on, shadowed = gui.here().bare && widget.enabled()](const Brush& brush) {
            const Theme& theme = brush.theme();
            const Rect rect = brush.bounds();
            const float size = mark_size(theme);
            const Rect box{{rect.left(), std::round(rect.center().y - size / 2)}, {size, size}};
            (mark == Mark::Tick ? draw_checkbox : draw_radio)(brush, box, on);
            detail::write_in(brush, detail::inset_sides(rect, size + mark_gap(theme), 0), kept, brush.text_style(),
                             shadowed);
            if (mark == Mark::Dot && brush.focused() && !theme.skins.focus.image)
                brush.circle(box.center(), size / 2 + 3, {.color = theme.focus, .outline = 2});
            else
                brush.focus_ring(box.grown(3));
        });
    if (widget.input().clicked) widget.finish();
}

} // namespace

bool Ui::button(std::string_view text, const ButtonOptions& options) {
    Gui& gui = *gui_;
    TextOptions style = detail::text_style(gui);
    if (options.size > 0) style.size = options.size;
    style.align = Align::Center;
    if (options.selected) style.color = gui.theme.on_accent;
    const Vec2 padding = options.compact ? gui.theme.field_padding : gui.theme.button_padding;

    Widget widget(gui, {.text = text,
                        .id = options.id,
                        .size = gui.fonts.measure(text, style) + padding * 2,
                        .width = options.width,
                        .grows = false,
                        .spans = !options.compact,
                        .enabled = options.enabled});
    detail::Element& element = gui.page()[gui.last.index];
    if (gui.in_row() && !(options.width.weight > 0)) element.least = element.wanted;
    widget.paint([kept = element.names[1], style, selected = options.selected](const Brush& brush) {
        const Theme& look = brush.theme();
        const Rect rect = brush.bounds();
        const bool pressed = brush.held() && brush.hovered();
        if (!selected)
            brush.box(rect, BoxStyle::Button);
        else if (!detail::draw_skin(brush, rect, look.skins.fill))
            brush.rect(rect, {.color = lerp(look.accent, look.on_accent, brush.hovered() && !pressed ? 0.12F : 0),
                              .corner_radius = look.corner_radius});
        if (brush.focused() && !detail::draw_skin(brush, rect, look.skins.focus))
            brush.rect(rect,
                       {.color = look.focus, .outline = detail::ring_width(look), .corner_radius = look.corner_radius});

        const Rect area = detail::inset_sides(rect, 2, 2).moved({0, pressed ? 1.0F : 0.0F});
        TextOptions lines = style;
        lines.vertical_align = Align::Center;
        if (kept.find('\n') == std::string_view::npos)
            brush.text_in(area, kept, style);
        else
            brush.text(kept, area.center(), lines);
    });
    return widget.input().clicked;
}

bool Ui::checkbox(std::string_view text, bool& value, const ChoiceOptions& options) {
    Widget widget = add_toggle(*gui_, text, options);
    if (widget.input().clicked) value = !value;
    paint_toggle(*gui_, widget, text, Mark::Tick, value);
    return widget.input().clicked;
}

bool Ui::radio_button(std::string_view text, bool chosen, const ChoiceOptions& options) {
    Widget widget = add_toggle(*gui_, text, options);
    paint_toggle(*gui_, widget, text, Mark::Dot, chosen || widget.input().clicked);
    return widget.input().clicked && !chosen;
}

} // namespace weft

#include "page.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

class PagePainter {
public:
    PagePainter(const Theme& theme, Canvas& canvas) : theme_(&theme), canvas_(&canvas) {}

    void panel(Rect rect) const {
        const float radius = theme_->corner_radius * 1.75F;
        box(rect, theme_->panel, radius);
        box(rect, theme_->border, radius, 1);
    }

    void label(const Widget& widget, std::string_view text, bool shadowed) const {
        const Vec2 position =
            widget.rect.position + Vec2{widget.rect.size.x * static_cast<float>(widget.text.align) / 2, 0};
        if (shadowed) {
            TextOptions shadow = widget.text;
            shadow.color = theme_->text_shadow.faded(static_cast<float>(widget.text.color.a) / 255);
            write(text, position + Vec2{0, std::max(1.0F, widget.text.size / 20)}, shadow);
        }
        write(text, position, widget.text);
    }

    void button(const Widget& widget, std::string_view text, const Highlights& highlights) const {
        const bool enabled = widget.id != WidgetId::None;
        const bool pressed = enabled && widget.id == highlights.pressed;
        const bool focused = enabled && widget.id == highlights.focused;
        Color fill = enabled ? theme_->button : theme_->button.faded(0.5F);
        if (focused || (enabled && widget.id == highlights.hovered)) fill = theme_->button_hovered;
        if (pressed) fill = theme_->button_pressed;

        box(widget.rect, fill, theme_->corner_radius);
        if (enabled) box(widget.rect, focused ? theme_->focus : theme_->border, theme_->corner_radius, focused ? 2 : 1);
        write(text, widget.rect.center() + Vec2{0, pressed ? 1.0F : 0.0F}, widget.text);
    }

private:
    void box(Rect rect, Color color, float radius, float outline = 0) const {
        canvas_->rect(
            rect,
            {.color = color, .outline = outline, .radius = radius, .layer = theme_->layer, .space = Space::Screen});
    }

    void write(std::string_view text, Vec2 position, TextOptions options) const {
        options.layer = theme_->layer;
        options.space = Space::Screen;
        canvas_->text(text, position, options);
    }

    const Theme* theme_;
    Canvas* canvas_;
};

} // namespace

void paint(const Page& page, const Theme& theme, const Highlights& highlights, Canvas& canvas) {
    const PagePainter painter(theme, canvas);
    for (std::size_t index = 0; index < page.panels.size(); ++index) {
        const Panel& panel = page.panels[index];
        if (panel.options.background) painter.panel(panel.rect);
        for (const Widget& widget : page.widgets) {
            if (widget.panel != index) continue;
            if (widget.kind == WidgetKind::Label)
                painter.label(widget, page.text_of(widget), !panel.options.background);
            if (widget.kind == WidgetKind::Button) painter.button(widget, page.text_of(widget), highlights);
        }
    }
}

} // namespace weft::detail

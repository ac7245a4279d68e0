// Draws a page that is laid out: each pane's background, its widgets' painters in order, and scroll bars.

#include "gui.hpp"
#include "layout.hpp"
#include "look.hpp"

namespace weft::detail {
namespace {

constexpr float disabled_opacity = 0.45F;

void draw_background(const Brush& brush, const Pane& pane) {
    const Theme& theme = brush.theme();
    const bool own_skin = pane.kind == PaneKind::Window && theme.skins.window.image;
    if (draw_skin(brush, brush.bounds(), own_skin ? theme.skins.window : theme.skins.panel)) return;

    float radius = theme.corner_radius;
    if (pane.kind == PaneKind::Window) radius = window_radius(theme);
    if (pane.kind == PaneKind::Panel || pane.kind == PaneKind::Modal) radius *= 1.75F;
    if (pane.kind != PaneKind::Panel) draw_shadow(brush, brush.bounds(), radius);
    brush.rect(brush.bounds(),
               {.color = pane.kind == PaneKind::Panel ? theme.panel : theme.window, .corner_radius = radius});
    // A window's goes over its title bar.
    if (pane.kind != PaneKind::Window)
        brush.rect(brush.bounds(), {.color = theme.border, .outline = 1, .corner_radius = radius});
}

void draw_window_edge(const Brush& brush, const Pane& pane, bool gripped) {
    const Theme& theme = brush.theme();
    if (gripped || !(theme.skins.window.image || theme.skins.panel.image))
        brush.rect(
            brush.bounds(),
            {.color = gripped ? theme.focus : theme.border, .outline = 1, .corner_radius = window_radius(theme)});
    if (!pane.resizable) return;
    const Vec2 corner = brush.bounds().bottom_right() - Vec2{1, 1} * (2.5F + window_radius(theme) * 0.15F);
    for (const float reach : {theme.text_size * 0.2F, theme.text_size * 0.45F})
        brush.line(corner - Vec2{reach, 0}, corner - Vec2{0, reach},
                   {.color = gripped ? theme.focus : theme.thumb, .width = 1.25F, .round_ends = true});
}

} // namespace

void Gui::paint_pane(const Pane& pane, Canvas& canvas) {
    Brush brush(*this, canvas);
    brush.bounds_ = shown()[pane.root].rect;
    if (pane.kind == PaneKind::Modal) brush.rect({{}, screen}, {.color = theme.veil});
    if (pane.options.background) draw_background(brush, pane);
    if (pane.kind != PaneKind::Window) {
        paint_element(pane.root, canvas);
        return;
    }
    brush.clipped(brush.bounds(), [&] { paint_element(pane.root, canvas); });
    draw_window_edge(brush, pane, pointer.is_on_edge(pane));
}

void Gui::paint_element(ElementIndex index, Canvas& canvas) {
    const GuiPage& built = shown();
    const Element& element = built[index];
    const bool shows = element.rect.overlaps(element.clip);
    if (!shows && element.flow == Flow::Leaf) return;

    Brush brush(*this, canvas);
    brush.bounds_ = element.rect;
    if (!element.enabled) {
        brush.opacity_ = disabled_opacity;
    } else if (element.id != WidgetId::None) {
        // Where the focus follows the pointer it is the only highlight, even if a menu opens under a resting pointer.
        const bool outshone = element.focusable && focus.pane() == &built.panes[element.pane] &&
                              focus.highlighted() != WidgetId::None && focus.highlighted() != element.id &&
                              focus.typist() == WidgetId::None;
        brush.hovered_ = element.interactive && pointer.hovered() == element.id && !focus.by_keys() && !outshone;
        brush.held_ = pointer.held() == element.id;
        brush.focused_ = focus.highlighted() == element.id || focus.typist() == element.id;
    }
    const auto paint_own = [&] { element.painter_type->paint(element.painter, brush); };
    if (element.clips_painter)
        brush.clipped(element.rect, paint_own);
    else if (shows && element.painter_type != nullptr)
        paint_own();

    const auto paint_children = [&] {
        for (ElementIndex child = element.first_child; child != no_element; child = built[child].next)
            paint_element(child, canvas);
    };
    if (!element.overflows() || element.first_child == no_element) {
        paint_children();
        return;
    }
    if (!shows) return;
    brush.clipped(built[element.first_child].clip, paint_children);
    for (const GuiAxis axis : {horizontal, vertical}) {
        const std::optional<ScrollBar> bar = scroll_bar_of(element, axis, theme);
        if (!bar || draw_skin(brush, bar->thumb, theme.skins.thumb)) continue;
        const bool lit = pointer.is_on_bar(element, axis);
        brush.rect(bar->thumb.grown(lit ? 0 : -1),
                   {.color = theme.thumb.faded(lit ? 2 : 1),
                    .corner_radius = std::min(theme.corner_radius, theme.scroll_bar_width / 2)});
    }
    brush.focus_ring(element.rect);
}

} // namespace weft::detail

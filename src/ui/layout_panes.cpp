// Where each kind of pane goes on the screen.

#include "layout.hpp"

#include <cmath>

namespace weft::detail {
namespace {

constexpr float popup_gap = 4;
constexpr float boundless = 1e9F;

/// The least and the greatest size of a pane, which is otherwise that of its contents.
struct PaneLimits {
    Vec2 least;
    Vec2 most{boundless, boundless};
};

PaneLimits limits_of(const GuiPage& page, const Pane& pane, const Theme& theme, Vec2 screen) {
    const Element& root = page[pane.root];
    if (pane.kind == PaneKind::Window) {
        PaneLimits limits{pane.min_size, screen};
        for (const GuiAxis axis : {horizontal, vertical}) {
            const float size = on_axis(pane.options.rect->size, axis);
            if (!(size > 0)) continue;
            float& least = on_axis(limits.least, axis);
            least = std::max(least, size);
            on_axis(limits.most, axis) = std::min(least, on_axis(screen, axis));
        }
        return limits;
    }
    if (pane.kind == PaneKind::Panel && pane.options.rect) return {pane.options.rect->size, pane.options.rect->size};
    if (pane.kind == PaneKind::Popup && pane.beside != no_element) {
        const Rect beside = page[pane.beside].rect;
        const float room = std::max(beside.top(), screen.y - beside.bottom()) - popup_gap;
        // Beside a widget that leaves it next to no room, it covers that widget.
        return {{beside.size.x, 0}, {screen.x, room < 6 * theme.text_size ? screen.y : std::min(room, screen.y)}};
    }
    PaneLimits limits{{pane.options.width + padding_along(root, horizontal), 0}};
    if (root.scrolling != nullptr) limits.most = screen - Vec2{theme.margin, theme.margin} * 2;
    return limits;
}

Vec2 corner_of(const GuiPage& page, const Pane& pane, const Theme& theme, Vec2 screen, Vec2 size) {
    const auto on_screen = [&](Vec2 corner) {
        return Vec2{std::max(0.0F, std::min(corner.x, screen.x - size.x)),
                    std::max(0.0F, std::min(corner.y, screen.y - size.y))};
    };
    if (pane.kind == PaneKind::Window) return on_screen(pane.options.rect->position);
    if (pane.kind == PaneKind::Panel && pane.options.rect) return pane.options.rect->position;
    if (pane.beside != no_element) {
        const Rect beside = pane.options.rect.value_or(page[pane.beside].rect);
        const bool below = beside.bottom() + popup_gap + size.y <= screen.y;
        return on_screen({beside.left(), below ? beside.bottom() + popup_gap : beside.top() - popup_gap - size.y});
    }
    const auto cell = static_cast<int>(pane.options.anchor);
    const Vec2 margin{theme.margin, theme.margin};
    return margin + (screen - margin * 2 - size) * to_vec2({cell % 3, cell / 3}) / 2 + pane.options.offset;
}

} // namespace

void lay_out(GuiPage& page, const Theme& theme, Fonts& fonts, Vec2 screen, ElementIndex reveal) {
    ElementLayout layout(page, theme, fonts, reveal);
    // In the order they were opened, so what a popup is beside has its place already.
    for (const Pane& pane : page.panes) {
        if (pane.kind == PaneKind::Hidden) continue;
        const PaneLimits limits = limits_of(page, pane, theme, screen);
        const Element& root = page[pane.root];
        for (const GuiAxis axis : {horizontal, vertical}) {
            layout.measure(pane.root, axis);
            const float size = std::max(on_axis(root.wanted, axis), on_axis(limits.least, axis));
            layout.arrange(pane.root, axis, 0, std::min(size, on_axis(limits.most, axis)));
        }
        const Vec2 corner = corner_of(page, pane, theme, screen, root.rect.size);
        layout.settle(pane.root, {std::floor(corner.x), std::floor(corner.y)},
                      Rect::centered({}, Vec2{1, 1} * 131'072));
    }
}

} // namespace weft::detail

#include "icon_button.hpp"

#include <weft/ui/ui.hpp>

namespace weft::detail {
namespace {

void paint_icon(const Brush& brush, Icon icon, bool lit) {
    const Theme& theme = brush.theme();
    const Vec2 middle = brush.bounds().center();
    if (brush.hovered()) brush.rect(brush.bounds(), {.color = theme.button_hovered, .corner_radius = 3});
    const Color quiet = brush.hovered() ? theme.text : theme.text_disabled;
    const Color color = lit ? theme.focus : quiet;
    const auto stroke = [&](Vec2 from, Vec2 to) {
        brush.line(middle + from, middle + to, {.color = color, .width = 1.3F});
    };
    switch (icon) {
    case Icon::Clock:
        brush.circle(middle, 6, {.color = color, .outline = 1.2F});
        stroke({0, -3.2F}, {0, 0.4F});
        stroke({0, 0}, {2.6F, 1.4F});
        break;
    case Icon::Arrow:
        stroke({-5, 0}, {5, 0});
        stroke({1, -4}, {5, 0});
        stroke({1, 4}, {5, 0});
        break;
    case Icon::Plus:
        stroke({-4.5F, 0}, {4.5F, 0});
        stroke({0, -4.5F}, {0, 4.5F});
        break;
    case Icon::Cross:
        stroke({-3.5F, -3.5F}, {3.5F, 3.5F});
        stroke({-3.5F, 3.5F}, {3.5F, -3.5F});
        break;
    }
    brush.focus_ring(brush.bounds().grown(-2));
}

} // namespace

bool icon_button(Ui& ui, Icon icon, std::string_view name, std::string_view tooltip, bool lit) {
    const WidgetStatus status = ui.area(name, {.width = icon_width, .height = 18},
                                        [icon, lit](const Brush& brush) { paint_icon(brush, icon, lit); });
    ui.tooltip(tooltip);
    return status.clicked;
}

} // namespace weft::detail

#include "docks.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {

float tool_scale(IVec2 window) {
    const Vec2 fit = to_vec2(window) / Vec2{1440, 810};
    return std::max(std::floor(std::min(fit.x, fit.y) * 4) / 4, 1.0F);
}

Rect dock_rect(Dock dock, Vec2 screen) {
    constexpr float gap = 6;
    constexpr float top = tool_bar_height + gap;
    const auto within = [](float wanted, float least, float most) {
        return std::clamp(std::floor(wanted), least, most);
    };
    const float strip = within(screen.y * 0.24F, 124, 180);
    const float column = within(screen.x * 0.26F, 300, 360);
    const float beside = std::max(screen.x - column - 3 * gap, 200.0F);
    const float strip_top = screen.y - strip - gap;
    const Vec2 cell{within((beside - gap) / 2, 200, 380), within((strip_top - top) / 2 - gap, 100, 260)};
    const float middle = gap + beside - cell.x;
    const float lower = strip_top - gap - cell.y;
    switch (dock) {
    case Dock::Right: return {{screen.x - column - gap, top}, {column, std::max(screen.y - top - gap, 100.0F)}};
    case Dock::Bottom: return {{gap, strip_top}, {beside, strip}};
    case Dock::TopLeft: return {{gap, top}, cell};
    case Dock::Left: return {{gap, lower}, cell};
    case Dock::TopMiddle: return {{middle, top}, cell};
    case Dock::TallLeft: return {{gap, top}, {cell.x, std::max(strip_top - top - gap, cell.y)}};
    case Dock::Middle: break;
    }
    return {{middle, lower}, cell};
}

} // namespace weft::detail

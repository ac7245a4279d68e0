#include "layout.hpp"
#include "pointer.hpp"

namespace weft::detail {
namespace {

IVec2 edges_at(Rect window, Vec2 point, const Theme& theme) {
    // Mostly outside, since a scroll bar lies just within the edge.
    constexpr float outside = 5;
    constexpr float inside = 1;
    if (!window.grown(outside).contains(point)) return {};
    const Vec2 to_corner = window.bottom_right() - point;
    if (to_corner.x + to_corner.y < theme.text_size && std::max(to_corner.x, to_corner.y) < theme.text_size)
        return {1, 1};
    if (window.grown(-inside).contains(point)) return {};
    const auto side = [](float from_start, float to_end) {
        constexpr float corner = 10;
        return from_start < corner ? -1 : to_end < corner ? 1 : 0;
    };
    return {side(point.x - window.left(), to_corner.x), side(point.y - window.top(), to_corner.y)};
}

void hit_elements(const GuiPage& page, const Theme& theme, ElementIndex index, Vec2 point, GuiHit& hit) {
    const Element& element = page[index];
    if (!element.clip.contains(point)) return;
    if (element.rect.contains(point)) {
        hit.covered = hit.covered || element.interactive || element.solid;
        if (element.interactive) hit.widget = hit.leaf = index;
        if (element.flow == Flow::Leaf && hit.widget == no_element) hit.leaf = index;
        if (element.scrolling != nullptr) hit.area = index;
    }
    for (const GuiAxis axis : {horizontal, vertical}) {
        const std::optional<ScrollBar> bar = scroll_bar_of(element, axis, theme);
        if (!bar || !bar->track.grown(1).contains(point)) continue;
        hit = {.covered = true, .area = index, .bar = axis};
        return;
    }
    for (ElementIndex child = element.first_child; child != no_element && !hit.bar; child = page[child].next)
        hit_elements(page, theme, child, point, hit);
}

} // namespace

GuiHit hit_test(const GuiPage& page, const Theme& theme, Vec2 point) {
    GuiHit uncovered;
    for (std::size_t place = page.stack.size(); place-- > 0;) {
        const Pane& pane = page.panes[page.stack[place]];
        if (pane.kind == PaneKind::Tooltip) continue;
        const Rect rect = page[pane.root].rect;
        if (const IVec2 edges = pane.resizable ? edges_at(rect, point, theme) : IVec2{}; edges != IVec2{})
            return {.covered = true, .pane = &pane, .edges = edges};

        GuiHit hit;
        if (!pane.options.background || rect.contains(point)) hit_elements(page, theme, pane.root, point, hit);
        if (hit.covered || (pane.options.background && rect.contains(point))) {
            hit.covered = true;
            hit.pane = &pane;
            return hit;
        }
        if (pane.blocks()) return {.covered = true};
        if (uncovered.leaf == no_element && uncovered.area == no_element) uncovered = hit;
    }
    return uncovered;
}

} // namespace weft::detail

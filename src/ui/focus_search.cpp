#include "focus_search.hpp"

#include "layout.hpp"

#include <cmath>

namespace weft::detail {
namespace {

struct BestStop {
    ElementIndex index = no_element;
    float cost = std::numeric_limits<float>::infinity();

    void offer(ElementIndex other, float other_cost) {
        if (other != no_element && other_cost < cost) *this = {other, other_cost};
    }
};

/// How far `to` lies beyond `from`. Negative, if it does not.
float distance_beyond(Rect from, Rect to, GuiAxis axis, int sign) {
    return sign > 0 ? on_axis(to.position, axis) - on_axis(from.bottom_right(), axis)
                    : on_axis(from.position, axis) - on_axis(to.bottom_right(), axis);
}

float distance_aside(Rect from, Rect to, GuiAxis axis) {
    return std::max({distance_beyond(from, to, 1 - axis, 1), distance_beyond(from, to, 1 - axis, -1), 0.0F});
}

template <class Cost>
void offer_stops(const GuiPage& page, ElementIndex index, BestStop& best, const Cost& cost) {
    if (page[index].takes_focus()) best.offer(index, cost(page[index]));
    for (ElementIndex child = page[index].first_child; child != no_element; child = page[child].next)
        offer_stops(page, child, best, cost);
}

ElementIndex nearest_stop(const GuiPage& page, ElementIndex within, Rect from, GuiAxis axis, int sign) {
    BestStop best;
    offer_stops(page, within, best, [&](const Element& stop) {
        constexpr float unseen = 20'000;
        // Either way, being on the nearest line counts for most.
        const float along = std::abs(distance_beyond(from, stop.rect, axis, sign)) * (axis == vertical ? 16 : 1);
        const float aside = distance_aside(from, stop.rect, axis) * (axis == vertical ? 1 : 16);
        const float skew = std::abs(on_axis(stop.rect.position, 1 - axis) - on_axis(from.position, 1 - axis));
        return along + aside + skew / 16 + (stop.visible().empty() ? unseen : 0);
    });
    return best.index;
}

/// Whether there is something that cannot take the focus, such as text, between `from` and the end of the area.
bool hides_more(const Element& area, const Element& from, int sign) {
    if (area.scrolling == nullptr || area.rows != nullptr || !area.scrolling->can_move(vertical, sign)) return false;
    const auto offset = static_cast<float>(area.scrolling->offset[vertical]);
    const auto limit = static_cast<float>(area.scrolling->limit[vertical]);
    const float beyond = sign > 0 ? area.rect.bottom() - area.padding.bottom + limit - offset - from.rect.bottom()
                                  : from.rect.top() - (area.rect.top() + area.padding.top - offset);
    return beyond > from.rect.size.y / 2;
}

} // namespace

// It climbs the tree and looks among each container's children, so the columns of a table keep their own order, and
// what is scrolled out of an area is not mistaken for a neighbour of what lies over it.
FocusMove move_from(const GuiPage& page, ElementIndex from, GuiAxis axis, int sign) {
    const Element& start = page[from];
    if (start.scrolling != nullptr && start.scrolling->can_move(axis, sign)) return {.scroll = from};

    for (ElementIndex child = from; page[child].parent != no_element; child = page[child].parent) {
        const Element& parent = page[page[child].parent];
        BestStop best;
        for (ElementIndex index = parent.first_child; index != no_element && parent.rows == nullptr;
             index = page[index].next) {
            const Element& sibling = page[index];
            const float along = distance_beyond(page[child].rect, sibling.rect, axis, sign);
            if (index == child || along < -1) continue;
            const float cost = along + (sibling.placed ? 4 * distance_aside(start.rect, sibling.rect, axis) : 0);
            if (cost < best.cost) best.offer(nearest_stop(page, index, start.rect, axis, sign), cost);
        }
        if (best.index != no_element) return {.focus = best.index};
        if (axis == vertical && hides_more(parent, start, sign)) return {.scroll = page[child].parent};
    }
    return {};
}

ElementIndex tab_from(const GuiPage& page, ElementIndex from, int sign, bool typing_only) {
    const auto count = static_cast<ElementIndex>(page.elements.size());
    const ElementIndex own_row = page.row_around(from);
    const ElementIndex step = sign > 0 ? 1 : count - 1;
    for (ElementIndex index = (from + step) % count; index != from; index = (index + step) % count) {
        const Element& stop = page[index];
        if (stop.pane != page[from].pane || !stop.takes_focus() || (typing_only && !stop.types)) continue;
        const ElementIndex row = page.row_around(index);
        if (row == no_element || row == own_row) return index;
        const ElementIndex list = page[row].parent;
        if (!page.is_within(from, list) && page[list].rect.contains(page[row].rect.center())) return index;
    }
    return no_element;
}

ElementIndex end_stop(const GuiPage& page, std::uint32_t pane, int sign, bool visible) {
    BestStop best;
    const auto count = static_cast<ElementIndex>(page.elements.size());
    for (ElementIndex step = 0; step < count && best.cost > 0; ++step) {
        const ElementIndex index = sign < 0 ? step : count - 1 - step;
        const Element& stop = page[index];
        if (stop.pane != pane || !stop.takes_focus()) continue;
        best.offer(index, stop.chrome ? 2 : visible && !stop.clip.contains(stop.rect.center()) ? 1 : 0);
    }
    return best.index;
}

ElementIndex stop_in_row(const GuiPage& page, ElementIndex list, std::size_t row, int sign, float x) {
    BestStop best;
    for (ElementIndex index = page[list].first_child; index != no_element; index = page[index].next) {
        const double rows_on = (static_cast<double>(page[index].row) - static_cast<double>(row)) * sign;
        if (rows_on < 0) continue;
        offer_stops(page, index, best, [&](const Element& stop) {
            constexpr float a_row = 10'000;
            return static_cast<float>(rows_on) * a_row + std::abs(stop.rect.center().x - x);
        });
    }
    return best.index;
}

ElementIndex scroll_area_near(const GuiPage& page, ElementIndex from, GuiAxis axis) {
    const auto scrolls = [&](ElementIndex index) {
        return page[index].scrolling != nullptr && page[index].scrolling->limit[axis] > 0;
    };
    for (ElementIndex index = from; index != no_element; index = page[index].parent)
        if (scrolls(index)) return index;
    for (ElementIndex index = 0; index < page.elements.size(); ++index)
        if (page[index].pane == page[from].pane && scrolls(index)) return index;
    return no_element;
}

ElementIndex tab_strip_near(const GuiPage& page, ElementIndex from) {
    ElementIndex found = no_element;
    for (ElementIndex index = 0; index < page.elements.size(); ++index)
        if (page[index].tab_strip && page[index].enabled && page[index].pane == page[from].pane &&
            (index < from || found == no_element))
            found = index;
    return found;
}

} // namespace weft::detail

// The layout of scroll areas and lists.

#include "layout.hpp"

#include <cmath>

namespace weft::detail {
namespace {

constexpr float bar_inset = 2;

/// The offset nearest to `offset` at which the span from `start` to `end` shows. Its start wins if it cannot all show.
double offset_showing(double offset, double start, double end, double view) {
    return std::min(std::max(offset, end - view), start);
}

void limit_offset(Scrolling& scrolling, GuiAxis axis, double contents, float view) {
    const double excess = std::round(contents - static_cast<double>(view));
    scrolling.limit[axis] = excess > 0 ? excess : 0;
    scrolling.offset[axis] = scrolling.offset[axis] > 0 ? std::min(scrolling.offset[axis], scrolling.limit[axis]) : 0;
}

} // namespace

void ElementLayout::scroll_sideways(ElementIndex index, float gutter) {
    const Element& element = (*page_)[index];
    // A list's rows come and go, so a bar for the widest of them would flicker.
    const float least = element.rows != nullptr ? 0 : least_of_contents(index, horizontal) + gutter;
    const float contents = std::max(least, element.rect.size.x);
    arrange_contents(index, horizontal, element.rect.left() + element.padding.left,
                     contents - gutter - padding_along(element, horizontal));
    element.scrolling->limit[horizontal] = static_cast<double>(std::round(contents - element.rect.size.x));
}

void ElementLayout::scroll_down(ElementIndex index) {
    Element& element = (*page_)[index];
    Scrolling& scrolling = *element.scrolling;
    const auto contents = [&] {
        if (element.rows == nullptr) return static_cast<double>(least_of_contents(index, vertical));
        return static_cast<double>(element.rows->count) * element.rows->height +
               static_cast<double>(padding_along(element, vertical));
    };

    const float gutter = theme_->scroll_bar_width + bar_inset + 1 - element.padding.right;
    if (gutter > 0 && contents() >= static_cast<double>(element.rect.size.y) + 0.5) {
        scroll_sideways(index, gutter + (element.solid ? 0 : bar_inset));
        for (ElementIndex child = element.first_child; child != no_element; child = (*page_)[child].next)
            measure(child, vertical);
    }
    const double height = contents();
    limit_offset(scrolling, vertical, height, element.rect.size.y);
    scrolling.move(horizontal, 0);
    if (element.overflows() && !element.holds_focusable) element.focusable = true;

    if (element.rows != nullptr) {
        scroll_rows(index);
        return;
    }
    arrange_contents(index, vertical, element.rect.top() + element.padding.top,
                     std::max(static_cast<float>(height), element.rect.size.y) - padding_along(element, vertical));
    for (const GuiAxis axis : {horizontal, vertical}) {
        show_target(index, axis);
        if (scrolling.offset[axis] > 0)
            shift_contents(index, axis, -static_cast<float>(std::round(scrolling.offset[axis])));
    }
}

void ElementLayout::scroll_rows(ElementIndex index) {
    const Element& list = (*page_)[index];
    const ListRows& rows = *list.rows;
    double& offset = list.scrolling->offset[vertical];
    if (rows.reveal) {
        const double top = static_cast<double>(*rows.reveal) * rows.height;
        offset = offset_showing(offset, top, top + rows.height,
                                static_cast<double>(list.rect.size.y - padding_along(list, vertical)));
        list.scrolling->move(vertical, 0);
    }
    for (ElementIndex child = list.first_child; child != no_element; child = (*page_)[child].next) {
        const double top = std::round(static_cast<double>((*page_)[child].row) * rows.height - offset);
        arrange(child, vertical, list.rect.top() + list.padding.top + static_cast<float>(top),
                static_cast<float>(rows.height));
    }
}

void ElementLayout::show_target(ElementIndex index, GuiAxis axis) {
    if (reveal_ == index || !page_->is_within(reveal_, index)) return;
    // A row that its list has yet to scroll to may be far away, so the list is shown in its place.
    ElementIndex target = reveal_;
    if (const ElementIndex row = page_->row_around(target); page_->is_within(row, index)) {
        const Element& list = (*page_)[(*page_)[row].parent];
        if (!list.rect.overlaps((*page_)[row].rect)) target = (*page_)[row].parent;
    }
    const Element& area = (*page_)[index];
    const Rect rect = (*page_)[target].rect.moved(-area.rect.position);
    const float margin = std::max(padding_before(area, axis), theme_->spacing);
    double& offset = area.scrolling->offset[axis];
    offset = offset_showing(offset, static_cast<double>(on_axis(rect.position, axis) - margin),
                            static_cast<double>(on_axis(rect.bottom_right(), axis) + margin),
                            static_cast<double>(on_axis(area.rect.size, axis)));
    area.scrolling->move(axis, 0);
}

void ElementLayout::shift_contents(ElementIndex index, GuiAxis axis, float by) {
    for (ElementIndex child = (*page_)[index].first_child; child != no_element; child = (*page_)[child].next) {
        on_axis((*page_)[child].rect.position, axis) += by;
        shift_contents(child, axis, by);
    }
}

std::optional<ScrollBar> scroll_bar_of(const Element& element, GuiAxis axis, const Theme& theme) {
    if (element.scrolling == nullptr || !(element.scrolling->limit[axis] > 0)) return std::nullopt;
    const GuiAxis across = 1 - axis;
    const Scrolling& scrolling = *element.scrolling;
    const float end_gap = std::max(bar_inset + 1, theme.corner_radius / 2);

    Rect track = element.rect;
    on_axis(track.position, across) = on_axis(element.rect.bottom_right(), across) - bar_inset - theme.scroll_bar_width;
    on_axis(track.size, across) = theme.scroll_bar_width;
    on_axis(track.position, axis) += end_gap;
    float& length = on_axis(track.size, axis);
    length = std::max(length - 2 * end_gap - (scrolling.limit[across] > 0 ? theme.scroll_bar_width : 0), 0.0F);

    const auto view = static_cast<double>(on_axis(element.rect.size, axis));
    const float size = std::max(length * static_cast<float>(view / (view + scrolling.limit[axis])),
                                std::min(theme.scroll_bar_width * 3.5F, length / 2));
    Rect thumb = track;
    on_axis(thumb.size, axis) = size;
    on_axis(thumb.position, axis) +=
        (length - size) * static_cast<float>(scrolling.offset[axis] / scrolling.limit[axis]);
    return ScrollBar{track, thumb};
}

} // namespace weft::detail

// Rows and columns.

#include "layout.hpp"

#include <weft/draw/fonts.hpp>

#include <cmath>

namespace weft::detail {
namespace {

bool runs_along(const Element& element, GuiAxis axis) {
    return (element.flow == Flow::Row) == (axis == horizontal);
}

template <class Visit>
void for_each_flowing(GuiPage& page, const Element& parent, Visit visit) {
    for (ElementIndex index = parent.first_child; index != no_element; index = page[index].next)
        if (!page[index].placed && !page[index].vacant) visit(index, page[index]);
}

/// What one unit of weight gets, when those for which that is too little get their least.
float share_per_weight(GuiPage& page, const Element& parent, GuiAxis axis, float room) {
    // Each round sets aside more of them and lowers the share, so it ends.
    for (float share = std::numeric_limits<float>::infinity();;) {
        float left = room;
        float weight = 0;
        for_each_flowing(page, parent, [&](ElementIndex, const Element& child) {
            const float own = child.length[axis].weight;
            if (!(own > 0)) return;
            if (own * share < on_axis(child.least, axis))
                left -= on_axis(child.least, axis);
            else
                weight += own;
        });
        const float next = weight > 0 ? std::max(left, 0.0F) / weight : 0;
        if (!(next < share)) return share;
        share = next;
    }
}

} // namespace

void ElementLayout::measure(ElementIndex index, GuiAxis axis) {
    Element& element = (*page_)[index];
    float& wanted = on_axis(element.wanted, axis);
    float& least = on_axis(element.least, axis);

    if (element.flow != Flow::Leaf) {
        for (ElementIndex child = element.first_child; child != no_element; child = (*page_)[child].next)
            measure(child, axis);
        measure_contents(element, axis);
    } else if (axis == horizontal && element.block != no_element) {
        wanted = (*page_)[element.block].label_end - element.indent;
    } else if (axis == vertical && element.wrapped != nullptr) {
        TextOptions options = *element.wrapped;
        options.wrap = std::max(element.rect.size.x, 1.0F);
        wanted = least = std::ceil(fonts_->measure(element.names[1], options).y);
    }

    const Length length = element.length[axis];
    if (length.units > 0) wanted = length.units;
    if (element.scrolling != nullptr) {
        // A window's body has nothing around it that could scroll, so it must fit however small the window is.
        const Pane& pane = page_->panes[element.pane];
        const bool is_body = pane.kind == PaneKind::Window && element.parent == pane.root;
        least = is_body ? 0 : theme_->text_size * (axis == horizontal ? 3 : 6);
    }
    least = is_fixed(length) ? wanted : std::min(least, wanted);
}

void ElementLayout::measure_contents(Element& element, GuiAxis axis) {
    const bool along = runs_along(element, axis) && element.rows == nullptr;
    float wanted = 0;
    float least = 0;
    float weight = 0;
    float wanted_per_weight = 0;
    const Element* previous = nullptr;
    for_each_flowing(*page_, element, [&](ElementIndex, const Element& child) {
        const float own = std::max(child.length[axis].weight, 0.0F);
        const float gap = gap_before(element, std::exchange(previous, &child), child);
        weight += own;
        if (own > 0) wanted_per_weight = std::max(wanted_per_weight, on_axis(child.wanted, axis) / own);
        wanted = along ? wanted + gap + (own > 0 ? 0 : on_axis(child.wanted, axis))
                       : std::max(wanted, on_axis(child.wanted, axis));
        least = along ? least + gap + on_axis(child.least, axis) : std::max(least, on_axis(child.least, axis));
    });
    if (along) wanted += std::ceil(weight * wanted_per_weight);

    bool empty = previous == nullptr;
    const bool is_screen = element.pane == GuiPage::root_pane && element.parent == no_element;
    for (ElementIndex index = element.first_child; index != no_element && !is_screen; index = (*page_)[index].next) {
        const std::optional<Rect>& placed = (*page_)[index].placed;
        if (!placed) continue;
        wanted = std::max(wanted, on_axis(placed->bottom_right(), axis));
        least = std::max(least, on_axis(placed->bottom_right(), axis));
        empty = false;
    }

    if (axis == horizontal)
        element.vacant = empty && element.scrolling == nullptr && std::ranges::none_of(element.length, is_set);
    // Room is of no use to a growing widget unless the containers around it grow too.
    if (weight > 0 && !is_set(element.length[axis])) element.length[axis] = grow();
    on_axis(element.wanted, axis) = wanted + padding_along(element, axis);
    on_axis(element.least, axis) = least + padding_along(element, axis);
}

float ElementLayout::least_of_contents(ElementIndex index, GuiAxis axis) {
    Element copy = (*page_)[index];
    measure_contents(copy, axis);
    return on_axis(copy.least, axis);
}

void ElementLayout::arrange(ElementIndex index, GuiAxis axis, float start, float size) {
    Element& element = (*page_)[index];
    on_axis(element.rect.position, axis) = start;
    on_axis(element.rect.size, axis) = size = size > 0 ? size : 0;
    if (element.flow == Flow::Leaf) return;

    if (element.scrolling == nullptr)
        arrange_contents(index, axis, start + padding_before(element, axis), size - padding_along(element, axis));
    else if (axis == horizontal)
        scroll_sideways(index, 0);
    else
        scroll_down(index);
}

void ElementLayout::arrange_contents(ElementIndex index, GuiAxis axis, float start, float room) {
    const Element& element = (*page_)[index];
    const bool single = element.first_child != no_element && element.first_child == element.last_child;
    if (element.placed && single && !(*page_)[element.first_child].placed)
        arrange(element.first_child, axis, start, room);
    else if (runs_along(element, axis))
        arrange_along(element, axis, start, room);
    else
        arrange_across(element, axis, start, room);

    // The root's widgets start a margin in from the corner of the screen, and its rectangles do not.
    const float origin = element.pane == GuiPage::root_pane && element.parent == no_element ? -theme_->margin : start;
    for (ElementIndex child = element.first_child; child != no_element; child = (*page_)[child].next)
        if (const std::optional<Rect>& placed = (*page_)[child].placed)
            arrange(child, axis, origin + on_axis(placed->position, axis), on_axis(placed->size, axis));
}

void ElementLayout::arrange_along(const Element& element, GuiAxis axis, float start, float room) {
    float left = room; // Once gaps and those that do not grow have what they want.
    float growers_least = 0;
    float give = 0;
    bool grows = false;
    const Element* previous = nullptr;
    for_each_flowing(*page_, element, [&](ElementIndex, Element& child) {
        if (axis == horizontal && child.block != no_element) fit_field_label(child);
        left -= gap_before(element, std::exchange(previous, &child), child);
        if (child.length[axis].weight > 0) {
            growers_least += on_axis(child.least, axis);
            grows = true;
        } else {
            left -= on_axis(child.wanted, axis);
            give += on_axis(child.wanted, axis) - on_axis(child.least, axis);
        }
    });
    const float squeeze = give > 0 ? std::clamp((growers_least - left) / give, 0.0F, 1.0F) : 0;
    const float share = grows ? share_per_weight(*page_, element, axis, left) : 0;

    float cursor = start;
    if (axis == horizontal && !grows && left > 0) cursor += std::floor(left * share_of(element.align));
    previous = nullptr;
    for_each_flowing(*page_, element, [&](ElementIndex index, const Element& child) {
        cursor += gap_before(element, std::exchange(previous, &child), child);
        const float weight = child.length[axis].weight;
        const float least = on_axis(child.least, axis);
        const float size =
            weight > 0 ? std::max(weight * share, least) : math::lerp(on_axis(child.wanted, axis), least, squeeze);
        arrange(index, axis, std::round(cursor), std::round(cursor + size) - std::round(cursor));
        cursor += size;
    });
}

void ElementLayout::arrange_across(const Element& element, GuiAxis axis, float start, float room) {
    // At the root, a button would otherwise twitch with the width of a label such as a score.
    const bool at_root = element.pane == GuiPage::root_pane && element.parent == no_element;
    for_each_flowing(*page_, element, [&](ElementIndex index, const Element& child) {
        const Length length = child.length[axis];
        const bool fills = !at_root && (length.weight > 0 || (child.spans[axis] && !is_fixed(length)));
        const float size =
            std::max(fills ? room : std::min(on_axis(child.wanted, axis), room), on_axis(child.least, axis));
        float share = axis == horizontal ? share_of(element.align) : 0.5F;
        if (child.is_field_label && room > 1.75F * size) share = 0;
        arrange(index, axis, start + std::floor(std::max(room - size, 0.0F) * share), size);
    });
}

void ElementLayout::fit_field_label(Element& label) const {
    const Element& block = (*page_)[label.block];
    const float room = block.rect.size.x - padding_along(block, horizontal);
    const float limit = std::floor(std::max(room * 0.42F, room - theme_->field_width - theme_->spacing));
    const float full = block.label_end - label.indent;
    // A row that fits its contents has asked for the whole label, and need not give any of it up.
    const Element& row = (*page_)[label.parent];
    const bool fits = block.wanted.x <= block.rect.size.x && row.wanted.x <= row.rect.size.x;
    label.wanted.x = fits ? full : std::min(full, std::max(limit - label.indent, label.least.x));
}

float ElementLayout::gap_before(const Element& parent, const Element* previous, const Element& child) const {
    if (previous == nullptr) return 0;
    return parent.flow == Flow::Column && previous->tight && child.tight ? std::min(parent.spacing, 1.0F)
                                                                         : parent.spacing;
}

void ElementLayout::settle(ElementIndex index, Vec2 shift, Rect clip) {
    Element& element = (*page_)[index];
    element.rect.position += shift;
    element.clip = clip;
    if (element.overflows()) {
        // The ring around a focused checkbox reaches beyond its column.
        const float slack = element.padding.left > 0 || element.scrolling->limit[horizontal] > 0 ? 0 : 4;
        const Rect view = element.rect.grown(element.solid ? -1 : 0);
        clip = intersection(clip, {view.position - Vec2{slack, 0}, view.size + Vec2{slack, 0}});
    }
    for (ElementIndex child = element.first_child; child != no_element; child = (*page_)[child].next)
        settle(child, shift, clip);
}

} // namespace weft::detail

#pragma once

#include "page.hpp"

namespace weft::detail {

/// Sizes and places the elements of one tree. Widths are settled before heights, which wrapped text depends on.
class ElementLayout {
public:
    /// Scroll areas move to show `reveal`, if it is an element.
    ElementLayout(GuiPage& page, const Theme& theme, Fonts& fonts, ElementIndex reveal)
        : page_(&page), theme_(&theme), fonts_(&fonts), reveal_(reveal) {}

    /// Works out `wanted` and `least`, from the leaves up.
    void measure(ElementIndex index, GuiAxis axis);
    /// Gives the element this extent, and shares that among what it holds.
    void arrange(ElementIndex index, GuiAxis axis, float start, float size);
    /// Moves the tree, and works out what part of each element shows.
    void settle(ElementIndex index, Vec2 shift, Rect clip);

private:
    void measure_contents(Element& element, GuiAxis axis);
    void arrange_contents(ElementIndex index, GuiAxis axis, float start, float room);
    void arrange_along(const Element& element, GuiAxis axis, float start, float room);
    void arrange_across(const Element& element, GuiAxis axis, float start, float room);
    void fit_field_label(Element& label) const;
    [[nodiscard]] float gap_before(const Element& parent, const Element* previous, const Element& child) const;

    void scroll_sideways(ElementIndex index, float gutter);
    void scroll_down(ElementIndex index);
    void scroll_rows(ElementIndex index);
    void show_target(ElementIndex index, GuiAxis axis);
    [[nodiscard]] float least_of_contents(ElementIndex index, GuiAxis axis);
    void shift_contents(ElementIndex index, GuiAxis axis, float by);

    GuiPage* page_;
    const Theme* theme_;
    Fonts* fonts_;
    ElementIndex reveal_;
};

/// Lays out every pane that shows.
void lay_out(GuiPage& page, const Theme& theme, Fonts& fonts, Vec2 screen, ElementIndex reveal);

/// Between the rows of a list and its frame.
inline constexpr float list_padding = 3;

struct ScrollBar {
    Rect track;
    Rect thumb;
};

/// None, unless the element has more to show along the axis.
[[nodiscard]] std::optional<ScrollBar> scroll_bar_of(const Element& element, GuiAxis axis, const Theme& theme);

[[nodiscard]] inline float padding_before(const Element& element, GuiAxis axis) {
    return axis == horizontal ? element.padding.left : element.padding.top;
}

[[nodiscard]] inline float padding_along(const Element& element, GuiAxis axis) {
    return padding_before(element, axis) + (axis == horizontal ? element.padding.right : element.padding.bottom);
}

[[nodiscard]] inline bool is_set(Length length) {
    return length.units > 0 || length.weight > 0;
}

[[nodiscard]] inline bool is_fixed(Length length) {
    return length.units > 0 && !(length.weight > 0);
}

/// 0 for the start, a half for the centre and 1 for the end.
[[nodiscard]] inline float share_of(Align align) {
    return static_cast<float>(align) / 2;
}

} // namespace weft::detail

#pragma once

// Where the focus goes next on a page that is laid out. A sign is 1 for down, right or forwards, and -1 for back.

#include "page.hpp"

namespace weft::detail {

/// Either an element to focus, or a scroll area that has more to show first. Neither, at the edge of the pane.
struct FocusMove {
    ElementIndex focus = no_element;
    ElementIndex scroll = no_element;
};

[[nodiscard]] FocusMove move_from(const GuiPage& page, ElementIndex from, GuiAxis axis, int sign);

/// The next in the order of the calls, wrapping round within the pane. It passes over a list's other rows.
[[nodiscard]] ElementIndex tab_from(const GuiPage& page, ElementIndex from, int sign, bool typing_only);

/// The pane's first or last, leaving out the title bar unless there is no other. With `visible`, one that shows.
[[nodiscard]] ElementIndex end_stop(const GuiPage& page, std::uint32_t pane, int sign, bool visible);

/// The one nearest to `x` in this row of the list, or else in the nearest row beyond it that has any.
[[nodiscard]] ElementIndex stop_in_row(const GuiPage& page, ElementIndex list, std::size_t row, int sign, float x);

/// The innermost scroll area with more to show that holds the element or is it, or else the pane's first.
[[nodiscard]] ElementIndex scroll_area_near(const GuiPage& page, ElementIndex from, GuiAxis axis);

/// The last strip of tabs before the element in its pane, or else the first after it.
[[nodiscard]] ElementIndex tab_strip_near(const GuiPage& page, ElementIndex from);

} // namespace weft::detail

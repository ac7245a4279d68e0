#pragma once

// The options of the GUI's containers. Lengths are in GUI units.

#include <weft/core/align.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/vec.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace weft {

/// A width or a height: `120` is fixed, `weft::grow()` takes what is left, and unset is what suits the widget.
struct Length {
    constexpr Length() = default;
    constexpr Length(float fixed) : units(fixed) {}

    float units = 0;  ///< With a weight, what it asks of a container that fits its contents.
    float weight = 0; ///< Its share of what is left.
};

/// Shares with its siblings, by weight, the room that those of fixed length leave.
[[nodiscard]] constexpr Length grow(float weight = 1, float wanted = 0) {
    Length length(wanted);
    length.weight = weight;
    return length;
}

/// The part of the screen that a panel keeps to.
enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

struct PanelOptions {
    Anchor anchor = Anchor::TopLeft; ///< Its labels line up on the same side.
    Vec2 offset;                     ///< From where the anchor puts it.
    float width = 0;                 ///< The least width of its contents. Buttons span them.
    bool background = true;          ///< Without one, only its widgets take the pointer.
    /// Whether keys and pads move a focus between its widgets and work them. While such a panel shows a widget that
    /// can have the focus, the game does not get those presses.
    bool navigable = false;
    std::optional<Rect> rect;   ///< Exactly where it is, in place of the anchor and the width.
    std::optional<Align> align; ///< Of its labels. The anchor's side, if unset.
};

struct UiWindowOptions {
    std::string_view id; ///< For a window whose title changes.
    /// Where it first shows, and where `reset_windows` puts it. A side of zero fits its contents until it is resized.
    Rect rect{{40, 40}, {}};
    bool* open = nullptr; ///< Gives it a close button, which clears this. It does not show while this is false.
    Vec2 min_size{120, 80};
    bool movable = true;
    bool resizable = true;
    bool navigable = true; ///< As for a panel.
    bool raise = false;    ///< Brings it to the front in this frame.
};

struct ModalOptions {
    std::string_view id;
    /// Escape and East clear this. It does not show while this is false.
    bool* open = nullptr;
    float width = 0; ///< The least width of its contents.
};

/// For a row or a column.
struct GroupOptions {
    Length width;
    Length height;
    Align align = Align::Start;   ///< Of its contents, from left to right.
    std::optional<float> spacing; ///< The theme's, if unset.
    float indent = 0;             ///< A gap at its left.
};

struct ScrollOptions {
    Length width;
    Length height;                  ///< If unset, what is left of a window, or eight rows.
    std::optional<float> scroll_to; ///< Puts this distance into the contents at the top, in this frame.
    bool stick_to_bottom = false;   ///< Follows the end as the contents grow, unless the user has scrolled away.
    bool background = false;
};

struct ListOptions {
    Length width;
    Length height;                        ///< If unset, what is left of a window, or eight rows.
    float row_height = 0;                 ///< That of a selectable row, if zero.
    std::optional<std::size_t> scroll_to; ///< Brings this row into view, in this frame.
    bool stick_to_bottom = false;         ///< Follows the end as rows are added, unless the user has scrolled away.
    bool background = true;
};

} // namespace weft

#pragma once

// One frame's widgets, as a tree for each pane. They are laid out when all are known, so a centred panel is right in
// its first frame. Events then act on that page while the next is built.

#include "id_table.hpp"
#include "widget.hpp"

#include <weft/core/arena.hpp>

#include <array>

namespace weft::detail {

using ElementIndex = std::uint32_t;
inline constexpr ElementIndex no_element = ~ElementIndex{0};

using GuiAxis = std::size_t;
inline constexpr GuiAxis horizontal = 0;
inline constexpr GuiAxis vertical = 1;

[[nodiscard]] inline float& on_axis(Vec2& v, GuiAxis axis) {
    return axis == horizontal ? v.x : v.y;
}
[[nodiscard]] inline float on_axis(const Vec2& v, GuiAxis axis) {
    return axis == horizontal ? v.x : v.y;
}

/// What a scroll area remembers. In doubles, since a long list outruns a float's whole numbers.
struct Scrolling {
    std::array<double, 2> offset{};
    std::array<double, 2> limit{};         ///< The greatest offset, as last laid out.
    std::optional<std::size_t> wanted_row; ///< For a list to bring into view when it is next built.
    std::optional<std::size_t> kept_row;   ///< Holds the focus, so it is built even when it is out of view.

    [[nodiscard]] bool can_move(GuiAxis axis, double by) const {
        return by < 0 ? offset[axis] > 0 : by > 0 && offset[axis] < limit[axis];
    }
    void move(GuiAxis axis, double by) { offset[axis] = std::clamp(offset[axis] + by, 0.0, limit[axis]); }
};

/// The rows of a list, of which only some are elements.
struct ListRows {
    std::size_t count = 0;
    double height = 0;
    std::optional<std::size_t> reveal;
};

enum class Flow : std::uint8_t { Leaf, Row, Column };

/// A widget or a container.
struct Element {
    Flow flow = Flow::Leaf;
    WidgetId id = WidgetId::None;
    WidgetId explains = WidgetId::None;    ///< Whose tooltip shows when the pointer rests on it.
    std::array<std::string_view, 3> names; ///< Its label, its text and its id, for `find`.

    // What it asks of the layout.
    std::array<Length, 2> length;
    Vec2 wanted; ///< A container's is worked out.
    Vec2 least;
    std::array<bool, 2> spans{}; ///< It is as wide as its column, or as tall as its row.
    bool tight = false;          ///< There is hardly a gap between two that are.
    Insets padding;
    float spacing = 0;
    Align align = Align::Start;
    std::optional<Rect> placed;           ///< From the top left of its parent's contents.
    const TextOptions* wrapped = nullptr; ///< Its height is that of its text, broken at its width.
    Scrolling* scrolling = nullptr;
    const ListRows* rows = nullptr;
    std::size_t row = 0; ///< Its number, if its parent has `rows`.

    // The labels of fields line up within a block, which is a column that has no other beside it.
    bool is_field_label = false;
    ElementIndex block = no_element; ///< Of a field's label, unless the field is in a row.
    float indent = 0;                ///< Of a field's label, from the left of its block.
    float label_end = 0;             ///< Of a block: how far its longest label reaches.

    // What the user can do to it.
    bool enabled = true;
    bool interactive = false;
    bool solid = false; ///< The pointer over it is the GUI's, though it does nothing.
    bool focusable = false;
    bool holds_focusable = false;
    std::array<bool, 2> steps{}; ///< Whether it takes left, and right.
    bool wheel = false;
    bool types = false;
    bool chrome = false; ///< Part of a window's title bar.
    bool moves_window = false;
    bool steers_window = false; ///< It takes the keys when it is activated.
    bool tab_strip = false;

    const PainterType* painter_type = nullptr;
    void* painter = nullptr;
    bool clips_painter = false;

    std::uint32_t pane = 0;
    std::uint32_t path = 0;
    ElementIndex parent = no_element;
    ElementIndex first_child = no_element;
    ElementIndex last_child = no_element;
    ElementIndex next = no_element;

    // What the layout decides.
    bool vacant = false; ///< A container with nothing in it, which takes no room.
    Rect rect;
    Rect clip;

    [[nodiscard]] Rect visible() const { return intersection(rect, clip); }
    [[nodiscard]] bool takes_focus() const { return focusable && enabled; }
    [[nodiscard]] bool overflows() const {
        return scrolling != nullptr && (scrolling->limit[horizontal] > 0 || scrolling->limit[vertical] > 0);
    }
};

enum class PaneKind : std::uint8_t { Hidden, Panel, Window, Modal, Popup, Tooltip };

/// What a pane remembers for as long as it shows.
struct PaneMemory {
    std::uint64_t raised = 0; ///< When it appeared or last came to the front.
    WidgetId focused = WidgetId::None;
    bool seen_by_focus = false;
};

/// Where the user has put a window. A side of zero still fits its contents.
struct WindowPlace {
    std::optional<Rect> rect;
};

/// A tree of elements that floats by itself.
struct Pane {
    PaneKind kind = PaneKind::Panel;
    WidgetId id = WidgetId::None;
    PanelOptions options;             ///< A window's `rect` is always set.
    ElementIndex beside = no_element; ///< What a popup or a tooltip belongs to.
    WindowPlace* place = nullptr;
    Vec2 min_size;
    bool resizable = false;
    bool asks_back = false;
    PaneMemory* memory = nullptr;
    ElementIndex root = no_element;

    /// Whether nothing behind it can be used.
    [[nodiscard]] bool blocks() const { return kind == PaneKind::Modal || kind == PaneKind::Popup; }
};

/// A named container or scope, for `find`.
struct PathStep {
    Hash name = 0;
    std::uint32_t outer = 0;
};

class GuiPage {
public:
    /// Holds the widgets that are in no other pane.
    static constexpr std::uint32_t root_pane = 0;
    /// Holds those in closed containers. It is never laid out.
    static constexpr std::uint32_t hidden_pane = 1;

    GuiPage() = default;
    GuiPage(const GuiPage&) = delete;
    GuiPage& operator=(const GuiPage&) = delete;
    ~GuiPage() { drop_painters(); }

    [[nodiscard]] Element& operator[](ElementIndex index) { return elements[index]; }
    [[nodiscard]] const Element& operator[](ElementIndex index) const { return elements[index]; }

    /// Makes it the last child of its parent.
    ElementIndex append(const Element& element);
    [[nodiscard]] ElementIndex index_of(WidgetId id) const { return by_id_.find(static_cast<Hash>(id)) - 1; }
    [[nodiscard]] const Element* find(WidgetId id) const;
    /// The first element with the last of these names, within containers that have the others.
    [[nodiscard]] const Element* find(std::span<const std::string_view> path) const;
    [[nodiscard]] const Pane* find_pane(WidgetId id) const;
    [[nodiscard]] bool is_within(ElementIndex inner, ElementIndex outer) const;
    /// The innermost row of a list that holds the element, or is it.
    [[nodiscard]] ElementIndex row_around(ElementIndex index) const;

    /// Sorts the panes that show into `stack`.
    void restack();
    void drop_painters();
    void clear();

    std::vector<Element> elements;
    std::vector<Pane> panes;
    std::vector<std::uint32_t> stack; ///< Of panes, from the back to the front.
    std::vector<PathStep> paths{PathStep{}};
    Arena arena;

private:
    IdTable by_id_; ///< One more than each index.
};

} // namespace weft::detail

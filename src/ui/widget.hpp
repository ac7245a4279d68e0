#pragma once

// What a widget is written against. Its function runs in three steps:
//
//     Widget widget(*gui_, {.label = label, .id = options.id, .size = field_size(*gui_), .steps = true});
//     value += widget.input().steps;                      // what happened to it as the last frame showed it
//     widget.paint([value](const Brush& brush) { ... });  // called in `end_frame`, once it has a rectangle
//
// Lengths are in GUI units.

#include <weft/core/hash.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <span>

namespace weft {
class Fonts;
}

namespace weft::detail {

class TextRuler;

enum class WidgetId : Hash { None = 0 };

struct Modifiers {
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
    bool super = false;
};

/// A key, text, composition or pad press that came while a widget had the keys.
struct Keystroke {
    DeviceEvent event;
    Modifiers modifiers;
};

struct WidgetSpec {
    std::string_view label; ///< Shown at its left, in the column of labels. None, if empty.
    std::string_view text;  ///< What it shows itself, for `find`.
    std::string_view id;    ///< Names it, in place of the label or else the text.
    Vec2 size;              ///< What it wants.
    Length width;           ///< The caller's, which wins if it is set.
    Length height;
    bool grows = true;       ///< It takes what is left of a row.
    bool spans = true;       ///< It is as wide as its column.
    bool enabled = true;     ///< Besides the disabled scopes around it.
    bool interactive = true; ///< It takes the pointer.
    bool focusable = true;   ///< If it is interactive.
    bool steps = false;      ///< While it has the focus, left and right are its own.
    bool wheel = false;      ///< The wheel over it is its own.
    /// It gets the keys as soon as it is pressed, activated, tabbed to or given `focus_last`, so that what is typed
    /// in that same frame is not lost. The event that began it is not among the keystrokes.
    bool types = false;
};

/// A disabled widget gets only `rect`, and `hovered` for its tooltip.
struct WidgetInput : WidgetStatus {
    bool held = false;      ///< By a press that began on it, wherever the pointer is now.
    bool released = false;  ///< That press ended in this frame. `pointer` is then where it ended.
    Vec2 press_point;       ///< Where that press began, from the top left of `rect`.
    int click_count = 0;    ///< Of that press: 2 for a double click, 3 for a triple one.
    bool activated = false; ///< By Enter, Space or South. `clicked` is then set too.
    bool by_pad = false;    ///< It was South.
    bool tabbed_to = false; ///< Tab or `focus_last` gave it the focus in this frame.
    Modifiers modifiers;    ///< At the press, in the frame of a press, or else now.

    /// It has the keys. It loses them to a press elsewhere, to Tab, and when it is hidden or disabled.
    bool has_keys = false;
    /// In order, with their repeats, and no releases. Some may have come before it lost the keys.
    std::span<const Keystroke> keystrokes;
};

/// How to make and unmake what a widget remembers.
struct StateType {
    void* (*make)();
    void (*destroy)(void*);
};

template <class State>
inline constexpr StateType state_type{[]() -> void* { return new State(); },
                                      [](void* state) { delete static_cast<State*>(state); }};

/// One widget of this frame. Making it claims its room in the open container, and makes it `Ui::last`.
class Widget {
public:
    Widget(Gui& gui, const WidgetSpec& spec);

    [[nodiscard]] WidgetId id() const { return id_; }
    [[nodiscard]] bool enabled() const;
    [[nodiscard]] const WidgetInput& input() const { return input_; }

    /// Made on first use, one of each type, and destroyed after a frame that does not ask for it. Its address
    /// lasts until then, so a painter may hold a pointer to it.
    template <class State>
    [[nodiscard]] State& state() {
        return *static_cast<State*>(find_state(state_type<State>));
    }

    /// `paint(const Brush&)` runs in `end_frame`. It captures by value, and what `keep` returns for text and arrays.
    template <class Paint>
    void paint(Paint paint) {
        set_painter(painter_type<Paint>, &paint);
    }

    /// From now on every key, text and pad press is this widget's, but for Tab.
    void take_keys();
    void release_keys();
    /// Sets `Ui::last().finished`. That is also set when a press on it ends, unless it `types`, and after `steps`.
    void finish();
    /// Makes this `Ui::last` again, after the widgets of its popup.
    void make_last();

private:
    [[nodiscard]] void* find_state(const StateType& type);
    void set_painter(const PainterType& type, void* painter);

    Gui* gui_;
    std::uint32_t node_ = 0;
    WidgetId id_ = WidgetId::None;
    WidgetInput input_;
};

[[nodiscard]] const Theme& theme_of(const Gui& gui);
[[nodiscard]] Fonts& fonts_of(Gui& gui);
[[nodiscard]] TextRuler& ruler_of(Gui& gui);
[[nodiscard]] Clipboard& clipboard_of(Gui& gui);
/// Real seconds since the GUI was made.
[[nodiscard]] double seconds_of(const Gui& gui);
/// The theme's font, size and colour.
[[nodiscard]] TextOptions text_style(const Gui& gui);
/// The theme's `field_width`, by a line of text within its `field_padding`.
[[nodiscard]] Vec2 field_size(Gui& gui);
/// For the painter of the widget that has the keys: where its caret is, for `Ui::typing_area`.
void set_caret(Gui& gui, Rect caret);

/// Memory that lasts through this frame's `end_frame`. A steady frame allocates none.
[[nodiscard]] void* frame_memory(Gui& gui, std::size_t size, std::size_t alignment);
[[nodiscard]] std::string_view keep(Gui& gui, std::string_view text);

template <class Item>
    requires std::is_trivially_copyable_v<Item>
[[nodiscard]] std::span<Item> keep(Gui& gui, std::span<const Item> items) {
    auto* const first = static_cast<Item*>(frame_memory(gui, items.size_bytes(), alignof(Item)));
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
}

} // namespace weft::detail

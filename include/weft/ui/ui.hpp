#pragma once

#include <weft/assets/assets.hpp>
#include <weft/draw/canvas.hpp>
#include <weft/platform/device_event.hpp>
#include <weft/ui/brush.hpp>
#include <weft/ui/choices.hpp>
#include <weft/ui/theme.hpp>
#include <weft/ui/widget_options.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace weft {
class Clipboard;

/// What a slider or a drag number edits.
template <class Number>
concept UiNumber = std::is_arithmetic_v<Number> && !std::same_as<Number, bool> && !std::same_as<Number, long double>;

namespace detail {
/// The one of float, double, int64 and uint64 that holds every `Number`.
template <class Number>
using WideNumber = std::conditional_t<std::is_floating_point_v<Number>, Number,
                                      std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>>;
} // namespace detail

/// An immediate-mode GUI: each frame, call the widgets that should show. They form a column, from the top left of
/// the screen or inside a container, which lasts as long as the value that opens it.
///
///     const auto menu = ui.panel("pause", {.anchor = weft::Anchor::Center, .navigable = true});
///     ui.label("Paused", {.size = 40});
///     ui.slider("Volume", volume, 0, 1);
///     if (ui.button("Resume")) resume();
///
/// A widget is known by its text within its panel and scopes, not by its place, so hiding one disturbs no other.
/// One that edits a value returns true in a frame in which it changed it. A `label` shows at the widget's left, in
/// a column with the other labels, and may be empty.
class Ui {
public:
    static constexpr bool view = true;

    /// Ends its container or scope when it is destroyed.
    class [[nodiscard]] Scope {
    public:
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

        /// False for a window, a modal, a popup or a tree node that is closed. Widgets in one do not show.
        explicit operator bool() const { return open_; }

    private:
        friend class Ui;
        Scope(detail::Gui& gui, std::size_t depth, bool open = true) : gui_(&gui), depth_(depth), open_(open) {}

        detail::Gui* gui_;
        std::size_t depth_;
        bool open_;
    };

    /// The theme's font is found through `assets`.
    explicit Ui(const Assets& assets);
    Ui();
    Ui(Ui&& other) noexcept;
    Ui& operator=(Ui&& other) noexcept;
    ~Ui();

    // Widgets that show something.

    void label(std::string_view text, const LabelOptions& options = {});
    /// `fraction` runs from 0 to 1.
    void progress_bar(std::string_view label, float fraction, const ProgressOptions& options = {});
    void image(AssetId image, Vec2 size, const UiImageOptions& options = {});
    /// A sample that is not finite leaves a gap.
    PlotResult plot(std::string_view label, std::span<const float> samples, const PlotOptions& options = {});
    /// Shows beside the last widget once the pointer, or a focus moved by key or pad, has rested on it.
    void tooltip(std::string_view text);
    /// A line across a column or a row, with a heading if there is text.
    void separator(std::string_view text = {});
    /// A gap along a column or a row. `weft::grow()` pushes what follows to the far end.
    void space(Length length);

    // Widgets that choose.

    /// True in the one frame after it is clicked, which is a press and a release both on it, or activated.
    bool button(std::string_view text, const ButtonOptions& options = {});
    bool checkbox(std::string_view text, bool& value, const ChoiceOptions& options = {});
    /// Sets `value` to `choice`.
    template <class Value>
    bool radio(std::string_view text, Value& value, const std::type_identity_t<Value>& choice,
               const ChoiceOptions& options = {}) {
        if (!radio_button(text, value == choice, options)) return false;
        value = choice;
        return true;
    }
    /// A row that is highlighted if `selected`. True when it is clicked.
    bool selectable(std::string_view text, bool selected, const SelectableOptions& options = {});
    /// Costs what its visible rows cost.
    template <ChoiceIndex Index>
    bool list_box(std::string_view label, Index& chosen, Choices choices, const ListOptions& options = {}) {
        return assign(chosen, choose_in_list(label, static_cast<std::size_t>(chosen), choices, options));
    }
    template <ChoiceIndex Index>
    bool drop_down(std::string_view label, Index& chosen, Choices choices, const ChoiceOptions& options = {}) {
        return assign(chosen, choose_in_popup(label, static_cast<std::size_t>(chosen), choices, options));
    }
    /// A strip of tabs, whose `name` does not show. Follow it with the widgets of the chosen one.
    template <ChoiceIndex Index>
    bool tabs(std::string_view name, Index& chosen, Choices choices, const ChoiceOptions& options = {}) {
        return assign(chosen, choose_tab(name, static_cast<std::size_t>(chosen), choices, options));
    }
    /// A row that opens and closes. Widgets are indented under it while the result lives.
    Scope tree(std::string_view text, const TreeOptions& options = {});

    // Widgets that edit.

    template <UiNumber Number>
    bool slider(std::string_view label, Number& value, std::type_identity_t<Number> min,
                std::type_identity_t<Number> max, const SliderOptions& options = {}) {
        detail::WideNumber<Number> wide = value; // NOLINT(bugprone-signed-char-misuse): a number, not text.
        if (!slide_number<decltype(wide)>(label, wide, min, max, options)) return false;
        value = static_cast<Number>(wide);
        return true;
    }
    /// A number that is dragged sideways, or typed.
    template <UiNumber Number>
    bool drag(std::string_view label, Number& value, const DragOptions<std::type_identity_t<Number>>& options = {}) {
        using Limits = std::numeric_limits<Number>;
        detail::WideNumber<Number> wide = value; // NOLINT(bugprone-signed-char-misuse): a number, not text.
        if (!drag_number<decltype(wide)>(label, wide,
                                         {options.id, options.speed, options.min.value_or(Limits::lowest()),
                                          options.max.value_or((Limits::max)()), options.step, options.format,
                                          options.width}))
            return false;
        value = static_cast<Number>(wide);
        return true;
    }
    TextInputResult text_input(std::string_view label, std::string& text, const TextInputOptions& options = {});
    bool color_picker(std::string_view label, Color& color, const ColorPickerOptions& options = {});

    /// A widget of your own. `paint(const Brush&)` is clipped to it. It is kept and called in `end_frame`, when the
    /// rectangle is known, so it must capture local variables by value.
    template <std::invocable<const Brush&> Paint>
    WidgetStatus area(std::string_view name, const AreaOptions& options, Paint paint) {
        return add_area(name, options, detail::painter_type<Paint>, &paint);
    }

    /// What the user is doing to the widget that was called last.
    [[nodiscard]] WidgetStatus last() const;
    /// Gives the focus to the widget that was called last, and scrolls to it. A text input starts editing.
    void focus_last();
    /// True once Escape or East is pressed while the open panel, window or modal has the focus. The game hears those
    /// presses unless this is being asked.
    [[nodiscard]] bool back();

    // Containers. Panels are under windows, which are under modals.

    /// Later panels cover earlier ones. Opening the same name again in a frame adds to it.
    Scope panel(std::string_view name, const PanelOptions& options = {});
    /// The user moves it by its title, resizes it by its edges and raises it by a click. It stays on the screen, and
    /// scrolls if its contents do not fit.
    Scope window(std::string_view title, const UiWindowOptions& options = {});
    /// A box in the middle of the screen. Nothing behind it can be used, and the game hears no press.
    Scope modal(std::string_view title, const ModalOptions& options = {});
    /// A box under the last widget, over everything, while `open`. A press elsewhere, Escape and East clear that.
    Scope popup(std::string_view name, bool& open);
    Scope row(const GroupOptions& options = {});
    Scope column(const GroupOptions& options = {});
    /// A row after a label, which lines up with the labels of sliders and the like. It is also a scope.
    Scope field(std::string_view label);
    /// A column at exactly this rectangle, from the top left of the open container's contents, or of the screen.
    /// It takes no room from its siblings. A single widget in it fills it.
    Scope place(Rect rect);
    Scope scroll_area(std::string_view name, const ScrollOptions& options = {});
    /// A scroll area of `count` rows of one height. It calls `row` with the index of each that may show, inside a
    /// row and a scope of its own, and so costs the same however many there are.
    void list(std::string_view name, std::size_t count, FunctionRef<void(std::size_t)> row,
              const ListOptions& options = {});

    /// Keeps widgets with the same text apart, such as the "Buy" of each row. Without it they go by their order.
    Scope scope(std::string_view name);
    Scope scope(std::uint64_t number);
    /// If `disable`, widgets are faded and do nothing while the result lives.
    Scope disabled(bool disable = true);

    // The whole GUI.

    [[nodiscard]] Theme& theme();
    /// Screen units per GUI unit. Throws unless it is above zero.
    void set_scale(float scale);
    [[nodiscard]] float scale() const;
    /// Of the screen in the last frame, in GUI units.
    [[nodiscard]] Vec2 size() const;
    /// While this is off, keys and pads are the game's, but for typing and for an open modal or popup.
    void set_navigation(bool enabled);
    /// For a GUI under another: while it is covered, the pointer is over none of it.
    void set_covered(bool covered);
    /// Puts every window back where its options say.
    void reset_windows();

    /// Whether the pointer is over the GUI, or is still holding a press that began there.
    [[nodiscard]] bool wants_pointer() const;
    /// Whether the GUI is taking the keys and pad buttons that move and work the focus.
    [[nodiscard]] bool wants_navigation() const;
    /// Whether a field is being typed in, and so is taking every key.
    [[nodiscard]] bool wants_text() const;

    /// Where the first widget with this text, label or id was last drawn, in screen units, so that a test can click
    /// it. For a window it is the title bar. Only the part that is scrolled into view counts.
    [[nodiscard]] std::optional<Rect> find(std::string_view text) const;
    /// The same, within containers and scopes of these names, outermost first: `{"Shop", "sword", "Buy"}`.
    [[nodiscard]] std::optional<Rect> find(std::initializer_list<std::string_view> path) const;
    /// The text or label of the widget that has the focus, until the next `end_frame`.
    [[nodiscard]] std::string_view focused_text() const;

    // The app makes these calls. Each frame: `handle` for each event, then the systems run, then `end_frame`.

    /// Acts on what the last frame showed; `canvas` places the pointer. True if the GUI took the event and the game
    /// should not see it. It takes only presses, text and the wheel, so nothing the game saw pressed stays held.
    bool handle(const DeviceEvent& event, const Canvas& canvas);
    /// Lays out this frame's widgets and draws them. `dt` is the real time that the frame took, in seconds.
    /// Throws if a container or scope is still open.
    void end_frame(Canvas& canvas, float dt = 1.0F / 60);
    /// Where text is cut to and pasted from. Until this is called, a clipboard of the GUI's own.
    void set_clipboard(const Clipboard& clipboard);
    /// The caret of the field that is being typed in, in the window's pixels, for an input method to keep clear of.
    [[nodiscard]] std::optional<Rect> typing_area() const;

private:
    using Chosen = std::optional<std::size_t>;

    template <class Index>
    static bool assign(Index& index, Chosen chosen) {
        if (chosen) index = static_cast<Index>(*chosen);
        return chosen.has_value();
    }

    bool radio_button(std::string_view text, bool chosen, const ChoiceOptions& options);
    Chosen choose_in_list(std::string_view label, std::size_t chosen, Choices choices, const ListOptions& options);
    Chosen choose_in_popup(std::string_view label, std::size_t chosen, Choices choices, const ChoiceOptions& options);
    Chosen choose_tab(std::string_view name, std::size_t chosen, Choices choices, const ChoiceOptions& options);
    WidgetStatus add_area(std::string_view name, const AreaOptions& options, const detail::PainterType& type,
                          void* painter);

    // Compiled for each `WideNumber`. A drag number's options always have both limits.
    template <class Wide>
    bool slide_number(std::string_view label, Wide& value, Wide min, Wide max, const SliderOptions& options);
    template <class Wide>
    bool drag_number(std::string_view label, Wide& value, const DragOptions<Wide>& options);

    std::unique_ptr<detail::Gui> gui_;
};

} // namespace weft

#pragma once

// The options and results of the GUI's widgets. An `id` names a widget whose text changes or is empty.

#include <weft/core/color.hpp>
#include <weft/core/image_filter.hpp>
#include <weft/draw/font.hpp>
#include <weft/ui/layout_options.hpp>

namespace weft {

/// What a label does when its text is wider than the room for it.
enum class Overflow : std::uint8_t {
    Widen, ///< Asks for more room, and is cut only if it cannot have it.
    Cut,   ///< Takes the room that is left, and ends in an ellipsis.
    Wrap,  ///< Takes the room that is left, and breaks into lines.
};

struct LabelOptions {
    std::optional<Color> color; ///< The theme's, if unset.
    float size = 0;             ///< The theme's, if zero.
    bool bold = false;
    std::optional<Font> font; ///< The theme's, if unset.
    float wrap = 0;           ///< The greatest width of a line. No limit, if zero.
    Length width;
    std::optional<Align> align; ///< Within its width. Its container's, if unset.
    Overflow overflow = Overflow::Widen;
};

struct ButtonOptions {
    std::string_view id;
    float size = 0; ///< Of the text. The theme's, if zero.
    bool enabled = true;
    Length width;
    bool compact = false;  ///< As tall as a field, and no wider than it must be.
    bool selected = false; ///< Drawn in the accent colour: a toggle that is on, or the default choice.
};

/// For a checkbox, a radio button, a drop-down and tabs.
struct ChoiceOptions {
    std::string_view id;
    Length width;
};

struct SelectableOptions {
    std::string_view id;
    std::optional<Color> color;
    std::string_view detail; ///< Muted text at its right.
    Length width;
};

struct TreeOptions {
    std::string_view id;
    bool* open = nullptr;    ///< Where to keep whether it is open. In the `Ui`, if null.
    bool start_open = false; ///< When it is kept in the `Ui`.
    bool leaf = false;       ///< It has no arrow and never opens.
    /// If set, the row can be chosen: a click beside its arrow only sets `last().clicked`, and does not open it.
    std::optional<bool> selected;
    int depth = 0;       ///< Levels of indent, for a tree that is flattened into a list.
    bool header = false; ///< Drawn as the heading of a section, whose contents are not indented.
    std::optional<Color> color;
    std::string_view detail; ///< Muted text at its right.
};

struct ProgressOptions {
    std::string_view text;      ///< Over the bar.
    std::optional<Color> color; ///< The theme's accent, if unset.
    Length width;
    float height = 0; ///< Fits the text, or is slim without any, if zero.
};

struct UiImageOptions {
    Rect region; ///< The part of the image to draw, in its pixels. All of it, if empty.
    Color tint = colors::white;
    ImageFilter filter = ImageFilter::Linear;
};

struct SliderOptions {
    std::string_view id;
    double step = 0;         ///< Values are this far apart, from the least. Any value, if zero.
    std::string_view format; ///< As for printf, such as "%.1f m". One that suits the range, if empty.
    bool logarithmic = false;
    Length width;
};

template <class Number>
struct DragOptions {
    std::string_view id;
    double speed = 0; ///< The change for each unit that the pointer moves. One that suits the value, if zero.
    std::optional<Number> min;
    std::optional<Number> max;
    double step = 0;
    std::string_view format;
    Length width;
};

struct TextInputOptions {
    std::string_view id;
    std::string_view hint;      ///< Shown while it is empty.
    std::size_t max_length = 0; ///< In characters. No limit, if zero.
    bool password = false;
    int lines = 1; ///< With more than one, Enter starts a new line.
    bool read_only = false;
    Length width;
};

struct TextInputResult {
    bool changed = false;
    bool submitted = false; ///< By Enter. `last().finished` also tells of leaving it by Tab or a click.
    bool canceled = false;  ///< By Escape.
    bool editing = false;

    explicit operator bool() const { return changed; }
};

struct ColorPickerOptions {
    std::string_view id;
    bool alpha = true;
    Length width;
};

enum class PlotKind : std::uint8_t { Lines, Bars };

struct PlotOptions {
    std::string_view id;
    PlotKind kind = PlotKind::Lines;
    std::optional<float> min; ///< Of the samples, if unset.
    std::optional<float> max;
    Length width;
    Length height;
    std::optional<Color> color;        ///< The theme's accent, if unset.
    std::optional<std::size_t> marker; ///< A sample to point out.
    std::string_view format;           ///< As for a slider.
};

struct PlotResult {
    std::optional<std::size_t> hovered; ///< The sample under the pointer.
    std::optional<std::size_t> picked;  ///< The sample that was clicked, dragged to or stepped to in this frame.
};

struct AreaOptions {
    Length width = grow();
    Length height = 100;
    bool interactive = true; ///< It takes the pointer and the focus.
    bool steps = false;      ///< While it has the focus, left and right are its own.
    bool wheel = false;      ///< The wheel over it is its own, and scrolls nothing.
};

/// What the user is doing to a widget.
struct WidgetStatus {
    bool hovered = false;
    bool focused = false;
    bool active = false;  ///< It is held by the pointer, or is being typed in.
    bool pressed = false; ///< The pointer went down on it in this frame.
    bool clicked = false; ///< By a press and a release both on it, or by Enter, Space or South.
    bool double_clicked = false;
    bool finished = false; ///< An edit ended in this frame: a drag was let go, or typing was accepted.
    Rect rect;             ///< Where the last frame showed it. Empty, if it did not.
    Vec2 pointer;          ///< From the top left of `rect`, while it is hovered, pressed or held.
    Vec2 drag;             ///< How far the pointer moved in this frame while holding it.
    Vec2 wheel;            ///< In notches, if it takes the wheel.
    int steps = 0;         ///< Presses of right less presses of left, if it takes them.
};

} // namespace weft

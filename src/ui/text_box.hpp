#pragma once

#include "screen_keyboard.hpp"
#include "text_view.hpp"
#include "widget.hpp"

namespace weft::detail {

/// A text that keys, pads and the pointer edit: all of a text input, and a number while it is typed.
class TextBox {
public:
    enum class Outcome : std::uint8_t { Editing, Submitted, Canceled, Left };

    TextEditor editor;

    [[nodiscard]] bool editing() const { return editing_; }
    /// What the text was when editing began.
    [[nodiscard]] const std::string& original() const { return original_; }

    /// Call it once the widget has the keys, or has just asked for them.
    void begin(Gui& gui, const WidgetInput& input, ScreenKeyboard::Layout layout);
    /// Acts on this frame's input, and gives the keys back when editing ends.
    Outcome edit(Gui& gui, Widget& widget);
    void scroll(Gui& gui, const WidgetInput& input);

    /// Opens the on-screen keyboard under the widget, if a pad is typing.
    void show_keyboard(Ui& ui, Gui& gui, Widget& widget);
    void paint(Gui& gui, const Brush& brush, std::string_view hint = {}, bool valid = true);

private:
    [[nodiscard]] TextScene scene_in(Gui& gui, Rect bounds) const;
    [[nodiscard]] CaretPlace caret() const { return {editor.caret(), ends_row_}; }
    void move_to(CaretPlace place, bool selecting);
    void wake(Gui& gui);

    void point(Gui& gui, const WidgetInput& input);
    [[nodiscard]] TextSpan unit_at(const TextScene& scene, Vec2 point, int clicks);
    void compose(const CompositionEvent& event);
    Outcome strike(Gui& gui, Rect bounds, const Keystroke& stroke);
    Outcome press(Gui& gui, Rect bounds, const KeyEvent& key, Modifiers held);
    Outcome press(PadButton button);
    void move_caret(const TextScene& scene, Key key, Modifiers held);
    void step_caret(bool forward, Modifiers held);
    void use_shortcut(Gui& gui, char letter, bool shift);

    TextView view_;
    std::string original_;
    CompositionEvent composition_;
    std::string composed_; ///< The text with the composition in it.
    ScreenKeyboard::Layout layout_ = ScreenKeyboard::Layout::Line;
    std::optional<ScreenKeyboard> keyboard_;
    std::optional<float> column_; ///< Where moving up and down tries to keep the caret.
    TextSpan pressed_;            ///< What the pointer's press chose, which stays selected as it drags.
    Vec2 pointer_;
    double woken_ = 0; ///< When the user last did something.
    bool ends_row_ = false;
    bool editing_ = false;
    bool reveal_ = true;
};

} // namespace weft::detail

#include "text_box.hpp"

#include <weft/draw/fonts.hpp>

namespace weft {

TextInputResult Ui::text_input(std::string_view label, std::string& text, const TextInputOptions& options) {
    using detail::TextBox, detail::ScreenKeyboard;
    detail::Gui& gui = *gui_;
    const bool one_line = options.lines <= 1 || options.password;
    Vec2 size = field_size(gui);
    if (!one_line)
        size.y = math::ceil(fonts_of(gui).measure("", text_style(gui)).y) * static_cast<float>(options.lines) +
                 theme().field_padding.y * 2;
    const std::string_view id = options.id.empty() && label.empty() ? options.hint : options.id;
    detail::Widget widget(
        gui, {.label = label, .id = id, .size = size, .width = options.width, .wheel = !one_line, .types = true});
    const detail::WidgetInput& input = widget.input();
    auto& box = widget.state<TextBox>();
    box.editor.rules = {options.max_length, one_line, options.password, options.read_only};

    if (box.editing())
        box.editor.adopt(text);
    else if (box.editor.text() != text)
        box.editor.reset(text);
    // It may have gained the keys and lost them again since the last frame.
    if (!box.editing() && (input.has_keys || !input.keystrokes.empty()))
        box.begin(gui, input, one_line ? ScreenKeyboard::Layout::Line : ScreenKeyboard::Layout::Lines);
    box.scroll(gui, input);

    TextInputResult result;
    if (box.editing()) {
        const TextBox::Outcome outcome = box.edit(gui, widget);
        result = {.submitted = outcome == TextBox::Outcome::Submitted,
                  .canceled = outcome == TextBox::Outcome::Canceled,
                  .editing = outcome == TextBox::Outcome::Editing};
        if (result.canceled && !options.read_only) box.editor.adopt(box.original());
        if (!result.editing && !result.canceled) widget.finish();
        result.changed = text != box.editor.text();
        if (result.changed) text = box.editor.text();
    }
    widget.paint([&gui, &box, hint = keep(gui, options.hint)](const Brush& brush) { box.paint(gui, brush, hint); });
    box.show_keyboard(*this, gui, widget);
    return result;
}

} // namespace weft

#include "number_entry.hpp"

namespace weft::detail {

void NumberEntry::begin(Gui& gui, Widget& widget, Exact value, NumberKind kind) {
    widget.take_keys();
    box_ = std::make_unique<TextBox>();
    box_->editor.rules.max_length = 64;
    box_->editor.reset(exact_number(value, kind));
    box_->begin(gui, widget.input(), ScreenKeyboard::Layout::Number);
}

std::optional<Exact> NumberEntry::edit(Gui& gui, Widget& widget, const NumberRules& rules) {
    const TextBox::Outcome outcome = box_->edit(gui, widget);
    if (outcome == TextBox::Outcome::Editing) return std::nullopt;
    const std::unique_ptr<TextBox> box = std::move(box_);
    if (outcome == TextBox::Outcome::Canceled) return std::nullopt;
    widget.finish();
    const std::optional<Exact> typed = parse_number(box->editor.text());
    if (!typed || box->editor.text() == box->original()) return std::nullopt;
    return rules.settle(*typed);
}

void NumberEntry::show(Ui& ui, Gui& gui, Widget& widget) {
    widget.paint([&gui, box = box_.get()](const Brush& brush) {
        box->paint(gui, brush, {}, parse_number(box->editor.text()).has_value());
    });
    box_->show_keyboard(ui, gui, widget);
}

} // namespace weft::detail

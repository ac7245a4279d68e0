#pragma once

#include "number_rules.hpp"
#include "text_box.hpp"

#include <memory>

namespace weft::detail {

/// Typing a slider's or a drag number's value. The value changes only when the text is accepted.
class NumberEntry {
public:
    [[nodiscard]] bool editing() const { return box_ != nullptr; }
    void begin(Gui& gui, Widget& widget, Exact value, NumberKind kind);
    /// The value that was accepted in this frame, unless the text is as it began or is no number.
    [[nodiscard]] std::optional<Exact> edit(Gui& gui, Widget& widget, const NumberRules& rules);
    /// Shows the text box in the widget's place.
    void show(Ui& ui, Gui& gui, Widget& widget);

private:
    std::unique_ptr<TextBox> box_;
};

/// Shift makes a drag or a step finer, and Ctrl coarser.
[[nodiscard]] inline Exact pace_of(Modifiers held) {
    return (held.shift ? 0.1L : 1) * (held.ctrl ? 10 : 1);
}

/// Writes only a value that differs.
template <class Number>
bool store(Number& value, std::optional<Exact> wanted) {
    if (!wanted || *wanted == static_cast<Exact>(value)) return false;
    value = static_cast<Number>(*wanted);
    return true;
}

} // namespace weft::detail

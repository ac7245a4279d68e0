// Rows, columns, fields, rectangles and scopes.

#include "gui.hpp"

#include <charconv>

namespace weft {
namespace {

using detail::Flow;

std::size_t open_group(detail::Gui& gui, Flow flow, const GroupOptions& options) {
    const std::size_t depth = gui.nest();
    gui.enter({.flow = flow,
               .length = {options.width, options.height},
               .spans = {true, flow == Flow::Column},
               .padding = {.left = options.indent},
               .spacing = options.spacing.value_or(gui.theme.spacing),
               .align = options.align});
    return depth;
}

} // namespace

Ui::Scope Ui::row(const GroupOptions& options) {
    return {*gui_, open_group(*gui_, Flow::Row, options)};
}

Ui::Scope Ui::column(const GroupOptions& options) {
    return {*gui_, open_group(*gui_, Flow::Column, options)};
}

Ui::Scope Ui::field(std::string_view label) {
    detail::Gui& gui = *gui_;
    const std::size_t depth = gui.nest();
    gui.name_scope(label);
    const detail::WidgetId id = gui.make_id("\1label");
    const detail::ElementIndex text = gui.enter_field(label, {}, id, id);
    gui.last = {text, id, static_cast<WidgetStatus>(gui.input_for(id, false))};
    gui.enter({.flow = Flow::Row, .names = {label}, .length = {grow()}, .spacing = gui.theme.spacing});
    return {gui, depth};
}

Ui::Scope Ui::place(Rect rect) {
    const std::size_t depth = gui_->nest();
    gui_->enter({.flow = Flow::Column, .spacing = gui_->theme.spacing, .placed = rect});
    return {*gui_, depth};
}

Ui::Scope Ui::scope(std::string_view name) {
    const std::size_t depth = gui_->nest();
    gui_->name_scope(name);
    return {*gui_, depth};
}

Ui::Scope Ui::scope(std::uint64_t number) {
    std::array<char, 20> digits{};
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return scope(std::string_view(digits.data(), static_cast<std::size_t>(end - digits.data())));
}

Ui::Scope Ui::disabled(bool disable) {
    const std::size_t depth = gui_->nest();
    if (disable) gui_->here().enabled = false;
    return {*gui_, depth};
}

} // namespace weft

#include "widget.hpp"

#include "gui.hpp"
#include "layout.hpp"

#include <cmath>

namespace weft::detail {

Widget::Widget(Gui& gui, const WidgetSpec& spec) : gui_(&gui) {
    const std::string_view name = !spec.id.empty() ? spec.id : !spec.label.empty() ? spec.label : spec.text;
    // One that only shows text has nothing to lose, and its text may change every frame, so it goes by its order.
    const bool by_order = !spec.interactive && spec.id.empty() && spec.label.empty();
    id_ = gui.make_id(by_order ? "\1text" : name);

    const Vec2 size{std::ceil(spec.size.x), std::ceil(spec.size.y)};
    const bool labelled = !spec.label.empty();
    const std::size_t depth = gui.nest();
    gui.here().enabled = gui.here().enabled && spec.enabled;
    Length width = is_set(spec.width) ? spec.width : spec.grows ? grow() : Length();
    if (labelled) {
        gui.enter_field(spec.label, is_fixed(width) ? Length() : width, WidgetId::None, id_);
    } else if (!is_set(spec.width) && !spec.spans && !gui.in_row()) {
        width = {};
    }
    node_ = gui.add({.id = id_,
                     .explains = id_,
                     .names = {spec.label, spec.text, spec.id},
                     .length = {width, spec.height},
                     .wanted = size,
                     .least = {spec.grows || spec.spans ? std::min(size.x, 2 * gui.theme.text_size) : size.x, size.y},
                     .spans = {spec.spans},
                     .interactive = spec.interactive,
                     .focusable = spec.interactive && spec.focusable,
                     .steps = {spec.steps, spec.steps},
                     .wheel = spec.wheel,
                     .types = spec.types});
    gui.unnest(depth);
    if (!gui.hidden()) input_ = gui.input_for(id_, enabled());
    make_last();
}

bool Widget::enabled() const {
    return gui_->page()[node_].enabled;
}

void Widget::take_keys() {
    if (!enabled()) return;
    gui_->focus.set_typist(id_);
    input_.has_keys = input_.active = true;
    input_.finished = false;
    if (gui_->last.id == id_) make_last();
}

void Widget::release_keys() {
    if (gui_->focus.typist() == id_) gui_->focus.set_typist(WidgetId::None);
    input_.has_keys = false;
    input_.active = input_.held;
    if (gui_->last.id == id_) make_last();
}

void Widget::finish() {
    input_.finished = true;
    if (gui_->last.id == id_) make_last();
}

void Widget::make_last() {
    gui_->last = {node_, id_, static_cast<const WidgetStatus&>(input_)};
}

void* Widget::find_state(const StateType& type) {
    return gui_->memory.get(id_, type, GuiMemory::Span::WhileShown);
}

void Widget::set_painter(const PainterType& type, void* painter) {
    gui_->set_painter(node_, type, painter);
}

const Theme& theme_of(const Gui& gui) {
    return gui.theme;
}

Fonts& fonts_of(Gui& gui) {
    return gui.fonts;
}

TextRuler& ruler_of(Gui& gui) {
    return gui.ruler;
}

Clipboard& clipboard_of(Gui& gui) {
    return gui.clipboard;
}

double seconds_of(const Gui& gui) {
    return gui.seconds;
}

TextOptions text_style(const Gui& gui) {
    return {.color = gui.theme.text, .font = gui.theme.font, .size = gui.theme.text_size};
}

Vec2 field_size(Gui& gui) {
    return {gui.theme.field_width, gui.row_height()};
}

void set_caret(Gui& gui, Rect caret) {
    gui.caret = caret;
}

void* frame_memory(Gui& gui, std::size_t size, std::size_t alignment) {
    return gui.page().arena.allocate(size, alignment).data();
}

std::string_view keep(Gui& gui, std::string_view text) {
    if (text.empty()) return {};
    return {keep(gui, std::span<const char>(text)).data(), text.size()};
}

} // namespace weft::detail

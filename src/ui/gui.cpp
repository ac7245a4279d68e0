// Building a page, and turning from one frame to the next.

#include "gui.hpp"

#include "layout.hpp"
#include "look.hpp"

#include <weft/core/error.hpp>

#include <cmath>

namespace weft::detail {

Gui::Gui(const Assets& assets) : fonts(assets), ruler(assets) {
    start_page();
}

std::size_t Gui::nest() {
    const Nesting outer = here();
    nestings_.push_back(outer);
    return nestings_.size() - 1;
}

void Gui::unnest(std::size_t depth) {
    if (depth < nestings_.size()) nestings_.resize(depth);
}

std::size_t Gui::nest_hidden() {
    const std::size_t depth = nest();
    here().pane = GuiPage::hidden_pane;
    here().parent = page().panes[GuiPage::hidden_pane].root;
    here().block = no_element;
    here().enabled = false;
    here().seed = hash_combine(here().seed, 0);
    return depth;
}

void Gui::name_scope(std::string_view name) {
    here().seed = hash_combine(here().seed, hash_text(name));
    name_path(name);
}

void Gui::name_path(std::string_view name) {
    page().paths.push_back({hash_text(name), here().path});
    here().path = static_cast<std::uint32_t>(page().paths.size() - 1);
}

WidgetId Gui::make_id(std::string_view name) {
    const Hash scoped = hash_text(name, here().seed);
    return WidgetId{hash_combine(scoped, namesakes_[scoped]++)};
}

WidgetId Gui::make_pane_id(PaneKind kind, std::string_view name) {
    const Hash scoped = hash_combine(hash_text(name, here().seed), static_cast<std::uint64_t>(kind) << 32U);
    return WidgetId{hash_combine(scoped, namesakes_[scoped]++)};
}

ElementIndex Gui::add(Element element) {
    element.parent = here().parent;
    element.pane = here().pane;
    element.path = here().path;
    element.enabled = element.enabled && here().enabled;
    for (std::string_view& name : element.names) name = keep(*this, name);
    return page().append(element);
}

ElementIndex Gui::enter(const Element& container) {
    const ElementIndex index = add(container);
    Nesting& nesting = here();
    nesting.parent = index;
    if (container.flow == Flow::Row) {
        nesting.block = no_element;
        // A row is as tall as its tallest child, which may be yet to come.
        if (nesting.height_limit == 0) nesting.height_limit = screen.y;
    } else if (nesting.block == no_element || container.placed || container.scrolling != nullptr ||
               is_fixed(container.length[horizontal])) {
        nesting.block = index;
        nesting.indent = 0;
    } else {
        nesting.indent += container.padding.left;
    }
    if (is_fixed(container.length[vertical])) nesting.height_limit = container.length[vertical].units;
    if (container.placed) nesting.height_limit = container.placed->size.y;
    nesting.bare = nesting.bare && !container.solid;
    return index;
}

Pane& Gui::enter_pane(Pane pane, Element root) {
    pane.memory = &memory.get<PaneMemory>(pane.id);
    if (pane.memory->raised == 0) focus.raise(pane);
    start_pane_nesting(pane, page().panes.size());
    root.flow = Flow::Column;
    pane.root = enter(root);
    return page().panes.emplace_back(pane);
}

void Gui::reenter_pane(const Pane& pane) {
    start_pane_nesting(pane, page()[pane.root].pane);
    here().parent = here().block = pane.root;
}

void Gui::start_pane_nesting(const Pane& pane, std::size_t index) {
    const Nesting outer = here();
    here() = {.pane = static_cast<std::uint32_t>(index),
              .path = outer.path,
              .seed = static_cast<Hash>(pane.id),
              .enabled = outer.enabled || pane.kind == PaneKind::Tooltip,
              .bare = !pane.options.background,
              .height_limit = pane.options.rect ? pane.options.rect->size.y : 0};
}

ElementIndex Gui::enter_field(std::string_view label, Length width, WidgetId id, WidgetId explains) {
    const Nesting outer = here();
    enter({.flow = Flow::Row, .length = {width}, .spans = {true}, .spacing = theme.spacing});

    const float text_width = std::ceil(fonts.measure(label, text_style(*this)).x);
    if (outer.block != no_element) {
        float& end = page()[outer.block].label_end;
        end = std::max(end, outer.indent + text_width);
    }
    const ElementIndex index = add({.id = id,
                                    .explains = explains,
                                    .wanted = {text_width, row_height()},
                                    .least = {std::min(text_width, 2 * theme.text_size), row_height()},
                                    .is_field_label = true,
                                    .block = outer.block,
                                    .indent = outer.indent});
    paint(index, [text = keep(*this, label), shadowed = outer.bare && outer.enabled](const Brush& brush) {
        write_in(brush, brush.bounds(), text, brush.text_style(), shadowed);
    });
    return index;
}

void Gui::set_painter(ElementIndex index, const PainterType& type, void* painter) {
    void* const kept = frame_memory(*this, type.size, type.alignment);
    type.move(painter, kept);
    Element& element = page()[index];
    if (element.painter_type != nullptr) element.painter_type->destroy(element.painter);
    element.painter_type = &type;
    element.painter = kept;
}

WidgetInput Gui::input_for(WidgetId id, bool enabled) const {
    const Element* before = shown().find(id);
    if (before == nullptr) return {};
    WidgetInput input = enabled ? inbox.read(id) : WidgetInput{};
    input.rect = before->rect;
    if (!input.pressed && input.steps == 0) input.modifiers = keys.modifiers();
    pointer.describe(id, input);
    input.held = input.held && enabled;
    input.focused = enabled && focus.focused() == id;
    input.has_keys = enabled && focus.typist() == id;
    input.active = input.held || input.has_keys;
    input.finished = (input.released && !before->types && !input.has_keys) || input.steps != 0;
    return input;
}

float Gui::line_height(float size) {
    TextOptions options = text_style(*this);
    if (size > 0) options.size = size;
    return std::ceil(fonts.measure("x", options).y);
}

bool Gui::is_explaining(WidgetId id) const {
    return id != WidgetId::None && id == resting_on_ && rested_ >= theme.tooltip_delay;
}

bool Gui::handle(const DeviceEvent& event, const Canvas& canvas) {
    if (const auto* button = std::get_if<MouseButtonEvent>(&event)) {
        pointer.move_to(canvas.window_to_screen(button->position) / scale);
        return pointer.button(*button, keys.modifiers(), seconds);
    }
    if (const auto* wheel = std::get_if<WheelEvent>(&event)) return pointer.wheel(wheel->delta, keys.modifiers());
    if (const auto* move = std::get_if<MouseMoveEvent>(&event))
        pointer.move_to(canvas.window_to_screen(move->position) / scale);
    if (std::holds_alternative<FocusLostEvent>(event)) pointer.lose();
    return keys.handle(event);
}

void Gui::end_frame(Canvas& canvas, float dt) {
    if (nestings_.size() > 1)
        throw Error("the GUI's frame ended inside a panel or scope; keep what panel(), row() and the like return in a "
                    "local variable");
    dt = dt > 0 ? dt : 0;
    seconds += static_cast<double>(dt);
    screen = canvas.size() / scale;

    GuiPage& built = page();
    built[built.panes[GuiPage::root_pane].root].spacing = theme.spacing;
    lay_out(built, theme, fonts, screen, built.index_of(focus.take_reveal()));
    built.restack();
    building_ = 1 - building_;
    inbox.clear();
    focus.settle(built);
    pointer.settle(built, screen);
    memory.end_frame();
    start_page();
    time_tooltip(dt);

    caret.reset();
    for (const std::uint32_t index : built.stack) paint_pane(built.panes[index], canvas);
    // Now, since a painter's code may belong to a library that is swapped between frames.
    built.drop_painters();
    if (caret)
        caret = Rect::from_corners(canvas.screen_to_window(caret->position * scale),
                                   canvas.screen_to_window(caret->bottom_right() * scale));
    keys.advance(dt, theme.text_size);
}

void Gui::start_page() {
    page().clear();
    namesakes_.clear();
    last = {};
    nestings_.assign(1, {});
    enter_pane({.id = WidgetId{1}, .options = {.background = false}}, {});
    const ElementIndex hidden_root = page().append({.flow = Flow::Column, .pane = GuiPage::hidden_pane});
    page().panes.push_back({.kind = PaneKind::Hidden, .root = hidden_root});
}

void Gui::time_tooltip(float dt) {
    WidgetId resting = focus.by_keys() ? focus.highlighted() : pointer.explained();
    if (resting == focus.typist()) resting = WidgetId::None;
    rested_ = std::exchange(resting_on_, resting) == resting ? rested_ + dt : dt;
}

} // namespace weft::detail

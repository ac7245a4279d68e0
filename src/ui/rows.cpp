// Selectable rows and tree nodes.

#include "gui.hpp"
#include "look.hpp"

namespace weft {
namespace {

using detail::Gui, detail::Widget;

/// Kept only for a node that the user has opened or closed.
struct TreeNodeState {
    bool open = false;
};

float row_width(Gui& gui, std::string_view text, std::string_view detail) {
    const TextOptions style = detail::text_style(gui);
    const float extra = detail.empty() ? 0 : gui.theme.spacing + gui.fonts.measure(detail, style).x;
    return gui.fonts.measure(text, style).x + extra + 2 * gui.theme.field_padding.x;
}

bool is_open(Gui& gui, detail::WidgetId id, const TreeOptions& options) {
    if (options.leaf) return false;
    if (options.open != nullptr) return *options.open;
    if (!gui.memory.has(id, detail::state_type<TreeNodeState>)) return options.start_open;
    return gui.memory.get<TreeNodeState>(id, detail::GuiMemory::Span::Lasting).open;
}

} // namespace

bool Ui::selectable(std::string_view text, bool selected, const SelectableOptions& options) {
    Gui& gui = *gui_;
    Widget widget(gui, {.text = text,
                        .id = options.id,
                        .size = {row_width(gui, text, options.detail), gui.row_height()},
                        .width = options.width});
    gui.page()[gui.last.index].tight = true;
    widget.paint([kept = detail::keep(gui, text), extra = detail::keep(gui, options.detail), color = options.color,
                  selected](const Brush& brush) {
        const float padding = brush.theme().field_padding.x;
        TextOptions style = brush.text_style();
        style.color = color.value_or(style.color);
        detail::draw_row(brush, selected);
        detail::write_row(brush, detail::inset_sides(brush.bounds(), padding, padding), kept, style, extra);
    });
    return widget.input().clicked;
}

Ui::Scope Ui::tree(std::string_view text, const TreeOptions& options) {
    Gui& gui = *gui_;
    const float arrow_start = static_cast<float>(std::max(options.depth, 0)) * gui.theme.indent;
    const float text_start = arrow_start + gui.theme.indent + gui.theme.field_padding.x / 2;
    Widget widget(gui, {.text = text,
                        .id = options.id,
                        .size = {text_start + row_width(gui, text, options.detail), gui.row_height()}});

    const detail::WidgetInput& input = widget.input();
    const bool was_open = is_open(gui, widget.id(), options);
    const bool on_arrow =
        !options.leaf && !input.activated && input.press_point.x >= arrow_start && input.press_point.x < text_start;
    const bool chooses = options.selected.has_value() && !on_arrow;
    bool open = was_open != (chooses ? input.double_clicked : input.clicked);
    if (input.steps != 0) open = input.steps > 0;
    open = open && !options.leaf;
    if (open != was_open)
        (options.open != nullptr ? *options.open
                                 : gui.memory.get<TreeNodeState>(widget.id(), detail::GuiMemory::Span::Lasting).open) =
            open;
    if (options.selected && on_arrow) gui.last.status.clicked = gui.last.status.double_clicked = false;

    detail::Element& element = gui.page()[gui.last.index];
    element.tight = !options.header;
    // Left and right move the focus when there is nothing for them to close or open.
    element.steps = {open, !open && !options.leaf};
    widget.paint([kept = element.names[1], extra = detail::keep(gui, options.detail), color = options.color,
                  selected = options.selected.value_or(false), header = options.header, leaf = options.leaf, open,
                  arrow_start, text_start](const Brush& brush) {
        const Theme& look = brush.theme();
        const Rect rect = brush.bounds();
        TextOptions style = brush.text_style();
        style.color = color.value_or(style.color);
        if (header && !detail::draw_skin(brush, rect, look.skins.button))
            brush.rect(rect, {.color = look.button.faded(0.7F), .corner_radius = detail::small_radius(look)});
        detail::draw_row(brush, selected);
        if (!leaf)
            detail::draw_chevron(brush, {rect.left() + (arrow_start + text_start) / 2, rect.center().y},
                                 open ? Vec2{0, 1} : Vec2{1, 0}, look.text_muted);
        detail::write_row(brush, detail::inset_sides(rect, text_start, look.field_padding.x), kept, style, extra);
    });

    if (!open) return {gui, gui.nest_hidden(), false};
    const std::size_t depth = gui.nest();
    gui.enter({.flow = detail::Flow::Column,
               .spans = {true},
               .tight = !options.header,
               .padding = {.left = options.header ? 0 : arrow_start + gui.theme.indent},
               .spacing = gui.theme.spacing});
    gui.name_path(text);
    gui.here().seed = static_cast<Hash>(widget.id());
    return {gui, depth};
}

} // namespace weft

// Widgets that choose one of several texts: list boxes, drop-downs and tabs.

#include "gui.hpp"
#include "layout.hpp"
#include "look.hpp"

#include <cmath>

namespace weft {
namespace {

using detail::Gui, detail::Widget;

struct DropDownState {
    bool open = false;
};

/// What a list box was last given, so that it can show a choice that the game has changed.
struct ListBoxState {
    std::optional<std::size_t> chosen;
};

/// Enough for most of the texts. Measuring them all would make a long list cost what its length costs.
float width_for(Gui& gui, Choices choices) {
    constexpr std::size_t sampled = 32;
    float width = 0;
    for (std::size_t index = 0; index < std::min(choices.size(), sampled); ++index)
        width = std::max(width, gui.fonts.measure(choices[index], detail::text_style(gui)).x);
    return std::ceil(width) + 2 * gui.theme.field_padding.x;
}

void draw_tab(const Brush& brush, std::string_view text, bool chosen) {
    const Theme& theme = brush.theme();
    const Rect rect = brush.bounds();
    const Rect face{rect.position, rect.size - Vec2{0, 4}};
    if (brush.hovered()) brush.rect(face, {.color = theme.hover, .corner_radius = detail::small_radius(theme)});
    if (chosen)
        brush.rect({{rect.left(), rect.bottom() - 2}, {rect.size.x, 2}},
                   {.color = theme.accent, .corner_radius = std::min(theme.corner_radius, 1.0F)});
    TextOptions style = brush.text_style();
    style.align = Align::Center;
    if (!chosen && !brush.hovered()) style.color = theme.text_muted;
    brush.text_in(detail::inset_sides(face, 2, 2), text, style);
    brush.focus_ring(face);
}

} // namespace

Ui::Chosen Ui::choose_in_list(std::string_view label, std::size_t chosen, Choices choices, const ListOptions& options) {
    constexpr std::size_t most_rows = 6;
    Gui& gui = *gui_;
    const Scope own(gui, gui.nest());
    const detail::WidgetId id = gui.make_id(label);
    if (!label.empty()) gui.enter_field(label, {}, detail::WidgetId::None, id);
    gui.here().seed = static_cast<Hash>(id);

    ListOptions rows = options;
    if (!detail::is_set(rows.width)) rows.width = grow(1, std::max(gui.theme.field_width, width_for(gui, choices)));
    if (!detail::is_set(rows.height))
        rows.height = static_cast<float>(std::clamp<std::size_t>(choices.size(), 1, most_rows)) *
                          (rows.row_height > 0 ? rows.row_height : gui.row_height()) +
                      2 * detail::list_padding;
    auto& state = gui.memory.get<ListBoxState>(id);
    if (state.chosen != chosen && chosen < choices.size() && !rows.scroll_to) rows.scroll_to = chosen;

    Chosen result;
    WidgetStatus status;
    const auto index = static_cast<detail::ElementIndex>(gui.page().elements.size());
    list(
        label, choices.size(),
        [&](std::size_t row) {
            if (selectable(choices[row], row == result.value_or(chosen)) && row != chosen) result = row;
            gui.page()[gui.last.index].explains = id;
            status.hovered = status.hovered || last().hovered;
            status.focused = status.focused || last().focused;
            status.clicked = status.clicked || last().clicked;
            status.double_clicked = status.double_clicked || last().double_clicked;
        },
        rows);
    state.chosen = result.value_or(chosen);
    status.finished = result.has_value();
    gui.last = {gui.hidden() ? detail::no_element : index, id, status};
    return result;
}

Ui::Chosen Ui::choose_in_popup(std::string_view label, std::size_t chosen, Choices choices,
                               const ChoiceOptions& options) {
    constexpr std::size_t most_rows = 10;
    Gui& gui = *gui_;
    const float height = gui.row_height();
    const float width = width_for(gui, choices);
    Widget widget(gui, {.label = label,
                        .id = options.id,
                        .size = {std::max(gui.theme.field_width, width + height), height},
                        .width = options.width});
    const detail::ElementIndex box = gui.last.index;
    bool& open = widget.state<DropDownState>().open;
    const bool opening = widget.input().clicked && !open;
    open = (open || opening) && widget.enabled() && choices.size() > 0;

    Chosen result;
    if (const Scope menu = popup(label.empty() ? options.id : label, open)) {
        gui.page()[gui.here().parent].padding =
            detail::padding_within(gui.theme.skins.panel, {detail::list_padding, detail::list_padding});
        const float rows_height = static_cast<float>(std::min(choices.size(), most_rows)) * height;
        list("\1choices", choices.size(),
             [&](std::size_t row) {
                 if (selectable(choices[row], row == chosen)) {
                     if (row != chosen) result = row;
                     open = false;
                 }
                 if (opening && row == chosen) focus_last();
             },
             {.width = grow(1, width + (choices.size() > most_rows ? 2 * gui.theme.scroll_bar_width : 0)),
              .height = grow(1, rows_height),
              .scroll_to = opening ? std::optional(chosen < choices.size() ? chosen : 0) : std::nullopt,
              .background = false});
        // It is gone in the frame of the choice, and so cannot take the next press.
        if (!open) {
            detail::Pane& pane = gui.page().panes[gui.here().pane];
            pane.kind = detail::PaneKind::Hidden;
            pane.options.navigable = false;
        }
    }
    widget.make_last();
    gui.last.status.finished = result.has_value();
    gui.last.status.active = open;

    const std::size_t shown = result.value_or(chosen);
    const std::string_view text = detail::keep(gui, shown < choices.size() ? choices[shown] : "");
    if (!open) gui.page()[box].names[1] = text;
    widget.paint([text, is_open = open](const Brush& brush) {
        const Theme& look = brush.theme();
        const Rect rect = brush.bounds();
        const float arrow = look.text_size * 1.4F;
        brush.box(rect, BoxStyle::Field);
        brush.text_in(detail::inset_sides(rect, look.field_padding.x, arrow), text, brush.text_style());
        detail::draw_chevron(brush, {rect.right() - arrow * 0.55F, rect.center().y}, {0, is_open ? -1.0F : 1.0F},
                             brush.hovered() ? look.text : look.text_muted);
        brush.focus_ring(rect);
    });
    return result;
}

Ui::Chosen Ui::choose_tab(std::string_view name, std::size_t chosen, Choices choices, const ChoiceOptions& options) {
    Gui& gui = *gui_;
    if (choices.size() == 0) return std::nullopt;
    const Scope own(gui, gui.nest());
    const detail::WidgetId id = gui.make_id(options.id.empty() ? name : options.id);
    const detail::ElementIndex strip = gui.enter({.flow = detail::Flow::Row,
                                                  .id = id,
                                                  .length = {options.width},
                                                  .spans = {true},
                                                  .spacing = 2,
                                                  .tab_strip = true});
    gui.paint(strip, [](const Brush& brush) {
        const Rect rect = brush.bounds();
        brush.rect({{rect.left(), rect.bottom() - 1}, {rect.size.x, 1}}, {.color = brush.theme().border});
    });
    gui.name_path(name);
    gui.here().seed = static_cast<Hash>(id);

    const auto count = static_cast<std::int64_t>(choices.size());
    const int steps = gui.input_for(id, gui.here().enabled).steps;
    const auto start = static_cast<std::int64_t>(chosen < choices.size() ? chosen : 0);
    std::size_t now = steps == 0 ? chosen : static_cast<std::size_t>(((start + steps) % count + count) % count);

    // Painters read it when all the tabs have been heard, so the old one never shows as chosen beside the new.
    std::size_t& final_choice = gui.page().arena.make(now);
    for (std::size_t index = 0; index < choices.size(); ++index) {
        const std::string_view text = choices[index];
        const float width = gui.fonts.measure(text, detail::text_style(gui)).x + 3 * gui.theme.field_padding.x;
        Widget tab(gui, {.text = text, .size = {width, gui.row_height() + 4}, .grows = false});
        if (tab.input().clicked) now = final_choice = index;
        if (steps != 0 && index == now) focus_last();
        tab.paint([kept = detail::keep(gui, text), index, &final_choice](const Brush& brush) {
            draw_tab(brush, kept, index == final_choice);
        });
    }
    return now != chosen ? Chosen(now) : std::nullopt;
}

} // namespace weft

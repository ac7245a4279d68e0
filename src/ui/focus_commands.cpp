// What keys and pads do to the focus.

#include "focus.hpp"
#include "focus_search.hpp"

#include <cmath>

namespace weft::detail {

bool GuiFocus::run(FocusCommand command) {
    if (page_ == nullptr) return false;
    const ElementIndex from = page_->index_of(focused());
    const bool taken = [&] {
        switch (command) {
        case FocusCommand::Up: return move_in_list(from, -1, command) || move(from, vertical, -1);
        case FocusCommand::Down: return move_in_list(from, 1, command) || move(from, vertical, 1);
        case FocusCommand::Left: return move(from, horizontal, -1);
        case FocusCommand::Right: return move(from, horizontal, 1);
        case FocusCommand::Next: return tab(1);
        case FocusCommand::Previous: return tab(-1);
        case FocusCommand::PageUp: return move_in_list(from, -1, command) || turn_page(from, -1, false);
        case FocusCommand::PageDown: return move_in_list(from, 1, command) || turn_page(from, 1, false);
        case FocusCommand::First: return move_in_list(from, -1, command) || turn_page(from, -1, true);
        case FocusCommand::Last: return move_in_list(from, 1, command) || turn_page(from, 1, true);
        case FocusCommand::Activate:
        case FocusCommand::ActivateByPad: return activate(from, command);
        case FocusCommand::Back: return go_back();
        case FocusCommand::NextPane: return switch_pane(1);
        case FocusCommand::PreviousPane: return switch_pane(-1);
        case FocusCommand::NextTab: return switch_tab(from, 1);
        case FocusCommand::PreviousTab: return switch_tab(from, -1);
        }
        return false;
    }();
    by_keys_ = by_keys_ || taken;
    return taken;
}

void GuiFocus::scroll(Vec2 by) {
    const ElementIndex from = page_ == nullptr ? no_element : page_->index_of(focused());
    if (from == no_element) return;
    for (const GuiAxis axis : {horizontal, vertical})
        if (const ElementIndex area = scroll_area_near(*page_, from, axis); area != no_element)
            (*page_)[area].scrolling->move(axis, static_cast<double>(on_axis(by, axis)));
}

bool GuiFocus::move(ElementIndex from, GuiAxis axis, int sign) {
    if (from == no_element) return false;
    const Element& element = (*page_)[from];
    if (axis == horizontal && element.steps[sign > 0 ? 1 : 0]) {
        (*inbox_)[element.id].steps += sign;
        return true;
    }
    const FocusMove next = move_from(*page_, from, axis, sign);
    if (next.focus != no_element)
        focus_on(next.focus);
    else if (next.scroll != no_element)
        (*page_)[next.scroll].scrolling->move(axis, sign * static_cast<double>(theme_->text_size) * 2);
    else if (axis == vertical)
        go_to_end(element.pane, -sign);
    return true;
}

bool GuiFocus::move_in_list(ElementIndex from, int sign, FocusCommand command) {
    const ElementIndex own_row = page_->row_around(from);
    if (from == no_element || (own_row == no_element && !goal_)) return false;
    const ElementIndex list = goal_ ? page_->index_of(goal_->list) : (*page_)[own_row].parent;
    const ListRows& rows = *(*page_)[list].rows;
    const std::size_t row = goal_ ? goal_->row : (*page_)[own_row].row;
    const std::size_t left = sign > 0 ? rows.count - 1 - row : row;

    std::size_t step = left;
    if (command == FocusCommand::Up || command == FocusCommand::Down) {
        const bool more_in_row = !goal_ && page_->is_within(move_from(*page_, from, vertical, sign).focus, own_row);
        if (left == 0 || more_in_row) return false;
        // Rows that cannot take the focus must not trap it at the end of the list.
        const Element& last_built = (*page_)[sign > 0 ? (*page_)[list].last_child : (*page_)[list].first_child];
        if (!goal_ && last_built.row == (sign > 0 ? rows.count - 1 : 0) &&
            !(*page_)[list].scrolling->can_move(vertical, sign) &&
            stop_in_row(*page_, list, sign > 0 ? row + 1 : row - 1, sign, 0) == no_element)
            return false;
        step = 1;
    } else if (command == FocusCommand::PageUp || command == FocusCommand::PageDown) {
        const double page = std::floor(static_cast<double>((*page_)[list].rect.size.y) / rows.height) - 1;
        step = std::min(left, static_cast<std::size_t>(std::max(page, 1.0)));
    }
    go_to_row(list, sign > 0 ? row + step : row - step, step == left && step > 1 ? -sign : sign,
              (*page_)[from].rect.center().x);
    return true;
}

void GuiFocus::go_to_row(ElementIndex list, std::size_t row, int sign, float x) {
    const ElementIndex stop = stop_in_row(*page_, list, row, sign, x);
    ElementIndex built = (*page_)[list].first_child;
    while (built != no_element && (*page_)[built].row != row) built = (*page_)[built].next;
    if (built != no_element && stop != no_element) {
        focus_on(stop);
        return;
    }
    Scrolling& scrolling = *(*page_)[list].scrolling;
    if (built != no_element && (*page_)[list].rect.encloses((*page_)[built].rect)) {
        // Nothing further on can take the focus yet, so more rows are brought up.
        scrolling.move(vertical, sign * (*page_)[list].rows->height);
    } else {
        scrolling.wanted_row = row;
    }
    goal_ = {(*page_)[list].id, row, sign, x};
}

void GuiFocus::go_to_end(std::uint32_t pane, int sign) {
    const ElementIndex stop = end_stop(*page_, pane, sign, false);
    if (const ElementIndex row = page_->row_around(stop); row != no_element) {
        const ElementIndex list = (*page_)[row].parent;
        go_to_row(list, sign > 0 ? (*page_)[list].rows->count - 1 : 0, -sign, (*page_)[stop].rect.center().x);
    } else if (stop != no_element) {
        focus_on(stop);
    }
}

bool GuiFocus::turn_page(ElementIndex from, int sign, bool to_end) {
    if (from == no_element) return false;
    const ElementIndex area = scroll_area_near(*page_, from, vertical);
    if (to_end && area != from) {
        go_to_end((*page_)[from].pane, sign);
        return true;
    }
    if (area == no_element) return false;
    Scrolling& scrolling = *(*page_)[area].scrolling;
    const double page = static_cast<double>((*page_)[area].rect.size.y) * 0.875;
    scrolling.move(vertical, sign * (to_end ? scrolling.limit[vertical] : page));
    return true;
}

bool GuiFocus::tab(int sign) {
    const WidgetId typist = std::exchange(typist_, WidgetId::None);
    const ElementIndex from = page_->index_of(typist != WidgetId::None ? typist : focused());
    if (from == no_element) return false;
    // Where keys are otherwise the game's, Tab still goes from one text input to the next.
    const bool typing_only = &page_->panes[(*page_)[from].pane] != pane();
    if (const ElementIndex next = tab_from(*page_, from, sign, typing_only); next != no_element) tab_to(next);
    return true;
}

bool GuiFocus::activate(ElementIndex from, FocusCommand command) {
    if (from == no_element) return false;
    if (goal_) {
        goal_->activation = command;
        return true;
    }
    const Element& element = (*page_)[from];
    WidgetInput& input = (*inbox_)[element.id];
    input.activated = input.clicked = true;
    input.by_pad = command == FocusCommand::ActivateByPad;
    if (element.types || element.steers_window) typist_ = element.id;
    return true;
}

bool GuiFocus::go_back() {
    const Pane* asker = pane();
    if (asker == nullptr && enabled_)
        for (const std::uint32_t index : page_->stack)
            if (page_->panes[index].asks_back) asker = &page_->panes[index];
    if (asker == nullptr || !asker->asks_back) return false;
    (*inbox_)[asker->id].activated = true;
    return true;
}

bool GuiFocus::switch_pane(int sign) {
    if (pane() == nullptr || pane_->blocks()) return false;
    // In the order of the calls, which raising a window does not change.
    const std::size_t count = page_->panes.size();
    const auto own = static_cast<std::size_t>(pane_ - page_->panes.data());
    const std::size_t step = sign > 0 ? 1 : count - 1;
    for (std::size_t index = (own + step) % count; index != own; index = (index + step) % count) {
        if (!can_have_focus(page_->panes[index])) continue;
        press_on(&page_->panes[index], no_element);
        return true;
    }
    return false;
}

bool GuiFocus::switch_tab(ElementIndex from, int sign) {
    const ElementIndex strip = from == no_element ? no_element : tab_strip_near(*page_, from);
    if (strip != no_element) (*inbox_)[(*page_)[strip].id].steps += sign;
    return strip != no_element;
}

} // namespace weft::detail

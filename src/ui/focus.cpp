// Keeping the focus somewhere that makes sense.

#include "focus.hpp"

#include "focus_search.hpp"

namespace weft::detail {

void GuiFocus::settle(GuiPage& shown) {
    page_ = &shown;
    pane_ = nullptr;
    for (std::uint32_t index = 0; index < shown.panes.size(); ++index) {
        const Pane& pane = shown.panes[index];
        if (!pane.options.navigable) continue;
        if (!std::exchange(pane.memory->seen_by_focus, true) && !pane.blocks()) chosen_pane_ = WidgetId::None;
        const Element* focused = shown.find(pane.memory->focused);
        if (focused != nullptr && focused->takes_focus()) continue;
        const ElementIndex first = end_stop(shown, index, -1, true);
        pane.memory->focused = first == no_element ? WidgetId::None : shown[first].id;
    }

    if (const ElementIndex index = shown.index_of(std::exchange(requested_, WidgetId::None));
        index != no_element && shown[index].takes_focus()) {
        if (const Pane& pane = shown.panes[shown[index].pane]; !pane.blocks()) chosen_pane_ = pane.id;
        if (shown[index].id != typist_) tab_to(index);
        reveal_ = WidgetId::None;
    }
    choose_pane();

    if (const std::optional<RowGoal> goal = std::exchange(goal_, std::nullopt)) {
        const ElementIndex list = shown.index_of(goal->list);
        const ElementIndex stop = list == no_element ? list : stop_in_row(shown, list, goal->row, goal->sign, goal->x);
        if (stop != no_element) focus_on(stop);
        if (stop != no_element && goal->activation) activate(stop, *goal->activation);
    }

    if (!can_type_in(shown.index_of(typist_))) typist_ = WidgetId::None;
    keep_focused_rows();
}

const Pane* GuiFocus::pane() const {
    return pane_ != nullptr && (enabled_ || pane_->blocks()) ? pane_ : nullptr;
}

WidgetId GuiFocus::highlighted() const {
    if (pane() == nullptr) return WidgetId::None;
    return by_keys_ || pane_->kind == PaneKind::Panel || pane_->kind == PaneKind::Modal ? focused() : WidgetId::None;
}

bool GuiFocus::in_modal() const {
    return page_ != nullptr && std::ranges::count(page_->panes, PaneKind::Modal, &Pane::kind) > 0;
}

void GuiFocus::point_at(ElementIndex index) {
    by_keys_ = false;
    if (index == no_element || pane() == nullptr || pane_->kind == PaneKind::Window || typist_ != WidgetId::None)
        return;
    const Element& element = (*page_)[index];
    if (&page_->panes[element.pane] == pane_ && element.takes_focus()) pane_->memory->focused = element.id;
}

void GuiFocus::press_on(const Pane* pane, ElementIndex index) {
    by_keys_ = false;
    goal_.reset();
    const Element* element = index == no_element ? nullptr : &(*page_)[index];
    if (element == nullptr || element->id != typist_)
        typist_ = element != nullptr && element->types && element->enabled ? element->id : WidgetId::None;
    if (pane == nullptr) return;

    if (element != nullptr && element->takes_focus() && !element->chrome) pane->memory->focused = element->id;
    if (pane->kind == PaneKind::Window) raise(*pane);
    if (can_have_focus(*pane) && !pane->blocks()) chosen_pane_ = pane->id;
    choose_pane();
}

bool GuiFocus::can_have_focus(const Pane& pane) const {
    return pane.options.navigable && (pane.memory->focused != WidgetId::None || pane.asks_back);
}

bool GuiFocus::can_type_in(ElementIndex index) const {
    if (index == no_element || !(*page_)[index].enabled) return false;
    // A popup of its own, such as the on-screen keyboard, does not stop it.
    const Pane* over = blocker();
    return over == nullptr || over == &page_->panes[(*page_)[index].pane] || over->beside == index;
}

const Pane* GuiFocus::blocker() const {
    const Pane* found = nullptr;
    for (const std::uint32_t index : page_->stack)
        if (page_->panes[index].blocks()) found = &page_->panes[index];
    return found;
}

void GuiFocus::choose_pane() {
    pane_ = blocker();
    if (pane_ != nullptr) return;
    for (const std::uint32_t index : page_->stack) {
        const Pane& pane = page_->panes[index];
        if (!can_have_focus(pane)) continue;
        pane_ = &pane;
        if (pane.id == chosen_pane_) return;
    }
}

void GuiFocus::keep_focused_rows() {
    const auto keep = [&](WidgetId id) {
        for (ElementIndex row = page_->row_around(page_->index_of(id)); row != no_element;
             row = page_->row_around((*page_)[row].parent))
            (*page_)[(*page_)[row].parent].scrolling->kept_row = (*page_)[row].row;
    };
    for (const Pane& pane : page_->panes)
        if (pane.memory != nullptr) keep(pane.memory->focused);
    keep(typist_);
}

void GuiFocus::focus_on(ElementIndex index) {
    const Element& element = (*page_)[index];
    page_->panes[element.pane].memory->focused = reveal_ = element.id;
    for (ElementIndex row = page_->row_around(index); row != no_element; row = page_->row_around((*page_)[row].parent))
        (*page_)[(*page_)[row].parent].scrolling->wanted_row = (*page_)[row].row;
    goal_.reset();
}

void GuiFocus::tab_to(ElementIndex index) {
    focus_on(index);
    const Element& element = (*page_)[index];
    (*inbox_)[element.id].tabbed_to = true;
    typist_ = element.types ? element.id : WidgetId::None;
}

} // namespace weft::detail

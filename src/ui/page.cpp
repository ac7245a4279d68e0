#include "page.hpp"

#include <tuple>

namespace weft::detail {

ElementIndex GuiPage::append(const Element& element) {
    const auto index = static_cast<ElementIndex>(elements.size());
    elements.push_back(element);
    if (element.id != WidgetId::None) by_id_[static_cast<Hash>(element.id)] = index + 1;
    if (element.parent == no_element) return index;

    Element& parent = elements[element.parent];
    (parent.last_child == no_element ? parent.first_child : elements[parent.last_child].next) = index;
    parent.last_child = index;
    if (element.takes_focus())
        for (ElementIndex outer = element.parent; outer != no_element && !elements[outer].holds_focusable;
             outer = elements[outer].parent)
            elements[outer].holds_focusable = true;
    return index;
}

const Element* GuiPage::find(WidgetId id) const {
    const ElementIndex index = index_of(id);
    return index == no_element ? nullptr : &elements[index];
}

const Element* GuiPage::find(std::span<const std::string_view> path) const {
    if (path.empty() || path.back().empty()) return nullptr;
    for (const Element& element : elements) {
        if (element.pane == hidden_pane || std::ranges::count(element.names, path.back()) == 0) continue;
        if (element.visible().empty()) continue;
        std::size_t unmatched = path.size() - 1;
        for (std::uint32_t step = element.path; step != 0 && unmatched > 0; step = paths[step].outer)
            if (paths[step].name == hash_text(path[unmatched - 1])) --unmatched;
        if (unmatched == 0) return &element;
    }
    return nullptr;
}

const Pane* GuiPage::find_pane(WidgetId id) const {
    const auto found = std::ranges::find(panes, id, &Pane::id);
    return id == WidgetId::None || found == panes.end() ? nullptr : &*found;
}

bool GuiPage::is_within(ElementIndex inner, ElementIndex outer) const {
    while (inner != no_element && inner != outer) inner = elements[inner].parent;
    return inner != no_element;
}

ElementIndex GuiPage::row_around(ElementIndex index) const {
    for (; index != no_element && elements[index].parent != no_element; index = elements[index].parent)
        if (elements[elements[index].parent].rows != nullptr) return index;
    return no_element;
}

void GuiPage::restack() {
    stack.clear();
    for (std::uint32_t index = 0; index < panes.size(); ++index)
        if (panes[index].kind != PaneKind::Hidden) stack.push_back(index);
    std::ranges::sort(stack, {}, [&](std::uint32_t index) {
        const Pane& pane = panes[index];
        // A modal may open a popup and a popup a modal, so the two go by age alone.
        return std::tuple(pane.blocks() ? PaneKind::Modal : pane.kind,
                          pane.kind == PaneKind::Panel ? 0 : pane.memory->raised, index);
    });
}

void GuiPage::drop_painters() {
    for (Element& element : elements)
        if (const PainterType* type = std::exchange(element.painter_type, nullptr)) type->destroy(element.painter);
}

void GuiPage::clear() {
    drop_painters();
    elements.clear();
    panes.clear();
    stack.clear();
    paths.resize(1);
    by_id_.clear();
    arena.reset();
}

} // namespace weft::detail

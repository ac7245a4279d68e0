// Panels, modals, popups and tooltips.

#include "gui.hpp"
#include "look.hpp"

namespace weft {
namespace {

using detail::Element, detail::Gui, detail::Pane, detail::PaneKind, detail::WidgetId;

/// The root of a pane that scrolls when it is too large for the screen.
Element scrolling_root(Gui& gui, WidgetId pane, Vec2 padding) {
    const WidgetId id{hash_combine(static_cast<Hash>(pane), 1)};
    return {.id = id,
            .padding = {padding.x, padding.y, padding.x, padding.y},
            .spacing = gui.theme.spacing,
            .scrolling = &gui.memory.get<detail::Scrolling>(id)};
}

} // namespace

Ui::Scope Ui::panel(std::string_view name, const PanelOptions& options) {
    Gui& gui = *gui_;
    if (gui.hidden()) return {gui, gui.nest(), false};
    const std::size_t depth = gui.nest();
    gui.name_scope(name);
    const WidgetId id{gui.here().seed};
    if (const Pane* opened = gui.page().find_pane(id)) {
        gui.reenter_pane(*opened);
        return {gui, depth};
    }

    Element root = scrolling_root(gui, id, options.background ? gui.theme.panel_padding : Vec2{});
    // A HUD that runs off the screen should not grow a scroll bar, and take the pointer with it.
    if (!options.background && !options.navigable) root.scrolling = nullptr;
    root.align = options.align.value_or(static_cast<Align>(static_cast<int>(options.anchor) % 3));
    gui.enter_pane({.id = id, .options = options}, root);
    return {gui, depth};
}

Ui::Scope Ui::modal(std::string_view title, const ModalOptions& options) {
    Gui& gui = *gui_;
    const WidgetId id = gui.make_pane_id(PaneKind::Modal, options.id.empty() ? title : options.id);
    if (options.open != nullptr && gui.inbox.read(id).activated) *options.open = false;
    if (gui.hidden() || (options.open != nullptr && !*options.open)) return {gui, gui.nest_hidden(), false};

    const std::size_t depth = gui.nest();
    gui.name_path(title);
    gui.enter_pane({.kind = PaneKind::Modal,
                    .id = id,
                    .options = {.anchor = Anchor::Center, .width = options.width, .navigable = true},
                    .asks_back = options.open != nullptr},
                   scrolling_root(gui, id, gui.theme.panel_padding));
    if (!title.empty()) label(title, {.size = gui.theme.text_size * 1.2F, .bold = true});
    return {gui, depth};
}

Ui::Scope Ui::popup(std::string_view name, bool& open) {
    Gui& gui = *gui_;
    // It belongs to the widget before it, so two with one name keep apart when the first is hidden.
    const WidgetId id{hash_combine(static_cast<Hash>(gui.last.id), hash_text(name, gui.here().seed))};
    if (gui.inbox.read(id).activated) open = false;
    if (gui.hidden() || !open) return {gui, gui.nest_hidden(), false};

    const bool has_owner =
        gui.last.index != detail::no_element && gui.page()[gui.last.index].pane != detail::GuiPage::hidden_pane;
    const std::size_t depth = gui.nest();
    gui.name_path(name);
    gui.enter_pane({.kind = PaneKind::Popup,
                    .id = id,
                    .options = {.anchor = Anchor::Center, .navigable = true},
                    .beside = has_owner ? gui.last.index : detail::no_element,
                    .asks_back = true},
                   scrolling_root(gui, id, Vec2{1, 1} * gui.theme.window_padding.y));
    return {gui, depth};
}

void Ui::tooltip(std::string_view text) {
    Gui& gui = *gui_;
    if (text.empty() || !gui.is_explaining(gui.last.id)) return;
    const WidgetId id{hash_combine(static_cast<Hash>(gui.last.id), 2)};
    const detail::LastWidget owner = gui.last;
    const Scope tip(gui, gui.nest());
    if (const Pane* opened = gui.page().find_pane(id)) {
        gui.reenter_pane(*opened);
    } else {
        // About the size of the pointer's arrow, which it must not be under.
        const Rect arrow{gui.pointer.position(), Vec2{12, 18}};
        const Vec2 padding = gui.theme.field_padding + Vec2{1, 1};
        gui.enter_pane({.kind = PaneKind::Tooltip,
                        .id = id,
                        .options = {.rect = gui.focus.by_keys() ? std::nullopt : std::optional(arrow)},
                        .beside = owner.index},
                       {.padding = detail::padding_within(gui.theme.skins.panel, padding)});
    }
    const float size = std::max(gui.theme.text_size * 0.85F, std::min(gui.theme.text_size, 13.0F));
    label(text, {.size = size, .wrap = std::min(size * 22, gui.screen.x - 4 * gui.theme.field_padding.x)});
    gui.last = owner;
}

} // namespace weft

// The calls that concern the whole GUI.

#include <weft/ui/ui.hpp>

#include "gui.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <cmath>

namespace weft {

using detail::Element, detail::WidgetId;

Ui::Scope::~Scope() {
    gui_->unnest(depth_);
}

Ui::Ui(const Assets& assets) : gui_(std::make_unique<detail::Gui>(assets)) {}
Ui::Ui() : Ui(Assets()) {}
Ui::Ui(Ui&& other) noexcept = default;
Ui& Ui::operator=(Ui&& other) noexcept = default;
Ui::~Ui() = default;

WidgetStatus Ui::last() const {
    return gui_->last.status;
}

void Ui::focus_last() {
    gui_->focus.request(gui_->last.id);
}

bool Ui::back() {
    if (gui_->hidden()) return false;
    detail::Pane& pane = gui_->page().panes[gui_->here().pane];
    pane.asks_back = true;
    return gui_->inbox.read(pane.id).activated;
}

Theme& Ui::theme() {
    return gui_->theme;
}

void Ui::set_scale(float scale) {
    if (!(scale > 0 && std::isfinite(scale))) throw Error(concat("the GUI's scale must be above zero, not ", scale));
    gui_->screen *= gui_->scale / scale;
    gui_->scale = scale;
}

float Ui::scale() const {
    return gui_->scale;
}

Vec2 Ui::size() const {
    return gui_->screen;
}

void Ui::set_navigation(bool enabled) {
    gui_->focus.set_enabled(enabled);
}

void Ui::set_covered(bool covered) {
    gui_->pointer.set_covered(covered);
}

void Ui::reset_windows() {
    gui_->memory.for_each<detail::WindowPlace>([](detail::WindowPlace& place) { place.rect.reset(); });
}

bool Ui::wants_pointer() const {
    return gui_->pointer.wanted();
}

bool Ui::wants_navigation() const {
    return gui_->focus.focused() != WidgetId::None || gui_->focus.in_modal();
}

bool Ui::wants_text() const {
    const Element* typist = gui_->shown().find(gui_->focus.typist());
    return typist != nullptr && !typist->chrome;
}

std::optional<Rect> Ui::find(std::string_view text) const {
    return find(std::initializer_list<std::string_view>{text});
}

std::optional<Rect> Ui::find(std::initializer_list<std::string_view> path) const {
    const Element* found = gui_->shown().find(std::span(path));
    if (found == nullptr) return std::nullopt;
    const Rect rect = found->clip.encloses(found->rect) ? found->rect : found->visible();
    return Rect{rect.position * gui_->scale, rect.size * gui_->scale};
}

std::string_view Ui::focused_text() const {
    const WidgetId typist = gui_->focus.typist();
    if (const Element* focused = gui_->shown().find(typist != WidgetId::None ? typist : gui_->focus.focused()))
        for (const std::string_view name : focused->names)
            if (!name.empty()) return name;
    return {};
}

bool Ui::handle(const DeviceEvent& event, const Canvas& canvas) {
    return gui_->handle(event, canvas);
}

void Ui::end_frame(Canvas& canvas, float dt) {
    gui_->end_frame(canvas, dt);
}

void Ui::set_clipboard(const Clipboard& clipboard) {
    gui_->clipboard = clipboard;
}

std::optional<Rect> Ui::typing_area() const {
    return wants_text() ? gui_->caret : std::nullopt;
}

} // namespace weft

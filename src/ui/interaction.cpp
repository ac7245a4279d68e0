#include "interaction.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {

bool Interaction::handle(const DeviceEvent& event, const Canvas& canvas) {
    if (const auto* button = std::get_if<MouseButtonEvent>(&event)) {
        point_at(canvas.window_to_screen(button->position));
        return click(*button);
    }
    if (const auto* stroke = std::get_if<KeyEvent>(&event)) return key(*stroke);
    if (const auto* button = std::get_if<PadButtonEvent>(&event)) return pad_button(*button);
    if (std::holds_alternative<WheelEvent>(event)) return wants_pointer();

    if (const auto* move = std::get_if<MouseMoveEvent>(&event)) point_at(canvas.window_to_screen(move->position));
    if (const auto* axis = std::get_if<PadAxisEvent>(&event)) pad_axis(*axis);
    if (const auto* connection = std::get_if<PadConnectionEvent>(&event)) stick_leans_.erase(connection->pad);
    if (std::holds_alternative<FocusLostEvent>(event)) {
        pointer_.reset();
        holding_ = false;
        pressed_ = WidgetId::None;
        held_keys_.reset();
    }
    return false;
}

void Interaction::start_frame() {
    activated_.clear();
    focusable_.clear();
    for (std::size_t panel = page_->panels.size(); panel-- > 0 && focusable_.empty();) {
        if (!page_->panels[panel].options.navigable) continue;
        for (const Widget& widget : page_->widgets)
            if (widget.panel == panel && widget.id != WidgetId::None) focusable_.push_back(widget.id);
    }
    if (std::ranges::count(focusable_, focused_) == 0)
        focused_ = focusable_.empty() ? WidgetId::None : focusable_.front();
}

bool Interaction::activated(WidgetId id) const {
    return id != WidgetId::None && std::ranges::count(activated_, id) > 0;
}

Highlights Interaction::highlights() const {
    const WidgetId under = under_pointer().button;
    // In a navigable panel the focus follows the pointer, and is the only highlight.
    const bool hovers = !holding_ && std::ranges::count(focusable_, under) == 0;
    return {.hovered = hovers ? under : WidgetId::None,
            .pressed = under == pressed_ ? pressed_ : WidgetId::None,
            .focused = focused_};
}

Interaction::Hit Interaction::under_pointer() const {
    if (!pointer_) return {};
    for (std::size_t panel = page_->panels.size(); panel-- > 0;) {
        for (const Widget& widget : page_->widgets)
            if (widget.panel == panel && widget.kind == WidgetKind::Button && widget.rect.contains(*pointer_))
                return {true, widget.id};
        if (page_->panels[panel].options.background && page_->panels[panel].rect.contains(*pointer_)) return {true};
    }
    return {};
}

void Interaction::point_at(Vec2 position) {
    pointer_ = position;
    if (const WidgetId under = under_pointer().button; !holding_ && std::ranges::count(focusable_, under) > 0)
        focused_ = under;
}

bool Interaction::click(const MouseButtonEvent& event) {
    const Hit hit = under_pointer();
    if (event.button == MouseButton::Left) {
        if (!event.down && hit.button == pressed_) activated_.push_back(pressed_);
        holding_ = event.down && hit.covered;
        pressed_ = event.down ? hit.button : WidgetId::None;
    }
    return event.down && hit.covered;
}

bool Interaction::key(const KeyEvent& event) {
    const auto index = [](Key key) { return static_cast<std::size_t>(key); };
    held_keys_[index(event.key)] = event.down;
    if (!event.repeat) taken_keys_[index(event.key)] = false;
    // A key that was held for the game when a menu opened stays the game's.
    if (!event.down || (event.repeat && !taken_keys_[index(event.key)])) return false;
    if (!wants_navigation()) return event.repeat;

    const auto held = [&](Key left, Key right) { return held_keys_[index(left)] || held_keys_[index(right)]; };
    // Alt+Enter and Alt+Tab are for the window.
    if (held(Key::LeftAlt, Key::RightAlt)) return false;
    switch (event.key) {
    case Key::Up: move_focus(-1); break;
    case Key::Down: move_focus(1); break;
    case Key::Tab: move_focus(held(Key::LeftShift, Key::RightShift) ? -1 : 1); break;
    case Key::Enter:
    case Key::KeypadEnter:
    case Key::Space:
        if (!event.repeat) activated_.push_back(focused_);
        break;
    default: return false;
    }
    taken_keys_[index(event.key)] = true;
    return true;
}

bool Interaction::pad_button(const PadButtonEvent& event) {
    if (!event.down || !wants_navigation()) return false;
    switch (event.button) {
    case PadButton::Up: move_focus(-1); return true;
    case PadButton::Down: move_focus(1); return true;
    case PadButton::South: activated_.push_back(focused_); return true;
    default: return false;
    }
}

void Interaction::pad_axis(const PadAxisEvent& event) {
    // Two thresholds, so that a stick trembling about one of them moves the focus once.
    constexpr float pushed = 0.6F;
    constexpr float released = 0.35F;
    if (event.axis != PadAxis::LeftY) return;
    int& lean = stick_leans_[event.pad];
    if (event.value * static_cast<float>(lean) < released) lean = 0;
    if (lean == 0 && std::abs(event.value) > pushed) {
        lean = event.value < 0 ? -1 : 1;
        move_focus(lean);
    }
}

void Interaction::move_focus(int step) {
    if (focusable_.empty()) return;
    const auto count = std::ssize(focusable_);
    const auto current = std::ranges::find(focusable_, focused_) - focusable_.begin();
    focused_ = focusable_[static_cast<std::size_t>((current + step + count) % count)];
}

} // namespace weft::detail

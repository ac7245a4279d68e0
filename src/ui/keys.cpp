#include "keys.hpp"

#include <cmath>

namespace weft::detail {
namespace {

constexpr float first_repeat = 0.4F;
constexpr float later_repeats = 0.08F;

std::optional<FocusCommand> command_for(Key key, Modifiers modifiers) {
    // Alt+Enter and Alt+Tab are for the window.
    if (modifiers.alt || modifiers.super) return std::nullopt;
    const FocusCommand pane = modifiers.shift ? FocusCommand::PreviousPane : FocusCommand::NextPane;
    switch (key) {
    case Key::Up: return FocusCommand::Up;
    case Key::Down: return FocusCommand::Down;
    case Key::Left: return FocusCommand::Left;
    case Key::Right: return FocusCommand::Right;
    case Key::Tab: return modifiers.ctrl ? pane : modifiers.shift ? FocusCommand::Previous : FocusCommand::Next;
    case Key::PageUp: return modifiers.ctrl ? FocusCommand::PreviousTab : FocusCommand::PageUp;
    case Key::PageDown: return modifiers.ctrl ? FocusCommand::NextTab : FocusCommand::PageDown;
    case Key::Home: return FocusCommand::First;
    case Key::End: return FocusCommand::Last;
    case Key::Enter:
    case Key::KeypadEnter:
    case Key::Space: return FocusCommand::Activate;
    case Key::Escape: return FocusCommand::Back;
    default: return std::nullopt;
    }
}

std::optional<FocusCommand> command_for(PadButton button) {
    switch (button) {
    case PadButton::Up: return FocusCommand::Up;
    case PadButton::Down: return FocusCommand::Down;
    case PadButton::Left: return FocusCommand::Left;
    case PadButton::Right: return FocusCommand::Right;
    case PadButton::South: return FocusCommand::ActivateByPad;
    case PadButton::East: return FocusCommand::Back;
    case PadButton::North: return FocusCommand::Next;
    case PadButton::West: return FocusCommand::Previous;
    case PadButton::LeftShoulder: return FocusCommand::PreviousTab;
    case PadButton::RightShoulder: return FocusCommand::NextTab;
    case PadButton::Back: return FocusCommand::NextPane;
    default: return std::nullopt;
    }
}

bool is_direction(PadButton button) {
    return button == PadButton::Up || button == PadButton::Down || button == PadButton::Left ||
           button == PadButton::Right;
}

} // namespace

bool GuiKeys::handle(const DeviceEvent& event) {
    if (const auto* stroke = std::get_if<KeyEvent>(&event)) return key(*stroke);
    if (const auto* button = std::get_if<PadButtonEvent>(&event)) return pad_button(*button);
    if (std::holds_alternative<TextEvent>(event) || std::holds_alternative<CompositionEvent>(event)) return text(event);

    if (const auto* axis = std::get_if<PadAxisEvent>(&event)) pad_axis(*axis);
    if (const auto* connection = std::get_if<PadConnectionEvent>(&event)) {
        sticks_.erase(connection->pad);
        if (repeat_ && repeat_->pad == connection->pad) repeat_.reset();
    }
    if (std::holds_alternative<FocusLostEvent>(event)) {
        held_.reset();
        sticks_.clear();
        repeat_.reset();
    }
    return false;
}

void GuiKeys::advance(float dt, float line) {
    constexpr float dead_zone = 0.2F;
    constexpr float lines_a_second = 50;
    for (const auto& [pad, sticks] : sticks_)
        if (length(sticks.right) > dead_zone)
            focus_->scroll(sticks.right * (length(sticks.right) * lines_a_second * line * dt));

    if (!repeat_) return;
    repeat_->wait -= dt;
    if (repeat_->wait > 0) return;
    repeat_->wait = later_repeats;
    if (!press({repeat_->pad, repeat_->direction})) repeat_.reset();
}

Modifiers GuiKeys::modifiers() const {
    const auto held = [&](Key left, Key right) {
        return held_[static_cast<std::size_t>(left)] || held_[static_cast<std::size_t>(right)];
    };
    return {held(Key::LeftShift, Key::RightShift), held(Key::LeftCtrl, Key::RightCtrl),
            held(Key::LeftAlt, Key::RightAlt), held(Key::LeftSuper, Key::RightSuper)};
}

bool GuiKeys::key(const KeyEvent& event) {
    held_[static_cast<std::size_t>(event.key)] = event.down;
    Owner& owner = owners_[static_cast<std::size_t>(event.key)];
    // A key that was held for the game when a menu opened stays the game's.
    if (event.repeat && owner != Owner::Gui) return owner == Owner::Spent;
    owner = Owner::Game;
    if (!event.down) return false;

    const std::optional<FocusCommand> command = command_for(event.key, modifiers());
    const bool once = command == FocusCommand::Activate || command == FocusCommand::Back;
    if (event.key != Key::Tab && type(event)) {
        owner = Owner::Gui;
    } else if (once && event.repeat) {
        // It ended an edit, and must not now begin another or close the menu.
        owner = Owner::Spent;
    } else if ((command && focus_->run(*command)) || focus_->in_modal() || event.repeat) {
        owner = once ? Owner::Spent : Owner::Gui;
        // Shift or Ctrl may be let go before the widget hears of its step.
        if (WidgetInput& input = (*inbox_)[focus_->focused()]; input.steps != 0) input.modifiers = modifiers();
    }
    return owner != Owner::Game;
}

bool GuiKeys::text(const DeviceEvent& event) {
    // The Space that began an edit is not part of it.
    const auto* typed = std::get_if<TextEvent>(&event);
    if (typed != nullptr && typed->text == " " && owners_[static_cast<std::size_t>(Key::Space)] == Owner::Spent)
        return true;
    return type(event) || focus_->in_modal();
}

bool GuiKeys::pad_button(const PadButtonEvent& event) {
    if (!event.down) {
        if (repeat_ && repeat_->pad == event.pad && repeat_->direction == event.button) repeat_.reset();
        return false;
    }
    const bool taken = press(event);
    if (taken) repeat_.reset();
    if (taken && is_direction(event.button)) repeat_ = {event.pad, event.button, first_repeat};
    return taken;
}

bool GuiKeys::press(const PadButtonEvent& event) {
    const std::optional<FocusCommand> command = command_for(event.button);
    const bool tabs = command == FocusCommand::Next || command == FocusCommand::Previous;
    if (type(event)) return true;
    const bool was_run = command && focus_->run(*command);
    // A pad steps past a text input as the direction pad does, without starting to edit it.
    if (tabs) focus_->set_typist(WidgetId::None);
    return was_run || focus_->in_modal();
}

void GuiKeys::pad_axis(const PadAxisEvent& event) {
    Sticks& sticks = sticks_[event.pad];
    if (event.axis == PadAxis::RightX || event.axis == PadAxis::RightY) {
        (event.axis == PadAxis::RightX ? sticks.right.x : sticks.right.y) = event.value;
        return;
    }
    const bool stick = event.axis == PadAxis::LeftX || event.axis == PadAxis::LeftY;
    const auto direction = [&](int lean) {
        if (event.axis == PadAxis::LeftX) return lean < 0 ? PadButton::Left : PadButton::Right;
        return lean < 0 ? PadButton::Up : PadButton::Down;
    };

    // Two thresholds, so that a stick trembling about one of them moves the focus once.
    constexpr float pushed = 0.6F;
    constexpr float released = 0.35F;
    int& lean = sticks.leans[static_cast<std::size_t>(event.axis)];
    if (lean != 0 && event.value * static_cast<float>(lean) < released) {
        if (stick) pad_button({event.pad, direction(lean), false});
        lean = 0;
    }
    if (lean != 0 || !(std::abs(event.value) > pushed)) return;
    lean = event.value < 0 ? -1 : 1;
    if (stick)
        pad_button({event.pad, direction(lean), true});
    else if (focus_->typist() == WidgetId::None)
        focus_->run(event.axis == PadAxis::LeftTrigger ? FocusCommand::PageUp : FocusCommand::PageDown);
}

bool GuiKeys::type(const DeviceEvent& event) {
    if (focus_->typist() == WidgetId::None) return false;
    inbox_->add(focus_->typist(), {event, modifiers()});
    return true;
}

} // namespace weft::detail

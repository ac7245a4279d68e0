#include <weft/platform/devices.hpp>

namespace weft {

void Devices::ButtonState::set(bool down) {
    if (down != held) (down ? pressed : released) = true;
    held = down;
}

void Devices::Pad::let_go() {
    for (ButtonState& button : buttons) button.set(false);
    axes = {};
}

Devices::ButtonState Devices::state(PadButton button, std::optional<int> pad) const {
    ButtonState any;
    for (std::size_t number = 0; number < pads_.size(); ++number) {
        if (pad && *pad != static_cast<int>(number)) continue;
        const ButtonState one = pads_[number].buttons.at(static_cast<std::size_t>(button));
        any = {any.held || one.held, any.pressed || one.pressed, any.released || one.released};
    }
    return any;
}

float Devices::axis(PadAxis axis, int pad) const {
    return connected(pad) ? pads_[static_cast<std::size_t>(pad)].axes.at(static_cast<std::size_t>(axis)) : 0;
}

bool Devices::connected(int pad) const {
    return pad >= 0 && pad < std::ssize(pads_) && pads_[static_cast<std::size_t>(pad)].connected;
}

Devices::Pad* Devices::plug_in(int pad) {
    if (pad < 0 || pad >= max_pads) return nullptr;
    const auto number = static_cast<std::size_t>(pad);
    if (number >= pads_.size()) pads_.resize(number + 1);
    pads_[number].connected = true;
    return &pads_[number];
}

void Devices::let_go() {
    for (ButtonState& key : keys_) key.set(false);
    for (ButtonState& button : mouse_) button.set(false);
    for (Pad& pad : pads_) pad.let_go();
}

void Devices::handle(const DeviceEvent& event) {
    if (const auto* key = std::get_if<KeyEvent>(&event)) {
        if (!key->repeat) keys_[static_cast<std::size_t>(key->key)].set(key->down);
    } else if (const auto* click = std::get_if<MouseButtonEvent>(&event)) {
        pointer_ = click->position;
        mouse_.at(static_cast<std::size_t>(click->button)).set(click->down);
    } else if (const auto* move = std::get_if<MouseMoveEvent>(&event)) {
        pointer_ = move->position;
        motion_ += move->delta;
    } else if (const auto* turn = std::get_if<WheelEvent>(&event)) {
        wheel_ += turn->delta;
    } else if (const auto* typed = std::get_if<TextEvent>(&event)) {
        text_ += typed->text;
    } else if (const auto* connection = std::get_if<PadConnectionEvent>(&event)) {
        if (Pad* pad = plug_in(connection->pad); pad != nullptr && !connection->connected) {
            pad->let_go();
            pad->connected = false;
        }
    } else if (const auto* press = std::get_if<PadButtonEvent>(&event)) {
        if (Pad* pad = plug_in(press->pad)) pad->buttons.at(static_cast<std::size_t>(press->button)).set(press->down);
    } else if (const auto* lean = std::get_if<PadAxisEvent>(&event)) {
        if (Pad* pad = plug_in(lean->pad))
            pad->axes.at(static_cast<std::size_t>(lean->axis)) =
                math::is_nan(lean->value) ? 0 : math::clamp(lean->value, -1, 1);
    } else if (std::holds_alternative<FocusLostEvent>(event)) {
        lost_focus_ = true;
        let_go();
    }
}

void Devices::end_frame() {
    const auto settle = [](auto& buttons) {
        for (ButtonState& button : buttons) button = {button.held};
    };
    settle(keys_);
    settle(mouse_);
    for (Pad& pad : pads_) settle(pad.buttons);
    motion_ = {};
    wheel_ = {};
    text_.clear();
    wants_text_ = false;
    lost_focus_ = false;
}

} // namespace weft

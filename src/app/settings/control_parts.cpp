#include "control_parts.hpp"

#include <weft/core/detail/letters.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

using Range = Analog::Range;
using FourButtons = std::array<DeviceButton, 4>;

bool is_trigger(PadAxis axis) {
    return axis == PadAxis::LeftTrigger || axis == PadAxis::RightTrigger;
}

bool is_upright(PadAxis axis) {
    return axis == PadAxis::LeftY || axis == PadAxis::RightY;
}

bool on_left_stick(PadAxis axis) {
    return axis == PadAxis::LeftX || axis == PadAxis::LeftY;
}

std::optional<DeviceButton> as_button(const Control& control) {
    if (const auto* key = std::get_if<Key>(&control)) return *key;
    if (const auto* click = std::get_if<MouseButton>(&control)) return *click;
    if (const auto* press = std::get_if<PadButton>(&control)) return *press;
    return {};
}

/// A lone button pushes an axis to the right.
FourButtons buttons_of(const Control& control, std::size_t directions) {
    if (const auto* pair = std::get_if<ButtonPair>(&control)) return {pair->negative, pair->positive, no_key, no_key};
    if (const auto* cross = std::get_if<ButtonCross>(&control))
        return {cross->left, cross->right, cross->up, cross->down};
    FourButtons buttons{no_key, no_key, no_key, no_key};
    buttons[directions == 1 ? 0 : 1] = as_button(control).value_or(no_key);
    return buttons;
}

Analog half_of(PadAxis axis, bool positive) {
    return {axis, positive ? Range::Positive : Range::Negative};
}

float dead_zone_of(const Control& control) {
    if (const auto* stick = std::get_if<Stick>(&control)) return stick->dead_zone;
    const auto* analog = std::get_if<Analog>(&control);
    return analog == nullptr || is_trigger(analog->axis) ? Stick().dead_zone : analog->dead_zone;
}

} // namespace

std::optional<DeviceKind> device_of(const Control& control) {
    if (std::holds_alternative<Mouse>(control)) return {};
    const auto on_pad = [](const DeviceButton& button) { return std::holds_alternative<PadButton>(button); };
    const bool pad = std::holds_alternative<Stick>(control) || std::holds_alternative<Analog>(control) ||
                     std::ranges::any_of(buttons_of(control, 1), on_pad);
    return pad ? DeviceKind::Pad : DeviceKind::Keyboard;
}

std::size_t directions_of(const Control& control) {
    if (std::holds_alternative<Mouse>(control)) return 0;
    if (std::holds_alternative<ButtonCross>(control) || std::holds_alternative<Stick>(control)) return 4;
    if (const auto* analog = std::get_if<Analog>(&control))
        return analog->range == Range::Inverted || (analog->range == Range::Full && !is_trigger(analog->axis)) ? 2 : 1;
    return std::holds_alternative<ButtonPair>(control) ? 2 : 1;
}

std::optional<Control> input_of(const Control& control, std::size_t direction, std::size_t directions) {
    if (const auto* stick = std::get_if<Stick>(&control))
        return half_of(direction < 2 ? stick->x : stick->y, direction % 2 == 1);
    if (const auto* analog = std::get_if<Analog>(&control)) {
        const bool forwards = directions == 1 || direction == 1;
        if (direction >= 2 || (!forwards && analog->range > Range::Inverted)) return {};
        const bool positive = forwards == (analog->range == Range::Full || analog->range == Range::Positive);
        if (is_trigger(analog->axis) && !positive) return {};
        return half_of(analog->axis, positive);
    }
    const DeviceButton button = buttons_of(control, directions).at(direction);
    if (button == DeviceButton(no_key)) return {};
    return std::visit([](auto held) { return Control(held); }, button);
}

bool same_input(const Control& left, const Control& right) {
    const auto* first = std::get_if<Analog>(&left);
    const auto* second = std::get_if<Analog>(&right);
    if (first == nullptr || second == nullptr) return left == right;
    return first->axis == second->axis && first->range == second->range;
}

bool input_fits(const Control& input, std::size_t direction, std::size_t directions) {
    const auto* analog = std::get_if<Analog>(&input);
    if (analog == nullptr || directions < 4) return true;
    // A `Stick` cannot be turned over.
    const bool as_pushed =
        is_upright(analog->axis) == (direction >= 2) && (analog->range == Range::Positive) == (direction % 2 == 1);
    return !is_trigger(analog->axis) && as_pushed;
}

Control with_input(const Control& control, const Control& input, std::size_t direction, std::size_t directions) {
    if (const auto* analog = std::get_if<Analog>(&input)) {
        const float dead_zone = is_trigger(analog->axis) ? left_trigger.dead_zone : dead_zone_of(control);
        if (directions == 1) return Analog{analog->axis, analog->range, dead_zone};
        const bool upright = (analog->range == Range::Positive) == (direction == 1);
        if (directions == 2) return Analog{analog->axis, upright ? Range::Full : Range::Inverted, dead_zone};
        const Stick stick = on_left_stick(analog->axis) ? left_stick : right_stick;
        return Stick{stick.x, stick.y, dead_zone};
    }
    if (directions == 1) return input;
    FourButtons buttons = buttons_of(control, directions);
    buttons.at(direction) = as_button(input).value_or(no_key);
    if (directions == 2) return ButtonPair{buttons[0], buttons[1]};
    return ButtonCross{buttons[0], buttons[1], buttons[2], buttons[3]};
}

bool is_blank(const Control& control) {
    return device_of(control) == DeviceKind::Keyboard && buttons_of(control, 1) == buttons_of(no_key, 1);
}

std::string spaced_name(std::string_view name) {
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char letter = name[at];
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool new_word = at > 0 && is_small(name[at - 1]) && (capital || (letter >= '0' && letter <= '9'));
        if (new_word) words += ' ';
        words += letter == '_' ? ' ' : new_word && capital ? lower_case(letter) : letter;
    }
    return words;
}

std::string input_label(const Control& input) {
    if (const auto* key = std::get_if<Key>(&input)) {
        const std::string name = to_string(*key);
        return name.starts_with("Digit") ? name.substr(5) : spaced_name(name);
    }
    if (const auto* click = std::get_if<MouseButton>(&input)) return spaced_name(concat("Mouse", *click));
    if (const auto* press = std::get_if<PadButton>(&input)) {
        const bool on_cross = *press >= PadButton::Up;
        const bool on_stick = *press == PadButton::LeftStick || *press == PadButton::RightStick;
        return spaced_name(concat(on_cross ? "D-pad" : "", *press, on_stick ? "Click" : ""));
    }
    const auto* analog = std::get_if<Analog>(&input);
    if (analog == nullptr || is_trigger(analog->axis)) return label_of(input);
    const bool positive = analog->range == Range::Positive;
    const char* way = is_upright(analog->axis) ? (positive ? "down" : "up") : (positive ? "right" : "left");
    return concat(on_left_stick(analog->axis) ? "L" : "R", " stick ", way);
}

} // namespace weft::detail

#include <weft/platform/buttons.hpp>

#include <weft/core/detail/letters.hpp>
#include <weft/core/text.hpp>

#include <array>
#include <span>

namespace weft {
namespace {

/// The names of consecutive enumerators, between spaces.
struct NameRun {
    int first = 0;
    std::string_view names;
};

constexpr std::array key_names{
    NameRun{static_cast<int>(Key::A),
            "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 "
            "Digit8 Digit9 Digit0 Enter Escape Backspace Tab Space Minus Equals LeftBracket RightBracket Backslash"},
    NameRun{static_cast<int>(Key::Semicolon),
            "Semicolon Apostrophe Grave Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen "
            "ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up NumLock KeypadDivide "
            "KeypadMultiply KeypadMinus KeypadPlus KeypadEnter Keypad1 Keypad2 Keypad3 Keypad4 Keypad5 Keypad6 Keypad7 "
            "Keypad8 Keypad9 Keypad0 KeypadPeriod IsoBackslash Menu"},
    NameRun{static_cast<int>(Key::LeftCtrl),
            "LeftCtrl LeftShift LeftAlt LeftSuper RightCtrl RightShift RightAlt RightSuper"},
};
constexpr std::array mouse_button_names{NameRun{0, "Left Middle Right Back Forward"}};
constexpr std::array pad_button_names{NameRun{
    0, "South East West North Back Guide Start LeftStick RightStick LeftShoulder RightShoulder Up Down Left Right"}};
constexpr std::array pad_axis_names{NameRun{0, "LeftX LeftY RightX RightY LeftTrigger RightTrigger"}};

template <class Enum>
std::string name_of(Enum value, std::span<const NameRun> runs, std::string_view unnamed) {
    for (auto [number, names] : runs) {
        for (; !names.empty(); ++number) {
            const std::string_view name = names.substr(0, names.find(' '));
            if (number == static_cast<int>(value)) return std::string(name);
            names.remove_prefix(name.size() == names.size() ? name.size() : name.size() + 1);
        }
    }
    return concat(unnamed, static_cast<int>(value));
}

template <class Enum>
std::optional<Enum> parse(std::string_view name, std::size_t count) {
    const std::string wanted = detail::loose(name);
    for (std::size_t number = 0; number < count; ++number)
        if (detail::loose(to_string(static_cast<Enum>(number))) == wanted) return static_cast<Enum>(number);
    return std::nullopt;
}

} // namespace

std::string to_string(Key key) {
    return name_of(key, key_names, "Key");
}

std::string to_string(MouseButton button) {
    return name_of(button, mouse_button_names, "MouseButton");
}

std::string to_string(PadButton button) {
    return name_of(button, pad_button_names, "PadButton");
}

std::string to_string(PadAxis axis) {
    return name_of(axis, pad_axis_names, "PadAxis");
}

std::optional<Key> parse_key(std::string_view name) {
    return parse<Key>(name, key_count);
}

std::optional<MouseButton> parse_mouse_button(std::string_view name) {
    return parse<MouseButton>(name, mouse_button_count);
}

std::optional<PadButton> parse_pad_button(std::string_view name) {
    return parse<PadButton>(name, pad_button_count);
}

std::optional<PadAxis> parse_pad_axis(std::string_view name) {
    return parse<PadAxis>(name, pad_axis_count);
}

} // namespace weft

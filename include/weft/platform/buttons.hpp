#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// A key by its place on the keyboard, named as on a US layout: W, A, S and D are the same four keys on every
/// layout. The values are USB usage ids.
// clang-format off
enum class Key : std::uint8_t {
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit1, Digit2, Digit3,
    Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Enter, Escape, Backspace, Tab, Space, Minus, Equals,
    LeftBracket, RightBracket, Backslash, Semicolon = 51, Apostrophe, Grave, Comma, Period, Slash, CapsLock, F1, F2,
    F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End,
    PageDown, Right, Left, Down, Up, NumLock, KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter,
    Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, Keypad0, KeypadPeriod,
    IsoBackslash, Menu, LeftCtrl = 224, LeftShift, LeftAlt, LeftSuper, RightCtrl, RightShift, RightAlt, RightSuper,
};
// clang-format on

enum class MouseButton : std::uint8_t { Left, Middle, Right, Back, Forward };

/// A gamepad button by its place: South is A on an Xbox pad and Cross on a PlayStation one.
enum class PadButton : std::uint8_t {
    South,
    East,
    West,
    North,
    Back,
    Guide,
    Start,
    LeftStick,
    RightStick,
    LeftShoulder,
    RightShoulder,
    Up,
    Down,
    Left,
    Right,
};

/// Sticks run from -1 to 1, with y down. Triggers run from 0 to 1.
enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

/// Sizes for arrays indexed by the enumerations above.
inline constexpr std::size_t key_count = 256;
inline constexpr std::size_t mouse_button_count = 5;
inline constexpr std::size_t pad_button_count = 15;
inline constexpr std::size_t pad_axis_count = 6;

/// The enumerator's name, such as "LeftShift". A key that has none gets its number: "Key135".
[[nodiscard]] std::string to_string(Key key);
[[nodiscard]] std::string to_string(MouseButton button);
[[nodiscard]] std::string to_string(PadButton button);
[[nodiscard]] std::string to_string(PadAxis axis);

/// The reverse of `to_string`, ignoring letter case, spaces, hyphens and underscores.
[[nodiscard]] std::optional<Key> parse_key(std::string_view name);
[[nodiscard]] std::optional<MouseButton> parse_mouse_button(std::string_view name);
[[nodiscard]] std::optional<PadButton> parse_pad_button(std::string_view name);
[[nodiscard]] std::optional<PadAxis> parse_pad_axis(std::string_view name);

} // namespace weft

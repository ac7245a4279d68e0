#pragma once

#include <weft/core/vec.hpp>
#include <weft/platform/buttons.hpp>

#include <string>
#include <variant>

namespace weft {

// Positions and sizes here are in the window's real pixels, from its top left, whatever the display's scale.
// `Canvas::window_to_screen` turns them into the game's units.

struct KeyEvent {
    Key key = Key::Space;
    bool down = true;
    bool repeat = false; ///< The key was already down, and the system is repeating it.
    /// The letter from 'a' to 'z' that the user's layout puts on the key, or else 0. Shortcuts such as Ctrl+Z go by it.
    char letter = 0;
};

struct MouseButtonEvent {
    MouseButton button = MouseButton::Left;
    bool down = true;
    Vec2 position;
};

struct MouseMoveEvent {
    Vec2 position;
    Vec2 delta;
};

struct WheelEvent {
    Vec2 delta; ///< In notches. Positive y is away from the user.
};

/// A pad keeps its number while it is plugged in. A new one takes the lowest number that is free, from 0.
struct PadConnectionEvent {
    int pad = 0;
    bool connected = true;
};

struct PadButtonEvent {
    int pad = 0;
    PadButton button = PadButton::South;
    bool down = true;
};

struct PadAxisEvent {
    int pad = 0;
    PadAxis axis = PadAxis::LeftX;
    float value = 0; ///< No dead zone is applied.
};

struct TextEvent {
    std::string text; ///< UTF-8, as typed under the user's layout.
};

/// An input method's unfinished text, which replaces the last. It ends with a `TextEvent`, or with empty text.
struct CompositionEvent {
    std::string text;
    std::size_t cursor = 0; ///< In bytes.
};

struct FocusLostEvent {};

struct ResizeEvent {
    IVec2 size;
};

/// The user closed the window or interrupted the program.
struct CloseEvent {};

/// Something that a device did. Plain data, so a test can make one with no window.
using DeviceEvent =
    std::variant<KeyEvent, MouseButtonEvent, MouseMoveEvent, WheelEvent, PadConnectionEvent, PadButtonEvent,
                 PadAxisEvent, TextEvent, CompositionEvent, FocusLostEvent, ResizeEvent, CloseEvent>;

} // namespace weft

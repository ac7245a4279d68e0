#pragma once

// What an action can be bound to. All of it is plain data, so a game can save its player's choices.

#include <weft/platform/buttons.hpp>

#include <variant>

namespace weft {

using DeviceButton = std::variant<Key, MouseButton, PadButton>;

/// An axis: -1, 0 or 1.
struct ButtonPair {
    DeviceButton negative;
    DeviceButton positive;

    friend constexpr bool operator==(const ButtonPair&, const ButtonPair&) = default;
};

/// A direction. Diagonals are no longer than straights.
struct ButtonCross {
    DeviceButton left;
    DeviceButton right;
    DeviceButton up;
    DeviceButton down;

    friend constexpr bool operator==(const ButtonCross&, const ButtonCross&) = default;
};

/// A direction. The dead zone is round, and the length rises smoothly from 0 at its edge to 1.
struct Stick {
    PadAxis x = PadAxis::LeftX;
    PadAxis y = PadAxis::LeftY;
    float dead_zone = 0.2F;

    friend constexpr bool operator==(const Stick&, const Stick&) = default;
};

/// A trigger, or one axis of a stick.
struct Analog {
    enum class Range : std::uint8_t {
        Full,
        Inverted,
        Positive, ///< One side alone, from 0 to 1.
        Negative, ///< The other side, also from 0 to 1.
    };

    PadAxis axis = PadAxis::LeftX;
    Range range = Range::Full;
    float dead_zone = 0.2F;

    friend constexpr bool operator==(const Analog&, const Analog&) = default;
};

enum class Mouse : std::uint8_t {
    Position, ///< In the screen's units.
    Motion,   ///< In the window's pixels, since the last tick.
    Wheel,    ///< In notches, since the last tick.
};

using Control = std::variant<Key, MouseButton, PadButton, ButtonPair, ButtonCross, Stick, Analog, Mouse>;

/// Never pressed: for a direction of a pair or a cross that has no button.
inline constexpr Key no_key{}; // NOLINT(bugprone-invalid-enum-default-initialization)

inline constexpr ButtonCross arrow_keys{Key::Left, Key::Right, Key::Up, Key::Down};
inline constexpr ButtonCross wasd_keys{Key::A, Key::D, Key::W, Key::S};
inline constexpr ButtonCross direction_pad{PadButton::Left, PadButton::Right, PadButton::Up, PadButton::Down};
inline constexpr Stick left_stick{PadAxis::LeftX, PadAxis::LeftY};
inline constexpr Stick right_stick{PadAxis::RightX, PadAxis::RightY};
inline constexpr Analog left_trigger{PadAxis::LeftTrigger, Analog::Range::Positive, 0.05F};
inline constexpr Analog right_trigger{PadAxis::RightTrigger, Analog::Range::Positive, 0.05F};

/// For a settings screen: "Space", "Mouse Left", "Pad South", "W/A/S/D", "Left stick".
[[nodiscard]] std::string label_of(const Control& control);

} // namespace weft

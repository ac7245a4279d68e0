#pragma once

// Taking a control apart into "inputs", one for each direction, and putting it together again. An input is a key, a
// button, a trigger, or a stick pushed one way. Directions are left, right, up and down.

#include <weft/platform/controls.hpp>

namespace weft::detail {

enum class DeviceKind : std::uint8_t { Keyboard, Pad };

/// The mouse's buttons count as keyboard. Nothing for its position, motion and wheel.
[[nodiscard]] std::optional<DeviceKind> device_of(const Control& control);
/// 1, 2 or 4, or 0 for the mouse's position, motion and wheel.
[[nodiscard]] std::size_t directions_of(const Control& control);

/// The input that pushes an action of so many directions that way.
[[nodiscard]] std::optional<Control> input_of(const Control& control, std::size_t direction, std::size_t directions);
[[nodiscard]] bool same_input(const Control& left, const Control& right);
/// Whether `with_input` can use it.
[[nodiscard]] bool input_fits(const Control& input, std::size_t direction, std::size_t directions);
/// `control` with one direction replaced. A stick takes all the directions, and so gives them all up at once.
[[nodiscard]] Control with_input(const Control& control, const Control& input, std::size_t direction,
                                 std::size_t directions);
/// Whether every direction is `no_key`.
[[nodiscard]] bool is_blank(const Control& control);

/// "LeftShift" as "Left shift".
[[nodiscard]] std::string spaced_name(std::string_view name);
/// "Left shift", "South", "Left stick up".
[[nodiscard]] std::string input_label(const Control& input);

} // namespace weft::detail

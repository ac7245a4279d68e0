#pragma once

#include "focus.hpp"

#include <bitset>
#include <map>

namespace weft::detail {

/// Turns keys, text and pads into commands for the focus, or hands them to the widget that is being typed in.
class GuiKeys {
public:
    GuiKeys(GuiFocus& focus, GuiInbox& inbox) : focus_(&focus), inbox_(&inbox) {}

    /// True if the game should not see the event.
    bool handle(const DeviceEvent& event);
    /// Repeats a direction that a pad holds, and scrolls by its right stick at `line` units a step.
    void advance(float dt, float line);
    [[nodiscard]] Modifiers modifiers() const;

private:
    enum class Owner : std::uint8_t {
        Game,
        Gui,
        Spent, ///< The GUI's, and its repeats do nothing.
    };

    struct Sticks {
        std::array<int, pad_axis_count> leans{};
        Vec2 right;
    };

    struct Repeat {
        int pad = 0;
        PadButton direction = PadButton::Down;
        float wait = 0;
    };

    bool key(const KeyEvent& event);
    bool text(const DeviceEvent& event);
    bool pad_button(const PadButtonEvent& event);
    bool press(const PadButtonEvent& event);
    void pad_axis(const PadAxisEvent& event);
    bool type(const DeviceEvent& event);

    GuiFocus* focus_;
    GuiInbox* inbox_;
    std::bitset<key_count> held_;
    std::array<Owner, key_count> owners_{};
    std::map<int, Sticks> sticks_;
    std::optional<Repeat> repeat_;
};

} // namespace weft::detail

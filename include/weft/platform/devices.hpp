#pragma once

#include <weft/platform/device_event.hpp>

#include <array>
#include <vector>

namespace weft {

/// The keyboard, mouse and pads as they are in this frame, a resource of the view. It is for what stays on this
/// machine, such as a pause key; whatever decides the game is an action. It does not see presses that the GUI took.
class Devices {
public:
    static constexpr bool view = true;
    /// Events from a pad with a higher number are ignored.
    static constexpr int max_pads = 64;

    [[nodiscard]] bool held(Key key) const { return state(key).held; }
    [[nodiscard]] bool held(MouseButton button) const { return state(button).held; }
    /// On the given pad, or on any.
    [[nodiscard]] bool held(PadButton button, std::optional<int> pad = {}) const { return state(button, pad).held; }

    /// Since the last frame.
    [[nodiscard]] bool pressed(Key key) const { return state(key).pressed; }
    [[nodiscard]] bool pressed(MouseButton button) const { return state(button).pressed; }
    [[nodiscard]] bool pressed(PadButton button, std::optional<int> pad = {}) const {
        return state(button, pad).pressed;
    }

    [[nodiscard]] bool released(Key key) const { return state(key).released; }
    [[nodiscard]] bool released(MouseButton button) const { return state(button).released; }
    [[nodiscard]] bool released(PadButton button, std::optional<int> pad = {}) const {
        return state(button, pad).released;
    }

    /// With no dead zone. 0 for a pad that is not there.
    [[nodiscard]] float axis(PadAxis axis, int pad) const;
    [[nodiscard]] bool connected(int pad) const;

    /// In the screen's units.
    [[nodiscard]] Vec2 pointer() const { return pointer_; }
    // These are since the last frame.
    [[nodiscard]] Vec2 motion() const { return motion_; }
    [[nodiscard]] Vec2 wheel() const { return wheel_; }
    [[nodiscard]] bool lost_focus() const { return lost_focus_; }
    /// What was typed since the last frame. The keyboard makes text only after a frame that called this.
    [[nodiscard]] const std::string& text() const {
        wants_text_ = true;
        return text_;
    }

    // The app makes these calls, with positions already in the screen's units.

    /// Losing focus lets go of everything, and unplugging a pad of all that it held.
    void handle(const DeviceEvent& event);
    [[nodiscard]] bool wants_text() const { return wants_text_; }
    void end_frame();

private:
    struct ButtonState {
        bool held = false;
        bool pressed = false;
        bool released = false;

        void set(bool down);
    };

    struct Pad {
        bool connected = false;
        std::array<ButtonState, pad_button_count> buttons{};
        std::array<float, pad_axis_count> axes{};

        void let_go();
    };

    [[nodiscard]] ButtonState state(Key key) const { return keys_[static_cast<std::size_t>(key)]; }
    [[nodiscard]] ButtonState state(MouseButton button) const { return mouse_.at(static_cast<std::size_t>(button)); }
    [[nodiscard]] ButtonState state(PadButton button, std::optional<int> pad) const;
    Pad* plug_in(int pad);
    void let_go();

    std::array<ButtonState, key_count> keys_{};
    std::array<ButtonState, mouse_button_count> mouse_{};
    std::vector<Pad> pads_;
    Vec2 pointer_;
    Vec2 motion_;
    Vec2 wheel_;
    std::string text_;
    mutable bool wants_text_ = false;
    bool lost_focus_ = false;
};

} // namespace weft

#pragma once

#include <weft/platform/controls.hpp>
#include <weft/platform/devices.hpp>
#include <weft/sim/actions.hpp>

#include <span>

namespace weft {

/// Which controls work each player's actions, a resource of the view that may be changed at any time. Players share
/// the keyboard and mouse, and have a pad each. Controls on one action add up, to a length of 1 at most.
class Bindings {
public:
    static constexpr bool view = true;

    /// Adds a control. Throws for a player out of range, or a dead zone that is not from 0 up to 1.
    void bind(ActionId action, const Control& control, int player = 0);
    /// Replaces all of its controls. With none, it is unbound.
    void rebind(ActionId action, std::vector<Control> controls, int player = 0);
    /// In the order bound. Valid until the next change.
    [[nodiscard]] std::span<const Control> controls(ActionId action, int player = 0) const;
    /// Each action that has been bound, even to nothing, with its player, in the order first bound.
    [[nodiscard]] std::vector<std::pair<ActionId, int>> actions() const;

    /// Keeps the next key, button, trigger or push of a stick from the game and the GUI, for `take_captured`.
    void start_capture();
    void cancel_capture() { capturing_ = false; }
    [[nodiscard]] bool capturing() const { return capturing_; }
    /// What was captured, once.
    [[nodiscard]] std::optional<Control> take_captured();

    /// A pad that has no player goes, when it is plugged in or used, to the first who is bound to a pad and lacks one.
    [[nodiscard]] std::optional<int> pad_of(int player) const;
    /// Whoever had that pad gets this player's, if there is one. Throws for a pad or player out of range.
    void assign_pad(int pad, int player);

    // The app makes these calls, with positions already in the screen's units.

    /// True if the event was captured, and nothing else should see it.
    bool capture(const DeviceEvent& event);
    void handle(const DeviceEvent& event, Actions& actions);
    /// Declares the actions, and brings them up to date with changes made here.
    void apply(Actions& actions);

private:
    struct Binding {
        ActionId action;
        int player = 0;
        std::vector<Control> controls;
        Vec2 value;
        bool held = false;
        bool declared = false;
    };

    Binding& binding(ActionId action, int player);
    void seat(int pad);
    void add_distance(Mouse source, Vec2 distance, Actions& actions) const;

    std::vector<Binding> bindings_;
    std::array<std::optional<int>, max_players> pads_{};
    Devices devices_;
    std::optional<Control> captured_;
    bool capturing_ = false;
};

} // namespace weft

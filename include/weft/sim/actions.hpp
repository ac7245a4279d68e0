#pragma once

#include <weft/sim/tick_input.hpp>

namespace weft {

/// What sort of value an action has, which tells the monkey how to play it.
enum class ActionKind : std::uint8_t {
    Button,
    Axis,      ///< From -1 to 1.
    Direction, ///< No longer than 1.
    Position,  ///< A point on the screen.
    Motion,    ///< A distance since the last tick.
};

struct ActionInfo {
    std::uint8_t player = 0;
    std::uint8_t action = 0;
    ActionKind kind = ActionKind::Button;
    std::string name;

    friend bool operator==(const ActionInfo&, const ActionInfo&) = default;
};

/// The actions that the next tick will get, a resource of the view. Bindings write it, and so may any frame system:
///
///     void aim(const weft::Devices& devices, const weft::Canvas& canvas, weft::Actions& actions) {
///         actions.set(Action::Aim, canvas.screen_to_world(devices.pointer()));
///     }
///
/// Frames and ticks need not keep step: no press is lost or repeated, and distances add up exactly. A value stays until
/// it is next written. Each call throws for a player out of range, or for two enums that share a number.
class Actions {
public:
    static constexpr bool view = true;

    void hold(ActionId action, bool held, int player = 0) { drive(action, {held ? 1.0F : 0.0F, 0}, held, player); }
    /// Holds it for one tick, as a GUI button might.
    void tap(ActionId action, int player = 0);
    /// Gives it a value, such as a position, without holding it.
    void set(ActionId action, Vec2 value, int player = 0) { drive(action, value, false, player); }
    /// `set` and `hold` at once.
    void drive(ActionId action, Vec2 value, bool held, int player = 0);
    /// Adds a distance to the next tick's value alone. What is less than a step waits for a later tick.
    void add(ActionId action, Vec2 distance, int player = 0);
    /// The distance that was added, and that no tick has taken yet.
    [[nodiscard]] Vec2 pending(ActionId action, int player = 0) const;

    /// Makes an action known to the monkey, and by name to replays. Binding one does this.
    void declare(ActionId action, ActionKind kind, int player = 0);
    /// By player and then by action.
    [[nodiscard]] std::vector<ActionInfo> declared() const;

    /// Replaces `actions` by those of the next tick.
    void take(std::vector<ActionValue>& actions);
    /// Forgets the presses and distances that no tick has taken. What is held stays held.
    void drop_pending();

private:
    struct Latch {
        ActionInfo info;
        const TypeInfo* type = nullptr;
        bool declared = false;
        bool held = false;
        bool pressed = false; ///< Since the last tick.
        bool held_last_tick = false;
        Vec2 value;
        Vec2 value_while_held;
        double steps_x = 0;
        double steps_y = 0;
    };

    Latch& latch(ActionId action, int player);

    std::vector<Latch> latches_;
};

} // namespace weft

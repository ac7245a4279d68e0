#pragma once

#include <weft/sim/tick_input.hpp>

#include <span>

namespace weft {

/// What one player is doing in this tick. Each call is O(1).
class PlayerInput {
public:
    static constexpr const char* type_name = "weft::PlayerInput";

    /// A press, however short, is held for at least one tick. A stick or a trigger is held when it is half way over.
    [[nodiscard]] bool held(ActionId action) const { return has(held_, action); }
    /// True in exactly one tick for a press.
    [[nodiscard]] bool pressed(ActionId action) const { return has(pressed_, action); }
    [[nodiscard]] bool released(ActionId action) const { return has(released_, action); }
    [[nodiscard]] bool any_pressed() const { return pressed_ != 0; }

    /// From -1 to 1 for a pair of keys or one axis of a stick, and from 0 to 1 for a button or a trigger.
    [[nodiscard]] float axis(ActionId action) const { return axis2(action).x; }
    /// A direction no longer than 1 with y down, a pointer's position, or how far the mouse moved since the last tick.
    [[nodiscard]] Vec2 axis2(ActionId action) const {
        return action.index() < steps_.size() ? to_vec2(steps_[action.index()]) / axis_steps : Vec2{};
    }

    static void describe(Describe<PlayerInput>& type);

private:
    friend class Input;

    static bool has(std::uint64_t bits, ActionId action) { return (bits >> action.index() & 1U) != 0; }

    std::uint64_t held_ = 0;
    std::uint64_t pressed_ = 0;
    std::uint64_t released_ = 0;
    std::vector<IVec2> steps_;
};

/// Every player's actions in this tick, a resource of the simulation. The calls that name no player mean player 0.
class Input {
public:
    static constexpr const char* type_name = "weft::Input";

    /// One who is not playing is at rest. Throws unless `index` is from 0 up to `max_players`.
    [[nodiscard]] const PlayerInput& player(int index) const;

    [[nodiscard]] bool held(ActionId action) const { return player(0).held(action); }
    [[nodiscard]] bool pressed(ActionId action) const { return player(0).pressed(action); }
    [[nodiscard]] bool released(ActionId action) const { return player(0).released(action); }
    [[nodiscard]] float axis(ActionId action) const { return player(0).axis(action); }
    [[nodiscard]] Vec2 axis2(ActionId action) const { return player(0).axis2(action); }

    static void describe(Describe<Input>& type);

private:
    friend class Simulation;

    void advance(std::span<const ActionValue> actions);

    std::vector<PlayerInput> players_;
};

} // namespace weft

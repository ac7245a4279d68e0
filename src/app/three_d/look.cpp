#include "look.hpp"

#include "../online/delayed_input.hpp"

#include <weft/app/app_control.hpp>
#include <weft/app/online.hpp>
#include <weft/platform/bindings.hpp>
#include <weft/scene/scene_stack.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

const Online* match_of(const World& view) {
    const auto* online = view.try_resource<Online>();
    return online != nullptr && online->in_match() ? online : nullptr;
}

/// Which of this machine's players a head is. In a match that is player 0, whatever the seat.
std::optional<int> user_of(const FirstPerson& head, const World& view) {
    if (match_of(view) != nullptr) return is_remote(head, view) ? std::nullopt : std::optional(0);
    const bool here = head.player >= 0 && head.player < view.resource<LookAction>().players;
    return here ? std::optional(head.player) : std::nullopt;
}

/// Leaves out what would go past the pitch limit. A tick clamps only the sum of its frames' motion, so a move back from
/// the limit would otherwise show nothing until it had undone the move beyond.
float within_pitch_limits(float down, int user, const World& simulation, const World& view) {
    std::optional<float> most;
    for (const auto [entity, present] : simulation.query<const FirstPerson>()) {
        const std::optional<FirstPerson> head = head_to_come(entity, simulation, view);
        if (!head || user_of(present, view) != user) continue;
        const float room = math::abs(head->max_pitch) + (down > 0 ? head->pitch : -head->pitch);
        most = std::max(most.value_or(0), room / FirstPerson::radians_per_unit);
    }
    return most ? math::clamp(down, -*most, *most) : down;
}

} // namespace

Vec2 lean_of(const Devices& devices, const Stick& stick, std::optional<int> pad) {
    Vec2 raw;
    for (int number = pad.value_or(0); number <= pad.value_or(Devices::max_pads - 1); ++number) {
        const Vec2 one{devices.axis(stick.x, number), devices.axis(stick.y, number)};
        if (length_squared(one) > length_squared(raw)) raw = one;
    }
    if (!(length(raw) > stick.dead_zone && stick.dead_zone < 1)) return {};
    return normalize(raw) * std::min((length(raw) - stick.dead_zone) / (1 - stick.dead_zone), 1.0F);
}

Vec2 look_motion(const LookControls& controls, Vec2 counts, Vec2 lean, float dt) {
    const Vec2 motion =
        counts * controls.sensitivity + lean * (controls.stick_rate * dt / FirstPerson::radians_per_unit);
    if (!math::is_finite(motion.x + motion.y)) return {};
    return {controls.invert_x ? -motion.x : motion.x, controls.invert_y ? -motion.y : motion.y};
}

bool is_remote(const FirstPerson& head, const World& view) {
    const Online* match = match_of(view);
    return match != nullptr && head.player != match->local_player();
}

std::optional<FirstPerson> head_to_come(Entity entity, const World& simulation, const World& view) {
    const auto* look = view.try_resource<LookAction>();
    const auto& control = view.resource<AppControl>();
    FirstPerson head = simulation.get<FirstPerson>(entity);
    if (look == nullptr || control.replaying || control.monkey || !head.can_turn || simulation.has<Paused>(entity))
        return std::nullopt;
    const std::optional<int> user = user_of(head, view);
    if (!user) return std::nullopt;

    for (const auto& [due, value] : view.resource<DelayedInput>().entries)
        if (due >= simulation.resource<Time>().tick && value.player == 0 && value.action == look->action.index())
            head.turn(to_vec2(value.steps) / axis_steps);
    head.turn(view.resource<Actions>().pending(look->action, *user));
    return head;
}

void gather_look(const World& simulation, ViewWorld view) {
    const auto& control = view->resource<AppControl>();
    if (control.paused || control.replaying || control.monkey) return;
    const auto& look = view->resource<LookAction>();
    const auto& controls = view->resource<LookControls>();
    const auto& devices = view->resource<Devices>();
    for (int user = 0; user < look.players; ++user) {
        // A lone player whom no binding has given a pad may use any.
        const std::optional<int> pad = view->resource<Bindings>().pad_of(user);
        const Vec2 lean = pad || look.players == 1 ? lean_of(devices, controls.stick, pad) : Vec2{};
        const Vec2 counts = user == 0 && control.mouse_captured ? devices.motion() : Vec2{};
        Vec2 motion = look_motion(controls, counts, lean, view->resource<FrameTime>().real_dt);
        if (motion.y != 0) motion.y = within_pitch_limits(motion.y, user, simulation, *view);
        view->resource<Actions>().add(look.action, motion, user);
    }
}

} // namespace weft::detail

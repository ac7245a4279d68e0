#include <weft/sim/actions.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace {

/// Adds the whole steps of `waiting` to `steps`, and leaves the rest there.
int take_steps(double& waiting, int steps) {
    const int total = math::to_int(static_cast<double>(math::to_int(waiting)) + steps);
    waiting -= static_cast<double>(total) - steps;
    return total;
}

} // namespace

Actions::Latch& Actions::latch(ActionId action, int player) {
    const std::pair key(detail::checked_player(player), action.index());
    const auto key_of = [](const Latch& latch) { return std::pair(latch.info.player, latch.info.action); };
    auto found = std::ranges::lower_bound(latches_, key, {}, key_of);
    if (found == latches_.end() || key_of(*found) != key) {
        found = latches_.emplace(found);
        found->info = {key.first, key.second, ActionKind::Button, action.name()};
        found->type = &action.type();
    }
    if (found->type != &action.type())
        throw Error(concat(found->type->name, "::", found->info.name, " and ", action.type().name, "::", action.name(),
                           " are both action ", action.index(), "; put the actions in one enum, or number them apart"));
    return *found;
}

void Actions::tap(ActionId action, int player) {
    Latch& tapped = latch(action, player);
    tapped.pressed = true;
    tapped.value_while_held = {1, 0};
}

void Actions::drive(ActionId action, Vec2 value, bool held, int player) {
    Latch& driven = latch(action, player);
    if (held && !driven.held) driven.pressed = true;
    if (held) driven.value_while_held = value;
    driven.held = held;
    driven.value = value;
}

void Actions::add(ActionId action, Vec2 distance, int player) {
    Latch& moved = latch(action, player);
    if (math::is_finite(distance.x)) moved.steps_x += static_cast<double>(distance.x) * axis_steps;
    if (math::is_finite(distance.y)) moved.steps_y += static_cast<double>(distance.y) * axis_steps;
}

Vec2 Actions::pending(ActionId action, int player) const {
    const std::uint8_t number = detail::checked_player(player);
    for (const Latch& latch : latches_)
        if (latch.info.player == number && latch.info.action == action.index())
            return {static_cast<float>(latch.steps_x / axis_steps), static_cast<float>(latch.steps_y / axis_steps)};
    return {};
}

void Actions::declare(ActionId action, ActionKind kind, int player) {
    Latch& declared = latch(action, player);
    declared.declared = true;
    declared.info.kind = kind;
}

std::vector<ActionInfo> Actions::declared() const {
    std::vector<ActionInfo> infos;
    for (const Latch& latch : latches_)
        if (latch.declared) infos.push_back(latch.info);
    return infos;
}

void Actions::take(std::vector<ActionValue>& actions) {
    actions.clear();
    for (Latch& latch : latches_) {
        const bool held = latch.held || latch.pressed;
        const IVec2 level = quantize(held ? latch.value_while_held : latch.value);
        const IVec2 steps{take_steps(latch.steps_x, level.x), take_steps(latch.steps_y, level.y)};
        if (held || steps != IVec2{})
            actions.push_back(
                {latch.info.player, latch.info.action, held, latch.pressed && latch.held_last_tick, steps});
        latch.held_last_tick = held;
        latch.pressed = false;
        if (latch.held) latch.value_while_held = latch.value;
    }
}

void Actions::drop_pending() {
    for (Latch& latch : latches_) {
        latch.pressed = false;
        latch.steps_x = 0;
        latch.steps_y = 0;
    }
}

} // namespace weft

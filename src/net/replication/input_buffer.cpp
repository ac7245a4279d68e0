#include "input_buffer.hpp"

#include "wire.hpp"

namespace weft::net::detail::replica {
namespace {

/// As many as one packet can tell of.
constexpr std::uint8_t most_presses_due = max_controls_ticks;

std::uint64_t held_actions(std::span<const ActionValue> actions) {
    std::uint64_t held = 0;
    for (const ActionValue& value : actions) held |= std::uint64_t{value.held} << value.action;
    return held;
}

} // namespace

bool InputBuffer::put(Tick tick, std::vector<ActionValue> actions, Tick now) {
    if (tick < heard_ || tick > now + 2 * max_lead(tick_rate_)) return false;
    heard_ = tick + 1;
    // Presses are counted as the client made them, since the server may have run other actions in between.
    const std::uint64_t held = held_actions(actions);
    std::uint64_t presses = held & ~std::exchange(heard_held_, held);
    for (ActionValue& value : actions)
        presses |= held & std::uint64_t{std::exchange(value.again, false)} << value.action;
    waiting_.push_back({tick, std::move(actions), presses});
    if (tick < now) reach(tick);
    return true;
}

void InputBuffer::reach(Tick now) {
    for (; !waiting_.empty() && waiting_.front().tick <= now; waiting_.pop_front()) {
        for (std::uint64_t presses = waiting_.front().presses; presses != 0; presses &= presses - 1) {
            std::uint8_t& due = presses_due_[static_cast<std::size_t>(std::countr_zero(presses))];
            if (due < most_presses_due) ++due;
        }
        latest_ = std::move(waiting_.front().actions);
        starved_ = 0;
    }
}

void InputBuffer::take(Tick now, std::uint8_t player, std::vector<ActionValue>& actions) {
    ++starved_;
    reach(now);
    if (starved_ > std::max(tick_rate_ / 4, 1)) {
        latest_.clear();
        starved_ = 0;
    }

    const std::size_t first = actions.size();
    actions.insert(actions.end(), latest_.begin(), latest_.end());
    for (std::uint8_t action = 0; action < max_actions; ++action) {
        if (presses_due_[action] == 0) continue;
        --presses_due_[action];
        const std::span own = std::span(actions).subspan(first);
        const auto found = std::ranges::find(own, action, &ActionValue::action);
        ActionValue& value = found != own.end() ? *found : actions.emplace_back(ActionValue{player, action});
        value.held = true;
        value.again = (held_ >> action & 1U) != 0;
    }
    held_ = held_actions(std::span(actions).subspan(first));
}

} // namespace weft::net::detail::replica

#include "input_buffer.hpp"

#include "wire.hpp"

namespace weft::net::detail::replica {

bool InputBuffer::put(Tick tick, std::vector<ActionValue> actions, Tick now) {
    if (tick < heard_ || tick > now + 2 * max_lead(tick_rate_)) return false;
    heard_ = tick + 1;
    if (tick >= now) {
        waiting_.push_back({tick, std::move(actions)});
        return true;
    }
    std::uint64_t before = 0;
    for (const ActionValue& value : latest_) before |= std::uint64_t{value.held} << value.action;
    for (ActionValue& value : actions) {
        const bool again = std::exchange(value.again, false);
        if (value.held && (again || (before >> value.action & 1U) == 0))
            missed_presses_ |= std::uint64_t{1} << value.action;
    }
    latest_ = std::move(actions);
    starved_ = 0;
    return true;
}

void InputBuffer::take(Tick now, std::uint8_t player, std::vector<ActionValue>& actions) {
    ++starved_;
    for (; !waiting_.empty() && waiting_.front().tick <= now; waiting_.pop_front()) {
        latest_ = std::move(waiting_.front().actions);
        starved_ = 0;
    }
    if (starved_ > std::max(tick_rate_ / 4, 1)) {
        latest_.clear();
        starved_ = 0;
    }

    const std::size_t first = actions.size();
    actions.insert(actions.end(), latest_.begin(), latest_.end());
    for (ActionValue& value : latest_) value.again = false;
    for (; missed_presses_ != 0; missed_presses_ &= missed_presses_ - 1) {
        const auto action = static_cast<std::uint8_t>(std::countr_zero(missed_presses_));
        const std::span own = std::span(actions).subspan(first);
        const auto found = std::ranges::find(own, action, &ActionValue::action);
        ActionValue& value = found != own.end() ? *found : actions.emplace_back(ActionValue{player, action});
        value.held = true;
        value.again = (held_ >> action & 1U) != 0;
    }
    held_ = 0;
    for (const ActionValue& value : std::span(actions).subspan(first))
        held_ |= std::uint64_t{value.held} << value.action;
}

} // namespace weft::net::detail::replica

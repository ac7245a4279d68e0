#include "input_log.hpp"

#include <weft/core/value.hpp>

#include <algorithm>

namespace weft::detail {

std::size_t InputLog::Spell::bytes() const {
    // The allocator's own bookkeeping is as large as a typical input.
    constexpr std::size_t allocation_overhead = 16;
    const std::size_t allocations = 2 + 2 * input.messages.size();
    return sizeof(Spell) + heap_bytes(value_of(input)) + allocations * allocation_overhead;
}

void InputLog::append(Tick tick, const TickInput& input) {
    if (!spells_.empty() && spells_.back().input == input) return;
    spells_.push_back({tick, input});
    bytes_ += spells_.back().bytes();
}

const TickInput& InputLog::at(Tick tick) const {
    return std::prev(std::ranges::upper_bound(spells_, tick, {}, &Spell::first))->input;
}

void InputLog::forget_before(Tick tick) {
    for (; spells_.size() > 1 && spells_[1].first <= tick; spells_.pop_front()) bytes_ -= spells_.front().bytes();
}

void InputLog::forget_from(Tick tick) {
    for (; !spells_.empty() && spells_.back().first >= tick; spells_.pop_back()) bytes_ -= spells_.back().bytes();
}

} // namespace weft::detail

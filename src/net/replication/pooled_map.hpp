#pragma once

#include "prefetch.hpp"

#include <bit>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

namespace weft::net::detail::replica {

/// A hash map whose search reads one place in memory, which can be asked for early. Values never move, and a pointer
/// to one that was erased is still safe to read: it finds a default value, or another key's.
template <class Value>
class PooledMap {
public:
    [[nodiscard]] Value* find(std::uint64_t key) const { return slots_[place_of(key)].value; }
    void expect(std::uint64_t key) const { prefetch(&slots_[home_of(key)]); }

    /// Adds a default value if there is none.
    Value& operator[](std::uint64_t key) {
        if (Value* found = find(key)) return *found;
        if (free_.empty()) free_.push_back(&pool_.emplace_back());
        if (2 * pool_.size() > slots_.size()) grow();
        Value* value = free_.back();
        free_.pop_back();
        slots_[place_of(key)] = {key, value};
        return *value;
    }

    /// It must be there.
    void erase(std::uint64_t key) {
        std::size_t gap = place_of(key);
        *free_.emplace_back(slots_[gap].value) = {};
        // Those after it move back, so that no search ends early at the gap.
        for (std::size_t at = wrapped(gap + 1); slots_[at].value != nullptr; at = wrapped(at + 1))
            if (wrapped(at - home_of(slots_[at].key)) >= wrapped(at - gap)) slots_[std::exchange(gap, at)] = slots_[at];
        slots_[gap] = {};
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        Value* value = nullptr;
    };

    [[nodiscard]] std::size_t wrapped(std::size_t place) const { return place & (slots_.size() - 1); }
    [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
        constexpr std::uint64_t golden = 0x9e37'79b9'7f4a'7c15;
        key *= golden;
        return (key ^ key >> 32U) * golden >> static_cast<unsigned>(64 - std::countr_zero(slots_.size()));
    }
    /// Where it is, or would go.
    [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
        std::size_t at = home_of(key);
        while (slots_[at].value != nullptr && slots_[at].key != key) at = wrapped(at + 1);
        return at;
    }
    void grow() {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size())))
            if (slot.value != nullptr) slots_[place_of(slot.key)] = slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16); ///< A power of two of them, at most half in use.
    std::deque<Value> pool_;
    std::vector<Value*> free_;
};

} // namespace weft::net::detail::replica

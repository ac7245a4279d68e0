#pragma once

#include <weft/core/hash.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace weft::detail {

/// Numbers by hash, in an open-addressed table that keeps its memory when it is cleared. Zero means none.
class IdTable {
public:
    [[nodiscard]] std::uint32_t& operator[](Hash key) {
        if (2 * (count_ + 1) > slots_.size()) enlarge();
        Slot& slot = slots_[place_of(key)];
        if (!slot.used) {
            slot = {key, 0, true};
            ++count_;
        }
        return slot.number;
    }

    [[nodiscard]] std::uint32_t find(Hash key) const { return slots_.empty() ? 0 : slots_[place_of(key)].number; }

    void clear() {
        if (std::exchange(count_, 0) > 0) std::ranges::fill(slots_, Slot{});
    }

private:
    struct Slot {
        Hash key = 0;
        std::uint32_t number = 0;
        bool used = false;
    };

    [[nodiscard]] std::size_t place_of(Hash key) const {
        const std::size_t mask = slots_.size() - 1;
        auto place = static_cast<std::size_t>(key & mask);
        while (slots_[place].used && slots_[place].key != key) place = (place + 1) & mask;
        return place;
    }

    void enlarge() {
        const std::vector<Slot> old =
            std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(64, 2 * slots_.size())));
        for (const Slot& slot : old)
            if (slot.used) slots_[place_of(slot.key)] = slot;
    }

    std::vector<Slot> slots_;
    std::size_t count_ = 0;
};

} // namespace weft::detail

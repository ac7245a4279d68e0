#pragma once

#include <weft/sim/time.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace weft::net::detail {

struct TickRange {
    Tick first = 0;
    Tick end = 0;
};

/// One item for each of some consecutive ticks.
template <class Item>
class Track {
public:
    explicit Track(Tick first = 0) : first_(first) {}

    [[nodiscard]] Tick end() const { return first_ + items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] const Item& at(Tick tick) const { return items_.at(tick - first_); }
    [[nodiscard]] const Item& last() const { return items_.back(); }
    [[nodiscard]] std::span<const Item> from(Tick tick) const { return std::span(items_).subspan(tick - first_); }

    void push(Item item) { items_.push_back(std::move(item)); }
    /// Adds blank items.
    void pad_to(Tick tick) {
        if (tick > end()) items_.resize(tick - first_);
    }

    /// Lets go of all but the `margin` items before `tick`. It does so in bulk, so that each is moved once on average.
    void forget(Tick tick, Tick margin) {
        tick = std::min(tick, end());
        if (tick <= first_ + margin) return;
        const Tick count = tick - margin - first_;
        if (count < items_.size() / 2) return;
        items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(count));
        first_ += count;
    }

private:
    Tick first_;
    std::vector<Item> items_;
};

} // namespace weft::net::detail

#pragma once

#include <weft/core/hash.hpp>
#include <weft/ecs/snapshot.hpp>
#include <weft/sim/tick_input.hpp>
#include <weft/sim/time.hpp>

#include <deque>

namespace weft::net::detail {

/// The world after so many ticks, and what the next one was given.
struct Moment {
    Snapshot world;
    Hash hash = 0; ///< Or 0, until it is needed.
    TickInput input;
};

/// Consecutive moments, of which there is always one. A copy shares their snapshots.
class Moments {
public:
    Moments() : Moments(0, {}) {}
    Moments(Tick first, Moment moment) : first_(first) { moments_.push_back(std::move(moment)); }

    [[nodiscard]] Tick first() const { return first_; }
    [[nodiscard]] Tick last() const { return first_ + moments_.size() - 1; }
    [[nodiscard]] const Moment& at(Tick tick) const { return moments_.at(tick - first_); }
    /// Adds it, if it is the one after the last.
    [[nodiscard]] Moment& place(Tick tick);
    void forget_before(Tick tick);

    [[nodiscard]] World world_at(Tick tick) const;
    [[nodiscard]] std::vector<std::byte> save_at(Tick tick) const;
    /// Works out the hashes that are missing, from one tick to another inclusive.
    void hash_between(Tick from, Tick to);
    [[nodiscard]] Hash hash_at(Tick tick);

private:
    Tick first_;
    std::deque<Moment> moments_;
};

} // namespace weft::net::detail

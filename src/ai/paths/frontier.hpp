#pragma once

#include "cells.hpp"

#include <bit>

namespace weft::detail {

/// What a search of a grid has reached, and which of that it has yet to expand.
///
/// Visits wait in a ring of buckets by their promise, the cost so far plus the estimate of the rest, and each bucket
/// gives the latest first. That is O(1), and needs no comparisons. Order within a bucket is not by promise, so a node
/// may be expanded again at a lower cost, and a search ends only once no bucket can beat the path in hand.
class Frontier {
public:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr PathCost unreached = UINT64_MAX;

    struct Visit {
        PathCost cost;
        Spot spot;
        std::uint32_t way;    ///< Four times the node's number, plus the heading that it was reached on.
        std::uint32_t parent; ///< A visit.
        std::uint32_t next;   ///< In its bucket.
    };

    /// Forgets the last search, in the time that that took. No promise to come is below `lowest`.
    void reset(std::size_t nodes, IVec2 grid_size, PathCost lowest);

    [[nodiscard]] const Visit& visit(std::uint32_t number) const { return visits_[number]; }
    [[nodiscard]] bool improves(std::uint32_t way, PathCost cost) const { return cost < best_[way / 4]; }

    void push(PathCost cost, PathCost promise, Spot spot, std::uint32_t way, std::uint32_t parent) {
        if (count_ == room_) grow();
        best_[way / 4] = cost;
        visits_[count_] = {cost, spot, way, parent, none};
        enqueue(visits_[count_], promise);
    }

    /// Pushes those of a node's jumps that improve on where they lead. `cost_of` takes a jump, and `estimate` a visit.
    /// Whether one improves is a coin toss to the processor, so this picks them out without a branch.
    template <class Jumps, class CostOf, class Estimate>
    void push_better(const Jumps& jumps, std::uint32_t parent, const CostOf& cost_of, const Estimate& estimate) {
        while (count_ + jumps.size() > room_) grow();
        Visit* const first = visits_.data() + count_;
        PathCost* const best = best_.data();
        Visit* end = first;
        for (const auto jump : jumps) {
            const PathCost cost = cost_of(jump);
            const PathCost known = best[jump.way / 4];
            end->cost = cost;
            end->spot = jump.to;
            end->way = jump.way;
            end += cost < known;
            best[jump.way / 4] = std::min(cost, known);
        }
        for (Visit* visit = first; visit != end; ++visit) {
            visit->parent = parent;
            enqueue(*visit, visit->cost + estimate(*visit));
        }
    }

    /// The visit to expand next, which stays until `pop`. There is `none` once no bucket starts below `bound`.
    [[nodiscard]] std::uint32_t peek(PathCost bound) {
        while (taken_ < count_) {
            std::uint64_t word = filled_[(current_ & ring_mask_) / 64] >> current_ % 64;
            while (word == 0) {
                current_ = (current_ | 63U) + 1;
                word = filled_[(current_ & ring_mask_) / 64];
            }
            current_ += static_cast<std::size_t>(std::countr_zero(word));
            if (current_ * bucket_width >= bound) break;
            const std::uint32_t first = heads_[current_ & ring_mask_];
            if (visits_[first].cost == best_[visits_[first].way / 4]) return first;
            pop(); // Its node has been reached more cheaply since.
        }
        return none;
    }

    void pop() {
        const std::size_t bucket = current_ & ring_mask_;
        const std::uint32_t next = visits_[heads_[bucket]].next;
        heads_[bucket] = next;
        filled_[bucket / 64] ^= static_cast<std::uint64_t>(next == none) << bucket % 64;
        ++taken_;
    }

private:
    /// Narrower than the least that a wrong step adds to a promise, which is 2 less the root of 2.
    static constexpr PathCost bucket_width = straight_cost / 2;

    void grow();

    /// Takes in the visit that follows the last.
    void enqueue(Visit& visit, PathCost promise) {
        const std::size_t bucket = promise / bucket_width & ring_mask_;
        const auto filled = static_cast<std::uint32_t>(filled_[bucket / 64] >> bucket % 64 & 1U);
        visit.next = heads_[bucket] | (filled - 1); // Which is `none` if the bucket was empty.
        heads_[bucket] = static_cast<std::uint32_t>(count_++);
        filled_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
    }

    std::vector<PathCost> best_; ///< By node.
    std::vector<Visit> visits_;
    std::size_t count_ = 0;
    std::size_t room_ = 0;
    std::size_t taken_ = 0;
    std::vector<std::uint32_t> heads_;  ///< By bucket, and stale unless it is filled.
    std::vector<std::uint64_t> filled_; ///< A bit for each bucket.
    std::size_t ring_mask_ = 0;
    std::size_t current_ = 0; ///< The lowest bucket in use, before it is wrapped into the ring.
};

} // namespace weft::detail

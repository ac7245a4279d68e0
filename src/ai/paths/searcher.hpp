#pragma once

#include "grid_cache.hpp"

#include <weft/ai/grid_search.hpp>

namespace weft::detail {

/// One search of a grid, which can pause between any two nodes. Some copy of the grid must outlive it.
class Searcher {
public:
    Searcher(const PathGrid& grid, IVec2 start, IVec2 goal, PathOptions options);

    /// Goes on until it ends, or has expanded `limit` nodes in all.
    [[nodiscard]] GridPath run(std::uint64_t limit);

private:
    enum class Method : std::uint8_t { FourSteps, EightSteps, ScannedJumps, StoredJumps };

    [[nodiscard]] PathStatus check_ends(IVec2 start, IVec2 goal) const;
    [[nodiscard]] bool jumps() const { return method_ == Method::ScannedJumps || method_ == Method::StoredJumps; }
    template <Method Kind>
    [[nodiscard]] PathCost estimate(Spot from) const;
    template <Method Kind>
    [[gnu::flatten]] void search(std::uint64_t limit);
    template <Method Kind>
    void step_from(std::uint32_t number);
    template <Method Kind>
    [[gnu::flatten, gnu::noinline]] void jump_from_start();
    template <Method Kind>
    void jump_from(std::uint32_t number);
    template <Method Kind>
    void land(const Frontier::Visit& from, std::uint32_t number, Spot to, Heading heading);
    /// Goes directly to the goal, if that way is open.
    bool finish_from(std::uint32_t number);
    [[nodiscard]] std::vector<IVec2> trace_turns() const;

    GridCache::Lease lease_;
    const GridIndex& index_;
    Frontier& frontier_;
    Method method_ = Method::FourSteps;
    PathStatus status_;
    Spot start_;
    Spot goal_;
    std::uint64_t expanded_ = 0;
    PathCost best_cost_ = Frontier::unreached; ///< Of a path to the goal.
    std::uint32_t before_goal_ = Frontier::none;
};

} // namespace weft::detail

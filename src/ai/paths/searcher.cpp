#include "searcher.hpp"

namespace weft::detail {

Searcher::Searcher(const PathGrid& grid, IVec2 start, IVec2 goal, PathOptions options)
    : lease_(grid), index_(lease_.index()), frontier_(lease_.frontier()), status_(check_ends(start, goal)) {
    if (status_ != PathStatus::Searching) return;
    start_ = Spot::of(start);
    goal_ = Spot::of(goal);
    if (start == goal) {
        status_ = PathStatus::Found;
        best_cost_ = 0;
        return;
    }

    const FlatCells& cells = index_.cells();
    std::size_t nodes = cells.count();
    std::uint32_t first_node = cells.index(start_);
    PathCost promise = 0;
    if (options.neighbors == Neighbors::Four) {
        promise = estimate<Method::FourSteps>(start_);
    } else if (!options.jump || !index_.uniform()) {
        method_ = Method::EightSteps;
        promise = estimate<Method::EightSteps>(start_);
    } else {
        method_ = grid.store_jumps ? Method::StoredJumps : Method::ScannedJumps;
        promise = estimate<Method::ScannedJumps>(start_);
        if (grid.store_jumps) nodes = index_.table()->corner_count();
        first_node = static_cast<std::uint32_t>(nodes++); // The start need not be a corner.
    }
    frontier_.reset(nodes, cells.size(), promise);
    frontier_.push(0, promise, start_, first_node * 4, Frontier::none);
}

GridPath Searcher::run(std::uint64_t limit) {
    if (status_ == PathStatus::Searching) {
        switch (method_) {
        case Method::FourSteps: search<Method::FourSteps>(limit); break;
        case Method::EightSteps: search<Method::EightSteps>(limit); break;
        case Method::ScannedJumps: search<Method::ScannedJumps>(limit); break;
        case Method::StoredJumps: search<Method::StoredJumps>(limit); break;
        }
    }
    if (status_ != PathStatus::Found) return {.status = status_, .nodes = expanded_};
    const PathCost cost = jumps() ? best_cost_ * index_.cheapest() : best_cost_;
    return {status_, trace_turns(), static_cast<double>(cost) / static_cast<double>(straight_cost), expanded_};
}

PathStatus Searcher::check_ends(IVec2 start, IVec2 goal) const {
    const FlatCells& cells = index_.cells();
    const auto off_map = [size = cells.size()](IVec2 cell) {
        return cell.x < 0 || cell.y < 0 || cell.x >= size.x || cell.y >= size.y;
    };
    if (off_map(start)) return PathStatus::StartOffMap;
    if (off_map(goal)) return PathStatus::GoalOffMap;
    if (*cells.at(Spot::of(start)) == 0) return PathStatus::StartBlocked;
    if (*cells.at(Spot::of(goal)) == 0) return PathStatus::GoalBlocked;
    return index_.joined(Spot::of(start), Spot::of(goal)) ? PathStatus::Searching : PathStatus::Unreachable;
}

/// Jumps are costed as if every cell cost 1.
template <Searcher::Method Kind>
PathCost Searcher::estimate(Spot from) const {
    if constexpr (Kind == Method::FourSteps) {
        const int steps = std::abs(goal_.x - from.x) + std::abs(goal_.y - from.y);
        return static_cast<PathCost>(steps) * straight_cost * index_.cheapest();
    } else if constexpr (Kind == Method::EightSteps) {
        return octile_cost(from, goal_) * index_.cheapest();
    } else {
        return octile_cost(from, goal_);
    }
}

template <Searcher::Method Kind>
void Searcher::search(std::uint64_t limit) {
    for (std::uint32_t next = frontier_.peek(best_cost_); next != Frontier::none; next = frontier_.peek(best_cost_)) {
        const Frontier::Visit& visit = frontier_.visit(next);
        if (best_cost_ != Frontier::unreached && visit.cost + estimate<Kind>(visit.spot) >= best_cost_) {
            frontier_.pop();
            continue;
        }
        if (expanded_ >= limit) return;
        ++expanded_;
        frontier_.pop();
        if constexpr (Kind == Method::FourSteps || Kind == Method::EightSteps)
            step_from<Kind>(next);
        else if (next == 0)
            jump_from_start<Kind>();
        else
            jump_from<Kind>(next);
    }
    status_ = best_cost_ != Frontier::unreached ? PathStatus::Found : PathStatus::Unreachable;
}

template <Searcher::Method Kind>
void Searcher::step_from(std::uint32_t number) {
    const Frontier::Visit from = frontier_.visit(number);
    const FlatCells& cells = index_.cells();
    const std::uint8_t* cell = cells.at(from.spot);
    const auto take = [&](IVec2 step, PathCost length) {
        const PathCost there = cell[cells.offset(step)];
        if (there == 0) return false;
        const Spot to = from.spot + step;
        const PathCost cost = from.cost + (*cell + there) * (length / 2);
        const std::uint32_t way = cells.index(to) * 4;
        if (!frontier_.improves(way, cost)) return true;
        frontier_.push(cost, cost + estimate<Kind>(to), to, way, number);
        if (to == goal_) {
            best_cost_ = cost;
            before_goal_ = number;
        }
        return true;
    };
    const bool east = take({1, 0}, straight_cost);
    const bool south = take({0, 1}, straight_cost);
    const bool west = take({-1, 0}, straight_cost);
    const bool north = take({0, -1}, straight_cost);
    if constexpr (Kind == Method::EightSteps) {
        if (east && south) take({1, 1}, diagonal_cost);
        if (west && south) take({-1, 1}, diagonal_cost);
        if (west && north) take({-1, -1}, diagonal_cost);
        if (east && north) take({1, -1}, diagonal_cost);
    }
}

template <Searcher::Method Kind>
void Searcher::land(const Frontier::Visit& from, std::uint32_t number, Spot to, Heading heading) {
    const FlatCells& cells = index_.cells();
    const std::uint32_t way =
        Kind == Method::StoredJumps ? index_.table()->way(cells, to, heading) : cells.index(to) * 4 + heading;
    const PathCost cost = from.cost + octile_cost(from.spot, to);
    if (frontier_.improves(way, cost)) frontier_.push(cost, cost + estimate<Kind>(to), to, way, number);
}

template <Searcher::Method Kind>
void Searcher::jump_from_start() {
    if (finish_from(0)) return;
    const Frontier::Visit from = frontier_.visit(0);
    const auto arrive = [&](Spot to, Heading heading) { land<Kind>(from, 0, to, heading); };
    if constexpr (Kind == Method::StoredJumps)
        index_.table()->sights().fan_all_round(index_.cells(), index_.bits(), start_, arrive);
    else
        index_.bits().fan_all_round(index_.cells(), start_, arrive);
}

// Fans know nothing of the goal, which is how they can be stored. A fan that would have crossed it has it in its box.
template <Searcher::Method Kind>
void Searcher::jump_from(std::uint32_t number) {
    const Frontier::Visit from = frontier_.visit(number);
    SpotBox seen;
    if constexpr (Kind == Method::StoredJumps) {
        const JumpTable& table = *index_.table();
        const JumpTable::Fan& fan = table.fan(from.way);
        seen = fan.seen;
        // A large table outgrows the cache, so each step fetches what the next will need.
        const auto cost_of = [&](JumpTable::Jump jump) {
            __builtin_prefetch(&table.fan(jump.way));
            return from.cost + octile_cost(from.spot, jump.to);
        };
        frontier_.push_better(table.jumps(fan), number, cost_of, [&](const Frontier::Visit& visit) {
            __builtin_prefetch(table.jumps(table.fan(visit.way)).data());
            return estimate<Kind>(visit.spot);
        });
    } else {
        seen = index_.bits().fan_out(index_.cells(), from.spot, from.way % 4,
                                     [&](Spot to, Heading heading) { land<Kind>(from, number, to, heading); });
    }
    if (seen.holds(goal_)) finish_from(number);
}

bool Searcher::finish_from(std::uint32_t number) {
    const Frontier::Visit& from = frontier_.visit(number);
    if (!index_.bits().reaches(index_.cells(), from.spot, goal_)) return false;
    best_cost_ = from.cost + octile_cost(from.spot, goal_);
    before_goal_ = number;
    return true;
}

std::vector<IVec2> Searcher::trace_turns() const {
    std::size_t edges = 0;
    for (std::uint32_t at = before_goal_; at != Frontier::none; at = frontier_.visit(at).parent) ++edges;
    std::vector<IVec2> turns;
    turns.reserve(jumps() ? 2 * edges + 1 : edges / 4 + 2);
    turns.push_back(goal_.cell());

    const auto sign = [](int number) { return static_cast<int>(number > 0) - static_cast<int>(number < 0); };
    IVec2 last_step;
    const auto go_back_to = [&](IVec2 cell) {
        const IVec2 step{sign(cell.x - turns.back().x), sign(cell.y - turns.back().y)};
        if (step == IVec2{}) return;
        if (step == last_step) turns.pop_back();
        turns.push_back(cell);
        last_step = step;
    };
    for (std::uint32_t at = before_goal_; at != Frontier::none; at = frontier_.visit(at).parent) {
        // Each edge goes diagonally first, and then straight.
        const IVec2 from = frontier_.visit(at).spot.cell();
        const IVec2 way = turns.back() - from;
        go_back_to(from + IVec2{sign(way.x), sign(way.y)} * std::min(std::abs(way.x), std::abs(way.y)));
        go_back_to(from);
    }
    std::ranges::reverse(turns);
    return turns;
}

} // namespace weft::detail

#include "flow_cells.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace weft {
namespace detail::flow {
namespace {

/// Dial's queue (1969). A bucket is as wide as the cheapest step, so its nodes cannot improve each other, and may
/// leave in any order. The ring is longer than the dearest step.
class Frontier {
public:
    explicit Frontier(std::span<const FlowNode> nodes) {
        heads_.fill(none);
        links_.reserve(nodes.size() + 256);
        for (const FlowNode& node : nodes) {
            bucket_ = math::min(bucket_, node.cost / one_cell);
            push(node);
        }
    }

    [[nodiscard]] bool empty() const { return count_ == 0; }

    void push(FlowNode node) {
        std::uint32_t& head = heads_[node.cost / one_cell % ring];
        std::uint32_t link = spare_;
        if (link == none) {
            link = static_cast<std::uint32_t>(links_.size());
            links_.emplace_back();
        }
        spare_ = links_[link].next;
        links_[link] = {node, head};
        head = link;
        ++count_;
    }

    FlowNode pop() {
        while (heads_[bucket_ % ring] == none) ++bucket_;
        std::uint32_t& head = heads_[bucket_ % ring];
        const std::uint32_t link = head;
        head = std::exchange(links_[link].next, spare_);
        spare_ = link;
        --count_;
        return links_[link].node;
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::uint32_t ring = 512;
    static_assert(ring > diagonal * 2 * PathGrid::max_cost / one_cell + 1);

    struct Link {
        FlowNode node;
        std::uint32_t next = none;
    };

    std::array<std::uint32_t, ring> heads_{};
    std::vector<Link> links_;
    std::uint32_t spare_ = none;
    std::uint32_t bucket_ = none;
    std::size_t count_ = 0;
};

/// Dijkstra's search outwards from the goals, for the length of one call.
class Flood {
public:
    explicit Flood(FlowBuild& build)
        : build_(build), frontier_(build.frontier), chunks_(build.map.chunks.size()),
          rows_(static_cast<std::size_t>(build.grid.size().y)),
          limit_(math::min(build.map.recipe.limit, highest_cost)) {
        for (std::size_t y = 0; y < rows_.size(); ++y) rows_[y] = build.grid.row(static_cast<int>(y));
    }

    void offer(IVec2 cell, std::uint32_t cost, unsigned ways) {
        if (cost > limit_) return;
        if (const std::optional<Slot> slot = slot_of(build_.map, cell))
            improve(writable(slot->chunk), slot->cell, cell, cost, ways);
    }

    /// Returns the nodes spent, and leaves the rest of the frontier in the build.
    std::uint32_t run(std::uint32_t budget) {
        std::uint32_t spent = 0;
        build_.frontier.clear();
        while (!frontier_.empty()) {
            const FlowNode node = frontier_.pop();
            const Cell known = read(build_.map, {node.x, node.y});
            if (!known.reached() || known.cost != node.cost || node.cost > limit_) continue;
            if (spent == budget) {
                build_.frontier.push_back(node);
            } else {
                expand(node);
                ++spent;
            }
        }
        return spent;
    }

private:
    FlowChunk& writable(std::size_t chunk) {
        if (chunks_[chunk] == nullptr) {
            std::optional<Shared<FlowChunk>>& kept = build_.map.chunks[chunk];
            chunks_[chunk] = &(kept ? *kept : kept.emplace()).write();
        }
        return *chunks_[chunk];
    }

    void improve(FlowChunk& chunk, std::size_t index, IVec2 cell, std::uint32_t cost, unsigned ways) {
        const std::uint32_t known = chunk.costs[index];
        if (known != 0 && known < cost) return;
        chunk.ways[index] = static_cast<std::uint8_t>(known == cost ? chunk.ways[index] | ways : ways);
        if (known == cost) return;
        chunk.costs[index] = cost;
        frontier_.push({static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y), cost});
    }

    [[nodiscard]] std::uint32_t ground_at(IVec2 cell) const {
        const std::size_t x = static_cast<unsigned>(cell.x);
        const std::size_t y = static_cast<unsigned>(cell.y);
        return y < rows_.size() && x < rows_[y].size() ? rows_[y][x] : 0;
    }

    /// The node's cell has a slot.
    void expand(FlowNode node) {
        constexpr int side = FlowChunk::side;
        const IVec2 cell{node.x, node.y};
        const IVec2 within{cell.x % side, cell.y % side};
        const bool inland = within.x > 0 && within.x < side - 1 && within.y > 0 && within.y < side - 1;
        FlowChunk& chunk = writable(slot_of(build_.map, cell)->chunk);
        const bool diagonals = build_.map.recipe.neighbors != Neighbors::Four;
        const std::uint32_t here = ground_at(cell);
        std::array<std::uint32_t, steps.size()> around{};
#pragma GCC unroll 8
        for (std::size_t way = 0; way < steps.size(); ++way) around[way] = ground_at(cell + steps[way]);
#pragma GCC unroll 8
        for (std::size_t way = 0; way < steps.size(); ++way) {
            const bool slants = way % 2 != 0;
            if (around[way] == 0) continue;
            if (slants && (!diagonals || around[way - 1] == 0 || around[(way + 1) % steps.size()] == 0)) continue;
            const std::uint32_t cost = node.cost + (slants ? diagonal : straight) * (here + around[way]);
            const unsigned back = 1U << (way ^ 4U);
            if (inland && cost <= limit_) {
                const IVec2 next = within + steps[way];
                improve(chunk, static_cast<unsigned>(next.y * side + next.x), cell + steps[way], cost, back);
            } else {
                offer(cell + steps[way], cost, back);
            }
        }
    }

    FlowBuild& build_;
    Frontier frontier_;
    std::vector<FlowChunk*> chunks_;
    std::vector<std::span<const std::uint8_t>> rows_;
    std::uint32_t limit_;
};

FlowRecipe recipe_of(const FlowField& field, const PathGrid& grid) {
    const double reach = field.reach > 0 ? static_cast<double>(math::min(field.reach, FlowField::max_reach)) : 0;
    FlowRecipe recipe{.neighbors = field.neighbors,
                      .limit = static_cast<std::uint32_t>(std::llround(reach * one_cell)) + goal_cost,
                      .grid = grid.fingerprint()};
    for (const Vec2 goal : field.goals)
        if (const IVec2 cell = grid.cell_at(goal); !grid.is_blocked(cell)) recipe.goals.push_back(cell);
    // Goals that swap places, or join in one cell, need no new build.
    std::ranges::sort(recipe.goals, {}, [](IVec2 cell) { return std::pair(cell.y, cell.x); });
    recipe.goals.erase(std::ranges::unique(recipe.goals).begin(), recipe.goals.end());
    return recipe;
}

FlowBuild empty_build(const PathGrid& grid, FlowRecipe recipe) {
    const auto chunks_in = [](int cells) {
        return (static_cast<std::size_t>(cells) + FlowChunk::side - 1) / FlowChunk::side;
    };
    FlowBuild build;
    build.grid = grid;
    build.map.recipe = std::move(recipe);
    build.map.origin = grid.origin;
    build.map.cell_size = grid.cell_size;
    build.map.columns = static_cast<std::uint16_t>(chunks_in(grid.size().x));
    build.map.chunks.resize(build.map.columns * chunks_in(grid.size().y));
    return build;
}

/// A build under way is never dropped for a newer one, or goals that keep moving would let none end.
std::uint32_t advance(FlowField& field, const PathGrid& grid, std::uint32_t budget) {
    std::optional<FlowBuild>& build = field.memory.build;
    const bool fresh = !build;
    if (fresh) {
        FlowRecipe recipe = recipe_of(field, grid);
        if (recipe == field.memory.finished->recipe) return 0;
        build = empty_build(grid, std::move(recipe));
    }
    Flood flood(*build);
    if (fresh)
        for (const IVec2 goal : build->map.recipe.goals) flood.offer(goal, goal_cost, 0);
    const std::uint32_t spent = flood.run(budget);
    if (build->frontier.empty()) {
        field.memory.finished = std::move(build->map);
        build.reset();
    }
    return spent;
}

} // namespace
} // namespace detail::flow

std::uint32_t FlowField::update(const PathGrid& cells) {
    return nodes_per_tick == 0 ? 0 : detail::flow::advance(*this, cells, nodes_per_tick);
}

void FlowField::finish(const PathGrid& cells) {
    memory.build.reset();
    detail::flow::advance(*this, cells, std::numeric_limits<std::uint32_t>::max());
}

} // namespace weft

#pragma once

#include <weft/ai/detail/flow_memory.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {

/// The way to the nearest goal from every cell of a `PathGrid`, for a crowd of any size to share: a resource, or a
/// component where a game has several. Set `goals` as often as you like. `add_ai` builds it again when one has moved to
/// another cell or the grid has changed, and until that build ends, it answers from the last.
///
///     world.insert_resource(weft::FlowField{.goals = {hero_position}, .reach = 40});
///     world.spawn(weft::Transform{nest}, weft::Steering{}, weft::FollowFlow{}, weft::Separation{},
///     weft::AvoidWalls{});
struct FlowField {
    static constexpr const char* type_name = "weft::FlowField";
    static constexpr float max_reach = 12'000'000;

    std::vector<Vec2> goals; ///< In the world. Those that are blocked or off the map count for nothing.
    float reach = max_reach; ///< Cells that cost more than this to leave for a goal are not reached.
    Neighbors neighbors = Neighbors::Eight;
    std::uint32_t nodes_per_tick = 20'000; ///< A build takes one node for each cell that it reaches.
    Entity grid;                           ///< Whose `PathGrid` `add_ai` builds it on. With none, the resource.

    detail::FlowMemory memory;

    /// One tick's work, which `add_ai` does for you. Returns the nodes spent. O(goals) if nothing has changed.
    std::uint32_t update(const PathGrid& cells);
    /// Brings it up to date now, whatever that costs.
    void finish(const PathGrid& cells);
    /// Whether a build has begun and not ended.
    [[nodiscard]] bool building() const { return memory.build.has_value(); }

    // These are O(1), but for O(goals) in a goal's own cell.

    /// Of a cheapest path to a goal, as `find_path` counts it, to 1 part in 100,000. None if the cell is not reached.
    [[nodiscard]] std::optional<double> cost_from(IVec2 cell) const;
    /// The next cell on that path. None at a goal, or if the cell is not reached.
    [[nodiscard]] std::optional<IVec2> next_cell(IVec2 cell) const;
    /// The way to go from a place in the world, with length 1. It is blended between cells, and leans away from walls.
    /// Zero on a goal, or if the place is not reached.
    [[nodiscard]] Vec2 direction_at(Vec2 position) const;
};

} // namespace weft

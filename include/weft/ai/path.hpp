#pragma once

#include <weft/ai/grid_search.hpp>
#include <weft/ecs/entity.hpp>

#include <optional>

namespace weft {

class World;

/// Asks for a path from the entity's `Transform` to `goal`, and holds the answer. Set `goal` as often as you like: a
/// search is made when it has moved to another cell, and when the grid has changed.
///
///     commands.spawn(weft::Transform{start}, weft::Path{.goal = door, .radius = 6});
struct Path {
    static constexpr const char* type_name = "weft::Path";

    std::optional<Vec2> goal; ///< In the world. With none, the path is dropped.
    float radius = 0;         ///< How far smoothing keeps from walls.
    bool smooth = true;       ///< Otherwise the points between the ends are the centres of the cells where it turns.
    PathOptions options;
    Entity grid; ///< Whose `PathGrid` to search. With none, the resource.

    PathStatus status = PathStatus::Idle;
    /// From where the entity was to the goal. While a new search waits, the old points stay if their way is still open.
    std::vector<Vec2> points;
    /// The point to head for, which whatever follows the path moves on. A new path starts it at 1, or, if the entity
    /// has moved during the search, at the first point in plain reach.
    std::uint32_t next = 0;

    /// What the engine keeps to know when to search.
    struct Request {
        static constexpr const char* type_name = "weft::Path::Request";

        Vec2 goal;
        float radius = 0;
        bool smooth = true;
        PathOptions options;
        std::uint64_t grid = 0;   ///< Its fingerprint.
        std::uint64_t ticket = 0; ///< Its place in the queue, or 0.
    };
    Request request;

    /// Whether the last point has been passed, and it is that of the present goal.
    [[nodiscard]] bool arrived() const {
        return status == PathStatus::Found && next >= points.size() && goal == request.goal;
    }
    /// Searches again though nothing has changed, as after a teleport.
    void search_again() { status = PathStatus::Idle; }
};

/// A resource that limits the work of each tick. A world without one has these defaults.
struct PathBudget {
    static constexpr const char* type_name = "weft::PathBudget";

    std::uint32_t nodes_per_tick = 10'000; ///< Among all searches, each of which counts as at least one.
};

/// Spends one tick's budget on the entities that wait for a `Path`: those that asked first, and then the lower entity.
/// A search that outlasts the budget goes on at the next call. `add_ai` runs this every tick.
void search_paths(World& world);

} // namespace weft

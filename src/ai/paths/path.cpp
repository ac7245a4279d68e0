// The queue of entities that wait for a path.

#include "waypoints.hpp"

#include <weft/ai/path.hpp>
#include <weft/core/codec.hpp>
#include <weft/ecs/world.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/transform.hpp>

#include <algorithm>

namespace weft {
namespace {

/// The search at the head of the queue. It is a resource while it outlasts a tick.
struct RunningSearch {
    static constexpr const char* type_name = "weft::RunningSearch";

    Entity entity;
    Vec2 from;
    PathSearch search;
};

/// The grid that a path is for, if there is one.
struct Terrain {
    const PathGrid* grid = nullptr;
    std::uint64_t fingerprint = 0;
};

bool same_point(Vec2 one, Vec2 other) {
    // The second test lets a NaN equal itself, so that it is not searched for on every tick.
    return one == other || hash_value(value_of(one)) == hash_value(value_of(other));
}

bool asks_the_same_way(const Path& path) {
    const Path::Request& request = path.request;
    return same_point({path.radius, 0}, {request.radius, 0}) && path.smooth == request.smooth &&
           path.options == request.options;
}

/// An end of a path may lie on the edge of a wall. The leg from there stays within its cell, and is not blocked by
/// that.
bool leg_is_open(const PathGrid& grid, Vec2 from, Vec2 to) {
    const IVec2 cell = grid.cell_at(from);
    return cell == grid.cell_at(to) ? !grid.is_blocked(cell) : grid.is_clear(from, to);
}

bool rest_is_open(const Path& path, const PathGrid& grid, Vec2 position) {
    for (std::size_t at = std::max<std::size_t>(path.next, 1); at < path.points.size(); ++at) {
        if (leg_is_open(grid, path.points[at - 1], path.points[at])) continue;
        // The wall may be behind the entity already.
        if (at != path.next || !leg_is_open(grid, position, path.points[at])) return false;
    }
    return true;
}

/// No queue counts as high as 2^63. A damaged ticket beyond that would make the next ones wrap round.
bool is_ticket(std::uint64_t ticket) {
    return ticket != 0 && ticket <= UINT64_MAX / 2;
}

/// Follows a goal that has stayed within its cell, if that needs no search.
bool nudge_goal(Path& path, const PathGrid& grid) {
    if (grid.cell_at(*path.goal) != grid.cell_at(path.request.goal)) return false;
    if (path.status == PathStatus::Found) {
        const std::size_t count = path.points.size();
        if (count < 2 || !grid.is_clear(path.points[count - 2], *path.goal, path.radius)) return false;
        path.points.back() = *path.goal;
        path.next = std::min(path.next, static_cast<std::uint32_t>(count - 1));
    }
    path.request.goal = *path.goal;
    return true;
}

std::vector<Vec2> points_of(const GridPath& found, const RunningSearch& running, const Path::Request& request) {
    const PathGrid& grid = running.search.grid();
    if (request.smooth || !found) return smooth_path(grid, found, running.from, request.goal, {request.radius});
    std::vector<Vec2> points = detail::waypoints_of(grid, found, running.from, request.goal);
    detail::spare_step_back(grid, points, 0);
    return points;
}

/// Where to join a path for an entity that has moved since its search began. With no point in reach, it goes back.
std::uint32_t point_to_join(const Path& path, const PathGrid& grid, Vec2 position) {
    if (path.points.empty()) return 0;
    if (position == path.points.front()) return 1;
    for (std::uint32_t at = 1; at < path.points.size(); ++at) {
        if (grid.is_clear(position, path.points[at], path.radius)) return at;
    }
    return 0;
}

class PathQueue {
public:
    explicit PathQueue(World& world) : world_(world), resource_(terrain_in(world.try_resource<const PathGrid>())) {
        if (const auto* running = world.try_resource<const RunningSearch>()) running_ = *running;
    }

    void gather() {
        bool still_wanted = false;
        std::vector<Entity> asking;
        for (auto [entity, path, transform] : world_.query<const Path, const Transform, Without<Paused>>()) {
            const bool begun = running_ && running_->entity == entity;
            if (!review(entity, path)) continue;
            // One that asks again in mid-search goes to the back, or it could hold up the rest for ever.
            if (!is_ticket(path.request.ticket) || (begun && path.status != PathStatus::Searching)) {
                asking.push_back(entity);
            } else {
                still_wanted = still_wanted || begun;
                last_ticket_ = std::max(last_ticket_, path.request.ticket);
                if (!begun) waiting_.emplace_back(path.request.ticket, entity);
            }
            if (path.status != PathStatus::Searching) world_.get<Path>(entity).status = PathStatus::Searching;
        }
        if (!still_wanted) running_.reset();
        for (const Entity entity : asking) {
            world_.get<Path>(entity).request.ticket = last_ticket_ + 1;
            waiting_.emplace_back(last_ticket_ + 1, entity);
        }
        std::ranges::sort(waiting_);
    }

    void spend(std::uint64_t budget) {
        for (auto next = waiting_.begin(); budget > 0 && (running_ || next != waiting_.end());) {
            if (!running_) begin((next++)->second);
            const std::uint64_t before = running_->search.nodes();
            const GridPath found = running_->search.advance(budget);
            budget -= found.nodes > before ? found.nodes - before : 1;
            if (found.status == PathStatus::Searching) continue;
            deliver(found);
            running_.reset();
        }
        if (running_)
            world_.insert_resource(std::move(*running_));
        else if (world_.try_resource<const RunningSearch>() != nullptr)
            world_.remove_resource<RunningSearch>();
    }

private:
    [[nodiscard]] static Terrain terrain_in(const PathGrid* grid) {
        return {grid, grid != nullptr ? grid->fingerprint() : 0};
    }
    [[nodiscard]] Terrain terrain_for(const Path& path) const {
        return path.grid ? terrain_in(world_.try_get<const PathGrid>(path.grid)) : resource_;
    }
    [[nodiscard]] Vec2 position_of(Entity entity) const { return world_transform(world_, entity).position; }

    /// Does what needs no search, and returns whether one is needed. It writes only what changes, to spare snapshots.
    bool review(Entity entity, const Path& path) {
        const Terrain terrain = terrain_for(path);
        if (!path.goal || terrain.grid == nullptr) {
            const PathStatus status = path.goal ? PathStatus::NoGrid : PathStatus::Idle;
            if (path.status == status && path.points.empty()) return false;
            Path& dropped = drop_points(entity);
            dropped.status = status;
            dropped.request = {};
            return false;
        }
        const PathGrid& grid = *terrain.grid;
        if (terrain.fingerprint != path.request.grid && !path.arrived()) {
            if (!rest_is_open(path, grid, position_of(entity))) drop_points(entity);
            return true;
        }
        if (!asks_the_same_way(path)) return true;
        switch (path.status) {
        case PathStatus::Found:
        case PathStatus::GoalOffMap:
        case PathStatus::GoalBlocked: break;
        case PathStatus::StartOffMap:
        case PathStatus::StartBlocked:
            if (!grid.is_blocked(grid.cell_at(position_of(entity)))) return true;
            break;
        case PathStatus::Unreachable:
            if (grid.connected(grid.cell_at(position_of(entity)), grid.cell_at(*path.goal))) return true;
            break;
        default: return true;
        }
        return !same_point(*path.goal, path.request.goal) && !nudge_goal(world_.get<Path>(entity), grid);
    }

    Path& drop_points(Entity entity) {
        Path& path = world_.get<Path>(entity);
        path.points.clear();
        path.next = 0;
        return path;
    }

    void begin(Entity entity) {
        Path& path = world_.get<Path>(entity);
        const auto [grid, fingerprint] = terrain_for(path);
        path.request = {*path.goal, path.radius, path.smooth, path.options, fingerprint, path.request.ticket};
        const Vec2 from = position_of(entity);
        running_ = {entity, from, PathSearch(*grid, grid->cell_at(from), grid->cell_at(*path.goal), path.options)};
    }

    void deliver(const GridPath& found) {
        const Entity entity = running_->entity;
        Path& path = world_.get<Path>(entity);
        path.status = found.status;
        path.points = points_of(found, *running_, path.request);
        path.next = point_to_join(path, running_->search.grid(), position_of(entity));
        path.request.ticket = 0;
        // The goal or the grid may have changed meanwhile. A search never restarts for that, since then it might never
        // end. What it found is followed while the next one waits.
        if (review(entity, path)) path.status = PathStatus::Searching;
    }

    World& world_;
    Terrain resource_;
    std::optional<RunningSearch> running_;
    std::vector<std::pair<std::uint64_t, Entity>> waiting_;
    std::uint64_t last_ticket_ = 0;
};

} // namespace

void search_paths(World& world) {
    const PathBudget* budget = world.try_resource<const PathBudget>();
    PathQueue queue(world);
    queue.gather();
    queue.spend((budget != nullptr ? *budget : PathBudget()).nodes_per_tick);
}

} // namespace weft

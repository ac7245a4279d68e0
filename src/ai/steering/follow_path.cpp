#include "behaviours.hpp"

namespace weft::detail::steering {
namespace {

/// No more points than this are passed, or looked ahead to, in a tick.
constexpr std::size_t lookahead = 64;

/// Whether the agent is done with the path's next point, which is not the last.
bool has_passed(const Agent& agent, const Path& path, float corner, const PathGrid* grid) {
    const Vec2 point = path.points[path.next];
    if (!(distance(agent.position, point) > math::max(corner, length(agent.velocity) * agent.dt / 2))) return true;
    // One that was jostled past it does not turn back, unless a wall is now in its way.
    if (path.next == 0 || dot(agent.position - point, point - path.points[path.next - 1]) < 0) return false;
    return grid == nullptr || grid->is_clear(agent.position, path.points[path.next + 1]);
}

/// The most that lets it take each corner ahead, and stop at the end.
float safe_speed(Agent agent, std::span<const Vec2> ahead, float corner) {
    // It may have to brake for one corner while it still turns from the last, and the two share its acceleration.
    agent.acceleration *= 0.75F;
    const float braking = agent.braking();
    if (braking == 0) return 0;
    const float horizon = agent.max_speed * (agent.max_speed / (2 * braking) + agent.dt) + corner;
    float speed = math::infinity;
    float travelled = 0;
    Vec2 from = agent.position;
    for (std::size_t index = 0; index < ahead.size(); ++index) {
        const Vec2 point = ahead[index];
        travelled += distance(from, point);
        if (travelled > horizon) break;
        if (index + 1 == ahead.size() || index == lookahead) return math::min(speed, agent.speed_to_stop_in(travelled));

        // A turn changes the velocity by its length times this, and it strays while it sheds that much.
        const float sharpness = distance(normalize(point - from), normalize(ahead[index + 1] - point));
        from = point;
        if (sharpness < 1e-3F) continue;
        const float turning = agent.speed_to_stop_in(corner) / sharpness;
        const float slowing = agent.speed_to_stop_in(travelled - corner + turning * turning / (2 * braking));
        speed = math::min(speed, math::max(turning, slowing));
    }
    return speed;
}

/// Whether a wall has come between the agent and its point, as after a knock-back.
bool is_cut_off(const Agent& agent, Vec2 point, const PathGrid& grid) {
    const IVec2 cell = grid.cell_at(agent.position);
    return cell != grid.cell_at(point) && !grid.is_blocked(cell) && !grid.is_clear(agent.position, point);
}

} // namespace

Vec2 wish_of(const FollowPath& follow, const Agent& agent, Path& path, const PathGrid* grid) {
    if (path.points.empty() || !(follow.weight > 0)) return {};
    const float corner = math::max(usable(follow.corner), 0.05F + 2 * agent.grain());
    const std::size_t last = path.points.size() - 1;
    for (std::size_t passed = 0; passed < lookahead && path.next < last && has_passed(agent, path, corner, grid);
         ++passed)
        ++path.next;
    if (path.next == last && distance(agent.position, path.points[last]) <= corner) ++path.next;

    const auto ahead = std::span<const Vec2>(path.points).subspan(math::min<std::size_t>(path.next, last));
    const float speed = math::min(agent.speed_at(follow.weight), safe_speed(agent, ahead, corner));
    // One that still moves may be sliding round the wall, and costs no look at the grid.
    const bool halted = length(agent.velocity) < speed / 10;
    if (halted && path.status == PathStatus::Found && grid != nullptr && is_cut_off(agent, ahead.front(), *grid))
        path.status = PathStatus::Searching;
    return normalize(ahead.front() - agent.position) * speed;
}

} // namespace weft::detail::steering

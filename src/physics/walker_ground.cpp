// A character on the ground: along slopes, up steps, and down onto whatever falls away beneath it.

#include "crowd.hpp"

namespace weft::detail::physics {
namespace {

constexpr int max_strides = 16;

/// A round foot meets the edge of a step at a steep angle, but can stand there if it could on the step.
/// Returns the normal of the ground that it would stand on, or zero.
Vec2 ground_normal_at(const Crowd& crowd, const Walker& walker, const Obstacle& below, float feet) {
    const Gait& gait = walker.gait;
    if (gait.is_ground(below.normal)) return below.normal;
    const bool low = dot(below.point, gait.up) - feet <= 1.25F * gait.step_height;
    if (!low || dot(below.normal, gait.up) < 0.1F) return {};
    const Vec2 surface = crowd.surface_behind(walker, below);
    return gait.is_ground(surface) ? surface : Vec2{};
}

void stand_on(Crowd& crowd, Walker& walker, Obstacle ground, Vec2 normal) {
    const Gait& gait = walker.gait;
    crowd.touch(ground);
    // Astride two things, it goes with the one under its middle.
    const Vec2 sole = gait.right * dot(walker.center(), gait.right) + gait.up * (walker.feet() + gait.skin);
    if (const auto middle = crowd.cast_ray(walker, sole, gait.up * (-3 * gait.skin));
        middle && gait.is_ground(middle->normal)) {
        ground = *middle;
        crowd.touch(ground);
    }
    walker.footing = ground;
    walker.footing.normal = normal;
    CharacterState& state = walker.state();
    state.ground = ground.part->entity;
    state.ground_normal = normal;
    state.memory.foothold = ground.point;
    state.memory.on_one_way = ground.one_way;
}

/// Moves down onto the ground, if that is within `drop`, or within what its slope adds to that over `run`.
bool snap(Crowd& crowd, Walker& walker, float drop, float run) {
    const Gait& gait = walker.gait;
    const auto descent = [&](float cosine) { return run * math::sqrt(math::max(1 - cosine * cosine, 0.0F)) / cosine; };
    const auto below = crowd.cast(walker, walker.offset, gait.up * -(drop + gait.skin + descent(gait.min_ground)));
    if (!below) return false;
    const Vec2 normal = ground_normal_at(crowd, walker, *below, walker.feet() - below->distance);
    if (normal == Vec2{} || below->distance > drop + gait.skin + descent(dot(normal, gait.up))) return false;
    // Rounding must not make one that stands still tremble.
    if (below->distance > gait.skin / 64) crowd.place(walker, walker.offset - gait.up * below->distance);
    stand_on(crowd, walker, *below, normal);
    return true;
}

/// Up, over and down. Takes what it covers from `distance`.
bool step_up(Crowd& crowd, Walker& walker, float& distance, float floor) {
    const Gait& gait = walker.gait;
    if (gait.step_height <= 0) return false;
    const Vec2 start = walker.offset;
    Vec2 lift = gait.up * (gait.step_height + gait.skin);
    advance(crowd, walker, lift);

    // Far enough to get a toe on the step, and not so far as to reach the next.
    const float toe = 3 * gait.skin;
    const float stride = math::clamp(math::abs(distance), toe, math::max(toe, gait.step_height / 2));
    Vec2 ahead = gait.right * (math::sign(distance) * stride);
    go_straight(crowd, walker, ahead, nothing);
    const float gained = stride - length(ahead);

    const float lifted = dot(walker.offset - start, gait.up);
    const auto below =
        gained > toe / 2 ? crowd.cast(walker, walker.offset, gait.up * -(lifted + gait.skin)) : std::nullopt;
    if (below && dot(below->point, gait.up) <= floor + gait.step_height + gait.skin) {
        const Vec2 normal = ground_normal_at(crowd, walker, *below, walker.feet() - below->distance);
        if (normal != Vec2{}) {
            crowd.place(walker, walker.offset - gait.up * math::max(below->distance, 0.0F));
            walker.state().ground_normal = normal;
            walker.memory().foothold = below->point;
            distance = math::move_towards(distance, 0, gained);
            return true;
        }
    }
    crowd.place(walker, start);
    return false;
}

} // namespace

Vec2 along_ground(const Gait& gait, Vec2 normal, float distance) {
    return perpendicular(normal) * (distance / dot(normal, gait.up));
}

bool find_footing(Crowd& crowd, Walker& walker) {
    const Gait& gait = walker.gait;
    // A face that is nearly upright holds it back from far away, so this looks as far as a fall would.
    const float reach = 4 * gait.height + length(walker.velocity) * crowd.step.dt;
    const auto touching = [&](Vec2 way) {
        const auto found = crowd.cast(walker, walker.offset, way * reach);
        return found && found->distance <= 2 * gait.skin ? found : std::nullopt;
    };
    const auto below = touching(-gait.up);
    if (!below) return false;
    if (gait.is_ground(below->normal)) {
        if (below->distance > gait.skin / 64) crowd.place(walker, walker.offset - gait.up * below->distance);
        stand_on(crowd, walker, *below, below->normal);
        return true;
    }
    // One that can slide no further down a steep face stands there, or it could never jump out of a narrow pit.
    const auto stop = touching(normalize(below->normal * dot(gait.up, below->normal) - gait.up));
    if (!stop) return false;
    const bool flat = gait.is_ground(stop->normal);
    if (!flat && dot(stop->normal, gait.right) * dot(below->normal, gait.right) > 0.01F) return false;
    stand_on(crowd, walker, flat ? *stop : *below, flat ? stop->normal : gait.up);
    return true;
}

void walk(Crowd& crowd, Walker& walker, float distance) {
    const Gait& gait = walker.gait;
    CharacterState& state = walker.state();
    const Vec2 start = walker.offset;
    for (int stride = 0; stride < max_strides && math::abs(distance) > gait.skin * 1e-3F; ++stride) {
        Vec2 motion = along_ground(gait, state.ground_normal, distance);
        const auto obstacle = advance(crowd, walker, motion);
        if (!obstacle) break;
        distance = dot(motion, gait.right);
        if (gait.is_ground(obstacle->normal)) {
            state.ground_normal = obstacle->normal;
            continue;
        }
        // A round foot on a corner is lower than what it stands on.
        const float perch = math::clamp(dot(state.memory.foothold, gait.up) - walker.feet(), 0, gait.step_height);
        if (step_up(crowd, walker, distance, walker.feet() + (state.landed ? 0 : perch))) continue;
        if (gait.is_ceiling(obstacle->normal) && math::abs(dot(obstacle->normal, gait.right)) < 0.01F) {
            state.ceiling = obstacle->part->entity;
            run_into(crowd, walker, *obstacle, gait.right * math::sign(distance));
        } else {
            meet_wall(crowd, walker, *obstacle);
        }
        break;
    }

    const Vec2 gone = walker.offset - start;
    const bool snaps = gait.snap_distance > 0;
    const float drop = snaps ? gait.snap_distance + math::max(dot(gone, gait.up), 0.0F) : 0;
    if (!snap(crowd, walker, drop, snaps ? math::abs(dot(gone, gait.right)) : 0) && !find_footing(crowd, walker))
        leave_ground(walker);
}

} // namespace weft::detail::physics

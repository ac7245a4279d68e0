// How a character is moved by other things: carried by its ground, and pushed by whatever runs into it.

#include "crowd.hpp"

#include <weft/ecs/world.hpp>

namespace weft::detail::physics {
namespace {

constexpr int max_forced_slides = 4;
/// How many other things one forced move may pass itself on to.
constexpr int max_shoves = 32;

void force(Crowd& crowd, Walker& walker, Vec2 motion, const Forcing& forcing, int& shoves_left);

/// The part of `motion` that `obstacle` is in the way of.
Vec2 blocked_part(Vec2 motion, const Obstacle& obstacle) {
    return obstacle.normal * dot(motion, obstacle.normal);
}

/// From the plane in which the obstacle was met.
float gap_to(const Walker& walker, const Obstacle& obstacle) {
    return lowest(obstacle.limb->form.moved(walker.offset), obstacle.normal) - dot(obstacle.point, obstacle.normal);
}

/// Returns whether the obstacle may be out of the way now.
bool shove(Crowd& crowd, const Obstacle& obstacle, Vec2 motion, const Forcing& forcing, int& shoves_left) {
    Walker* other = crowd.find(obstacle.part->owner);
    if (other == nullptr || other->shoving || shoves_left-- <= 0) return false;
    const Vec2 before = other->offset;
    force(crowd, *other, blocked_part(motion, obstacle), forcing, shoves_left);
    return other->offset != before;
}

/// Along the obstacle, and far enough to make the same headway, so that a wall can push a character up a slope.
Vec2 deflected(Vec2 motion, const Obstacle& obstacle) {
    const Vec2 along = motion - blocked_part(motion, obstacle);
    const float kept = length_squared(along) / length_squared(motion);
    return kept > 0.25F ? along / kept : along;
}

/// The speed at which a body keeps ahead of the drive, and makes up in a few steps what it has fallen behind.
float clearing_speed(const Crowd& crowd, const Walker& walker, const Obstacle& body, Vec2 motion,
                     const Forcing& forcing) {
    const float behind = math::max(-gap_to(walker, body), 0.0F) - dot(motion, body.normal);
    const float catch_up = math::min(behind / (4 * crowd.step.dt), crowd.step.tolerances.push_speed);
    return math::max(-dot(forcing.velocity, body.normal), 0.0F) + catch_up;
}

void force(Crowd& crowd, Walker& walker, Vec2 motion, const Forcing& forcing, int& shoves_left) {
    walker.shoving = true;
    Vec2 last_normal;
    for (int slide = 0; slide < max_forced_slides; ++slide) {
        const auto obstacle = go_straight(crowd, walker, motion, forcing.ignore);
        if (!obstacle) break;
        if (shove(crowd, *obstacle, motion, forcing, shoves_left)) {
            walker.held_by_body |= crowd.find(obstacle->part->owner)->held_by_body;
            continue;
        }
        if (is_dynamic(crowd.step.world, *obstacle->part)) {
            // A load on its head must not hold it down while a lift rises through its feet.
            const bool load = !walker.character->top_down && walker.gait.is_ceiling(obstacle->normal);
            float unlimited = math::infinity;
            push_body(crowd, *obstacle, -obstacle->normal, clearing_speed(crowd, walker, *obstacle, motion, forcing),
                      load || forcing.irresistible ? unlimited : walker.push_left);
            if (load) {
                const auto ignore = [&](const Part& part) { return &part == obstacle->part || forcing.ignore(part); };
                if (shoves_left-- > 0)
                    force(crowd, walker, motion, {ignore, forcing.velocity, forcing.irresistible}, shoves_left);
                break;
            }
            walker.held_by_body = true;
        }
        motion = deflected(motion, *obstacle);
        if (dot(motion, last_normal) < 0) break;
        last_normal = obstacle->normal;
    }
    walker.shoving = false;
}

/// In the mover's own frame, it is the walker that moves. A sweep there tells which side was struck, however thin and
/// fast the mover is.
void yield_to(Crowd& crowd, Walker& walker, Entity mover, Vec2 shift) {
    const Gait& gait = walker.gait;
    const auto others = [&](const Part& part) { return part.entity != mover; };
    const auto itself = [&](const Part& part) { return part.entity == mover; };
    for (int pass = 0; pass < max_forced_slides; ++pass) {
        const auto obstacle = crowd.cast(walker, shift, walker.offset - shift, others);
        if (!obstacle) return;
        const Vec2 normal = obstacle->normal;
        const auto shortfall = [&] { return gait.skin - gap_to(walker, *obstacle); };
        if (shortfall() < gait.skin / 64) return;

        const float speed = dot(shift, normal) / crowd.step.dt;
        const bool lifts = !walker.character->top_down && gait.is_ground(normal);
        const Vec2 way = lifts ? gait.up / dot(normal, gait.up) : normal;
        force(crowd, walker, way * shortfall(), {itself, normal * speed, true});
        crowd.touch(*obstacle);

        if (lifts && !walker.state().grounded && dot(walker.velocity, gait.up) <= speed) {
            land(walker);
            walker.state().ground_normal = normal;
        } else if (!lifts && !walker.character->top_down && gait.is_ceiling(normal)) {
            walker.state().ceiling = mover;
            walker.velocity -= gait.up * math::max(dot(walker.velocity, gait.up), 0.0F);
        } else if (!lifts) {
            walker.state().wall = mover;
            walker.state().wall_normal = normal;
        }

        if (shortfall() > gait.skin) {
            if (obstacle->one_way) return;
            walker.memory().crusher = mover;
            walker.memory().squeeze = normal;
            walker.state().crushed |= !walker.held_by_body && shortfall() > 2 * gait.skin;
            return;
        }
    }
}

} // namespace

void force(Crowd& crowd, Walker& walker, Vec2 motion, const Forcing& forcing) {
    int shoves_left = max_shoves;
    force(crowd, walker, motion, forcing, shoves_left);
}

void ride(Crowd& crowd, Walker& walker) {
    CharacterState& state = walker.state();
    if (!state.grounded) return;
    const Vec2 shift = shift_of(crowd, walker, state.ground, state.memory.foothold);
    state.ground_velocity = clamp_length(shift / crowd.step.dt, crowd.step.tolerances.max_speed);
    walker.ground_tilt = math::abs(turn_since(crowd, walker, state.ground)) * (walker.gait.width + walker.gait.height);
    if (shift == Vec2{}) return;

    // What has moved may overlap the walker until it catches up, and is left to `yield_to_movers`.
    const Entity carrier = crowd.layout.parts_of(state.ground).front().owner;
    const auto moved = [&](const Part& part) {
        if (walker.carrier != nullptr || crowd.find(part.owner) != nullptr) return false;
        return part.owner == carrier || shift_of(crowd, walker, part.entity, walker.center()) != Vec2{};
    };
    force(crowd, walker, shift - walker.offset, {moved, state.ground_velocity});
}

void yield_to_movers(Crowd& crowd, Walker& walker) {
    for (const Landmark& landmark : walker.memory().nearby) {
        const bool is_ground = landmark.entity == walker.state().ground;
        if (is_ground && walker.carrier != nullptr) continue;
        const Vec2 point = is_ground ? walker.memory().foothold : walker.center() - walker.offset;
        const Vec2 shift = shift_of(crowd, walker, landmark.entity, point);
        // A walker that was carried has already been stopped by what stood still.
        if (shift != Vec2{}) yield_to(crowd, walker, landmark.entity, shift);
    }
}

} // namespace weft::detail::physics

// A character's own move, in the air or from above: sweep, slide along what is hit, and sweep again.

#include "crowd.hpp"

namespace weft::detail::physics {
namespace {

constexpr int max_slides = 6;
constexpr int corner_tries = 4;

Vec2 along(Vec2 motion, Vec2 normal) {
    return motion - normal * math::min(dot(motion, normal), 0.0F);
}

/// Moves aside, if that lets the rest of a jump miss the corner that it has struck.
bool slip_round_corner(Crowd& crowd, Walker& walker, Vec2 motion) {
    const Gait& gait = walker.gait;
    const Vec2 rise = gait.up * math::max(dot(motion, gait.up), 2 * gait.skin);
    const float run = dot(walker.velocity, gait.right);
    for (int attempt = 1; attempt <= corner_tries && gait.corner_slip > 0; ++attempt) {
        for (const float side : {-1.0F, 1.0F}) {
            if (side * run < 0) continue;
            const Vec2 aside = gait.right * (side * gait.corner_slip * static_cast<float>(attempt) / corner_tries);
            if (crowd.cast(walker, walker.offset, aside) || crowd.cast(walker, walker.offset + aside, rise)) continue;
            crowd.place(walker, walker.offset + aside);
            return true;
        }
    }
    return false;
}

/// A wall takes nothing from a jump or a fall, and running at a steep slope climbs no higher than the jump would.
Vec2 along_wall(const Gait& gait, Vec2 motion, Vec2 normal) {
    const float facing = dot(normal, gait.right);
    const float rise = dot(motion, gait.up);
    const float lean = dot(normal, gait.up);
    float run = dot(motion, gait.right);
    if (run * facing < 0) run = rise * lean > 0 ? -rise * lean / facing : 0;
    return along(gait.right * run + gait.up * rise, normal);
}

bool try_to_land(Crowd& crowd, Walker& walker) {
    if (!find_footing(crowd, walker)) return false;
    land(walker);
    return true;
}

void fly(Crowd& crowd, Walker& walker, Vec2 motion) {
    const Gait& gait = walker.gait;
    walker.rising = dot(motion, gait.up) > 0;
    bool slipped = false;
    Vec2 last_normal;
    for (int slide = 0; slide < max_slides; ++slide) {
        const auto obstacle = advance(crowd, walker, motion);
        if (!obstacle) break;
        const Vec2 normal = obstacle->normal;
        if (gait.is_ground(normal) && dot(walker.velocity, gait.up) > 0) {
            crowd.touch(*obstacle);
            motion = along_ground(gait, normal, dot(motion, gait.right));
        } else if (gait.is_ground(normal)) {
            if (try_to_land(crowd, walker)) return walk(crowd, walker, dot(motion, gait.right));
            motion = gait.up * dot(motion, gait.up); // It has only brushed a corner.
            continue;
        } else if (gait.is_ceiling(normal)) {
            if (walker.rising && !std::exchange(slipped, true) && slip_round_corner(crowd, walker, motion)) continue;
            walker.state().ceiling = obstacle->part->entity;
            run_into(crowd, walker, *obstacle, gait.up);
            motion = along(motion - gait.up * math::max(dot(motion, gait.up), 0.0F), normal);
        } else {
            meet_wall(crowd, walker, *obstacle);
            motion = along_wall(gait, motion, normal);
        }
        // Wedged overhead, it would hang until gravity had spent the jump. A fall tries on, as it may just scrape
        // through.
        if (walker.rising && dot(motion, last_normal) < -1e-4F * length(motion)) {
            run_into(crowd, walker, *obstacle, gait.up);
            break;
        }
        last_normal = normal;
    }
    if (last_normal != Vec2{} && dot(walker.velocity, gait.up) <= 0) try_to_land(crowd, walker);
}

void glide(Crowd& crowd, Walker& walker, Vec2 motion) {
    const Vec2 heading = motion;
    Vec2 last_normal;
    for (int slide = 0; slide < max_slides; ++slide) {
        const auto obstacle = advance(crowd, walker, motion);
        if (!obstacle) return;
        meet_wall(crowd, walker, *obstacle);
        motion = along(motion, obstacle->normal);
        if (dot(motion, last_normal) < -1e-4F * length(motion) || dot(motion, heading) <= 0) {
            if (motion != Vec2{}) walker.velocity = along(walker.velocity, -normalize(motion));
            return;
        }
        last_normal = obstacle->normal;
    }
}

/// How fast an obstacle is going away, once the walker has pushed it.
float giving_way(Crowd& crowd, Walker& walker, const Obstacle& obstacle, Vec2 into) {
    const Part& part = *obstacle.part;
    const CharacterState& state = walker.state();
    const float carried = dot(state.ground_velocity, into);
    if (const Walker* other = crowd.find(part.owner))
        return dot(other->velocity + other->state().ground_velocity, into) - carried;
    if (!is_dynamic(crowd.step.world, part))
        return dot(shift_of(crowd, walker, part.entity, obstacle.point), into) / crowd.step.dt - carried;
    if (state.grounded && part.entity == state.ground) return 0;

    // It pushes towards the speed that it wants, and not the one that the body has held it to.
    const Gait& gait = walker.gait;
    const Vec2 wish = gait.gravity == 0 ? walker.character->move : gait.right * dot(walker.character->move, gait.right);
    const float speed = math::max(dot(walker.velocity, into), gait.acceleration > 0 ? dot(wish, into) : 0);
    const float limit = crowd.step.tolerances.max_speed;
    return push_body(crowd, obstacle, into, math::min(speed, limit) + carried, walker.push_left) - carried;
}

} // namespace

std::optional<Obstacle> go_straight(Crowd& crowd, Walker& walker, Vec2& motion, Ignore ignore) {
    const auto obstacle = crowd.cast(walker, walker.offset, motion, ignore);
    const Vec2 gone = obstacle ? normalize(motion) * math::max(obstacle->distance, 0.0F) : motion;
    crowd.place(walker, walker.offset + gone);
    motion -= gone;
    return obstacle;
}

std::optional<Obstacle> advance(Crowd& crowd, Walker& walker, Vec2& motion) {
    auto obstacle = go_straight(crowd, walker, motion, nothing);
    for (int shove = 0; obstacle && shove < max_slides; ++shove) {
        Walker* rider = crowd.find(obstacle->part->owner);
        if (rider == nullptr || rider->carrier != &walker || !rider->gait.is_ground(-obstacle->normal)) break;
        const Vec2 before = rider->offset;
        walker.shoving = true;
        force(crowd, *rider, motion, {});
        walker.shoving = false;
        if (rider->offset == before) break;
        obstacle = go_straight(crowd, walker, motion, nothing);
        if (length(motion) < walker.gait.skin / 16) return {};
    }
    return obstacle;
}

void run_into(Crowd& crowd, Walker& walker, const Obstacle& obstacle, Vec2 into) {
    crowd.touch(obstacle);
    const float allowed = math::max(giving_way(crowd, walker, obstacle, into), 0.0F);
    walker.velocity -= into * math::max(dot(walker.velocity, into) - allowed, 0.0F);
    CharacterState& state = walker.state();
    if (!state.grounded && allowed == 0) state.ground_velocity = along(state.ground_velocity, -into);
}

void meet_wall(Crowd& crowd, Walker& walker, const Obstacle& obstacle) {
    const Vec2 right = walker.gait.right;
    walker.state().wall = obstacle.part->entity;
    walker.state().wall_normal = obstacle.normal;
    run_into(crowd, walker, obstacle,
             walker.character->top_down ? -obstacle.normal : right * -math::sign(dot(obstacle.normal, right)));
}

void move_walker(Crowd& crowd, Walker& walker, Vec2 motion) {
    if (walker.character->top_down)
        glide(crowd, walker, motion);
    else if (walker.state().grounded)
        walk(crowd, walker, dot(motion, walker.gait.right));
    else
        fly(crowd, walker, motion);
}

} // namespace weft::detail::physics

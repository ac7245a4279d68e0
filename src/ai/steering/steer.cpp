#include "steer.hpp"

#include "behaviours.hpp"
#include "separation.hpp"
#include "walls.hpp"

#include <weft/ai/senses.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/sim/time.hpp>

namespace weft::detail::steering {
namespace {

template <class... Terms>
auto running(World& world) {
    return world.query<Terms..., Without<Paused>>();
}

/// Where in the world an entity's `Transform` is measured from. A crowd usually shares one parent, if any.
class Origins {
public:
    explicit Origins(const World& world) : world_(world) {}

    Vec2 of(const Parent* parent) {
        if (parent == nullptr) return {};
        if (parent->entity != last_) {
            last_ = parent->entity;
            Entity placed = last_;
            while (placed && !world_.has<Transform>(placed)) placed = world_.parent(placed);
            origin_ = placed ? world_transform(world_, placed).position : Vec2{};
        }
        return origin_;
    }

private:
    const World& world_;
    Entity last_;
    Vec2 origin_;
};

std::vector<Vec2> find_pushes(World& world, Origins& origins) {
    const auto crowd = running<const Transform, const Separation, Maybe<const Parent>>(world);
    std::vector<Member> members;
    members.reserve(crowd.count());
    crowd.each([&](Entity entity, const Transform& transform, const Separation& separation, const Parent* parent) {
        const Vec2 position = origins.of(parent) + transform.position;
        if (!is_finite(position)) return;
        members.push_back({position, separation.weight > 0 ? usable(separation.distance) : 0, entity.index()});
    });
    return pushes_apart(members);
}

template <class Behaviour>
Behaviour& aimed(Behaviour& behaviour, const World& world) {
    if (!behaviour.entity) return behaviour;
    if (const auto* placed = world.try_get<WorldTransform>(behaviour.entity)) {
        behaviour.target = placed->position;
    } else if (const auto* transform = world.try_get<Transform>(behaviour.entity)) {
        behaviour.target = transform->position;
    }
    return behaviour;
}

Wander& seeded(Wander& wander, World& world) {
    if (wander.random.state != 0) return wander;
    wander.random = world.resource<Random>().fork();
    wander.heading = wander.random.range(-math::pi, math::pi);
    return wander;
}

void follow_behaviors(World& world, float dt) {
    Origins origins(world);
    const std::vector<Vec2> pushes = find_pushes(world, origins);
    const auto agents = running<const Steering, const Transform, Velocity, Maybe<Seek>, Maybe<Flee>, Maybe<Arrive>,
                                Maybe<Wander>, Maybe<const Separation>, Maybe<const FollowPath>,
                                Maybe<const FollowFlow>, Maybe<const StayWithin>, Maybe<const Parent>>(world);
    agents.each([&](Entity entity, const Steering& steering, const Transform& transform, Velocity& velocity, Seek* seek,
                    Flee* flee, Arrive* arrive, Wander* wander, const Separation* separation,
                    const FollowPath* follow_path, const FollowFlow* follow_flow, const StayWithin* bounds,
                    const Parent* parent) {
        const Vec2 position = origins.of(parent) + transform.position;
        if (!is_finite(position)) {
            velocity.linear = {};
            return;
        }
        const Agent agent{position, finite_or_zero(velocity.linear), usable(steering.max_speed),
                          usable(steering.acceleration), dt};
        Vec2 sum;
        const auto add = [&](Vec2 wish) { sum += finite_or_zero(wish); };
        const Vec2 inwards = bounds != nullptr ? wish_of(*bounds, agent) : Vec2{};
        add(steering.wish);
        add(inwards);
        if (seek != nullptr) add(wish_of(aimed(*seek, world), agent));
        if (flee != nullptr) add(wish_of(aimed(*flee, world), agent));
        if (arrive != nullptr) add(wish_of(aimed(*arrive, world), agent));
        if (wander != nullptr) add(wish_of(seeded(*wander, world), agent, inwards));
        if (separation != nullptr) add(pushes[entity.index()] * agent.speed_at(separation->weight));
        if (Path* path = follow_path != nullptr ? world.try_get<Path>(entity) : nullptr)
            add(wish_of(*follow_path, agent, *path, held_by<PathGrid>(world, path->grid)));
        if (const auto* field = follow_flow != nullptr ? held_by<FlowField>(world, follow_flow->field) : nullptr)
            add(wish_of(*follow_flow, agent, *field));

        velocity.linear = move_towards(agent.velocity, clamp_length(sum, agent.max_speed), agent.acceleration * dt);
        if (wander != nullptr) wander->last_velocity = velocity.linear;
    });
}

void avoid_walls(World& world, float dt) {
    Origins origins(world);
    running<const AvoidWalls, Transform, Velocity, Maybe<const Parent>>(world).each(
        [&](const AvoidWalls& avoid, Transform& transform, Velocity& velocity, const Parent* parent) {
            const auto* grid = held_by<PathGrid>(world, avoid.grid);
            const Vec2 origin = origins.of(parent);
            const Vec2 start = origin + transform.position;
            if (grid == nullptr || !is_finite(start)) return;
            velocity.linear = finite_or_zero(velocity.linear);
            const Slide slide = slide_circle(*grid, start, velocity.linear * dt, avoid.radius);
            // Being put out of a wall is no part of its velocity, or a door would fling it.
            if (slide.start != start) transform.position = slide.start - origin;
            if (slide.end) velocity.linear = finite_or_zero((*slide.end - slide.start) / dt);
        });
}

/// `angle` after turning at most `step` towards the way of `velocity`. It is measured from `base`.
float turned_along(Vec2 velocity, float angle, float base, float step) {
    // The last shuffle of a halt is not worth looking round for.
    if (!(length_squared(velocity) > 1)) return angle;
    const float wanted = math::wrap_angle(angle_of(velocity) - base);
    if (!math::is_finite(angle)) return wanted;
    return math::wrap_angle(angle + math::clamp(math::wrap_angle(wanted - angle), -step, step));
}

void turn_to_the_way(World& world, float dt) {
    running<const Steering, const Velocity, Transform>(world).each(
        [dt](const Steering& steering, const Velocity& velocity, Transform& transform) {
            if (steering.turn_speed > 0)
                transform.rotation = turned_along(velocity.linear, transform.rotation, 0, steering.turn_speed * dt);
        });
    running<ViewCone, const Velocity, const Transform>(world).each(
        [dt](ViewCone& cone, const Velocity& velocity, const Transform& transform) {
            if (cone.turn_speed > 0 && math::is_finite(transform.rotation))
                cone.facing = turned_along(velocity.linear, cone.facing, transform.rotation, cone.turn_speed * dt);
        });
}

void confine_axis(float& at, float& speed, float low, float high, float restitution, float dt) {
    if (!(at < low || at > high)) return;
    const float edge = at < low ? low : high;
    const float outwards = at < low ? -1 : 1;
    if (!(speed * outwards > 0)) {
        at = edge;
        return;
    }
    // Only what this tick's move took it over the edge is mirrored.
    speed = math::is_finite(speed) ? speed : 0;
    const float over = math::min(math::abs(at - edge), math::abs(speed) * dt);
    at = math::clamp(edge - outwards * over * restitution, low, high);
    speed = restitution > 0 ? -speed * restitution : 0;
}

void confine(Vec2& position, Velocity* velocity, const Rect& area, float restitution, float dt) {
    if (!confines(area)) return;
    Vec2 still;
    Vec2& linear = velocity != nullptr ? velocity->linear : still;
    confine_axis(position.x, linear.x, area.left(), area.right(), restitution, dt);
    confine_axis(position.y, linear.y, area.top(), area.bottom(), restitution, dt);
}

} // namespace

void update_flow_fields(World& world) {
    const auto update = [&](FlowField& field) {
        if (const auto* grid = held_by<PathGrid>(world, field.grid)) field.update(*grid);
    };
    if (auto* field = world.try_resource<FlowField>()) update(*field);
    running<FlowField>(world).each(update);
}

void steer(World& world) {
    const float dt = world.resource<const Time>().dt;
    world.query<const Steering, Without<Velocity>>().each(
        [&](Entity entity, const Steering&) { world.add(entity, Velocity{}); });
    follow_behaviors(world, dt);
    avoid_walls(world, dt);
    turn_to_the_way(world, dt);
}

void keep_within_bounds(World& world) {
    const float dt = world.resource<const Time>().dt;
    Origins origins(world);
    running<const BounceWithin, Transform, Maybe<Velocity>, Maybe<const Parent>>(world).each(
        [&](const BounceWithin& bounds, Transform& transform, Velocity* velocity, const Parent* parent) {
            const float restitution = math::min(usable(bounds.restitution), 1.0F);
            confine(transform.position, velocity, bounds.area.moved(-origins.of(parent)), restitution, dt);
        });
    running<const StayWithin, Transform, Maybe<Velocity>, Maybe<const Parent>>(world).each(
        [&](const StayWithin& bounds, Transform& transform, Velocity* velocity, const Parent* parent) {
            if (bounds.weight > 0) confine(transform.position, velocity, bounds.area.moved(-origins.of(parent)), 0, dt);
        });
}

} // namespace weft::detail::steering

#include "behaviours.hpp"

#include "flow_cells.hpp"

namespace weft::detail::steering {

Vec2 wish_of(const Seek& seek, const Agent& agent) {
    const Vec2 way = seek.target - agent.position;
    // It never asks to pass the target, so one that can stop at once does not shake on it.
    return normalize(way) * math::min(agent.speed_at(seek.weight), length(way) / agent.dt);
}

Vec2 wish_of(const Flee& flee, const Agent& agent) {
    const Vec2 way = agent.position - flee.target;
    const float range = usable(flee.range);
    const float away = length(way);
    if (!(away < range)) return {};
    // From the very spot, any way is better than none.
    Vec2 heading = normalize(way == Vec2{} ? agent.velocity : way);
    if (heading == Vec2{}) heading = {1, 0};
    return heading * (agent.speed_at(flee.weight) * math::min(4 * (1 - away / range), 1.0F));
}

Vec2 wish_of(Arrive& arrive, const Agent& agent) {
    const Vec2 way = arrive.target - agent.position;
    const float left = length(way) - usable(arrive.distance);
    arrive.arrived = left <= 0.5F;
    return normalize(way) * math::min(agent.speed_at(arrive.weight), agent.speed_to_stop_in(left));
}

Vec2 wish_of(const StayWithin& bounds, const Agent& agent) {
    if (!confines(bounds.area)) return {};
    const auto push = [&](float at, float low, float size) {
        const float margin = math::min(usable(bounds.margin), size / 2);
        if (margin == 0) return 0.0F;
        return math::clamp(1 - (at - low) / margin, 0, 1) - math::clamp(1 - (low + size - at) / margin, 0, 1);
    };
    const Rect& area = bounds.area;
    return Vec2{push(agent.position.x, area.left(), area.size.x), push(agent.position.y, area.top(), area.size.y)} *
           agent.speed_at(bounds.weight);
}

Vec2 wish_of(const FollowFlow& follow, const Agent& agent, const FlowField& field) {
    const flow::Bearing bearing = flow::bearing_at(field, agent.position);
    return bearing.direction * math::min(agent.speed_at(follow.weight), agent.speed_to_stop_in(bearing.distance));
}

Vec2 wish_of(Wander& wander, const Agent& agent, Vec2 inwards) {
    if (!(wander.weight > 0)) return {};
    const float interval = usable(wander.interval);
    wander.seconds_left = math::min(wander.seconds_left, 1.5F * interval) - agent.dt;
    if (!(wander.seconds_left > 0)) {
        wander.curve = (2 * wander.random.unit() - 1) * usable(wander.turn_speed);
        wander.seconds_left = (0.5F + wander.random.unit()) * interval;
    }
    wander.heading = math::wrap_angle(wander.heading + wander.curve * agent.dt);
    if (!math::is_finite(wander.heading)) wander.heading = wander.curve = 0;

    Vec2 heading = direction(wander.heading);
    for (const Vec2 push : {agent.velocity - wander.last_velocity, inwards}) {
        if (!(length_squared(push) > 1e-4F && dot(push, heading) < 0)) continue;
        heading = bounce(heading, normalize(push));
        wander.heading = angle_of(heading);
    }
    return heading * agent.speed_at(wander.weight);
}

} // namespace weft::detail::steering

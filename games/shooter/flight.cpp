#include "flight.hpp"

namespace shooter {
namespace {

constexpr float exit_acceleration = 160;

/// -1 on the left half of the arena, and 1 on the right. Flights that begin on opposite sides mirror each other.
float side_of(const Transform& transform) {
    return transform.position.x < arena.center().x ? -1 : 1;
}

void swoop(Query<Swoop, Transform, Velocity> fliers, const weft::Time& time) {
    for (auto [entity, path, transform, velocity] : fliers) {
        if (path.side == 0) path.side = side_of(transform);
        path.after -= time.dt;
        if (path.after < 0) {
            const float step = math::min(path.turn, path.rate * time.dt);
            path.turn -= step;
            velocity.linear = weft::rotate(velocity.linear, step * path.side);
        }
        transform.rotation = rotation_towards(velocity.linear);
    }
}

void weave(Query<Weave, Transform, Velocity> fliers, const weft::Time& time) {
    for (auto [entity, path, transform, velocity] : fliers) {
        if (path.age == 0) path.speed *= -side_of(transform);
        path.age += time.dt;
        velocity.linear.x = path.speed * math::cos(path.age / path.period * math::tau);
        transform.rotation = 0.4F * rotation_towards(velocity.linear);
    }
}

void hover(Query<Hover, const Transform, Velocity> fliers, const weft::Time& time) {
    for (auto [entity, path, transform, velocity] : fliers) {
        if (path.age == 0) path.sway *= -side_of(transform);
        path.age += time.dt;
        velocity.linear.x = path.sway * math::cos(path.age / path.period * math::tau);
        if (path.stay && path.age > *path.stay)
            velocity.linear.y += exit_acceleration * time.dt;
        else
            velocity.linear.y = math::min(1.6F * (path.height - transform.position.y), 220.0F);
    }
}

void chase(Query<Chase, const Transform, Velocity> fliers, Ships ships, const weft::Time& time) {
    for (auto [entity, path, transform, velocity] : fliers) {
        path.seconds -= time.dt;
        const Vec2 heading = path.seconds > 0 ? aim_at_ships(transform.position, ships) : down;
        velocity.linear = weft::move_towards(velocity.linear, heading * path.speed, path.acceleration * time.dt);
    }
}

} // namespace

Velocity veered(const weft::Prefab& prefab, float angle) {
    const auto* velocity = prefab.try_get<Velocity>();
    return velocity == nullptr ? Velocity{} : Velocity{weft::rotate(velocity->linear, angle), velocity->angular};
}

Vec2 aim_at_ships(Vec2 from, const Ships& ships) {
    Vec2 aim = down;
    float nearest = math::infinity;
    for (auto [ship, transform] : ships) {
        const float range = weft::distance(from, transform.position);
        if (range == 0 || range >= nearest) continue;
        nearest = range;
        aim = (transform.position - from) / range;
    }
    return aim;
}

void add_flight(weft::App& app) {
    app.add_system<swoop>(Phase::Update);
    app.add_system<weave>(Phase::Update);
    app.add_system<hover>(Phase::Update);
    app.add_system<chase>(Phase::Update);
}

} // namespace shooter

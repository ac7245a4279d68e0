#include "props.hpp"

#include "hero.hpp"
#include "journey.hpp"

namespace platformer {
namespace {

using weft::FromLevel;

/// Moves its clock on, and returns how far along the route that puts it.
float advance(Mover& mover, const Route& route, float dt) {
    const float length = route.length();
    const bool loops = route.loops();
    const float going = length / mover.pace;
    const float resting = loops ? 0 : math::max(mover.rest, 0.0F);
    const float round_trip = loops ? going : 2 * (going + resting);
    mover.lap = math::mod(mover.lap + dt / round_trip, 1.0F);
    if (loops) return length * mover.lap;

    const float seconds_out = math::min(mover.lap, 1 - mover.lap) * round_trip - resting / 2;
    return length * math::ease(weft::Ease::InOutSine, math::clamp(seconds_out / going, 0.0F, 1.0F));
}

void follow_routes(Query<Mover, Transform> movers,
                   Query<const weft::Outline, const Transform, weft::Without<Mover>> routes,
                   const State<Screen>& screen, const Time& time) {
    for (auto [entity, mover, transform] : movers) {
        if (!routes.contains(mover.route) || !(mover.pace > 0)) continue;
        const Route route(routes.get<weft::Outline>(mover.route), routes.get<Transform>(mover.route));
        if (route.length() == 0) continue;

        const Vec2 place = route.at(advance(mover, route, time.dt));
        if (screen.age == 0) transform.teleport(place);
        mover.heading = place.x - transform.position.x;
        transform.position = place;
    }
}

void bounce_on_springs(Query<const Spring, const Transform, Animation> springs, Query<const Velocity> velocities,
                       const Stage& stage, const Contacts& contacts, EventWriter<Bounce> bounces,
                       EventWriter<Happening> happenings) {
    for (auto [entity, spring, transform, animation] : springs) {
        if (animation.finished()) animation.play("rest");
        if (!contacts.touching(entity, stage.hero) || velocities.get<Velocity>(stage.hero).linear.y < 0) continue;
        animation.play("bounce");
        bounces.send({spring.height, spring.height});
        happenings.send({What::Spring, transform.position});
    }
}

void recover_crates(Query<Crate, Transform, Velocity> crates, Query<const weft::LoadedLevel> levels,
                    const Stage& stage) {
    for (auto [entity, crate, transform, velocity] : crates) {
        if (!crate.home) crate.home = transform.position;
        if (transform.position.y < levels.get<weft::LoadedLevel>(stage.level).bounds.bottom() + 100) continue;
        transform.teleport(*crate.home);
        velocity = {};
    }
}

void clear_taken_pickups(Query<const FromLevel, With<Pickup>> pickups, const Progress& progress, Commands commands) {
    for (auto [entity, from] : pickups)
        if (progress.here.taken.contains(from.id)) commands.destroy(entity);
}

void collect(EventReader<weft::ContactBegan> contacts, Query<const Pickup, const FromLevel, const Transform> pickups,
             Query<Hero> heroes, Progress& progress, Commands commands, EventWriter<Happening> happenings) {
    for (const weft::ContactBegan& began : contacts) {
        const std::optional<weft::Contact> touch = began.contact.seen_by(pickups);
        if (!touch || !heroes.contains(touch->b)) continue;
        const Vec2 where = pickups.get<Transform>(touch->a).position;
        const Gift gift = pickups.get<Pickup>(touch->a).gift;
        commands.destroy(touch->a);

        // Hearts grow back after a fall.
        if (gift != Gift::Heart) progress.here.taken.insert(pickups.get<FromLevel>(touch->a).id);
        switch (gift) {
        case Gift::Coin:
            ++progress.coins;
            happenings.send({What::Coin, where});
            break;
        case Gift::Gem:
            ++progress.gems;
            ++progress.here.gems;
            happenings.send({What::Gem, where});
            break;
        case Gift::Heart:
            heroes.get<Hero>(touch->b).hearts = Hero::most_hearts;
            happenings.send({What::Heart, where});
            break;
        }
    }
}

void lift_veils(Query<Veil, weft::TileLayer> veils, const Stage& stage, const Contacts& contacts, const Time& time) {
    for (auto [entity, veil, layer] : veils) {
        veil.opacity = math::move_towards(veil.opacity, contacts.touching(entity, stage.hero) ? 0.1F : 1, 4 * time.dt);
        layer.tint = layer.tint.with_alpha(veil.opacity);
    }
}

} // namespace

Route::Route(const weft::Outline& outline, const Transform& transform) {
    if (!outline.figures.empty()) {
        points_ = outline.figures.front().path();
        loops_ = outline.figures.front().kind != weft::Figure::Kind::Polyline;
    }
    if (points_.empty()) points_.emplace_back();
    if (loops_) points_.push_back(points_.front());
    for (Vec2& point : points_) point = transform.apply(point);
    for (std::size_t next = 1; next < points_.size(); ++next)
        length_ += weft::distance(points_[next - 1], points_[next]);
}

Vec2 Route::at(float distance) const {
    for (std::size_t next = 1; next < points_.size(); ++next) {
        const float leg = weft::distance(points_[next - 1], points_[next]);
        if (distance < leg) return weft::lerp(points_[next - 1], points_[next], distance / leg);
        distance -= leg;
    }
    return points_.back();
}

void add_props(weft::App& app) {
    app.add_system<clear_taken_pickups>(Phase::Input, {.when = weft::on_enter(Screen::Playing)});
    app.add_system<follow_routes>(Phase::Update);
    app.add_system<bounce_on_springs>(Phase::Late);
    app.add_system<recover_crates>(Phase::Late);
    app.add_system<collect>(Phase::Late);
    app.add_system<lift_veils>(Phase::Late);
}

} // namespace platformer

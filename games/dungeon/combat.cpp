#include "combat.hpp"

#include "hero.hpp"

#include <weft/ai/senses.hpp>

namespace dungeon {

namespace {

/// Visits those whom `side` can hurt now, and whose bodies reach into a circle.
void each_victim(Side side, Vec2 middle, float radius, const Foes& foes, const Friends& friends, const Time& time,
                 weft::FunctionRef<void(Entity, const Health&, Vec2)> visit) {
    const auto consider = [&](Entity entity, const Health& health, const Transform& transform) {
        const float reach = radius + health.radius;
        if (weft::distance_squared(middle, transform.position) > reach * reach) return;
        if (health.alive() && time.tick >= health.safe_until) visit(entity, health, transform.position);
    };
    if (side == Side::Heroes)
        foes.each(consider);
    else
        friends.each(consider);
}

void land_blows(EventReader<Blow> blows, Foes foes, Friends friends, const Sight& sight, const Time& time,
                EventWriter<Hit> hits) {
    for (const Blow& blow : blows) {
        const float edge = math::cos(blow.spread / 2);
        const auto strike = [&](Entity entity, const Health& health, Vec2 place) {
            const Vec2 away = weft::normalize(place - blow.from);
            const bool touching = weft::distance(place, blow.from) < health.radius + 4;
            if (!touching && weft::dot(away, blow.direction) < edge - 0.001F) return;
            if (weft::line_of_sight(sight.grid, blow.from, place))
                hits.send({entity, blow.damage, away * blow.knockback});
        };
        each_victim(blow.side, blow.from, blow.reach, foes, friends, time, strike);
    }
}

void spread_shockwaves(Query<const Shockwave, const Transform> waves, Foes foes, Friends friends, const Time& time,
                       Commands commands, EventWriter<Hit> hits) {
    for (auto [entity, wave, transform] : waves) {
        const float share = seconds_since(wave.since, time) / Shockwave::seconds;
        const float radius = math::lerp(8, Shockwave::reach, share);
        const Vec2 middle = transform.position;
        each_victim(Side::Monsters, middle, radius, foes, friends, time, [&](Entity hero, const Health&, Vec2 place) {
            if (weft::distance(middle, place) > radius - 10)
                hits.send({hero, 2, weft::normalize(place - middle) * 260});
        });
        if (share >= 1) commands.destroy(entity);
    }
}

bool turns_aside(const Hit& hit, const Health& health, const Pose* pose) {
    if (!hit.from_afar || !health.shielded || health.unaware || pose == nullptr) return false;
    const bool on_guard = pose->act == Act::Idle || pose->act == Act::Walk || pose->act == Act::Run;
    return on_guard && weft::dot(pose->facing, weft::normalize(hit.push)) < -0.5F;
}

void suffer_hits(EventReader<Hit> hits,
                 Query<Health, const Transform, Maybe<const Pose>, Maybe<Velocity>, Maybe<Hero>> bodies,
                 const Time& time, EventWriter<Happening> happenings) {
    for (const Hit& hit : hits) {
        Health* health = bodies.try_get<Health>(hit.target);
        if (health == nullptr || !health->alive() || time.tick < health->safe_until) continue;
        const auto tell = [&](What what) {
            happenings.send({what, bodies.get<Transform>(hit.target).position, weft::normalize(hit.push), hit.target});
        };
        if (turns_aside(hit, *health, bodies.try_get<Pose>(hit.target))) {
            tell(What::Clang);
            continue;
        }
        if (health->unaware && !hit.from_afar) tell(What::Ambush);
        health->last_damage = hit.damage * (!health->unaware ? 1 : hit.from_afar ? 2 : ambush_factor);
        health->points = math::max(health->points, health->last_damage) - health->last_damage;
        health->struck = time.tick;
        health->safe_until = tick_after(health->mercy, time);
        tell(health->alive() ? health->when_hit : health->when_slain);

        const Vec2 push = hit.push / math::max(health->weight, 0.1F);
        if (Hero* hero = bodies.try_get<Hero>(hit.target)) hero->velocity = push;
        if (Velocity* velocity = bodies.try_get<Velocity>(hit.target)) velocity->linear += push;
    }
}

} // namespace

void fly_missiles(OwnMissiles missiles, Foes foes, Friends friends, const Sight& sight, const Time& time,
                  Commands commands, EventWriter<Hit> hits, EventWriter<Happening> happenings) {
    for (auto [entity, missile, transform, velocity] : missiles) {
        const Vec2 heading = weft::normalize(velocity.linear);
        bool spent = sight.grid.is_blocked(sight.grid.cell_at(transform.position));
        if (spent) happenings.send({What::ArrowStops, transform.position, heading});
        const auto strike = [&, &shot = missile](Entity target, const Health& health, Vec2) {
            if (spent) return;
            hits.send({target, shot.damage, heading * 90, true});
            spent = health.most > 1 || shot.pierce <= 0;
            if (!spent) --shot.pierce;
        };
        each_victim(missile.side, transform.position, missile.radius, foes, friends, time, strike);
        if (spent) commands.destroy(entity);
    }
}

void launch(const Commands& commands, const weft::Prefabs& prefabs, AssetId prefab, Vec2 from, Vec2 direction,
            std::optional<int> player) {
    const weft::Prefab shot = prefabs.get(prefab).value();
    const auto* missile = shot.try_get<Missile>();
    if (missile == nullptr) throw weft::Error(weft::concat(prefab.path(), " is shot, but has no Missile"));
    const Entity entity = shot.spawn(commands, Transform{.position = from, .rotation = weft::angle_of(direction)},
                                     Velocity{.linear = direction * missile->speed});
    if (player) commands.add(entity, weft::net::Owner{*player});
}

void add_combat(Simulation& simulation) {
    simulation.add_system<land_blows>(Phase::Late);
    simulation.add_system<fly_missiles>(Phase::Late);
    simulation.add_system<spread_shockwaves>(Phase::Late);
    simulation.add_system<suffer_hits>(Phase::Late);
}

} // namespace dungeon

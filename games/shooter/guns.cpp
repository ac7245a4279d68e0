#include "guns.hpp"

#include "enemies.hpp"
#include "flight.hpp"
#include "waves.hpp"

namespace shooter {
namespace {

/// Nothing fires from out of sight, or from behind the players' backs.
constexpr weft::Rect firing_range{arena.position, {arena.size.x, arena.size.y * 0.75F}};

void fire_fan(const Gun& gun, Vec2 muzzle, Vec2 velocity, const weft::Prefab& bullet, const Commands& commands) {
    for (int index = 0; index < gun.fan; ++index) {
        const float place = static_cast<float>(index) - static_cast<float>(gun.fan - 1) / 2;
        const Vec2 turned = weft::rotate(velocity, place * gun.spread);
        bullet.spawn(commands, Transform{.position = muzzle, .rotation = rotation_towards(turned)}, Velocity{turned});
    }
}

void fire_guns(Query<Gun, const weft::WorldTransform, const weft::Parent> guns, Query<const Enemy> enemies, Ships ships,
               const Progress& progress, const weft::Time& time, const weft::Prefabs& prefabs, Commands commands,
               EventWriter<VolleyFired> volleys) {
    for (auto [entity, gun, muzzle, owner] : guns) {
        if (!firing_range.contains(muzzle.position) || enemies.get<Enemy>(owner.entity).health > gun.wakes) continue;
        gun.wait -= time.dt;
        if (gun.wait > 0) continue;

        ++gun.volleys;
        if (gun.volleys >= gun.burst) gun.volleys = 0;
        gun.wait = gun.volleys > 0 ? gun.gap : gun.reload / progress.rate_of_fire();

        const Vec2 aim = gun.aimed ? aim_at_ships(muzzle.position, ships) : weft::rotate(down, muzzle.rotation);
        const float speed = gun.speed * progress.bullet_speed();
        fire_fan(gun, muzzle.position, aim * speed, prefabs.get(gun.bullet).value(), commands);
        volleys.send({muzzle.position});
    }
}

} // namespace

void add_guns(weft::App& app) {
    app.add_system<fire_guns>(Phase::Late);
}

} // namespace shooter

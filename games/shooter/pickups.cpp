#include "pickups.hpp"

#include "collision.hpp"
#include "enemies.hpp"
#include "guns.hpp"
#include "match.hpp"
#include "player.hpp"

namespace shooter {
namespace {

constexpr int pickup_points = 250;
constexpr float nova_damage = 20;
constexpr float magnet_range = 150;
constexpr float magnet_speed = 520;

/// What is listed twice drops twice as often.
constexpr std::array loot_table{"pickups/weapon.json", "pickups/weapon.json", "pickups/repair.json",
                                "pickups/repair.json", "pickups/shield.json", "pickups/nova.json"};

void drop_loot(EventReader<Wrecked> wrecks, weft::Random& random, const weft::Prefabs& prefabs, Commands commands) {
    for (const Wrecked& wreck : wrecks)
        if (random.chance(wreck.loot))
            prefabs.spawn(commands, random.pick(loot_table), Transform{.position = wreck.where});
}

void attract(Query<Transform, With<Pickup>> pickups, Query<const Transform, With<Ship>> ships, const weft::Time& time) {
    for (auto [pickup, at] : pickups) {
        for (auto [ship, magnet] : ships) {
            const float pull = math::smoothstep(magnet_range, 0, weft::distance(at.position, magnet.position));
            at.position = weft::move_towards(at.position, magnet.position, pull * magnet_speed * time.dt);
        }
    }
}

void collect(EventReader<ContactBegan> contacts, Query<Ship> ships, Query<Pickup, const Transform> pickups, Crew& crew,
             Commands commands, EventWriter<Collected> collections) {
    for (const ContactBegan& began : contacts) {
        const std::optional<Contact> touch = began.contact.seen_by(ships);
        Pickup* pickup = touch ? pickups.try_get<Pickup>(touch->b) : nullptr;
        if (pickup == nullptr || pickup->taken) continue;
        pickup->taken = true;
        commands.destroy(touch->b);
        Ship& ship = ships.get<Ship>(touch->a);
        collections.send({pickup->gift, ship.player, pickups.get<Transform>(touch->b).position});

        Pilot& pilot = crew.pilot(ship.player);
        pilot.score += pickup_points;
        if (pickup->gift == Gift::Weapon) pilot.weapon = math::min(pilot.weapon + 1, best_weapon);
        if (pickup->gift == Gift::Repair) ship.hull = Ship::full_hull;
        if (pickup->gift == Gift::Shield) ship.shield = shield_seconds;
    }
}

void detonate_novas(EventReader<Collected> collections, Query<const Transform, With<Enemy>> enemies,
                    Query<With<Bullet>> bullets, Commands commands, EventWriter<Struck> strikes) {
    for (const Collected& collected : collections) {
        if (collected.gift != Gift::Nova) continue;
        bullets.each([&](Entity bullet) { commands.destroy(bullet); });
        for (auto [enemy, at] : enemies)
            if (arena.contains(at.position)) strikes.send({enemy, nova_damage, collected.player, at.position});
    }
}

} // namespace

void add_pickups(weft::App& app) {
    app.add_system<attract>(Phase::Update);
    app.add_system<collect>(Phase::Late);
    app.add_system<detonate_novas>(Phase::Late);
    app.add_system<drop_loot>(Phase::Late, {.priority = 1}); // after this tick's wrecks
}

} // namespace shooter

#include "player.hpp"

#include "collision.hpp"
#include "controls.hpp"
#include "enemies.hpp"
#include "guns.hpp"
#include "match.hpp"

#include <algorithm>

namespace shooter {
namespace {

constexpr float top_speed = 470;
constexpr float acceleration = 4200;
constexpr weft::Rect airspace = arena.grown(-38);

constexpr float shot_speed = 950;
constexpr float reload_seconds = 0.11F;
constexpr float shot_damage = 1;
constexpr float ramming_damage = 8;

constexpr float grace_after_launch = 2.5F;
constexpr float grace_after_hit = 1.2F;
constexpr float seconds_between_ships = 1.5F;

/// Each level of the weapon adds one of these on either side.
struct Barrel {
    Vec2 muzzle;
    float angle = 0;
};
constexpr std::array<Barrel, best_weapon> barrels{
    {{{8, -30}, 0}, {{21, -18}, 0.05F}, {{28, -6}, 0.15F}, {{34, 6}, 0.28F}}};

AssetId file_of(int player, std::string_view part) {
    return weft::concat("players/", part, "_", player + 1, ".json");
}

/// Those who have joined stand in a row.
Vec2 launch_pad(const Crew& crew, int player) {
    const auto joined = std::ranges::count(crew.pilots, true, &Pilot::joined);
    const auto place =
        std::ranges::count(std::span(crew.pilots).first(static_cast<std::size_t>(player)), true, &Pilot::joined);
    return {arena.center().x + 140 * static_cast<float>(2 * place + 1 - joined), arena.bottom() - 120};
}

void launch_ships(Crew& crew, const weft::Time& time, const weft::Prefabs& prefabs, Commands commands,
                  EventWriter<ShipLaunched> launches) {
    for (Pilot& pilot : crew.pilots) {
        if (pilot.ship || pilot.lives == 0) continue;
        pilot.launch_in -= time.dt;
        if (pilot.launch_in > 0) continue;

        const Vec2 where = launch_pad(crew, pilot.player);
        pilot.ship = prefabs.spawn(commands, file_of(pilot.player, "ship"), Transform{.position = where},
                                   Ship{.player = pilot.player, .invulnerable = grace_after_launch});
        launches.send({pilot.player, where});
    }
}

void count_down(Query<Ship> ships, const weft::Time& time) {
    for (auto [entity, ship] : ships) {
        ship.invulnerable = math::move_towards(ship.invulnerable, 0, time.dt);
        ship.shield = math::move_towards(ship.shield, 0, time.dt);
        ship.reload = math::move_towards(ship.reload, 0, time.dt);
    }
}

void steer(Query<const Ship, Transform, Velocity> ships, const weft::Input& input, const weft::Time& time) {
    for (auto [entity, ship, transform, velocity] : ships) {
        const Vec2 wanted = input.player(ship.player).axis2(Action::Move) * top_speed;
        const Vec2 speed = weft::move_towards(velocity.linear, wanted, acceleration * time.dt);
        const Vec2 destination = airspace.clamp(transform.position + speed * time.dt);
        velocity.linear = (destination - transform.position) / time.dt;

        const float bank = velocity.linear.x / top_speed;
        transform.rotation = 0.12F * bank;
        transform.scale.x = 1 - 0.16F * math::abs(bank);
    }
}

void fire(Query<Ship, const Transform> ships, const Crew& crew, const weft::Input& input, const weft::Prefabs& prefabs,
          Commands commands, EventWriter<ShotFired> shots) {
    for (auto [entity, ship, transform] : ships) {
        if (ship.reload > 0 || !input.player(ship.player).held(Action::Fire)) continue;
        ship.reload = reload_seconds;
        shots.send({transform.position});

        const weft::Prefab shot = prefabs.get(file_of(ship.player, "shot")).value();
        for (int level = 0; level < crew.pilot(ship.player).weapon; ++level) {
            const Barrel& barrel = barrels.at(static_cast<std::size_t>(level));
            for (const float side : {-1.0F, 1.0F}) {
                const float angle = barrel.angle * side;
                shot.spawn(commands, Shot{.player = ship.player},
                           Transform{.position = transform.apply(barrel.muzzle * Vec2{side, 1}), .rotation = angle},
                           Velocity{.linear = weft::rotate(up, angle) * shot_speed});
            }
        }
    }
}

void land_shots(EventReader<ContactBegan> contacts, Query<Shot, const Transform> shots, Commands commands,
                EventWriter<Struck> strikes) {
    for (const ContactBegan& began : contacts) {
        const std::optional<Contact> hit = began.contact.seen_by(shots);
        if (!hit) continue;
        Shot& shot = shots.get<Shot>(hit->a);
        const Vec2 where = shots.get<Transform>(hit->a).position;
        if (shot.spent || !arena.contains(where)) continue;
        shot.spent = true;
        strikes.send({hit->b, shot_damage, shot.player, where});
        commands.destroy(hit->a);
    }
}

void lose_life(Pilot& pilot) {
    --pilot.lives;
    pilot.weapon = math::max(pilot.weapon - 1, 1);
    pilot.ship = {};
    pilot.launch_in = seconds_between_ships;
}

/// Reads what touches now, not what began to: a ship that stays in an enemy is hurt again when its grace ends.
void take_hits(const weft::Contacts& contacts, Query<Ship, const Transform> ships, Query<With<Enemy>> enemies,
               Query<With<Bullet>> bullets, Crew& crew, Commands commands, EventWriter<Struck> strikes,
               EventWriter<ShipHurt> injuries) {
    for (auto [entity, ship, at] : ships) {
        for (const Contact& hit : contacts.of(entity)) {
            if (ship.invulnerable > 0) break;
            if (bullets.contains(hit.b))
                commands.destroy(hit.b);
            else if (enemies.contains(hit.b))
                strikes.send({hit.b, ship.shield > 0 ? shot_damage : ramming_damage, ship.player, at.position});
            else
                continue;
            if (ship.shield > 0) continue;

            Pilot& pilot = crew.pilot(ship.player);
            pilot.streak = 0;
            --ship.hull;
            ship.invulnerable = grace_after_hit;
            injuries.send({.player = ship.player, .where = at.position, .destroyed = ship.hull == 0});
            if (ship.hull > 0) continue;
            lose_life(pilot);
            commands.destroy(entity);
        }
    }
}

} // namespace

void add_player(weft::App& app) {
    app.add_system<launch_ships>(Phase::Update, {.when = weft::in_state(Screen::Playing)});
    app.add_system<count_down>(Phase::Update);
    app.add_system<steer>(Phase::Update);
    app.add_system<fire>(Phase::Update);
    app.add_system<land_shots>(Phase::Late);
    app.add_system<take_hits>(Phase::Late);
}

} // namespace shooter

#include "enemies.hpp"

#include "collision.hpp"
#include "flight.hpp"
#include "guns.hpp"
#include "match.hpp"
#include "waves.hpp"

namespace shooter {
namespace {

/// Absorbs rounding, so that three shots do finish an armour of three.
constexpr float least_health = 1e-4F;

/// Spawns each in a row, moving as its file says but fanned outwards.
void scatter(const std::vector<AssetId>& files, Vec2 from, const weft::Prefabs& prefabs, const Commands& commands) {
    float place = -static_cast<float>(files.size() - 1) / 2;
    for (const AssetId file : files) {
        const weft::Prefab prefab = prefabs.get(file).value();
        prefab.spawn(commands, Transform{.position = from + Vec2{30 * place, 0}}, veered(prefab, -0.55F * place));
        ++place;
    }
}

void take_damage(EventReader<Struck> strikes, Query<Enemy, const Transform, const Collider> enemies,
                 Query<With<Boss>> bosses, const Progress& progress, Crew& crew, const weft::Prefabs& prefabs,
                 Commands commands, EventWriter<Wrecked> wrecks) {
    for (const Struck& strike : strikes) {
        Enemy* enemy = enemies.try_get<Enemy>(strike.enemy);
        if (enemy == nullptr || enemy->health < least_health) continue;
        enemy->health -= strike.damage / (enemy->armor * progress.toughness());
        if (enemy->health >= least_health) continue;

        Pilot& pilot = crew.pilot(strike.player);
        const int points = enemy->points * pilot.multiplier();
        pilot.score += points;
        ++pilot.streak;

        const Vec2 where = enemies.get<Transform>(strike.enemy).position;
        wrecks.send({.where = where,
                     .radius = radius_of(enemies.get<Collider>(strike.enemy)),
                     .color = enemy->color,
                     .loot = enemy->loot,
                     .player = strike.player,
                     .points = points,
                     .boss = bosses.contains(strike.enemy)});
        scatter(enemy->leaves, where, prefabs, commands);
        commands.destroy(strike.enemy);
    }
}

void reward_boss_fights(EventReader<Wrecked> wrecks, Query<With<Bullet>> bullets, Crew& crew, Commands commands) {
    for (const Wrecked& wreck : wrecks) {
        if (!wreck.boss) continue;
        bullets.each([&](Entity bullet) { commands.destroy(bullet); });
        for (Pilot& pilot : crew.pilots)
            if (pilot.joined) pilot.lives = math::min(pilot.lives + 1, Pilot::most_lives);
    }
}

} // namespace

void add_enemies(weft::App& app) {
    app.add_system<take_damage>(Phase::Late, {.when = weft::in_state(Screen::Playing)});
    app.add_system<reward_boss_fights>(Phase::Late);
}

} // namespace shooter

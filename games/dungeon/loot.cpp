#include "loot.hpp"

#include "hero.hpp"
#include "journey.hpp"
#include "rooms.hpp"
#include "walls.hpp"

#include <weft/save/prefab.hpp>

namespace dungeon {
namespace {

constexpr float pull_range = 44;
constexpr float grab_range = 10;

void open_chests(Query<Chest, const Transform> chests, Heroes heroes, Rooms rooms, const Time& time,
                 EventWriter<Happening> happenings) {
    for (auto [entity, chest, transform] : chests) {
        if (chest.opened || !nearest_hero(heroes, transform.position - Vec2{0, 8}, 20)) continue;
        const Room* room = room_at(rooms, transform.position);
        if (room != nullptr && room->arena && room->fight != Fight::Over) continue;
        chest.opened = time.tick;
        happenings.send({What::Chest, transform.position, {}, entity});
    }
}

void spill_loot(Query<const Loot, const Transform, Maybe<const Health>, Maybe<const Chest>> holders,
                const weft::Prefabs& prefabs, const Time& time, Random& random, Commands commands) {
    for (auto [entity, loot, transform, health, chest] : holders) {
        if (!(health != nullptr && !health->alive()) && !(chest != nullptr && chest->opened)) continue;
        const Vec2 from = transform.position + Vec2{0, chest != nullptr ? 5.0F : -2.0F};
        const auto drop = [&](Gift gift, float fastest) {
            const float speed = random.range(fastest / 3, fastest);
            const Vec2 velocity = random.direction() * speed;
            prefabs.spawn(commands, "prefabs/pickup.json", Transform{.position = from}, Velocity{.linear = velocity},
                          Pickup{.gift = gift, .ready = tick_after(0.5F, time)});
        };
        for (int coin = 0; coin < math::min(loot.coins, 1000); ++coin) drop(Gift::Coin, 130);
        if (loot.prize) drop(*loot.prize, 10);
        if (random.chance(loot.luck)) drop(random.chance(0.55F) ? Gift::Heart : Gift::Arrows, 90);
        commands.remove<Loot>(entity);
    }
}

void clear_away_pots(Query<const Health, Obstacle> pots) {
    for (auto [entity, health, obstacle] : pots) obstacle.solid = health.alive();
}

bool is_of_use(Gift gift, const Hero& hero, const Health& health) {
    if (gift == Gift::Heart) return health.points < health.most;
    return gift != Gift::Arrows || hero.arrows < Hero::most_arrows;
}

What give(Gift gift, Hero& hero, Health& health, Party& party) {
    switch (gift) {
    case Gift::Coin: ++party.coins; return What::Coin;
    case Gift::Heart: health.points = math::min(health.points + 2, health.most); return What::Heart;
    case Gift::Arrows: hero.arrows = math::min(hero.arrows + 5, Hero::most_arrows); return What::Coin;
    case Gift::Key: ++party.keys; return What::Key;
    case Gift::BossKey: party.boss_key = true; return What::Key;
    case Gift::HeartVessel: ++party.hearts; break;
    case Gift::Sword: party.great_sword = true; break;
    case Gift::Bow: party.triple_bow = true; break;
    case Gift::Boots: party.boots = true; break;
    }
    return What::Upgrade;
}

void gather_pickups(Query<const Pickup, const Transform, Velocity> pickups, Query<Hero, Health, const Transform> heroes,
                    Party& party, const Time& time, Commands commands, EventWriter<Happening> happenings) {
    for (auto [entity, pickup, transform, velocity] : pickups) {
        velocity.linear = weft::move_towards(velocity.linear, {}, 260 * time.dt);
        if (time.tick < pickup.ready || party.coins < pickup.price) continue;

        // What is free flies to the nearest hero who can use it.
        Entity taker;
        float gap = pickup.price > 0 ? grab_range : pull_range;
        for (auto [candidate, hero, health, at] : heroes) {
            const float distance = weft::distance(at.position, transform.position);
            if (distance >= gap || !health.alive() || !is_of_use(pickup.gift, hero, health)) continue;
            taker = candidate;
            gap = distance;
        }
        if (!taker) continue;
        velocity.linear = weft::normalize(heroes.get<Transform>(taker).position - transform.position) * 150;
        if (gap >= grab_range) continue;

        party.coins -= pickup.price;
        const What what = give(pickup.gift, heroes.get<Hero>(taker), heroes.get<Health>(taker), party);
        happenings.send({what, transform.position, {}, taker});
        if (what == What::Key || what == What::Upgrade) commands.send(Found{pickup.gift});
        commands.destroy(entity);
    }
}

} // namespace

void add_loot(Simulation& simulation) {
    simulation.add_system<open_chests>(Phase::Late);
    simulation.add_system<spill_loot>(Phase::Late);
    simulation.add_system<clear_away_pots>(Phase::Late);
    simulation.add_system<gather_pickups>(Phase::Late);
}

} // namespace dungeon

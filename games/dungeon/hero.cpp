#include "hero.hpp"

#include <weft/ai/steering.hpp>

namespace dungeon {
namespace {

constexpr float acceleration = 1100;
constexpr float dodge_speed = 230;
constexpr float dodge_rest = 0.25F;
constexpr float pace_in_water = 0.65F;
constexpr float pace_in_attack = 0.6F;
constexpr float early_press = 0.15F;
constexpr float combo_gap = 0.3F;

bool is_attack(Act act) {
    return act == Act::Slash || act == Act::Spin || act == Act::Shoot;
}

Blow swing_of(Vec2 from, Vec2 direction, bool spin, const Party& party) {
    const int damage = party.great_sword ? 3 : 2;
    const float reach = party.great_sword ? 30 : 22;
    if (spin) return {Side::Heroes, from, direction, reach + 4, math::tau, damage + 2, 260};
    return {Side::Heroes, from, direction, reach, math::radians(170), damage, 130};
}

} // namespace

void move_heroes(OwnHeroes heroes, const weft::Input& input, const PathGrid& ground, const Time& time,
                 EventWriter<Happening> happenings) {
    for (auto [entity, hero, pose, health, transform] : heroes) {
        const weft::PlayerInput& player = input.player(hero.player);
        const Vec2 move = health.alive() ? weft::clamp_length(player.axis2(Action::Move), 1) : Vec2{};
        if (player.pressed(Action::Dodge)) hero.wants_dodge_until = tick_after(early_press, time);

        if (!health.alive()) {
            pose.keep(Act::Fall, time);
        } else if (time.tick < hero.wants_dodge_until && time.tick >= hero.can_dodge) {
            pose.face(move);
            pose.begin(Act::Dodge, time);
            hero.can_dodge = tick_after(Hero::dodge_seconds + dodge_rest, time);
            health.safe_until = math::max(health.safe_until, tick_after(Hero::dodge_seconds, time));
            happenings.send({What::Dodge, transform.position, pose.facing, entity});
        } else if (pose.seconds(time) >= (pose.act == Act::Dodge ? Hero::dodge_seconds
                                          : is_attack(pose.act)  ? Hero::attack_seconds
                                                                 : 0)) {
            const Vec2 aim = player.axis2(Action::Aim);
            pose.face(aim == Vec2{} ? move : aim);
            pose.keep(move == Vec2{} ? Act::Idle : Act::Run, time);
        }

        if (pose.act == Act::Dodge) {
            hero.velocity = pose.facing * dodge_speed * (1 - 0.5F * pose.seconds(time) / Hero::dodge_seconds);
        } else {
            const bool wading = ground.cost(ground.cell_at(transform.position)) == water_cost;
            const float pace = (wading ? pace_in_water : 1) * (is_attack(pose.act) ? pace_in_attack : 1);
            hero.velocity = weft::move_towards(hero.velocity, move * hero.speed * pace, acceleration * time.dt);
        }
        transform.position = weft::slide_along_walls(ground, transform.position, hero.velocity * time.dt, Hero::radius);
    }
}

void wield_weapons(OwnHeroes heroes, const weft::Input& input, const Party& party, const Time& time,
                   const weft::Prefabs& prefabs, Commands commands, EventWriter<Blow> blows,
                   EventWriter<Happening> happenings) {
    for (auto [entity, hero, pose, health, transform] : heroes) {
        const weft::PlayerInput& player = input.player(hero.player);
        if (player.pressed(Action::Slash)) hero.wants_slash_until = tick_after(early_press, time);
        if (pose.act == Act::Fall || pose.act == Act::Dodge || time.tick < hero.can_attack) continue;
        if (seconds_since(hero.can_attack, time) > combo_gap) hero.combo = 0;

        if (player.held(Action::Slash) || time.tick < hero.wants_slash_until) {
            const bool spin = hero.combo >= 2;
            hero.combo = spin ? 0 : hero.combo + 1;
            hero.can_attack = tick_after(spin ? 0.45F : 0.27F, time);
            hero.wants_slash_until = 0;
            pose.begin(spin ? Act::Spin : Act::Slash, time);
            blows.send(swing_of(transform.position, pose.facing, spin, party));
            happenings.send({spin ? What::Spin : What::Slash, transform.position, pose.facing, entity});
        } else if (player.held(Action::Shoot) && hero.arrows > 0) {
            --hero.arrows;
            hero.can_attack = tick_after(0.35F, time);
            pose.begin(Act::Shoot, time);
            for (const float turn : {0.0F, -0.14F, 0.14F})
                if (turn == 0 || party.triple_bow)
                    launch(commands, prefabs, "prefabs/arrow.json", transform.position, weft::rotate(pose.facing, turn),
                           hero.player);
            happenings.send({What::Shoot, transform.position, pose.facing, entity});
        }
    }
}

std::optional<Quarry> nearest_hero(const Heroes& heroes, Vec2 from, weft::FunctionRef<bool(Vec2 place)> counts) {
    std::optional<Quarry> nearest;
    std::pair<float, int> best;
    for (auto [entity, hero, health, transform] : heroes) {
        const std::pair rank{weft::distance_squared(from, transform.position), hero.player};
        if (!health.alive() || (nearest && best < rank) || !counts(transform.position)) continue;
        nearest = {entity, transform.position};
        best = rank;
    }
    return nearest;
}

std::optional<Quarry> nearest_hero(const Heroes& heroes, Vec2 from, float within) {
    return nearest_hero(heroes, from, [&](Vec2 place) { return weft::distance(from, place) <= within; });
}

void add_heroes(Simulation& simulation) {
    const weft::SystemOptions playing{.when = weft::in_state(Screen::Playing)};
    simulation.add_system<move_heroes>(Phase::Update, playing);
    simulation.add_system<wield_weapons>(Phase::Update, playing);
}

} // namespace dungeon

#include "swarm.hpp"

#include "hero.hpp"
#include "journey.hpp"
#include "loot.hpp"
#include "rooms.hpp"

#include <weft/ai/flow_field.hpp>
#include <weft/ai/steering.hpp>
#include <weft/save/prefab.hpp>

namespace dungeon {
namespace {

constexpr float bite_range = 8;
constexpr float seconds_to_bite = 0.3F;
constexpr std::size_t stragglers = 15;

void pour_beetles(Query<Infestation, Reserves, const Room, const weft::Outline, const Transform> rooms,
                  Query<const Transform, With<Nest>> nests, Query<With<Beetle>> beetles, const weft::Prefabs& prefabs,
                  Random& random, Commands commands, EventWriter<Happening> happenings) {
    for (auto [entity, infestation, reserves, room, outline, transform] : rooms) {
        std::vector<Vec2> holes;
        if (room.fight == Fight::Raging) {
            for (auto [nest, at] : nests)
                if (bounds_of(outline, transform).contains(at.position)) holes.push_back(at.position);
            // With nowhere to come from they would keep the bars down for ever.
            if (holes.empty()) infestation = {};
        } else if (room.fight == Fight::Waiting) {
            infestation.waves_begun = 0;
            infestation.pouring = 0;
        }

        if (!holes.empty() && infestation.pouring <= 0 && infestation.waves_begun < infestation.waves.size() &&
            beetles.count() <= stragglers) {
            infestation.pouring = infestation.waves[infestation.waves_begun++];
            happenings.send({What::Swarm, bounds_of(outline, transform).center(), {}, entity});
        }
        for (int born = 0; !holes.empty() && born < infestation.per_tick && infestation.pouring > 0; ++born) {
            --infestation.pouring;
            hatch_beetle(commands, prefabs, random, random.pick(holes));
        }

        reserves.count = infestation.pouring;
        for (std::size_t wave = infestation.waves_begun; wave < infestation.waves.size(); ++wave)
            reserves.count += infestation.waves[wave];
    }
}

/// With no goals, the field costs nothing.
void lure_beetles(Heroes heroes, Query<With<Beetle>> beetles, weft::FlowField& field) {
    field.goals.clear();
    if (beetles.empty()) return;
    for (auto [entity, hero, health, transform] : heroes)
        if (health.alive()) field.goals.push_back(transform.position);
}

void bite(Query<Beetle, const Transform> beetles, const weft::FlowField& field, const Time& time,
          EventWriter<Blow> blows) {
    for (auto [entity, beetle, transform] : beetles) {
        bool at_feet = false;
        for (const Vec2 hero : field.goals)
            at_feet = at_feet || weft::distance_squared(hero, transform.position) < bite_range * bite_range;
        beetle.gnawing = at_feet ? beetle.gnawing + time.dt : 0;
        if (beetle.gnawing < seconds_to_bite) continue;
        beetle.gnawing = 0;
        blows.send({.side = Side::Monsters, .from = transform.position, .reach = bite_range, .knockback = 90});
    }
}

void sweep_up_beetles(Query<const Health, const Transform, With<Beetle>> beetles, const weft::Prefabs& prefabs,
                      Party& party, Random& random, Commands commands) {
    for (auto [entity, health, transform] : beetles) {
        if (health.alive()) continue;
        ++party.slain;
        commands.destroy(entity);
        if (!random.chance(0.03F)) continue;
        const Gift gift = random.pick(std::array{Gift::Coin, Gift::Coin, Gift::Coin, Gift::Arrows, Gift::Heart});
        prefabs.spawn(commands, "prefabs/pickup.json", Transform{.position = transform.position}, Pickup{.gift = gift});
    }
}

} // namespace

void hatch_beetle(const Commands& commands, const weft::Prefabs& prefabs, Random& random, Vec2 place) {
    // Unequal speeds draw the swarm out into streams.
    const float speed = random.range(34.0F, 68.0F);
    const Vec2 offset = random.in_circle(6);
    // When a client's bandwidth is short, all else comes before the swarm.
    prefabs.spawn(commands, "prefabs/beetle.json", Transform{.position = place + offset},
                  Velocity{.linear = offset * 20}, weft::net::Interest{.priority = 0.2F},
                  weft::Override(&weft::Steering::max_speed, speed));
}

void add_swarm(Simulation& simulation) {
    simulation.world().insert_resource(weft::FlowField{.reach = 80});
    simulation.add_system<pour_beetles>(Phase::Update);
    simulation.add_system<lure_beetles>(Phase::Update);
    simulation.add_system<bite>(Phase::Update);
    simulation.add_system<sweep_up_beetles>(Phase::Late);
}

} // namespace dungeon

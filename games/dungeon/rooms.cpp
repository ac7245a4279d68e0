#include "rooms.hpp"

#include "hero.hpp"
#include "journey.hpp"
#include "walls.hpp"

namespace dungeon {
namespace {

constexpr float past_the_bars = 24;
constexpr float door_reach = 12;

void stage_fights(Query<Room, Maybe<const Reserves>, const weft::Outline, const Transform> rooms,
                  Query<const Health, const Transform, With<Monster>> monsters, Heroes heroes,
                  EventWriter<Milestone> milestones, Commands commands) {
    for (auto [entity, room, reserves, outline, transform] : rooms) {
        if (!room.arena || room.fight == Fight::Over) continue;
        const Rect bounds = bounds_of(outline, transform);
        const Rect inside = bounds.grown(room.fight == Fight::Waiting ? -past_the_bars : 0);
        const auto first = nearest_hero(heroes, bounds.center(), [&](Vec2 place) { return inside.contains(place); });

        if (room.fight == Fight::Waiting && first) {
            room.fight = Fight::Raging;
            // Nobody is left outside, or under the bars.
            for (auto [straggler, hero, health, at] : heroes) {
                if (bounds.grown(-1).contains(at.position)) continue;
                commands.call([who = straggler, place = first->place](World& world) {
                    world.get<Transform>(who).teleport(place);
                });
            }
        } else if (room.fight == Fight::Raging) {
            room.foes = reserves != nullptr ? reserves->count : 0;
            for (auto [monster, health, at] : monsters)
                if (health.alive() && bounds.contains(at.position)) ++room.foes;
            if (room.foes == 0) {
                room.fight = Fight::Over;
                milestones.send({});
            } else if (!first && (heroes.empty() || nearest_hero(heroes, {}))) {
                // They have left the game, or risen elsewhere after a defeat.
                room.fight = Fight::Waiting;
            }
        }
    }
}

void dismiss_the_summoned(Query<With<Summoned>> summoned, Rooms rooms, Commands commands) {
    for (auto [entity, room, outline, transform] : rooms)
        if (room.fight == Fight::Raging) return;
    for (auto [entity] : summoned) commands.destroy(entity);
}

/// Spends a key if the lock takes one.
bool unlock(Lock lock, Party& party) {
    if (lock == Lock::BossKey) return std::exchange(party.boss_key, false);
    if (lock != Lock::Key) return true;
    if (party.keys <= 0) return false;
    --party.keys;
    return true;
}

void work_doors(Query<Door, Obstacle, const Transform> doors, Rooms rooms, Heroes heroes, Party& party,
                const Time& time, EventWriter<Happening> happenings) {
    for (auto [entity, door, obstacle, transform] : doors) {
        const Rect box = obstacle.box_at(transform.position);
        const auto is_near = [&](Vec2 place) { return box.grown(door_reach).contains(place); };
        if (door.lock == Lock::Bars) {
            const Room* room = rooms.try_get<Room>(door.room);
            const bool open = room == nullptr || room->fight != Fight::Raging;
            if (std::exchange(door.open, open) != open) {
                door.moved = time.tick;
                happenings.send({What::Bars, box.center(), {}, entity});
            }
        } else if (!door.open && nearest_hero(heroes, box.center(), is_near)) {
            door.open = unlock(door.lock, party);
            if (door.open) {
                door.moved = time.tick;
                happenings.send({door.lock == Lock::None ? What::Door : What::Unlock, box.center(), {}, entity});
            } else if (time.tick >= door.quiet_until) {
                door.quiet_until = tick_after(3, time);
                happenings.send({What::Locked, box.center(), {}, entity});
            }
        }
        obstacle.solid = !door.open;
    }
}

} // namespace

const Room* room_at(const Rooms& rooms, Vec2 place) {
    for (auto [entity, room, outline, transform] : rooms)
        if (bounds_of(outline, transform).contains(place)) return &room;
    return nullptr;
}

void add_rooms(Simulation& simulation) {
    simulation.add_system<stage_fights>(Phase::Update);
    simulation.add_system<dismiss_the_summoned>(Phase::Update);
    simulation.add_system<work_doors>(Phase::Update);
}

} // namespace dungeon

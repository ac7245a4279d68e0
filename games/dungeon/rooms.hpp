#pragma once

// Rooms, some of which shut the heroes in until they are cleared, and the doors between them.

#include "common.hpp"

#include <weft/scene/outline.hpp>

namespace dungeon {

enum class Fight { Waiting, Raging, Over };

/// A rectangle of the map.
struct Room {
    std::string title;
    Color ambient = Color::from_hex(0x6a6896);
    AssetId music = "music/halls.ogg";
    bool arena = false;
    Fight fight = Fight::Waiting;
    int foes = 0; ///< While it rages: the monsters in it, and those still to come.
};

/// Keeps an arena shut while it lives.
struct Monster {};

/// Beside a `Room`: monsters that are still to come.
struct Reserves {
    int count = 0;
};

/// It lasts only as long as the fight that it came from.
struct Summoned {};

enum class Lock { None, Key, BossKey, Bars };

/// Beside an `Obstacle`. Bars are down while their `room` rages, and any other opens for a hero who can unlock it.
struct Door {
    Lock lock = Lock::None;
    Entity room;
    bool open = false;
    std::optional<Tick> moved;
    Tick quiet_until = 0; ///< A locked door rattles only now and then.
};

struct Sign {
    std::string text;
};

[[nodiscard]] inline Rect bounds_of(const weft::Outline& outline, const Transform& transform) {
    return outline.figures.empty() ? Rect{} : outline.figures.front().box.moved(transform.position);
}

using Rooms = Query<const Room, const weft::Outline, const Transform>;

/// Null in a corridor.
[[nodiscard]] const Room* room_at(const Rooms& rooms, Vec2 place);

void add_rooms(Simulation& simulation);

} // namespace dungeon

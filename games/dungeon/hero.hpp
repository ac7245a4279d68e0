#pragma once

// The players' figures. There may be any number, and the rules never know which is this machine's.

#include "combat.hpp"
#include "journey.hpp"

#include <weft/sim/input.hpp>

namespace dungeon {

struct Hero {
    static constexpr float radius = 5;
    static constexpr int most_arrows = 20;
    static constexpr float dodge_seconds = 0.3F;
    static constexpr float attack_seconds = 0.24F;
    static constexpr float seconds_to_rise = 6; ///< While another hero stands.

    int player = 0;
    Vec2 velocity;
    float speed = 92;
    int arrows = 10;
    int combo = 0; ///< Slashes in a row. The third is a spin.

    Tick can_attack = 0;
    Tick can_dodge = 0;
    // A press that comes a little early still counts.
    Tick wants_slash_until = 0;
    Tick wants_dodge_until = 0;
};

using Heroes = Query<const Hero, const Health, const Transform>;

/// A hero, as a monster sees it.
struct Quarry {
    Entity hero;
    Vec2 place;
};

/// The nearest living hero for which `counts` is true. Of equals, the lower player.
[[nodiscard]] std::optional<Quarry> nearest_hero(const Heroes& heroes, Vec2 from,
                                                 weft::FunctionRef<bool(Vec2 place)> counts);
[[nodiscard]] std::optional<Quarry> nearest_hero(const Heroes& heroes, Vec2 from, float within = math::infinity);

/// Those that this machine moves: all of them, unless it is a client.
using OwnHeroes = Query<Hero, Pose, Health, Transform, Without<Remote>>;

// These read nothing but each hero, its player's input, the party and the walls, so a client can predict its own.

void move_heroes(OwnHeroes heroes, const weft::Input& input, const PathGrid& ground, const Time& time,
                 EventWriter<Happening> happenings);
void wield_weapons(OwnHeroes heroes, const weft::Input& input, const Party& party, const Time& time,
                   const weft::Prefabs& prefabs, Commands commands, EventWriter<Blow> blows,
                   EventWriter<Happening> happenings);

void add_heroes(Simulation& simulation);

} // namespace dungeon

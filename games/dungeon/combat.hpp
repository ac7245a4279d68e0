#pragma once

// How things get hurt. A swing is a `Blow`, and what flies is an entity. Both come down to a `Hit` on a `Health`.

#include "common.hpp"
#include "walls.hpp"

#include <weft/net/replication.hpp>
#include <weft/save/prefab.hpp>

#include <optional>

namespace dungeon {

using weft::net::Remote;

struct Hero;

/// Pots are on the monsters' side.
enum class Side { Heroes, Monsters };

struct Health {
    int points = 1; ///< A hero's heart is two.
    int most = 1;
    float radius = 6;
    float weight = 1;      ///< Divides a knock-back.
    float mercy = 0;       ///< For how many seconds it is safe after a hit.
    bool shielded = false; ///< It turns arrows that come from the front, unless it is attacking.
    bool unaware = false;  ///< A hit is then an ambush.
    What when_hit = What::Hit;
    What when_slain = What::Bones;

    std::optional<Tick> struck;
    int last_damage = 0;
    Tick safe_until = 0;

    [[nodiscard]] bool alive() const { return points > 0; }
};

inline constexpr int ambush_factor = 5;

/// An event: hits all of the other side that are in a sector, and not behind a wall.
struct Blow {
    Side side = Side::Heroes;
    Vec2 from;
    Vec2 direction{1, 0};
    float reach = 0;
    float spread = math::tau; ///< From edge to edge.
    int damage = 1;
    float knockback = 160;
};

/// An event.
struct Hit {
    Entity target;
    int damage = 0;
    Vec2 push;
    bool from_afar = false;
};

struct Missile {
    Side side = Side::Heroes;
    int damage = 1;
    float speed = 200;
    float radius = 3;
    int pierce = 0; ///< How many of the swarm it goes through.
};

/// A ring that spreads over the floor, and hurts the heroes who do not dodge through it.
struct Shockwave {
    static constexpr float seconds = 0.48F;
    static constexpr float reach = 62;

    Tick since = 0;
};

/// Spawns a prefab that has a `Missile`. If it is a player's, that player's client predicts it.
void launch(const Commands& commands, const weft::Prefabs& prefabs, AssetId prefab, Vec2 from, Vec2 direction,
            std::optional<int> player = {});

using Foes = Query<const Health, const Transform, Without<Hero>>;
using Friends = Query<const Health, const Transform, With<Hero>>;
using OwnMissiles = Query<Missile, const Transform, const Velocity, Without<Remote>>;

void fly_missiles(OwnMissiles missiles, Foes foes, Friends friends, const Sight& sight, const Time& time,
                  Commands commands, EventWriter<Hit> hits, EventWriter<Happening> happenings);

void add_combat(Simulation& simulation);

} // namespace dungeon

#pragma once

// Skeletons with an axe or a bow. Both kinds run one state machine, and differ only in their prefabs.

#include "common.hpp"

namespace dungeon {

struct Guard {
    Entity route; ///< A polygon to walk round, or a polyline to walk to and fro. With none, it keeps its post.
    float walk_speed = 28;
    float run_speed = 70;
    float attack_range = 26;
    float wind_up = 0.5F; ///< Seconds. It stops turning for the last third, so a step aside is enough.
    float recovery = 0.6F;
    float shy_range = 0; ///< It backs away from a hero who is nearer.
    int poise = 4;       ///< A hit of this much staggers it.
    AssetId missile;     ///< A prefab. With none, it swings.

    std::optional<Vec2> post; ///< Where it began, and which way it looked.
    float post_facing = 0;
    std::size_t stop = 0; ///< Of its route.
    Vec2 last_known;      ///< Where a hero was when it last saw or heard of one.
    Tick last_seen = 0;
};

inline constexpr float axe_reach = 26;
inline constexpr float axe_spread = math::radians(110);

void add_guards(Simulation& simulation);

} // namespace dungeon

#pragma once

#include "common.hpp"

namespace shooter {

/// Belongs on a child of an enemy, whose `Transform` is the muzzle. It fires bursts of volleys, each a fan of bullets.
struct Gun {
    AssetId bullet;
    float speed = 200;
    bool aimed = false; ///< At the nearest ship. Otherwise it fires the way that it faces.
    int fan = 1;
    float spread = 0; ///< Radians between the bullets of a fan.
    int burst = 1;
    float gap = 0.1F; ///< Seconds between the volleys of a burst.
    float reload = 1; ///< Seconds between bursts.
    float wakes = 1;  ///< It is silent while the enemy's health is above this.

    float wait = 1; ///< Seconds until the next volley.
    int volleys = 0;
};

/// Hurts the ship that it touches.
struct Bullet {};

struct VolleyFired {
    Vec2 where;
};

void add_guns(weft::App& app);

} // namespace shooter

#pragma once

// The mossback, which grazes, strolls and takes an interest in the player.

#include "common.hpp"

namespace voxels {

enum class Mood { Rest, Graze, Stroll, Watch, Shy };

/// Its trunk, head and legs are its children.
struct Creature {
    Random random;
    Mood mood = Mood::Rest;
    Tick until = 0;    ///< When it thinks again.
    float yaw = 0;     ///< Of its body.
    float heading = 0; ///< The yaw that it is turning to.
    Vec2 glance;       ///< The yaw and pitch of its head.
    float gait = 0;    ///< The phase of its legs.
    float grown = 1;   ///< One that comes into the player's sight swells from nothing.

    Entity head;
    std::array<Entity, 4> legs;
};

Entity spawn_creature(const Commands& commands, DVec3 feet, const Creature& creature);

void add_creatures(Simulation& simulation);

} // namespace voxels

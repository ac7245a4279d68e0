#pragma once

// Walking, swimming and flying. The engine's `FirstPerson` turns the head.

#include "outlook.hpp"

namespace voxels {

struct Player {
    static constexpr Vec3 size{0.625F, 1.75F, 0.625F};
    static constexpr float step = 1.9F; ///< Its length.

    bool sprinting = false; ///< From a press until the player stops going forward.
    // Each is the tick at which a spell ends.
    Tick can_jump = 0;     ///< It lasts a little after walking off an edge.
    Tick wants_jump = 0;   ///< A press just before landing counts.
    Tick second_press = 0; ///< Of Jump, which starts or ends a flight.
    float stride = 0;      ///< How far through a pair of steps, from 0 up to 2.
};

void spawn_player(const Commands& commands, const Outlook& outlook);

void add_player(Simulation& simulation);

} // namespace voxels

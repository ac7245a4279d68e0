#pragma once

// How a world begins, and the way between the title and play. The world lives on behind the title.

#include "day.hpp"
#include "outlook.hpp"

namespace voxels {

/// How the first world begins.
struct Beginning {
    Screen screen = Screen::Title;
    float hour = Day::morning;
    std::optional<DVec3> feet; ///< In place of somewhere with a view.
    std::optional<Vec2> look;  ///< Yaw and pitch.
};

// Messages.

struct Play {};
struct ShowTitle {};
/// It counts only at the title, so it ends nobody's game.
struct NewWorld {
    std::uint64_t seed = 1;
};

void add_journey(Simulation& simulation, const Beginning& beginning);

} // namespace voxels

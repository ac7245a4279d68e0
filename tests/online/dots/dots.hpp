#pragma once

// Each player is a dot, which moves five pixels a tick.

#include <weft/app/app.hpp>

namespace dots {

enum class Model { Rollback, Server };
enum class Action { Move, Fire };

struct Dot {
    int player = 0;
};

/// A message, which teleports its sender's dot.
struct Warp {
    weft::Vec2 to;
};

/// Sent in every tick.
struct Beat {
    weft::Tick tick = 0;
};

/// What `Phase::Start` makes.
struct Board {
    int warps = 0;
};

/// `keep_seat` is the seconds for which a lost player can come back.
void add_game(weft::App& app, Model model, float keep_seat = 30);

} // namespace dots

#pragma once

#include "common.hpp"

namespace shooter {

enum class Action { Move, Fire };

/// Ties this machine's keys and pads to players. The simulation sees only their actions.
void add_controls(weft::App& app);

} // namespace shooter

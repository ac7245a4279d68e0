#pragma once

#include "view.hpp"

#include <string>

namespace shooter {

/// Spawns text that rises and fades.
void pop_up(const weft::ViewCommands& commands, Vec2 where, std::string text, Color color, float size);

} // namespace shooter

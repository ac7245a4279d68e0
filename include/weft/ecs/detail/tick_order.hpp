#pragma once

// A pending event holds its sender's place in the tick that sent it. A world therefore remembers who ran in that tick,
// so that a schedule with other systems still knows which of its own have seen the event. This follows from the game's
// code, so hashes leave it out. Snapshots and saves keep it.

#include <span>
#include <string>
#include <vector>

namespace weft {

class World;

namespace detail {

/// The names of the systems of the world's last tick, in running order. Empty if they are not known, and then the
/// next tick takes them to be its own.
[[nodiscard]] std::span<const std::string> last_tick_order(const World& world);
void set_last_tick_order(World& world, std::vector<std::string> systems);

} // namespace detail
} // namespace weft

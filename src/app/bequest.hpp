#pragma once

#include "command_line.hpp"
#include "display.hpp"
#include "host.hpp"
#include "tooling.hpp"

namespace weft::detail {

struct Bequest {
    std::vector<std::byte> world; ///< As a save, so that it suits types that have changed.
    const World* view = nullptr;
    Tooling* tooling = nullptr;
    Window* window = nullptr; ///< For the taking. Null in a headless run.
};

/// Under a host, a game with no display is headless, and a new build starts from neither a save nor a replay.
[[nodiscard]] RunPlan suit_to_host(RunPlan plan);

/// Puts the world in place of the simulation's, as `--load` would, and tries a tick on it. Returns a line for each
/// thing that had no place. Throws if the code and the world do not go together.
[[nodiscard]] std::string inherit_world(Simulation& simulation, const Bequest& bequest);
/// What the player has set, or is holding: the pause, the speed, the mutes, the keys and the pads.
void inherit_view(World& view, const World& old);

} // namespace weft::detail

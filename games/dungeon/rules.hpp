#pragma once

// The whole simulation. It needs no app, and so is all that a server runs.

#include <weft/assets/asset_id.hpp>
#include <weft/net/replication.hpp>
#include <weft/sim/simulation.hpp>

namespace dungeon {

struct RulesOptions {
    weft::AssetId map = "levels/barrow.tmx";
    std::string first_room; ///< With one, the game skips its title.
};

void add_rules(weft::Simulation& simulation, const RulesOptions& options = {});

[[nodiscard]] weft::net::Replication shared_with_clients();

} // namespace dungeon

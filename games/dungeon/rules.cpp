#include "rules.hpp"

#include "boss.hpp"
#include "guards.hpp"
#include "hero.hpp"
#include "journey.hpp"
#include "loot.hpp"
#include "rooms.hpp"
#include "swarm.hpp"
#include "walls.hpp"

#include <weft/ai/systems.hpp>
#include <weft/net/players.hpp>
#include <weft/tilemap/levels.hpp>

namespace dungeon {

void add_rules(Simulation& simulation, const RulesOptions& options) {
    weft::add_ai(simulation);
    weft::add_levels(simulation);
    weft::add_players(simulation);

    // Within a phase, systems run in the order added. Everything decides in Update and moves in Physics. In Late, blows
    // land first, so that the rest answer a death in its own tick.
    add_journey(simulation, options.map, options.first_room);
    add_walls(simulation);
    add_heroes(simulation);
    add_combat(simulation);
    add_guards(simulation);
    add_swarm(simulation);
    add_boss(simulation);
    add_rooms(simulation);
    add_loot(simulation);
}

} // namespace dungeon

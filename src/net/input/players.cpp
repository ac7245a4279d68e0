#include "roster.hpp"

#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>

namespace weft::net {
namespace {

/// In the view, since a load replaces the simulation's resources.
struct PlayersAdded {
    static constexpr bool view = true;
    static constexpr const char* type_name = "weft::net::PlayersAdded";
};

void follow_roster(World& world, MessageReader<detail::Roster> rosters) {
    std::uint64_t wanted = 1;
    for (const auto& [sender, roster] : rosters) wanted = roster.players;

    // A save may be older than the game's online play.
    Players* players = world.try_resource<Players>();
    if (players == nullptr) players = &world.insert_resource(Players{});
    std::uint64_t before = 0;
    for (const int player : players->present)
        if (player >= 0 && player < max_players) before |= std::uint64_t{1} << player;
    if (before == wanted) return;

    players->present.clear();
    for (int player = 0; player < max_players; ++player) {
        const bool was = (before >> player & 1U) != 0;
        const bool is = (wanted >> player & 1U) != 0;
        if (is) players->present.push_back(player);
        if (is && !was) world.send(PlayerJoined{player});
        if (was && !is) world.send(PlayerLeft{player});
    }
}

} // namespace

bool Players::has(int player) const {
    return std::ranges::find(present, player) != present.end();
}

Message detail::roster_message(std::uint64_t players) {
    const Roster roster{players};
    return Message::from(value_of(roster));
}

} // namespace weft::net

void weft::add_players(Simulation& simulation) {
    using net::follow_roster, net::Players, net::PlayersAdded;
    if (simulation.view().try_resource<PlayersAdded>() != nullptr) return;
    simulation.view().insert_resource(PlayersAdded{});
    if (simulation.world().try_resource<Players>() == nullptr) simulation.world().insert_resource(Players{});
    // Before states and scenes, whichever were added first.
    simulation.add_system<follow_roster>(Phase::Input, {.priority = first_priority - 1, .name = Players::type_name});
}

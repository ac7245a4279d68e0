#pragma once

#include <weft/sim/tick_input.hpp>

namespace weft {
class Simulation;
}

namespace weft::net {

/// Who is in the game: a resource of the simulation. Offline that is player 0 alone. It changes as a tick begins.
struct Players {
    static constexpr const char* type_name = "weft::net::Players";

    std::vector<int> present; ///< Ascending.

    [[nodiscard]] bool has(int player) const;
};

/// An event for every change in `Players`, those who are there in the first tick included.
struct PlayerJoined {
    static constexpr const char* type_name = "weft::net::PlayerJoined";

    int player = 0;
};

struct PlayerLeft {
    static constexpr const char* type_name = "weft::net::PlayerLeft";

    int player = 0;
};

} // namespace weft::net

namespace weft {

/// Adds `net::Players`, which every session needs. A second call does nothing.
void add_players(Simulation& simulation);

} // namespace weft

#pragma once

#include <weft/net/players.hpp>

namespace weft::net::detail {

/// The message that says who plays. A session puts one in every tick, since a tick without one is offline and has
/// player 0 alone. So a world that is saved online and loaded anywhere loses its absent players by itself.
struct Roster {
    static constexpr const char* type_name = "weft::net::Roster";

    std::uint64_t players = 0; ///< Bit N is player N.
};

[[nodiscard]] Message roster_message(std::uint64_t players);

} // namespace weft::net::detail

#pragma once

// Rollback: every machine runs the whole game, guesses the input that has not come yet, and runs ticks again when a
// guess was wrong. Only input travels, in a star through the host. See docs/reference/rollback.md.

#include <weft/net/session.hpp>

#include <filesystem>
#include <functional>
#include <memory>

namespace weft {
class Simulation;
}

namespace weft::net {

inline constexpr int max_rollback_players = 8;

/// Each machine has its own. They need not agree.
struct RollbackOptions {
    SessionOptions session;
    int max_players = max_rollback_players; ///< From 2 to 8, the host's included. Only the host's counts.
    /// Whether the host is player 0. If not, it only keeps time, relays and checks, and the guests are players 0 and
    /// up.
    bool local_player = true;
    /// Seconds for which a guest calls a lost host again, and a host keeps a lost guest's seat.
    float reconnect_for = 30;
    /// What input may take in each direction of each link, headers included. Within it a packet goes every tick, and
    /// beyond it less often, down to 15 a second.
    int bytes_per_second = 3600;
    bool record = false; ///< Keeps every tick's input, for `Session::replay`.
    /// For how many ticks this machine's input waits, from 0 to 60. Each spares the others a tick of rollback.
    int input_delay = 2;
    /// How many ticks it runs on guesses before it stalls, from 1 to 120.
    int max_rollback = 20;
    /// Where the replay of a desync is written. If it is empty, none is.
    std::filesystem::path desync_folder = ".";
    /// The host's, called with the report of a guest whose world differs. That guest is dropped, and the rest play on.
    std::function<void(int player, const std::string& report)> on_desync;
};

// Both call `add_players`. They throw for an option out of range, or for a simulation that was not made with
// `confirm_ticks = false`.

/// Starts the simulation, unless it has started or was loaded, and hosts a match from there.
[[nodiscard]] std::unique_ptr<Session> host_rollback(Simulation& simulation, std::unique_ptr<Link> link,
                                                     const RollbackOptions& options = {});

/// The host's world, and so its seed, replaces the simulation's. Until then the stage is `Stage::Connecting`, and
/// `Phase::Start` has not run, so run no frame system.
[[nodiscard]] std::unique_ptr<Session> join_rollback(Simulation& simulation, std::unique_ptr<Link> link,
                                                     const RollbackOptions& options = {});

} // namespace weft::net

#pragma once

#include <weft/core/result.hpp>
#include <weft/net/link.hpp>
#include <weft/sim/replay.hpp>

namespace weft::net {

/// What every kind of session is told.
struct SessionOptions {
    GameIdentity game; ///< A guest's must be the host's.
    std::string key;   ///< If not empty, every packet is encrypted, and only those who know it get in.
    int wait_for = 1;  ///< The host runs no tick until it has so many players, its own included.
    float timeout = 5; ///< Seconds of silence after which a peer has gone.
};

enum class Stage : std::uint8_t {
    Connecting, ///< It has no game yet.
    Waiting,    ///< For players.
    Playing,
    Stalled,      ///< Too far ahead of what it has heard.
    Reconnecting, ///< It has lost its host, and is calling again.
    Ended,
};

struct PeerStatus {
    int player = -1;      ///< The host's is -1 if it plays no part.
    float round_trip = 0; ///< Seconds, smoothed.
    float loss = 0;       ///< The part of its recent packets that never came.
    /// In all, with IP's and UDP's headers.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
};

struct SessionStatus {
    Stage stage = Stage::Connecting;
    std::optional<int> local_player;
    Tick confirmed = 0;     ///< How many ticks are final.
    int rollback_depth = 0; ///< How many ticks the latest `advance` ran again.
    /// On a server's client, how many ticks behind its `Time` it shows all that it does not predict. A picture that
    /// follows from a tick stamped on the server, as an animation's start is, takes this from the present tick.
    Tick remote_delay = 0;
    std::vector<PeerStatus> peers;
};

/// Runs a simulation's ticks in step with other machines. An `App` drives one; so can a server or a test:
///
///     for (int due = session.advance(now).value(); due > 0; --due) session.tick(local_input).value();
///     session.flush();
///
/// The simulation must outlive it, and nothing else may tick it. Destroying it leaves the match.
class Session {
public:
    Session() = default;
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    virtual ~Session() = default;

    /// Hears the network, corrects the world, and says how many new ticks are due. Fails for what ends the match here:
    /// a refusal, a host that is lost, a desync. A guest that misbehaves is only dropped and logged.
    [[nodiscard]] virtual Result<int> advance(Instant now) = 0;
    /// Runs one of those. `local` holds this machine's actions and messages, as player 0's.
    virtual Result<> tick(const TickInput& local) = 0;
    virtual void flush() = 0;

    /// Runs no tick beyond so many in all.
    virtual void stop_at(Tick ticks) = 0;
    /// Whether that tick is reached and final, and no peer still needs this one in order to get there too.
    [[nodiscard]] virtual bool finished() const = 0;

    /// Ends the match here, and takes a world that holds guesses back to its last confirmed tick, which `replay` also
    /// ends on. Call it before saving. It does nothing on a server, which never guesses, or on its client.
    virtual void end_on_confirmed_tick() {}

    [[nodiscard]] virtual const SessionStatus& status() const = 0;
    /// How much of the next tick has passed, from 0 to 1.
    [[nodiscard]] virtual float alpha() const = 0;
    /// The confirmed ticks, as an ordinary replay. Fails for a session that cannot know them all.
    [[nodiscard]] virtual Result<Replay> replay() const = 0;
};

} // namespace weft::net

#pragma once

// Takes a game online in one line, which gives it `--host`, `--join` and the other flags of docs/reference/online.md.

#include <weft/net/players.hpp>
#include <weft/net/replication.hpp>
#include <weft/net/rollback.hpp>

#include <variant>

namespace weft {

class App;

namespace detail {
class Match;
}

// Call one of these, once, before the app runs. Each adds `net::Players` to the simulation and `Online` to the view.
// The app fills in the game's identity, `record` and `local_player`. A flag or a menu overrides the key and `wait_for`.

/// Every machine runs the whole game. For 2 to 8 players, of whom one hosts unless there is a `--serve`.
void add_rollback(App& app, const net::RollbackOptions& options = {});
/// A server runs the game, and sends each client what is `shared`. It has a `local_player` unless it is `--serve`.
void add_replication(App& app, const net::Replication& shared, const net::ReplicationOptions& options = {});

struct HostOptions {
    std::uint16_t port = 0;          ///< Any free one, if zero.
    std::string address;             ///< To listen on. All of this machine's, if empty.
    std::optional<int> wait_for;     ///< No tick runs until there are so many, this machine's included.
    std::string key;                 ///< If empty, that of WEFT_MATCH_KEY.
    std::unique_ptr<net::Link> link; ///< In place of UDP.
};

struct JoinOptions {
    std::string address; ///< `HOST:PORT`.
    std::string key;
    std::unique_ptr<net::Link> link;
};

/// The state of the match, and a menu's way into and out of one: a resource of the view, offline too.
///
///     void hud(const weft::Online& online, const Scores& scores, weft::Ui& ui) {
///         ui.label(weft::concat(scores.of(online.local_player())));
///     }
class Online {
public:
    static constexpr bool view = true;

    [[nodiscard]] bool in_match() const { return in_match_; }
    [[nodiscard]] bool hosting() const { return hosting_; }
    /// Who gets the bindings, actions and messages of this machine's player 0. Offline that is 0.
    [[nodiscard]] int local_player() const { return status_.local_player.value_or(0); }
    /// Offline the stage is `Playing`, with no peers.
    [[nodiscard]] const net::SessionStatus& status() const { return status_; }
    /// The UDP port that this machine is hosting on, or 0.
    [[nodiscard]] std::uint16_t port() const { return port_; }
    /// Why the last match that a menu asked for could not begin, or ended. Empty if nothing went wrong.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    // These act as the next frame begins. The first two leave any match first.

    /// Opens the game as it stands to guests.
    void host(HostOptions options) { wish_ = std::move(options); }
    /// Sets this machine's game aside for the host's.
    void join(JoinOptions options) { wish_ = std::move(options); }
    /// A host plays on alone. A guest goes back to the game that it set aside, or to a new one.
    void leave() { wish_ = Leave{}; }

    /// Whether the app says so over the game while a match is waiting, stalled or reconnecting.
    bool show_notices = true;

private:
    friend detail::Match;

    struct Leave {};

    std::variant<std::monostate, HostOptions, JoinOptions, Leave> wish_;
    net::SessionStatus status_{.stage = net::Stage::Playing, .local_player = 0};
    std::string problem_;
    std::uint16_t port_ = 0;
    bool in_match_ = false;
    bool hosting_ = false;
};

} // namespace weft

#pragma once

#include "../command_line.hpp"

#include <weft/net/session.hpp>
#include <weft/net/udp.hpp>

#include <functional>

namespace weft {
class App;
class Simulation;
} // namespace weft

namespace weft::detail {

/// All that an app needs of the network's libraries. The rest of it calls them only through this, so a game that never
/// makes one links none of them.
class Netcode {
public:
    /// What a match is told beside the game's own options.
    struct Terms {
        MatchRole role = MatchRole::Host;
        GameIdentity game;
        std::string key;
        std::optional<int> players;
        bool record = false;

        [[nodiscard]] net::SessionOptions over(net::SessionOptions options) const;
    };

    Netcode() = default;
    Netcode(const Netcode&) = delete;
    Netcode& operator=(const Netcode&) = delete;
    virtual ~Netcode() = default;

    /// Fails for flags that this model of play cannot meet.
    [[nodiscard]] virtual Result<> check(const RunPlan& plan) const = 0;
    /// Whether a guest holds the whole world, and so can save and record it.
    [[nodiscard]] virtual bool guests_hold_all() const = 0;
    /// For how many seconds a player who was lost may come back.
    [[nodiscard]] virtual float seat_kept_for() const = 0;
    /// For how many ticks this machine's input is held back.
    [[nodiscard]] virtual Tick input_delay() const { return 0; }
    /// Throws if it cannot.
    [[nodiscard]] virtual std::unique_ptr<net::Session> open(Simulation& simulation, std::unique_ptr<net::Link> link,
                                                             const Terms& terms) const = 0;

    [[nodiscard]] virtual Result<net::HostLink> listen(const net::Address& address) const = 0;
    [[nodiscard]] virtual Result<std::unique_ptr<net::Link>> dial(std::string_view address) const = 0;
    /// Adds the lag and the loss that the flags ask for, if any.
    [[nodiscard]] virtual std::unique_ptr<net::Link> spoil(std::unique_ptr<net::Link> link,
                                                           const OnlineFlags& flags) const = 0;
    /// Tells Agones that the server is ready. Each call of the result is a beat, and its end reports the shutdown.
    /// Empty outside a fleet.
    [[nodiscard]] virtual std::function<void()> report_to_fleet() const = 0;
};

/// What both models of play share. In `Netcode` itself these would bring its type's information, which a sanitizer
/// needs in every app, into the source that calls the libraries.
class UdpNetcode : public Netcode {
public:
    [[nodiscard]] Result<net::HostLink> listen(const net::Address& address) const final;
    [[nodiscard]] Result<std::unique_ptr<net::Link>> dial(std::string_view address) const final;
    [[nodiscard]] std::unique_ptr<net::Link> spoil(std::unique_ptr<net::Link> link,
                                                   const OnlineFlags& flags) const final;
    [[nodiscard]] std::function<void()> report_to_fleet() const final;

protected:
    /// Fails if a host or a server is to wait for more players than it can seat.
    [[nodiscard]] static Result<> check_seats(const OnlineFlags& flags, int seats);
};

/// A resource of the view: the way from a game's one line to its app's loop.
struct OptIn {
    static constexpr bool view = true;

    std::function<void(std::unique_ptr<Netcode>)> adopt;
};

void opt_in(App& app, std::unique_ptr<Netcode> netcode);

} // namespace weft::detail

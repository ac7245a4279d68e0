// Not joined: only a game that goes online may link this, and so load the libraries of the network.

#include "netcode.hpp"

#include <weft/app/app.hpp>
#include <weft/core/text.hpp>
#include <weft/net/agones.hpp>
#include <weft/net/players.hpp>
#include <weft/net/test_network.hpp>

namespace weft::detail {

net::SessionOptions Netcode::Terms::over(net::SessionOptions options) const {
    options.game = game;
    if (!key.empty()) options.key = key;
    // By default a host waits for its own player alone, and a dedicated server has none.
    if (role == MatchRole::Server && options.wait_for == 1) options.wait_for = 0;
    options.wait_for = players.value_or(options.wait_for);
    return options;
}

Result<> UdpNetcode::check_seats(const OnlineFlags& flags, int seats) {
    if (flags.role == MatchRole::Guest || flags.players <= seats) return {};
    return Error(concat("--players is ", *flags.players, ", but this game has ", seats, " seats"));
}

Result<net::HostLink> UdpNetcode::listen(const net::Address& address) const {
    return net::listen(address);
}

Result<std::unique_ptr<net::Link>> UdpNetcode::dial(std::string_view address) const {
    const Result<net::Address> parsed = net::parse_address(address);
    if (!parsed) return parsed.error();
    return net::dial(*parsed);
}

std::unique_ptr<net::Link> UdpNetcode::spoil(std::unique_ptr<net::Link> link, const OnlineFlags& flags) const {
    if (flags.lag == 0 && flags.loss == 0) return link;
    // The two ends of one connection are not to lose the same packets.
    const std::uint64_t seed = flags.role == MatchRole::Guest ? 1 : 0;
    return net::with_faults(std::move(link), {.lag = flags.lag, .loss = flags.loss, .seed = seed});
}

std::function<void()> UdpNetcode::report_to_fleet() const {
    const std::shared_ptr<net::Agones> agones = net::Agones::from_environment().value();
    if (agones == nullptr) return {};
    return [agones] { agones->beat(); };
}

void opt_in(App& app, std::unique_ptr<Netcode> netcode) {
    app.view().resource<OptIn>().adopt(std::move(netcode));
    add_players(app.simulation());
}

} // namespace weft::detail

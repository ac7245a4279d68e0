#include <weft/net/rollback.hpp>

#include "guest.hpp"
#include "host.hpp"

#include <weft/core/text.hpp>
#include <weft/net/players.hpp>

namespace weft::net {
namespace {

template <class Number>
void require_option_within(std::string_view name, Number value, Number low, Number high) {
    if (!(value >= low && value <= high))
        throw Error(concat(name, " is ", value, ", but must be from ", low, " to ", high));
}

void check_rollback(const SimulationOptions& simulation, const Link* link, const RollbackOptions& options) {
    if (link == nullptr) throw Error("rollback was given no link");
    if (simulation.confirm_ticks)
        throw Error("rollback runs ticks again, but this simulation takes each as final; make it with "
                    "SimulationOptions::confirm_ticks = false");
    require_option_within("max_players", options.max_players, 2, max_rollback_players);
    require_option_within("input_delay", options.input_delay, 0, 60);
    require_option_within("max_rollback", options.max_rollback, 1, 120);
    require_option_within("reconnect_for", options.reconnect_for, 0.0F, 86'400.0F);
    require_option_within("bytes_per_second", options.bytes_per_second, 1, 1'000'000'000);
    if (simulation.rerun_window <= static_cast<Tick>(options.max_rollback))
        throw Error(concat("max_rollback is ", options.max_rollback,
                           ", but the simulation remembers the events of only ", simulation.rerun_window,
                           " ticks; raise SimulationOptions::rerun_window"));
}

} // namespace

std::unique_ptr<Session> host_rollback(Simulation& simulation, std::unique_ptr<Link> link,
                                       const RollbackOptions& options) {
    check_rollback(simulation.options(), link.get(), options);
    require_option_within("the number of players to wait for", options.session.wait_for, options.local_player ? 1 : 0,
                          options.max_players);
    add_players(simulation);
    return std::make_unique<detail::RollbackHost>(simulation, std::move(link), options);
}

std::unique_ptr<Session> join_rollback(Simulation& simulation, std::unique_ptr<Link> link,
                                       const RollbackOptions& options) {
    check_rollback(simulation.options(), link.get(), options);
    add_players(simulation);
    return std::make_unique<detail::RollbackGuest>(simulation, std::move(link), options);
}

} // namespace weft::net

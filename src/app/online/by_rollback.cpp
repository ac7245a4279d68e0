// Not joined: only a game that goes online may link this, and so load the libraries of the network.

#include "netcode.hpp"

#include <weft/app/online.hpp>

namespace weft {
namespace detail {
namespace {

class RollbackNetcode final : public UdpNetcode {
public:
    explicit RollbackNetcode(net::RollbackOptions options) : options_(std::move(options)) {}

    [[nodiscard]] Result<> check(const RunPlan& plan) const override {
        return check_seats(plan.online, options_.max_players);
    }

    [[nodiscard]] bool guests_hold_all() const override { return true; }
    [[nodiscard]] float seat_kept_for() const override { return options_.reconnect_for; }
    [[nodiscard]] Tick input_delay() const override { return static_cast<Tick>(options_.input_delay); }

    [[nodiscard]] std::unique_ptr<net::Session> open(Simulation& simulation, std::unique_ptr<net::Link> link,
                                                     const Terms& terms) const override {
        net::RollbackOptions options = options_;
        options.session = terms.over(options.session);
        options.local_player = terms.role != MatchRole::Server;
        options.record = terms.record;
        const auto start = terms.role == MatchRole::Guest ? net::join_rollback : net::host_rollback;
        return start(simulation, std::move(link), options);
    }

private:
    net::RollbackOptions options_;
};

} // namespace
} // namespace detail

void add_rollback(App& app, const net::RollbackOptions& options) {
    detail::opt_in(app, std::make_unique<detail::RollbackNetcode>(options));
}

} // namespace weft

// Not joined: only a game that goes online may link this, and so load the libraries of the network.

#include "netcode.hpp"

#include <weft/app/online.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace detail {
namespace {

class ReplicationNetcode final : public UdpNetcode {
public:
    ReplicationNetcode(net::Replication shared, net::ReplicationOptions options)
        : shared_(std::move(shared)), options_(std::move(options)) {}

    [[nodiscard]] Result<> check(const RunPlan& plan) const override {
        if (plan.online.role != MatchRole::Guest) return check_seats(plan.online, options_.max_players);
        const auto refuse = [](std::string_view flag) {
            return Error(concat(flag, " cannot go with --join, since a client holds only a part of the world; give it "
                                      "to the server"));
        };
        if (!plan.record_path.empty()) return refuse("--record");
        if (!plan.save_path.empty()) return refuse("--save");
        if (plan.check_determinism) return refuse("--check-determinism");
        return {};
    }

    [[nodiscard]] bool guests_hold_all() const override { return false; }
    [[nodiscard]] float seat_kept_for() const override { return options_.reconnect_for; }

    [[nodiscard]] std::unique_ptr<net::Session> open(Simulation& simulation, std::unique_ptr<net::Link> link,
                                                     const Terms& terms) const override {
        net::ReplicationOptions options = options_;
        options.session = terms.over(options.session);
        if (terms.role == MatchRole::Guest) {
            if (terms.record) throw Error("a run with --record cannot join a server, since a client has no replay");
            return net::join_replication(simulation, shared_, std::move(link), options);
        }
        options.local_player = terms.role == MatchRole::Host;
        options.record = terms.record;
        return net::host_replication(simulation, shared_, std::move(link), options);
    }

private:
    net::Replication shared_;
    net::ReplicationOptions options_;
};

} // namespace
} // namespace detail

void add_replication(App& app, const net::Replication& shared, const net::ReplicationOptions& options) {
    detail::opt_in(app, std::make_unique<detail::ReplicationNetcode>(shared, options));
}

} // namespace weft

#include "peer.hpp"

#include <weft/core/text.hpp>

namespace weft::net::detail {
namespace {

/// So that a slow machine still draws now and then.
constexpr Tick max_ticks_at_once = 8;
constexpr std::size_t cipher_overhead_bytes = 16;

} // namespace

RollbackPeer::RollbackPeer(Simulation& game, std::unique_ptr<Link> link, Side side, RollbackOptions chosen)
    : simulation(game), options(std::move(chosen)), tick_rate(game.options().tick_rate),
      endpoint(std::move(link), side, game, options.session,
               concat("rollback at ", game.options().tick_rate, " ticks a second")),
      rules(game), timeline(game, options) {}

Error RollbackPeer::end_with(const std::exception& cause) {
    failure_ = Error(cause.what());
    report.stage = Stage::Ended;
    report.peers.clear();
    due_ = 0;
    hang_up(cause.what());
    endpoint.flush();
    return *failure_;
}

Result<int> RollbackPeer::advance(Instant instant) {
    if (failure_) return *failure_;
    if (!std::exchange(advanced_, true)) now = instant;
    const Instant elapsed = std::max(instant - now, Instant{});
    now += elapsed;
    report.rollback_depth = 0;
    try {
        due_ = listen(elapsed);
        // A game may bind actions at any time.
        if (!kinds_learnt_ || seconds_in(now - *kinds_learnt_) >= 1 || report.stage != Stage::Playing) {
            inputs.learn_kinds(simulation.view().resource<Actions>());
            kinds_learnt_ = now;
        }
    } catch (const std::exception& error) {
        return end_with(error);
    }
    return due_;
}

Result<> RollbackPeer::tick(const TickInput& local) {
    if (failure_) return *failure_;
    if (due_ == 0) return Error("no tick is due; call Session::tick as often as Session::advance says");
    --due_;
    const Tick tick = simulation.ticks();
    if (tick >= stop()) return {};
    try {
        const Tick delayed = tick + static_cast<Tick>(options.input_delay);
        if (delayed < stop())
            add_input(delayed, local);
        else if (inputs.own_end() < stop())
            add_input(stop() - 1, {});
        timeline.run(inputs.compose(tick));
        settle();
    } catch (const std::exception& error) {
        return end_with(error);
    }
    return {};
}

void RollbackPeer::flush() {
    if (!failure_) speak();
    endpoint.flush();
}

void RollbackPeer::end_on_confirmed_tick() {
    if (!failure_) failure_ = Error("the match has been ended here");
    report.stage = Stage::Ended;
    timeline.abandon();
}

float RollbackPeer::alpha() const {
    if (report.stage != Stage::Playing && report.stage != Stage::Stalled) return 1;
    return static_cast<float>(std::clamp(clock.position() - static_cast<double>(simulation.ticks()), 0.0, 1.0));
}

int RollbackPeer::ticks_due(Tick limit) {
    const Tick ticks = simulation.ticks();
    limit = std::clamp(limit, ticks, stop());
    report.stage = clock.hold_at(limit) && limit < stop() ? Stage::Stalled : Stage::Playing;
    const Tick wanted = std::min({static_cast<Tick>(clock.position()), limit, ticks + max_ticks_at_once});
    return wanted > ticks ? static_cast<int>(wanted - ticks) : 0;
}

bool RollbackPeer::send_inputs(PeerId peer, SendBudget& budget) {
    const std::size_t size = writer.bytes().size();
    const bool reliable = size > max_datagram_bytes;
    endpoint.send(peer, reliable ? Delivery::Reliable : Delivery::Unreliable, writer.bytes());
    budget.spend(size + datagram_overhead_bytes + (options.session.key.empty() ? 0 : cipher_overhead_bytes));
    return reliable;
}

std::string RollbackPeer::write_desync_replay(std::string_view name) {
    if (options.desync_folder.empty()) return {};
    const std::filesystem::path path = options.desync_folder / concat("desync-", name, ".replay");
    std::error_code reported_by_saving;
    std::filesystem::create_directories(options.desync_folder, reported_by_saving);
    const Result<> saved = save_replay(timeline.replay_of_desync(), path);
    return saved ? concat("; this side's replay is ", path.string())
                 : concat("; no replay was written: ", saved.error().what());
}

std::string name_desync(Tick ticks, bool exact) {
    return concat("desync at ", exact ? "" : "or before ", "tick ", ticks - std::min<Tick>(ticks, 1));
}

} // namespace weft::net::detail

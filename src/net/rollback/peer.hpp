#pragma once

#include "../endpoint.hpp"
#include "pace.hpp"
#include "packets.hpp"
#include "timeline.hpp"

#include <weft/sim/simulation.hpp>

namespace weft::net::detail {

/// Seconds that a guest has to fetch the world and catch up, or to help explain a desync.
inline constexpr float long_errand_seconds = 120;

/// What the host and a guest have in common. Their parts throw to end the match, and this turns that into a result.
class RollbackPeer : public Session {
public:
    Result<int> advance(Instant instant) final;
    Result<> tick(const TickInput& local) final;
    void flush() final;
    void stop_at(Tick ticks) final { stop_ = ticks; }
    void end_on_confirmed_tick() final;
    [[nodiscard]] const SessionStatus& status() const final { return report; }
    [[nodiscard]] float alpha() const final;
    [[nodiscard]] Result<Replay> replay() const final { return timeline.replay(); }

protected:
    RollbackPeer(Simulation& game, std::unique_ptr<Link> link, Side side, RollbackOptions chosen);

    /// Hears the network, corrects the world, sets the stage, and returns how many ticks are due.
    virtual int listen(Instant elapsed) = 0;
    /// Adds this machine's input for a tick. Any before it that have none are at rest.
    virtual void add_input(Tick tick, const TickInput& local) = 0;
    /// After ticks have run or input has come.
    virtual void settle() = 0;
    virtual void speak() = 0;
    virtual void hang_up(std::string_view reason) = 0;

    [[nodiscard]] double ticks_in(Instant span) const {
        return std::chrono::duration<double>(span).count() * tick_rate;
    }
    /// The tick after which nothing runs.
    [[nodiscard]] Tick stop() const { return std::max(stop_, simulation.ticks()); }
    /// How many ticks the clock asks for, of those before `limit`. Sets the stage to playing or stalled.
    int ticks_due(Tick limit);
    /// Sends the packet of input that `writer` holds. Returns whether it was too long to go other than reliably, in
    /// which case it needs no repeating.
    bool send_inputs(PeerId peer, SendBudget& budget);
    /// Writes this side's replay of a desync, and returns the end of a sentence that says where.
    std::string write_desync_replay(std::string_view name);

    Simulation& simulation;
    const RollbackOptions options;
    const double tick_rate;
    Endpoint endpoint;
    const InputRules rules;
    LocalInput local_input;
    MatchInputs inputs;
    Timeline timeline;
    MatchClock clock;
    SessionStatus report;
    ByteWriter writer;
    Instant now{};

private:
    Error end_with(const std::exception& cause);

    Tick stop_ = UINT64_MAX;
    int due_ = 0;
    bool advanced_ = false;
    std::optional<Instant> kinds_learnt_;
    std::optional<Error> failure_;
};

/// `desync at tick 41`, for worlds that differ after `ticks`. `exact` says that they were alike one tick earlier.
[[nodiscard]] std::string name_desync(Tick ticks, bool exact);

} // namespace weft::net::detail

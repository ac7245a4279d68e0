#pragma once

#include "../ticker.hpp"
#include "netcode.hpp"
#include "notice.hpp"
#include "traffic.hpp"

#include <set>

namespace weft {
class Online;
struct HostOptions;
struct JoinOptions;
} // namespace weft

namespace weft::detail {

/// Takes an app into and out of matches, and runs its ticks in place of the `Ticker` while it is in one. In a game that
/// has not opted in, it does nothing but refuse the flags. Failures are thrown.
class Match {
public:
    /// All three must outlive it.
    Match(Simulation& simulation, RunPlan& plan, Ticker& ticker)
        : simulation_(&simulation), plan_(&plan), ticker_(&ticker) {}

    // Before the game starts, in this order.

    void adopt(std::unique_ptr<Netcode> netcode);
    /// Makes it the plan's fault if the flags ask for what this game cannot do.
    void check_flags();
    /// Keeps the world that has yet to start, from which every guest begins.
    void keep_new_world();
    /// Opens the match that the flags ask for, if any.
    void begin();

    // In each frame. All but the first are for a match that is active.

    /// Does what a menu has asked for.
    void begin_frame();
    /// Sets aside what the game or the tools have asked for that no match can do.
    void refuse_meddling();
    /// Hears the network, and says how many ticks are due. A menu's match that fails is left.
    [[nodiscard]] int advance(std::chrono::nanoseconds elapsed);
    void tick();
    void end_ticks();

    [[nodiscard]] bool active() const { return session_ != nullptr; }
    /// Whether frame systems run: not on a dedicated server, nor on a guest that has no world yet.
    [[nodiscard]] bool has_view() const;
    /// Whether its ticks are guesses, which may be corrected.
    [[nodiscard]] bool guesses() const { return role_ == MatchRole::Guest || netcode_->guests_hold_all(); }
    [[nodiscard]] const net::SessionStatus& status() const { return session_->status(); }
    [[nodiscard]] float alpha() const { return session_->alpha(); }
    [[nodiscard]] bool finished() const { return deserted_ || loss_ || session_->finished(); }
    [[nodiscard]] NoticeText notice() const;
    [[nodiscard]] const NetworkLog& network_log() const { return traffic_.log(); }

    // As the run ends, in this order.

    /// Throws why a guest's match was lost. Its world is whole all the same, so the run's files can be written.
    void report_loss() const;
    /// Hangs up, and leaves the world that is to be saved.
    void end_run();
    /// Whether `--record` is to hold a match, and not the ticker's run.
    [[nodiscard]] bool recorded() const { return replay_.has_value(); }
    Result<> write_recording() const;
    [[nodiscard]] std::string traffic_report() const { return traffic_.report(); }
    void report_shutdown() { fleet_beat_ = {}; }

private:
    [[nodiscard]] Online& online() const;
    void host(HostOptions options, MatchRole role);
    void join(JoinOptions options);
    void open(std::unique_ptr<net::Link> link, Netcode::Terms terms);
    void hang_up();
    void leave();
    void go_back();
    void publish();

    [[nodiscard]] bool has_game() const;
    void fail(const Error& cause);
    void say_once(std::string_view words);
    void undo_loading();
    void tell_of_peers();
    void watch_for_desertion(double seconds);

    Simulation* simulation_;
    RunPlan* plan_;
    Ticker* ticker_;
    std::unique_ptr<Netcode> netcode_;
    std::optional<Result<Snapshot>> new_world_;
    std::optional<Snapshot> set_aside_; ///< The game that a guest was playing.
    std::optional<Result<Replay>> replay_;
    Traffic traffic_;
    std::function<void()> fleet_beat_;
    std::optional<Error> loss_;
    bool deserted_ = false;
    bool by_flags_ = false; ///< Its failure is then the run's.
    bool accepted_edits_ = true;
    MatchRole role_ = MatchRole::Host;
    std::string address_; ///< Of the host that a guest is calling.
    TickInput input_;

    /// What begins anew with each match.
    struct Course {
        net::Instant now{};
        net::Instant flowing_at{}; ///< When it was last not stalled.
        std::optional<int> wanted_players;
        std::optional<double> empty_for; ///< Seconds with no player, once there has been one.
        bool had_game = false;
        std::set<std::string_view> said;
        // The world as the session left it.
        std::optional<Snapshot> world;
        Tick ticks = 0;
        std::uint64_t restores = 0;
    } course_;
    std::unique_ptr<net::Session> session_;
};

} // namespace weft::detail

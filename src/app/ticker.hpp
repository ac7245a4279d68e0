#pragma once

#include "command_line.hpp"

#include <weft/app/app_control.hpp>
#include <weft/sim/history.hpp>
#include <weft/sim/monkey.hpp>
#include <weft/sim/recording.hpp>

namespace weft::detail {

/// Runs an app's ticks from the view, the monkey or a replay, and records them. Failures are thrown.
class Ticker {
public:
    /// Both must outlive it.
    Ticker(Simulation& simulation, RunPlan& plan) : simulation_(&simulation), plan_(&plan) {}

    /// Starts a new game, or from the save or the replay.
    void begin();
    void tick();
    /// Goes as near to `tick` as the timeline allows.
    void seek(Tick tick);
    [[nodiscard]] Timeline timeline() const;
    /// Whether `--ticks` is reached or the replay is over.
    [[nodiscard]] bool finished() const;

    /// Does nothing without `--record`.
    Result<> write_recording();

private:
    void load();
    Result<> run(const TickInput& input);
    void warn_of_small_budget();

    Simulation* simulation_;
    RunPlan* plan_;
    TickInput input_;
    std::optional<Monkey> monkey_;
    std::optional<ReplayPlayer> player_;
    std::optional<ReplayRecorder> recorder_;
    std::optional<History> history_;
    bool warned_ = false;
};

} // namespace weft::detail

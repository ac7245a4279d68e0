#pragma once

#include "command_line.hpp"
#include "run_files.hpp"

#include <weft/app/app_control.hpp>
#include <weft/sim/detail/time_control.hpp>
#include <weft/sim/history.hpp>
#include <weft/sim/journal.hpp>
#include <weft/sim/monkey.hpp>
#include <weft/sim/recording.hpp>

#include <map>

namespace weft::detail {

/// Runs an app's ticks from the view, the monkey or a replay, and records them. Failures are thrown.
class Ticker {
public:
    /// Both must outlive it.
    Ticker(Simulation& simulation, RunPlan& plan) : simulation_(&simulation), plan_(&plan) {}

    /// Does nothing without `--load`.
    void load();
    /// Starts a new game, or goes on from the world that was loaded, or plays the replay.
    void begin();
    /// While a match runs the ticks, the tools have no journal, and what they ask for is forgotten.
    void stand_aside();
    /// After a match. Begins, if it has yet to.
    void resume();
    void tick();
    /// Goes as near to `tick` as the timeline allows.
    void seek(Tick tick);
    [[nodiscard]] Timeline timeline() const;
    /// For `--stats`: a line on the memory that grows by design, until it meets its budget.
    [[nodiscard]] std::string memory_report() const;
    /// Whether `--ticks` is reached or the replay is over.
    [[nodiscard]] bool finished() const;
    /// The same, but open tools keep a window at the end of its replay, to be looked at.
    [[nodiscard]] bool may_exit() const;
    /// Whether a replay has come to where its run failed.
    [[nodiscard]] bool at_fault() const;

    /// `Frequent` means that the tools are open. With any other pace, `time_control` is let go.
    void set_pace(JournalPace pace);
    [[nodiscard]] TimeControl& time_control() { return time_control_; }
    /// Meets its requests, but for a step that needs a tick. True if a seek takes the place of this frame's ticks.
    [[nodiscard]] bool obey_time_control(AppControl& control);

    /// Does nothing without `--record`.
    Result<> write_recording();
    /// Whether a system has thrown, or anything else in a tick, such as the observer of an edit.
    [[nodiscard]] bool crashed() const;
    /// After a crash. It logs where the file is, or why there is none.
    void write_crash_replay() const;

private:
    Result<> run(const TickInput& input);
    void warn_of_small_budget();
    void bring_history_along();
    void note_opening_messages(const TickInput& input);
    void repeat_opening_messages();

    [[nodiscard]] bool tools_open() const { return pace_ == JournalPace::Frequent; }
    void step_through_the_past();
    void seek_a_slice();
    [[nodiscard]] Result<std::string> save_run();
    [[nodiscard]] Result<std::string> write_replay(const Result<Replay>& replay, const RunFileKind& kind) const;

    Simulation* simulation_;
    RunPlan* plan_;
    TickInput input_;
    std::optional<Monkey> monkey_;
    std::optional<ReplayPlayer> player_;
    std::optional<ReplayRecorder> recorder_;
    bool replaying_ = false;
    bool told_of_fault_ = false;
    std::optional<Tick> running_tick_; ///< Stays set after a throw.

    // The game's history and the tools' journal are apart, so that neither's budget or use shows in the other.
    std::optional<History> history_;
    bool warned_ = false;
    std::optional<std::uint64_t> history_left_behind_; ///< By a seek of the journal's: the count of jumps after it.
    std::optional<Journal> journal_;
    JournalPace pace_ = JournalPace::InputOnly;
    bool foreseen_ = false;
    TimeControl time_control_;

    // What a game sends as it starts, such as its saved progress, it never sends again. So playing on from before
    // those messages repeats them.
    std::map<Tick, std::vector<Message>> opening_messages_;
    std::map<Tick, std::vector<Message>> messages_to_repeat_;
    bool opening_ = true;
};

} // namespace weft::detail

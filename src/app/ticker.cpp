#include "ticker.hpp"

#include "omissions.hpp"

#include <weft/core/log.hpp>
#include <weft/save/save_file.hpp>

#include <algorithm>

namespace weft::detail {

void Ticker::begin() {
    if (plan_->replay)
        player_ = ReplayPlayer::begin(*simulation_, std::move(*plan_->replay), plan_->game, plan_->replay_path).value();
    replaying_ = player_.has_value();
    const bool new_game = !simulation_->started();
    if (!plan_->record_path.empty()) recorder_.emplace(*simulation_, plan_->game);
    simulation_->start();
    if (new_game) warn_of_omissions(simulation_->world());

    if (player_) {
        player_->verify().value();
        for (const std::string& difference : player_->differences())
            log::warning(plan_->replay_path, " may not play as it was recorded: ", difference);
    }
    if (plan_->monkey)
        monkey_ = {*plan_->monkey, simulation_->view().resource<Actions>().declared(), to_vec2(plan_->options.size)};

    const HistoryOptions kept{.budget = plan_->options.rewind_budget};
    if (kept.budget > 0) history_ = player_ ? History(*simulation_, *player_, kept) : History(*simulation_, kept);
    journal_.emplace(*simulation_, JournalOptions{plan_->game, plan_->options.journal_budget, pace_, new_game});
    time_control_.journal = &*journal_;
    set_pace(pace_);
}

void Ticker::stand_aside() {
    time_control_ = {};
}

void Ticker::resume() {
    if (journal_)
        time_control_ = {.journal = &*journal_};
    else
        begin();
}

void Ticker::load() {
    if (plan_->load_path.empty()) return;
    World& world = simulation_->world();
    // This world will never start, and the copy must not say that it has yet to.
    simulation_->load(world.snapshot());
    const LoadReport report = load_world(world, plan_->load_path, {.keep_other_resources = true}).value();
    for (const Unplaced& unplaced : report.unplaced) log::warning(plan_->load_path, ": ", unplaced);
    for (const std::string& name : report.kept_resources)
        log::warning(plan_->load_path, " has no ", name, ", which starts afresh");
    simulation_->load(world.snapshot());
}

void Ticker::tick() {
    simulation_->take_input(input_);
    if (monkey_) input_.actions = monkey_->play(simulation_->ticks());
    // After another jump, such as a load, the world may be of no tick in the history.
    if (std::exchange(history_left_behind_, std::nullopt) == simulation_->jumps()) bring_history_along();
    repeat_opening_messages();
    const TickInput& input = replaying_ ? player_->next_input() : input_;
    if (opening_) note_opening_messages(input);
    running_tick_ = simulation_->ticks();
    const Result<> outcome = journal_->tick(input, [&] { return run(input); });
    running_tick_.reset();
    outcome.value();
    if (replaying_) player_->verify().value();
    warn_of_small_budget();
}

/// Otherwise it would begin afresh, and the game could no longer rewind as far.
void Ticker::bring_history_along() {
    const Tick present = simulation_->ticks();
    if (!history_ || !history_->can_seek() || present < history_->first() || present > history_->last()) return;
    history_->seek(present).value();
    journal_->follow_seek();
}

Result<> Ticker::run(const TickInput& input) {
    if (history_) return recorder_ ? history_->tick(input, *recorder_) : history_->tick(input);
    return recorder_ ? recorder_->tick(input) : simulation_->tick(input);
}

void Ticker::warn_of_small_budget() {
    if (!history_ || warned_) return;
    const Result<> fit = history_->can_seek();
    warned_ = !fit;
    if (!fit) log::warning("cannot rewind: ", fit.error().what(), "; raise AppOptions::rewind_budget");
}

void Ticker::seek(Tick tick) {
    if (!history_) throw Error("AppControl was asked to seek, but no history is kept; set AppOptions::rewind_budget");
    if (!history_->can_seek()) return;
    const Timeline reach = timeline();
    history_->seek(std::clamp(tick, reach.first, reach.last)).value();
    journal_->follow_seek();
}

Timeline Ticker::timeline() const {
    const Tick present = simulation_->ticks();
    if (!history_) return {present, present, present};
    const Tick first = history_->first();
    return {first, present, std::clamp(plan_->ticks.value_or(history_->last()), first, history_->last()),
            history_->bytes()};
}

std::string Ticker::memory_report() const {
    return concat("the past: ", journal_ ? journal_->bytes() : 0, " of ", plan_->options.journal_budget,
                  " bytes in the journal, and ", history_ ? history_->bytes() : 0, " of ", plan_->options.rewind_budget,
                  " in the history\n");
}

bool Ticker::finished() const {
    return (plan_->ticks && simulation_->ticks() >= *plan_->ticks) || (replaying_ && player_->finished());
}

bool Ticker::may_exit() const {
    if (!tools_open() || plan_->options.headless) return finished();
    return plan_->ticks && simulation_->ticks() >= *plan_->ticks;
}

Result<> Ticker::write_recording() {
    if (!recorder_) return {};
    return save_replay(recorder_->replay(), plan_->record_path);
}

} // namespace weft::detail

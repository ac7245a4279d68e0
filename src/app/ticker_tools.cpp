// What the ticker does for the developer's tools, and after a fault.

#include "ticker.hpp"

#include <weft/core/log.hpp>
#include <weft/sim/edit.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/time_slice.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::chrono::milliseconds seek_slice(8);

std::vector<Message> waiting_messages(Simulation& simulation) {
    Messages copy = simulation.view().resource<Messages>();
    std::vector<Message> waiting;
    copy.take(waiting);
    return waiting;
}

/// A paused frame shows the edits that are waiting, so one of them may be what it failed on.
void add_tick_of_waiting_edits(Replay& replay, Simulation& simulation) {
    std::vector<Message> edits = waiting_messages(simulation);
    std::erase_if(edits, [](const Message& message) { return message.type != Edit::type_name; });
    const std::string name = Edit::type_name;
    if (!edits.empty() && std::ranges::count(replay.message_types, name, &Replay::MessageType::name) == 0) {
        const std::uint32_t place = replay.schema.add(type_of<Edit>());
        replay.message_types.push_back({name, place});
    }
    replay.inputs.emplace_back().messages = std::move(edits);
}

} // namespace

void Ticker::set_pace(JournalPace pace) {
    pace_ = pace;
    if (!journal_) return;
    journal_->set_pace(pace);
    if (replaying_ && pace != JournalPace::InputOnly && !std::exchange(foreseen_, true))
        journal_->foresee(player_->replay());
    if (!tools_open()) time_control_ = {.journal = &*journal_};
}

bool Ticker::obey_time_control(AppControl& control) {
    TimeControl& wishes = time_control_;
    if (std::exchange(wishes.save, false)) wishes.news = save_run();
    if (std::exchange(wishes.take_over, false)) control.replaying = replaying_ = false;
    if (std::exchange(wishes.play, false)) wishes.paused = control.paused = false;
    if (wishes.step) step_through_the_past();

    const bool seeking = wishes.wanted_tick.has_value();
    if (seeking) seek_a_slice();
    const bool was_at_fault = std::exchange(told_of_fault_, at_fault());
    if (tools_open() && told_of_fault_ && !was_at_fault) {
        wishes.paused = true;
        wishes.news = std::string("The recorded run failed here. Step or play on to see it fail again.");
    }
    wishes.paused_by_game = control.paused;
    wishes.replaying = replaying_;
    wishes.game_history_bytes = history_ ? history_->bytes() : 0;
    return seeking;
}

/// A step that has been run before is a seek, which keeps the ticks ahead.
void Ticker::step_through_the_past() {
    time_control_.paused = true;
    const Tick from = time_control_.wanted_tick.value_or(simulation_->ticks());
    const bool has_news = !replaying_ && !waiting_messages(*simulation_).empty();
    if (from >= journal_->last() || has_news || !journal_->can_seek()) return;
    time_control_.step = false;
    time_control_.wanted_tick = from + 1;
}

void Ticker::seek_a_slice() {
    const Tick target = std::min(std::max(*time_control_.wanted_tick, journal_->first()), journal_->last());
    const Result<bool> arrived = journal_->seek(target, TimeSlice(seek_slice));
    if (arrived && !*arrived) return;
    time_control_.wanted_tick.reset();
    if (!arrived) {
        time_control_.news = arrived.error();
        return;
    }
    history_left_behind_ = simulation_->jumps();
    opening_ = false;
    messages_to_repeat_ = {opening_messages_.lower_bound(target), opening_messages_.end()};
}

void Ticker::note_opening_messages(const TickInput& input) {
    opening_messages_[simulation_->ticks()] = input.messages;
    // Frame systems start after the first frame's ticks, so the next tick has their messages.
    opening_ = simulation_->view().resource<FrameTime>().frame == 0;
}

void Ticker::repeat_opening_messages() {
    const auto due = messages_to_repeat_.extract(simulation_->ticks());
    if (due) input_.messages.insert(input_.messages.begin(), due.mapped().begin(), due.mapped().end());
}

bool Ticker::at_fault() const {
    if (!replaying_) return false;
    const Replay& replay = player_->replay();
    return replay.checks.size() == replay.inputs.size() &&
           simulation_->ticks() + 1 == replay.first_tick + replay.inputs.size();
}

Result<std::string> Ticker::write_replay(const Result<Replay>& replay, const RunFileKind& kind) const {
    if (!replay) return replay.error();
    const Result<std::vector<std::byte>> bytes = replay_to_bytes(*replay);
    if (!bytes) return bytes.error();
    const Result<std::filesystem::path> path = write_run_file(plan_->options, kind, *bytes);
    if (!path) return path.error();
    return path->string();
}

Result<std::string> Ticker::save_run() {
    journal_->mark();
    const Result<std::string> path = write_replay(journal_->replay(), saved_replay_file);
    if (!path) return Error(concat("cannot save the replay: ", path.error().what()));
    return concat("Saved the replay as ", *path);
}

bool Ticker::crashed() const {
    return running_tick_ == simulation_->ticks() || !simulation_->schedule().failed_system().empty();
}

void Ticker::write_crash_replay() const {
    // A replay that is being played shows the fault already.
    if (!journal_ || replaying_ || !plan_->options.crash_replay) return;
    Result<Replay> replay = journal_->replay(simulation_->ticks());
    // After a frame system's fault, a tick that never ran: it makes a replay show this world for a whole frame.
    if (replay && replay->checks.size() > replay->inputs.size()) add_tick_of_waiting_edits(*replay, *simulation_);
    const Result<std::string> path = write_replay(replay, crash_replay_file);
    if (path)
        log::error("a replay of the run is in ", *path, "; play it with --replay, and --devtools to look around");
    else
        log::warning("cannot write a replay of the run: ", path.error().what());
}

} // namespace weft::detail

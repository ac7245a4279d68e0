// What a match does in each frame.

#include "match.hpp"

#include "delayed_input.hpp"

#include <weft/app/loader.hpp>
#include <weft/app/online.hpp>
#include <weft/core/log.hpp>
#include <weft/ecs/detail/restores.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

/// A shorter stall is a hiccup, and a notice would only flicker.
constexpr std::chrono::milliseconds stall_worth_telling(500);

std::vector<ActionInfo> actions_of_first_player(const Actions& actions) {
    std::vector<ActionInfo> own = actions.declared();
    std::erase_if(own, [](const ActionInfo& action) { return action.player != 0; });
    return own;
}

/// Each player gets another monkey, or those with one seed would move as one.
std::vector<ActionValue> monkey_as(int player, Monkey monkey, Tick tick) {
    for (ActionInfo& action : monkey.actions) action.player = static_cast<std::uint8_t>(player);
    std::vector<ActionValue> values = monkey.play(tick);
    for (ActionValue& value : values) value.player = 0;
    return values;
}

/// Lets go of everything. A position has no rest, so it stays.
void rest(std::vector<ActionValue>& values, const std::vector<ActionInfo>& declared) {
    std::erase_if(values, [&](const ActionValue& value) {
        const auto action = std::ranges::find(declared, value.action, &ActionInfo::action);
        return action == declared.end() || action->kind != ActionKind::Position;
    });
}

} // namespace

bool Match::has_game() const {
    return simulation_->started() && status().stage != net::Stage::Connecting;
}

bool Match::has_view() const {
    return !active() || (role_ != MatchRole::Server && has_game());
}

void Match::say_once(std::string_view words) {
    if (course_.said.insert(words).second) log::warning(words, ", since the match goes on for everyone");
}

void Match::undo_loading() {
    if (course_.ticks == simulation_->ticks() && course_.restores == restores_of(simulation_->world())) return;
    if (!course_.world) throw Error("the world was loaded or ticked during a match; call Online::leave first");
    simulation_->restore(*course_.world);
    course_.restores = restores_of(simulation_->world());
    say_once("loading or ticking the world is undone");
}

void Match::refuse_meddling() {
    undo_loading();
    ticker_->stand_aside();
    auto& control = simulation_->view().resource<AppControl>();
    if (control.paused && course_.said.insert("paused").second)
        log::info("a pause rests this player's controls, and the match goes on");
    if (control.time_scale != 1) say_once("AppControl::time_scale is ignored");
    if (std::exchange(control.single_step, false)) say_once("AppControl::single_step is ignored");
    if (std::exchange(control.wanted_tick, std::nullopt)) say_once("a seek or a rewind is ignored");
    // A load that comes with a wish to leave is for afterwards.
    if (std::holds_alternative<std::monostate>(online().wish_) && simulation_->view().resource<Loader>().take())
        say_once("a load is ignored");
}

void Match::fail(const Error& cause) {
    report_loss();
    if (!simulation_->schedule().failed_system().empty()) throw Error(cause);
    const bool calling = role_ == MatchRole::Guest && !course_.had_game && !address_.empty();
    const Error error = calling ? Error(concat("cannot join ", address_, ": ", cause.what())) : cause;
    if (!by_flags_) {
        log::warning(error.what());
        leave();
        online().problem_ = error.what();
    } else if (role_ == MatchRole::Guest && course_.had_game) {
        // This frame is drawn, and is the last.
        loss_ = error;
    } else {
        throw Error(error);
    }
}

int Match::advance(std::chrono::nanoseconds elapsed) {
    course_.now += std::chrono::round<net::Instant>(elapsed);
    const Result<int> due = session_->advance(course_.now);
    if (!due) {
        fail(due.error());
        return 0;
    }
    const double seconds = std::chrono::duration<double>(elapsed).count();
    tell_of_peers();
    traffic_.note(status(), seconds);
    if (fleet_beat_) watch_for_desertion(seconds);
    if (status().stage != net::Stage::Stalled) course_.flowing_at = course_.now;
    if (status().stage != net::Stage::Playing && status().stage != net::Stage::Stalled)
        simulation_->view().resource<Actions>().drop_pending();
    return *due;
}

void Match::tell_of_peers() {
    if (has_game() && !std::exchange(course_.had_game, true) && role_ == MatchRole::Guest)
        log::info("joined as player ", status().local_player.value_or(0));
    const bool was_lost = online().status_.stage == net::Stage::Reconnecting;
    if (was_lost != (status().stage == net::Stage::Reconnecting))
        log::info(was_lost ? "reached the host again" : "the connection is lost; calling the host again");
    // A server tells of its clients itself.
    if (role_ == MatchRole::Guest || !netcode_->guests_hold_all()) return;
    const auto tell = [](const net::SessionStatus& with, const net::SessionStatus& without, const char* news) {
        for (const net::PeerStatus& peer : with.peers)
            if (std::ranges::count(without.peers, peer.player, &net::PeerStatus::player) == 0)
                log::info("player ", peer.player, news);
    };
    tell(online().status_, status(), " has left");
    tell(status(), online().status_, " has joined");
}

/// A fleet has one match to a process, and makes a new one for the next.
void Match::watch_for_desertion(double seconds) {
    fleet_beat_();
    if (!status().peers.empty()) {
        course_.empty_for = 0;
    } else if (course_.empty_for) {
        *course_.empty_for += seconds;
        deserted_ = *course_.empty_for > static_cast<double>(netcode_->seat_kept_for());
        if (deserted_) log::info("all the players have gone, so the match is over");
    }
}

void Match::tick() {
    World& view = simulation_->view();
    simulation_->take_input(input_);
    if (plan_->monkey) {
        const Monkey monkey{*plan_->monkey, actions_of_first_player(view.resource<Actions>()),
                            to_vec2(plan_->options.size)};
        input_.actions = monkey_as(status().local_player.value_or(0), monkey, simulation_->ticks());
    } else if (view.resource<AppControl>().paused) {
        rest(input_.actions, actions_of_first_player(view.resource<Actions>()));
    }
    if (auto* delayed = view.try_resource<DelayedInput>()) {
        const Tick now = simulation_->ticks();
        std::erase_if(delayed->entries, [&](const DelayedInput::Entry& entry) { return entry.due < now; });
        for (const ActionValue& value : input_.actions)
            delayed->entries.push_back({now + netcode_->input_delay(), value});
    }
    session_->tick(input_).value();
}

void Match::end_ticks() {
    session_->flush();
    publish();
    const bool ticked = std::exchange(course_.ticks, simulation_->ticks()) != simulation_->ticks();
    const std::uint64_t restores = restores_of(simulation_->world());
    const bool jumped = std::exchange(course_.restores, restores) != restores;
    // Only a frame system could load another world, and a dedicated server runs none.
    if (!has_view() || (course_.world && !ticked && !jumped)) return;
    // Dropped first, so that the new snapshot takes over its memory.
    course_.world.reset();
    course_.world = simulation_->snapshot();
}

NoticeText Match::notice() const {
    if (!active()) return {};
    const net::SessionStatus& now = status();
    if (!has_game()) {
        std::string heading = address_.empty() ? "Connecting" : "Connecting to " + address_;
        if (now.stage == net::Stage::Waiting) heading = "Waiting for players";
        return {std::move(heading), by_flags_ ? "Esc quits" : "Esc goes back", true};
    }
    if (!online().show_notices) return {};
    if (now.stage == net::Stage::Reconnecting) return {"The connection is lost", "Calling the host again"};
    if (now.stage == net::Stage::Stalled && course_.now - course_.flowing_at >= stall_worth_telling)
        return {"The match is held up", "Waiting to hear from the others"};
    if (now.stage != net::Stage::Waiting) return {};
    if (role_ == MatchRole::Guest) return {"Waiting for players"};
    const std::string of_wanted = course_.wanted_players ? concat(" of ", *course_.wanted_players) : "";
    const std::string port = online().port_ != 0 ? concat(", on port ", online().port_) : "";
    return {"Waiting for players", concat(now.peers.size() + 1, of_wanted, " so far", port)};
}

} // namespace weft::detail

// How a match begins and ends.

#include "match.hpp"

#include "delayed_input.hpp"

#include "server_save.hpp"

#include <weft/app/loader.hpp>
#include <weft/app/online.hpp>
#include <weft/core/log.hpp>
#include <weft/ecs/detail/restores.hpp>
#include <weft/platform/devices.hpp>
#include <weft/sim/detail/confirming.hpp>
#include <weft/sim/edit.hpp>

#include <cstdlib>

namespace weft::detail {

Online& Match::online() const {
    return simulation_->view().resource<Online>();
}

void Match::adopt(std::unique_ptr<Netcode> netcode) {
    if (netcode_ != nullptr) throw Error("the app can go online already; call add_rollback or add_replication once");
    netcode_ = std::move(netcode);
    simulation_->view().insert_resource(Online());
    plan_->help += plan_->online.help;
}

void Match::check_flags() {
    if (plan_->online.first_given.empty() || (netcode_ != nullptr && plan_->fault)) return;
    const Result<> checked =
        netcode_ != nullptr
            ? netcode_->check(*plan_)
            : Error(concat(plan_->online.first_given,
                           ": this game does not play online; for that, add the line weft::add_rollback(app); or "
                           "weft::add_replication(app, shared); from <weft/app/online.hpp>"));
    if (checked) return;
    plan_->fault = checked.error();
    plan_->exit_code = exit_bad_usage;
}

void Match::keep_new_world() {
    if (netcode_ == nullptr) return;
    try {
        new_world_ = simulation_->snapshot();
    } catch (const Error& error) {
        // Offline that does not matter.
        new_world_ = error;
    }
}

void Match::begin() {
    const OnlineFlags& flags = plan_->online;
    if (!flags.role) return;
    if (flags.dedicated()) check_server_save(*plan_).value();
    if (flags.role == MatchRole::Guest)
        join({.address = flags.address});
    else
        host({.port = flags.port, .address = flags.address, .wait_for = flags.players}, *flags.role);
    by_flags_ = true;
    if (flags.dedicated()) fleet_beat_ = netcode_->report_to_fleet();
}

void Match::begin_frame() {
    if (netcode_ == nullptr) return;
    if (active()) undo_loading();
    World& view = simulation_->view();
    // No frame system is running that could offer a way out.
    if (active() && !has_game() && view.resource<Devices>().pressed(Key::Escape)) {
        if (by_flags_)
            view.resource<AppControl>().quit = true;
        else
            online().leave();
    }

    auto wish = std::exchange(online().wish_, {});
    if (!std::holds_alternative<std::monostate>(wish)) {
        if (active()) leave();
        online().problem_.clear();
        // So that one button can host a saved game.
        if (!view.resource<AppControl>().replaying)
            if (const std::optional<Snapshot> saved = view.resource<Loader>().take()) simulation_->load(*saved);
    }
    try {
        if (auto* hosting = std::get_if<HostOptions>(&wish)) host(std::move(*hosting), MatchRole::Host);
        if (auto* joining = std::get_if<JoinOptions>(&wish)) join(std::move(*joining));
    } catch (const Error& error) {
        log::warning(error.what());
        online().problem_ = error.what();
    }
    publish();
}

void Match::host(HostOptions options, MatchRole role) {
    net::HostLink listener{std::move(options.link)};
    if (listener.link == nullptr) listener = netcode_->listen({options.address, options.port}).value();
    open(std::move(listener.link), {.role = role, .key = std::move(options.key), .players = options.wait_for});
    online().port_ = listener.port;
    if (listener.port != 0) log::info("listening on port ", listener.port);
}

void Match::join(JoinOptions options) {
    if (options.link == nullptr) options.link = netcode_->dial(options.address).value();
    const Snapshot& new_world = new_world_.value().value();
    set_aside_ = simulation_->started() ? simulation_->snapshot() : new_world;
    // The load settles the old game's events, and the restore brings back that this one has not started.
    simulation_->load(new_world);
    simulation_->restore(new_world);
    address_ = std::move(options.address);
    try {
        open(std::move(options.link), {.role = MatchRole::Guest, .key = std::move(options.key)});
    } catch (const Error&) {
        go_back();
        throw;
    }
}

void Match::open(std::unique_ptr<net::Link> link, Netcode::Terms terms) {
    if (simulation_->view().resource<AppControl>().replaying) throw Error("a replay cannot go online");
    if (terms.key.empty()) terms.key = plan_->online.key;
    if (const char* key = std::getenv("WEFT_MATCH_KEY"); key != nullptr && terms.key.empty()) terms.key = key;
    terms.game = plan_->game;
    terms.record = !plan_->record_path.empty();

    confirm_each_tick(*simulation_, false);
    try {
        session_ = netcode_->open(*simulation_, netcode_->spoil(std::move(link), plan_->online), terms);
    } catch (const Error&) {
        confirm_each_tick(*simulation_, true);
        throw;
    }
    if (plan_->ticks) session_->stop_at(*plan_->ticks);
    role_ = terms.role;
    by_flags_ = false;
    course_ = {
        .wanted_players = terms.players, .ticks = simulation_->ticks(), .restores = restores_of(simulation_->world())};
    accepted_edits_ = accepts_edits(*simulation_);
    accept_edits(*simulation_, false);
    ticker_->stand_aside();
}

void Match::hang_up() {
    if (!plan_->record_path.empty() && course_.had_game) replay_ = session_->replay();
    session_.reset();
    if (auto* delayed = simulation_->view().try_resource<DelayedInput>()) delayed->entries.clear();
    traffic_.end_match();
    course_.world.reset();
}

void Match::leave() {
    hang_up();
    if (role_ == MatchRole::Guest) go_back();
    confirm_each_tick(*simulation_, true);
    accept_edits(*simulation_, accepted_edits_);
    online().port_ = 0;
    ticker_->resume();
    publish();
}

void Match::go_back() {
    const Snapshot own = *std::exchange(set_aside_, std::nullopt);
    simulation_->load(own);
    simulation_->restore(own);
}

void Match::publish() {
    Online& shown = online();
    shown.in_match_ = active();
    shown.hosting_ = active() && role_ != MatchRole::Guest;
    if (active())
        shown.status_ = session_->status();
    else
        shown.status_ = {.stage = net::Stage::Playing, .local_player = 0, .confirmed = simulation_->ticks()};
}

void Match::report_loss() const {
    if (loss_) throw Error(*loss_);
}

void Match::end_run() {
    if (!active()) return;
    const bool nothing_to_save = !has_game() || (!netcode_->guests_hold_all() && !plan_->save_path.empty());
    // So that the save, the hash and the replay are of one world. After a fault it stays as it was, to be looked at.
    if (has_game() && simulation_->schedule().failed_system().empty()) session_->end_on_confirmed_tick();
    hang_up();
    if (role_ == MatchRole::Guest && nothing_to_save) go_back();
}

Result<> Match::write_recording() const {
    if (!*replay_) return replay_->error();
    return save_replay(**replay_, plan_->record_path);
}

} // namespace weft::detail

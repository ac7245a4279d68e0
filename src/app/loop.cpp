// How an app begins, plays and ends.

#include "loop.hpp"

#include "mouse_capture.hpp"
#include "online/server_save.hpp"
#include "picture_systems.hpp"

#include <weft/app/app_control.hpp>
#include <weft/app/loader.hpp>
#include <weft/audio.hpp>
#include <weft/core/job_pool.hpp>
#include <weft/core/log.hpp>
#include <weft/draw/fonts.hpp>
#include <weft/platform/clipboard.hpp>
#include <weft/save/detail/stored_formats.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/scene/systems.hpp>
#include <weft/ui/ui.hpp>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <thread>

namespace weft {
namespace {

void print(std::string_view text) {
    if (text.empty()) return;
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error(concat("cannot write to standard output: ", std::generic_category().message(errno)));
}

/// So that a slip in a path is found before an hour of play, and not after.
void require_writable_place(const std::filesystem::path& path) {
    std::error_code unknown;
    if (path.has_parent_path() && !is_directory(path.parent_path(), unknown))
        throw Error(concat("cannot write ", path.string(), ": there is no folder ", path.parent_path().string()));
    if (is_directory(path, unknown)) throw Error(concat("cannot write ", path.string(), ": it is a folder"));
    detail::check_replaceable(path).value();
}

AudioOptions audio_options(const AppOptions& options) {
    AudioOptions audio = options.audio;
    if (options.headless && audio.output == AudioOutput::Device) audio.output = AudioOutput::None;
    return audio;
}

} // namespace

App::Loop::Loop(detail::RunPlan plan)
    : plan_(std::move(plan)), clock_({plan_.options.tick_rate, plan_.options.max_catch_up}),
      simulation_({.seed = plan_.options.seed,
                   .tick_rate = plan_.options.tick_rate,
                   .threads = plan_.options.threads == 0 ? usable_cores() : plan_.options.threads,
                   .check_determinism = plan_.check_determinism}) {
    // With no window there is nobody to keep waiting, and every run should give the same picture.
    simulation_.assets().set_live_options({.background = !plan_.options.headless, .watch = !plan_.options.headless});
    World& shown = simulation_.view();
    shown.insert_resource(Canvas(plan_.options.size));
    shown.insert_resource(Fonts(simulation_.assets()));
    shown.insert_resource(Ui(simulation_.assets()));
    shown.insert_resource(plan_.launch);
    shown.insert_resource(Clipboard());
    view<Ui>().set_clipboard(view<Clipboard>());
    shown.insert_resource(Devices());
    shown.insert_resource(Bindings());
    shown.insert_resource(Interpolation());
    shown.insert_resource(Loader());
    shown.insert_resource(AppControl{.fullscreen = plan_.options.fullscreen,
                                     .devtools = plan_.options.devtools,
                                     .headless = plan_.options.headless,
                                     .replaying = plan_.replay.has_value(),
                                     .monkey = plan_.monkey.has_value()});
    shown.insert_resource(detail::MouseCapture());
    shown.insert_resource(Audio(simulation_.assets(), audio_options(plan_.options)));
    add_scene_systems(simulation_);
    detail::add_picture_systems(simulation_);
    add_audio_systems(simulation_);
    simulation_.schedule().measure(plan_.print_stats);
    tooling_.emplace(simulation_, ticker_, profile_, plan_);
    shown.insert_resource(
        detail::OptIn{[this](std::unique_ptr<detail::Netcode> netcode) { opt_in(std::move(netcode)); }});
    shown.insert_resource(detail::OptIn3{[this](std::unique_ptr<detail::Layer3> layer) {
        if (running_) throw Error("the app is running already; call add_3d before that");
        layer3_ = std::move(layer);
    }});
}

App::Loop::~Loop() {
    attempt([&] { stop(); });
}

std::optional<std::string> App::Loop::failure_of(FunctionRef<void()> action) {
    const bool had_failed = !simulation_.schedule().failed_system().empty();
    std::string cause;
    try {
        action();
        return {};
    } catch (const std::exception& error) {
        cause = error.what();
    } catch (...) {
        cause = "something that is not a std::exception was thrown";
    }
    const std::string_view system = simulation_.schedule().failed_system();
    if (had_failed || system.empty() || cause.starts_with("system '")) return cause;
    return concat("tick ", simulation_.ticks(), ": system '", system, "' failed: ", cause);
}

bool App::Loop::attempt(FunctionRef<void()> action) {
    const std::optional<std::string> failure = failure_of(action);
    if (failure) log::error(*failure);
    return !failure;
}

int App::Loop::run() {
    detail::Host* host = detail::current_host();
    if (host != nullptr && !take_over(*host)) return detail::exit_failure;
    if (!plan_.help.empty()) return attempt([&] { print(plan_.help); }) ? 0 : detail::exit_failure;
    match_.check_flags();
    if (plan_.fault) {
        log::error(plan_.fault->what());
        return plan_.exit_code;
    }
    std::optional<detail::StopSignals> signals;
    if (!plan_.record_path.empty() || !plan_.save_path.empty() || plan_.online.role) signals.emplace();
    const bool played = attempt([&] { host != nullptr ? play_hosted(*host) : play(signals); });
    // The next build plays on, and writes the outputs.
    if (host != nullptr && host->dismissed()) return 0;
    const bool crashed = running_ && !match_.active() && ticker_.crashed();
    const bool kept = !played || attempt([&] { match_.report_loss(); });
    const bool parted = attempt([&] { match_.end_run(); });
    // A paused frame is drawn with the waiting edits made. They leave the world, and join the crash's replay.
    if (crashed) attempt([&] { tooling_->before_ticks(); });
    // The replay of a run that failed shows how it failed. One that never began would only replace an earlier replay.
    const bool recorded = running_ && attempt([&] {
                              (match_.recorded() ? match_.write_recording() : ticker_.write_recording()).value();
                          });
    if (crashed) attempt([&] { ticker_.write_crash_replay(); });
    const bool written = played && write_outputs();
    const bool stopped = attempt([&] { stop(); });
    match_.report_shutdown();
    // After `on_destroy`, so that nothing prints later.
    const bool printed = played && attempt([&] { print(last_words_); });
    return kept && parted && recorded && written && stopped && printed ? 0 : detail::exit_failure;
}

void App::Loop::begin_systems() {
    match_.check_flags();
    if (plan_.fault) throw Error(*plan_.fault);
    if (stopped_) throw Error("the app has already run to its end");
    for (const std::string* path : {&plan_.record_path, &plan_.save_path, &plan_.screenshot_path})
        require_writable_place(*path);
    view<Bindings>().apply(view<Actions>());
    ticker_.set_pace(journal_pace());
    simulation_.schedule().prepare();
    match_.keep_new_world();
    ticker_.load();
    if (!plan_.online.role) ticker_.begin();
    running_ = true;
}

void App::Loop::begin() {
    begin_systems();
    try {
        // The window first, so that no peer is kept waiting while it opens.
        if (wants_display()) open_display().value();
        match_.begin();
    } catch (const Error&) {
        // The systems have started.
        stop();
        throw;
    }
}

void App::Loop::play(const std::optional<detail::StopSignals>& signals) {
    lockstep_ = plan_.options.headless;
    if (!running_) begin();
    // A slow tick rate is no reason to answer the network slowly.
    const auto frame_length = std::chrono::nanoseconds(std::chrono::seconds(1)) / std::max(plan_.options.tick_rate, 60);
    auto last = std::chrono::steady_clock::now();
    do {
        if (lockstep_ && match_.active()) std::this_thread::sleep_until(last + frame_length);
        const auto now = std::chrono::steady_clock::now();
        frame(lockstep_ && !match_.active() ? std::nullopt : std::optional<std::chrono::nanoseconds>(now - last));
        last = now;
    } while (!may_exit() && !view<AppControl>().quit && !(signals && signals->arrived()));
}

bool App::Loop::write_outputs() {
    const auto world = [&]() -> const World& {
        if (!simulation_.started()) throw Error("there is no world to save or hash, since the host's never came");
        return simulation_.world();
    };
    bool all = true;
    if (!plan_.save_path.empty()) {
        const auto save = [&] {
            return plan_.online.dedicated() ? detail::save_server(world(), plan_)
                                            : save_world(world(), plan_.save_path);
        };
        all &= attempt([&] { save().value(); });
    }
    if (!plan_.screenshot_path.empty())
        all &= attempt([&] { save_png(screenshot().value(), plan_.screenshot_path).value(); });
    if (plan_.print_stats) {
        stats_.canvas_commands = view<Canvas>().command_count();
        stats_.line_on_memory = ticker_.memory_report();
        if (layer3_) stats_.line_on_3d = layer3_->report();
        if (display_) stats_.last_picture = display_->renderer().stats();
        last_words_ = stats_.report(simulation_.schedule().timings()) + match_.traffic_report();
    }
    if (plan_.print_hash) {
        all &= attempt(
            [&] { last_words_ += concat("tick ", simulation_.ticks(), " hash ", to_hex(world().hash()), '\n'); });
    }
    return all;
}

void App::Loop::stop() {
    if (!std::exchange(running_, false)) return;
    stopped_ = true;
    // A guest that never had the host's world has started nothing.
    if (simulation_.started()) simulation_.schedule().stop();
}

Result<> App::Loop::open_display() {
    if (display_) return {};
    AppOptions options = plan_.options;
    options.fullscreen = view<AppControl>().fullscreen;
    Result<detail::Display> display =
        detail::Display::open(options, simulation_.assets(), std::exchange(inherited_window_, {}));
    if (!display) return display.error();
    display_.emplace(*std::move(display));
    if (!options.headless) view<Clipboard>().connect(display_->window());
    return {};
}

Result<Image> App::Loop::screenshot() {
    if (const Result<> opened = open_display(); !opened) return opened.error();
    return layer3_ ? layer3_->capture(display_->renderer()) : display_->renderer().capture(view<Canvas>());
}

} // namespace weft

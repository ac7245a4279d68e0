// One frame of an app.

#include "event_router.hpp"
#include "loop.hpp"
#include "mouse_capture.hpp"

#include <weft/app/app_control.hpp>
#include <weft/app/loader.hpp>
#include <weft/audio/audio.hpp>
#include <weft/core/log.hpp>
#include <weft/ecs/detail/unread_events.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/scene/camera3.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft {
namespace {

using Stopwatch = std::chrono::steady_clock;

// After a stall, effects should not leap.
constexpr float longest_frame = 0.25F;

Listener listener_of(const Canvas& canvas) {
    const CameraView camera = canvas.camera();
    return {camera.center, camera.rotation, canvas.size().x * camera.viewport.size.x / 2 / camera.zoom};
}

void follow_typing(Window& window, std::optional<Rect> caret, const Devices& devices) {
    if (caret || devices.wants_text())
        window.start_text_input(caret.value_or(Rect{}));
    else
        window.stop_text_input();
}

} // namespace

void App::Loop::frame(std::optional<std::chrono::nanoseconds> elapsed) {
    if (!running_) begin();
    const Stopwatch::time_point began = Stopwatch::now();
    std::optional<detail::SystemWatch> profiling;
    if (journal_pace() == JournalPace::Frequent) profiling.emplace(profile_.begin_frame(view<FrameTime>().frame));
    view<Canvas>().clear();
    if (layer3_) layer3_->begin_frame();
    hear_devices();
    match_.begin_frame();

    auto& time = view<FrameTime>();
    time.real_dt = elapsed ? std::clamp(std::chrono::duration<float>(*elapsed).count(), 0.0F, longest_frame)
                           : 1.0F / static_cast<float>(plan_.options.tick_rate);
    time.real_seconds += static_cast<double>(time.real_dt);
    time.dt = time.real_dt * speed();
    view<AppControl>().timeline = ticker_.timeline();
    if (match_.has_view()) simulation_.schedule().run_controls();
    view<Bindings>().apply(view<Actions>());

    time.ticks = match_.active() ? run_match_ticks(elapsed)
                                 : run_ticks(seek_if_asked() ? 0 : ticks_due(elapsed), elapsed.has_value());
    profile_.enter(detail::FramePart::Frame);
    view<AppControl>().timeline = ticker_.timeline();
    time.dt = time.real_dt * speed();
    time.seconds += static_cast<double>(time.dt);
    time.alpha = 1;
    if (elapsed && !ticker_.finished()) time.alpha = match_.active() ? match_.alpha() : clock_.alpha();
    tooling_->before_picture(!match_.active());
    view<Interpolation>().begin_frame(simulation_.world(), time.alpha);

    if (match_.has_view())
        simulation_.schedule().run_frame();
    else
        detail::pass_frame_unseen(simulation_.view());
    view<Audio>().follow_game(paused(), listener_of(view<Canvas>()));
    if (!plan_.online.dedicated()) draw();
    view<Devices>().end_frame();
    ++time.frame;
    if (plan_.print_stats) stats_.frames.add(Stopwatch::now() - began);
}

void App::Loop::hear_devices() {
    view<detail::MouseCapture>().begin_frame(simulation_.view());
    if (has_window()) {
        display_->window().set_mouse_captured(view<AppControl>().mouse_captured);
        for (const DeviceEvent& event : display_->window().poll()) hear(event);
        detail::route_event(ResizeEvent{display_->window().pixel_size()}, simulation_.view());
    }
    for (const DeviceEvent& event : std::exchange(injected_, {})) hear(event);
    if (has_window()) display_->agree_on_fullscreen(view<AppControl>().fullscreen);
}

void App::Loop::hear(const DeviceEvent& event) {
    if (view<detail::MouseCapture>().handle(event, simulation_.view())) return;
    if (!tooling_->handle(event)) detail::route_event(event, simulation_.view());
}

JournalPace App::Loop::journal_pace() {
    const DevtoolsControl& tools = view<AppControl>().devtools;
    if (!detail::devtools_built() || !tools.enabled) return JournalPace::InputOnly;
    if (tools.open) return JournalPace::Frequent;
    return lockstep_ ? JournalPace::InputOnly : JournalPace::Rare;
}

bool App::Loop::paused() {
    return !match_.active() && (view<AppControl>().paused || ticker_.time_control().paused);
}

float App::Loop::speed() {
    if (match_.active()) return 1;
    return paused() ? 0 : std::min(view<AppControl>().time_scale * ticker_.time_control().speed, Clock::max_time_scale);
}

bool App::Loop::seek_if_asked() {
    const std::optional<Tick> wanted = std::exchange(view<AppControl>().wanted_tick, std::nullopt);
    if (wanted) ticker_.seek(*wanted);
    const std::optional<Snapshot> saved = view<Loader>().take();
    const bool loads = saved && !view<AppControl>().replaying;
    if (loads) simulation_.load(*saved);
    profile_.enter(detail::FramePart::Tools);
    ticker_.set_pace(journal_pace());
    // Whether a step has anything new to run depends on the edits that are waiting.
    if (ticker_.time_control().step) tooling_->before_ticks();
    if (!ticker_.obey_time_control(view<AppControl>()) && !wanted && !loads) return false;
    view<Actions>().drop_pending();
    return true;
}

int App::Loop::ticks_due(std::optional<std::chrono::nanoseconds> elapsed) {
    if (lockstep_) return 1;
    auto& control = view<AppControl>();
    clock_.set_time_scale(control.time_scale);
    // Only now, since the game's own scale may be one to refuse.
    clock_.set_time_scale(speed());
    clock_.set_paused(paused());
    const bool game_steps = std::exchange(control.single_step, false);
    if (std::exchange(ticker_.time_control().step, false) || game_steps) {
        clock_.single_step();
        control.paused = control.paused || game_steps;
    } else if (paused()) {
        view<Actions>().drop_pending();
    }
    return elapsed ? clock_.advance(*elapsed) : clock_.advance_one_tick();
}

void App::Loop::snap_after_jump() {
    if (std::exchange(jumps_, simulation_.jumps()) != simulation_.jumps()) view<Interpolation>().snap();
}

int App::Loop::run_ticks(int due, bool interpolated) {
    snap_after_jump();
    if (fading_for_ > 0) fade_corrections();
    int done = 0;
    for (; done < due && !ticker_.finished(); ++done) {
        // A frame system may be what failed, and must see this tick.
        if (done > 0 && ticker_.at_fault()) break;
        profile_.enter(detail::FramePart::Ticks);
        if (done == 0) tooling_->before_ticks();
        if (interpolated && done == due - 1) view<Interpolation>().remember(simulation_.world());
        const Stopwatch::time_point began = Stopwatch::now();
        ticker_.tick();
        if (plan_.print_stats) stats_.ticks.add(Stopwatch::now() - began);
    }
    return done;
}

void App::Loop::draw() {
    view<Ui>().end_frame(view<Canvas>(), view<FrameTime>().real_dt);
    notice_.draw(match_.notice(), view<Canvas>(), view<FrameTime>().real_dt);
    profile_.enter(detail::FramePart::Tools);
    tooling_->end_frame();
    profile_.enter(detail::FramePart::Drawing);
    detail::PictureCounts counts{view<Canvas>().command_count() + (layer3_ ? layer3_->command_count() : 0)};
    if (!layer3_) warn_of_missing_3d();
    if (has_window()) {
        const std::optional<Rect> tool_caret = tooling_->typing_area();
        follow_typing(display_->window(), tool_caret ? tool_caret : view<Ui>().typing_area(), view<Devices>());
        if (layer3_)
            layer3_->draw(display_->renderer());
        else
            display_->renderer().draw(view<Canvas>());
        counts.draw_calls = display_->renderer().stats().draw_calls;
        counts.quads = display_->renderer().stats().quads;
        profile_.enter(detail::FramePart::Waiting);
        display_->present();
    } else if (display_) {
        display_->renderer().skip(view<Canvas>());
    }
    profile_.end_frame(counts);
}

void App::Loop::warn_of_missing_3d() {
    // By name, so that a 2D game's worlds never meet the type.
    const auto has_camera = [](const World& world) { return find_type(world, Camera3::type_name) != nullptr; };
    if (warned_of_3d_ || !(has_camera(simulation_.world()) || has_camera(simulation_.view()))) return;
    warned_of_3d_ = true;
    log::warning("there is a Camera3, but nothing is drawn in 3D; call weft::add_3d(app) before the app runs");
}

} // namespace weft

// One frame of an app.

#include "event_router.hpp"
#include "loop.hpp"

#include <weft/app/app_control.hpp>
#include <weft/audio/audio.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft {
namespace {

using Stopwatch = std::chrono::steady_clock;

// After a stall, effects should not leap.
constexpr float longest_frame = 0.25F;

float speed_of(const AppControl& control) {
    return control.paused ? 0 : control.time_scale;
}

Listener2D listener_of(const Canvas& canvas) {
    const CameraView camera = canvas.camera();
    return {camera.center, camera.rotation, canvas.size().x * camera.viewport.size.x / 2 / camera.zoom};
}

} // namespace

void App::Loop::frame(std::optional<std::chrono::nanoseconds> elapsed) {
    if (!running_) begin();
    const Stopwatch::time_point began = Stopwatch::now();
    view<Canvas>().clear();
    hear_devices();

    auto& time = view<FrameTime>();
    time.real_dt = elapsed ? std::clamp(std::chrono::duration<float>(*elapsed).count(), 0.0F, longest_frame)
                           : 1.0F / static_cast<float>(plan_.options.tick_rate);
    time.real_seconds += static_cast<double>(time.real_dt);
    time.dt = time.real_dt * speed_of(view<AppControl>());
    view<AppControl>().timeline = ticker_.timeline();
    simulation_.schedule().run_controls();
    view<Bindings>().apply(view<Actions>());

    time.ticks = run_ticks(seek_if_asked() ? 0 : ticks_due(elapsed), elapsed.has_value());
    view<AppControl>().timeline = ticker_.timeline();
    time.dt = time.real_dt * speed_of(view<AppControl>());
    time.seconds += static_cast<double>(time.dt);
    time.alpha = elapsed && !ticker_.finished() ? clock_.alpha() : 1;
    tooling_->before_picture();
    view<Interpolation>().begin_frame(simulation_.world(), time.alpha);

    simulation_.schedule().run_frame();
    view<Audio>().follow_game(view<AppControl>().paused, listener_of(view<Canvas>()));
    draw();
    view<Devices>().end_frame();
    ++time.frame;
    if (plan_.print_stats) stats_.frames.add(Stopwatch::now() - began);
}

void App::Loop::hear_devices() {
    if (has_window()) {
        for (const DeviceEvent& event : display_->window().poll()) hear(event);
        detail::route_event(ResizeEvent{display_->window().pixel_size()}, simulation_.view());
    }
    for (const DeviceEvent& event : std::exchange(injected_, {})) hear(event);
    if (has_window()) display_->agree_on_fullscreen(view<AppControl>().fullscreen);
}

void App::Loop::hear(const DeviceEvent& event) {
    if (!tooling_->handle(event)) detail::route_event(event, simulation_.view());
}

bool App::Loop::seek_if_asked() {
    const std::optional<Tick> wanted = std::exchange(view<AppControl>().wanted_tick, std::nullopt);
    if (!wanted) return false;
    ticker_.seek(*wanted);
    view<Actions>().drop_pending();
    return true;
}

int App::Loop::ticks_due(std::optional<std::chrono::nanoseconds> elapsed) {
    if (lockstep_) return 1;
    auto& control = view<AppControl>();
    clock_.set_time_scale(control.time_scale);
    clock_.set_paused(control.paused);
    if (std::exchange(control.single_step, false)) {
        clock_.single_step();
        control.paused = true;
    } else if (control.paused) {
        view<Actions>().drop_pending();
    }
    return elapsed ? clock_.advance(*elapsed) : clock_.advance_one_tick();
}

int App::Loop::run_ticks(int due, bool interpolated) {
    if (std::exchange(jumps_, simulation_.jumps()) != simulation_.jumps()) view<Interpolation>().forget();
    int done = 0;
    for (; done < due && !ticker_.finished(); ++done) {
        if (done == 0) tooling_->before_ticks();
        if (interpolated && done == due - 1) view<Interpolation>().remember(simulation_.world());
        const Stopwatch::time_point began = Stopwatch::now();
        ticker_.tick();
        if (plan_.print_stats) stats_.ticks.add(Stopwatch::now() - began);
    }
    return done;
}

void App::Loop::draw() {
    view<Ui>().end_frame(view<Canvas>());
    tooling_->end_frame();
    if (has_window())
        display_->show(view<Canvas>());
    else if (display_)
        display_->renderer().skip(view<Canvas>());
}

} // namespace weft

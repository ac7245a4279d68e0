// The ticks of a frame in a match, and what the view makes of their corrections.

#include "../loop.hpp"

#include <weft/scene/interpolation.hpp>

#include <algorithm>

namespace weft {

void App::Loop::opt_in(std::unique_ptr<detail::Netcode> netcode) {
    if (running_) throw Error("the app is running already; call add_rollback or add_replication before that");
    match_.adopt(std::move(netcode));
    tooling_->add_network_window(match_.network_log(), plan_.online.role.has_value());
}

void App::Loop::fade_corrections() {
    const float dt = view<FrameTime>().real_dt;
    view<Interpolation>().expect_correction(simulation_.world(), dt);
    fading_for_ = std::max(fading_for_ - dt, 0.0F);
}

int App::Loop::run_match_ticks(std::optional<std::chrono::nanoseconds> elapsed) {
    match_.refuse_meddling();
    snap_after_jump();
    profile_.enter(detail::FramePart::Ticks);
    const bool seen = match_.has_view();
    const Tick guessed = simulation_.ticks();
    if (seen && match_.guesses()) fade_corrections();

    const int due =
        match_.advance(elapsed.value_or(std::chrono::nanoseconds(std::chrono::seconds(1)) / plan_.options.tick_rate));
    const int depth = match_.active() ? match_.status().rollback_depth : 0;
    if (seen && depth > 0 && simulation_.ticks() == guessed) {
        view<Interpolation>().correct(simulation_.world(), static_cast<Tick>(depth));
        jumps_ = simulation_.jumps();
        // With time to spare for rounding.
        fading_for_ = 2 * Interpolation::correction_seconds;
    }
    snap_after_jump();
    if (!match_.active()) return 0;

    if (due > 0) tooling_->before_ticks();
    for (int done = 0; done < due; ++done) {
        if (elapsed && seen && done == due - 1) view<Interpolation>().remember(simulation_.world());
        const auto began = std::chrono::steady_clock::now();
        match_.tick();
        if (plan_.print_stats) stats_.ticks.add(std::chrono::steady_clock::now() - began);
    }
    match_.end_ticks();
    return due;
}

} // namespace weft

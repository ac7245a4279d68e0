// How an app plays under a host that reloads its code, and passes the game on to the app of the next build.

#include "bequest.hpp"
#include "loop.hpp"

#include <weft/save/save_file.hpp>

#include <thread>

namespace weft {

bool App::Loop::take_over(detail::Host& host) {
    if (host.dismissed()) return false;
    detail::Bequest* bequest = host.bequest();
    if (bequest == nullptr) return true;

    std::string losses;
    const std::optional<std::string> failure = failure_of([&] {
        if (plan_.fault) throw Error(*plan_.fault);
        losses = detail::inherit_world(simulation_, *bequest);
        detail::inherit_view(simulation_.view(), *bequest->view);
        // A frame that nobody sees, with no time in it, so that a frame system that throws is found in time.
        begin_systems();
        frame(std::chrono::nanoseconds(0));
        tooling_->take_over(*bequest->tooling);
    });
    if (failure) {
        host.refuse(*failure);
        return false;
    }
    if (bequest->window != nullptr && !plan_.options.headless) inherited_window_ = std::move(*bequest->window);
    host.accept(std::move(losses));
    return true;
}

void App::Loop::play_hosted(detail::Host& host) {
    if (running_ && !display_) {
        // The first picture waits for its files, since placeholders would flicker.
        Assets& assets = simulation_.assets();
        const LiveOptions usual = assets.live_options();
        assets.set_live_options({});
        assets.wait();
        if (wants_display()) open_display().value();
        frame(std::chrono::nanoseconds(0));
        assets.set_live_options(usual);
    }
    if (!running_) begin();

    const auto tick_length = std::chrono::nanoseconds(std::chrono::seconds(1)) / plan_.options.tick_rate;
    auto last = std::chrono::steady_clock::now();
    while (!may_exit() && !view<AppControl>().quit && !host.interrupted()) {
        if (host.poll()) {
            if (hand_over(host)) return stop();
            // The game stood still meanwhile, and is not to make up for it.
            last = std::chrono::steady_clock::now();
        }
        if (const std::optional<detail::ReloadNotice> notice = host.take_notice()) tooling_->show(*notice);
        if (plan_.options.headless) std::this_thread::sleep_until(last + tick_length);
        const std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now();
        frame(now - std::exchange(last, now));
    }
}

bool App::Loop::hand_over(detail::Host& host) {
    if (match_.active()) {
        host.refuse("code is not reloaded during a match, since the other machines would not have it");
        return false;
    }
    Result<std::vector<std::byte>> saved = world_to_bytes(simulation_.world());
    if (!saved) {
        host.refuse(saved.error().what());
        return false;
    }
    // A file that loaded in the background now would be given the new build's types.
    Assets& assets = simulation_.assets();
    const LiveOptions usual = assets.live_options();
    assets.set_live_options({.background = usual.background});
    assets.wait();

    Window* window = plan_.options.headless ? nullptr : &display_->window();
    detail::Bequest bequest{*std::move(saved), &simulation_.view(), &*tooling_, window};
    if (host.offer(bequest)) return true;
    assets.set_live_options(usual);
    return false;
}

} // namespace weft

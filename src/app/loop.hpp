#pragma once

#include "display.hpp"
#include "host.hpp"
#include "online/match.hpp"
#include "online/notice.hpp"
#include "stats.hpp"
#include "stop_signals.hpp"
#include "three_d/layer.hpp"
#include "ticker.hpp"
#include "tooling.hpp"

#include <weft/app/app.hpp>
#include <weft/sim/clock.hpp>
#include <weft/sim/detail/profile.hpp>

namespace weft {

class App::Loop {
public:
    explicit Loop(detail::RunPlan plan);
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    [[nodiscard]] Simulation& simulation() { return simulation_; }
    [[nodiscard]] Devtools* devtools() { return tooling_->devtools(); }
    void inject(DeviceEvent event) { injected_.push_back(std::move(event)); }

    [[nodiscard]] int run();
    /// With no time given, a frame as long as a tick.
    void frame(std::optional<std::chrono::nanoseconds> elapsed);
    [[nodiscard]] Result<Image> screenshot();

private:
    /// What `action` throws, with the system that it came from.
    [[nodiscard]] std::optional<std::string> failure_of(FunctionRef<void()> action);
    /// Logs what `action` throws, and returns whether it threw nothing.
    bool attempt(FunctionRef<void()> action);
    void begin();
    void begin_systems();
    void play(const std::optional<detail::StopSignals>& signals);
    [[nodiscard]] bool write_outputs();
    /// Calls each system's `on_destroy`, if the game is running.
    void stop();
    [[nodiscard]] bool wants_display() const { return !plan_.options.headless || !plan_.screenshot_path.empty(); }
    [[nodiscard]] bool has_window() const { return !plan_.options.headless && display_; }
    Result<> open_display();

    /// Goes on with the last build's game, if there is one. False if this app is not to play.
    [[nodiscard]] bool take_over(detail::Host& host);
    void play_hosted(detail::Host& host);
    /// True if the next build has taken over.
    [[nodiscard]] bool hand_over(detail::Host& host);

    void hear_devices();
    void hear(const DeviceEvent& event);
    /// How closely the run is to be kept, by who may come to look at it.
    [[nodiscard]] JournalPace journal_pace();
    [[nodiscard]] bool paused();
    [[nodiscard]] float speed();
    [[nodiscard]] bool seek_if_asked();
    [[nodiscard]] int ticks_due(std::optional<std::chrono::nanoseconds> elapsed);
    [[nodiscard]] int run_ticks(int due, bool interpolated);
    void snap_after_jump();
    void draw();
    void warn_of_missing_3d();

    void opt_in(std::unique_ptr<detail::Netcode> netcode);
    void fade_corrections();
    [[nodiscard]] int run_match_ticks(std::optional<std::chrono::nanoseconds> elapsed);
    [[nodiscard]] bool may_exit() const { return match_.active() ? match_.finished() : ticker_.may_exit(); }

    template <class Resource>
    [[nodiscard]] Resource& view() {
        return simulation_.view().resource<Resource>();
    }

    detail::RunPlan plan_;
    Clock clock_;
    Simulation simulation_;
    detail::Ticker ticker_{simulation_, plan_};
    detail::Match match_{simulation_, plan_, ticker_};
    detail::MatchNotice notice_;
    detail::Profile profile_;
    std::optional<detail::Tooling> tooling_; ///< Made once the view has its resources.
    std::optional<Window> inherited_window_; ///< Until the display is opened around it.
    std::optional<detail::Display> display_;
    std::unique_ptr<detail::Layer3> layer3_; ///< Ends before the job pool that it uses.
    std::vector<DeviceEvent> injected_;
    detail::Stats stats_;
    std::string last_words_;
    std::uint64_t jumps_ = 0;
    float fading_for_ = 0; ///< Seconds for which a correction may still show, even if its match is over.
    bool running_ = false;
    bool warned_of_3d_ = false;
    bool stopped_ = false;
    bool lockstep_ = false; ///< Offline, a headless run ticks once a frame, whatever `AppControl` says.
};

} // namespace weft

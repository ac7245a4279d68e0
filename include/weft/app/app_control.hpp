#pragma once

#include <weft/app/devtools_control.hpp>
#include <weft/sim/time.hpp>

#include <cstddef>
#include <optional>

namespace weft {

/// The ticks that an app can seek to, both ends included.
struct Timeline {
    Tick first = 0;
    Tick present = 0;
    Tick last = 0;
    std::size_t bytes = 0; ///< Of `AppOptions::rewind_budget`.
};

/// How frame systems steer the app, a resource of the view. All of it is local: it changes how often ticks run, never
/// what they do. A change counts from the next frame, or from this one if a `Controls` system makes it.
///
///     void pause_key(const weft::Devices& devices, weft::AppControl& app) {
///         if (devices.pressed(weft::Key::Escape)) app.paused = !app.paused;
///     }
struct AppControl {
    static constexpr bool view = true;

    bool paused = false;      ///< Frames go on. Messages wait, and what is tapped meanwhile is forgotten.
    bool single_step = false; ///< Set it to run one tick and then be paused.
    float time_scale = 1;     ///< From 0 to 100.
    bool fullscreen = false;  ///< F11 and Alt+Enter flip it too.
    bool quit = false;        ///< Set it to end the run after this frame.
    /// Hides the pointer and keeps it in the window, where its motion has no end and the GUI does not see it. The mouse
    /// is let go while the developer's tools are open, and from a loss of focus until the next press.
    bool capture_mouse = false;
    DevtoolsControl devtools;

    std::optional<Tick> wanted_tick;

    /// Goes to that tick, or to the nearest end of the timeline, in place of a frame's ticks. The next tick that runs
    /// discards those ahead, unless they are a replay's. The run fails if `AppOptions::rewind_budget` is not set.
    void seek(Tick tick) { wanted_tick = tick; }
    void rewind(Tick ticks) { seek(ticks < timeline.present ? timeline.present - ticks : 0); }

    // For reading only.
    Timeline timeline;
    bool headless = false;
    bool replaying = false;
    bool monkey = false;         ///< Whether `--monkey` plays in place of the user.
    bool mouse_captured = false; ///< Whether it is, in this frame.
};

} // namespace weft

#pragma once

namespace weft {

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

    // For reading only.
    bool headless = false;
    bool replaying = false;
};

} // namespace weft

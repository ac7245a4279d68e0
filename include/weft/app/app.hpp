#pragma once

#include <weft/app/app_options.hpp>
#include <weft/core/float_check.hpp>
#include <weft/platform/bindings.hpp>
#include <weft/scene/scene.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {

class Devtools;
class Image;

/// A game: a simulation, a window, the loop that runs them, and the command line that every game has. Beside those of
/// a `Simulation`, its view has the resources `Canvas`, `Ui`, `AppControl`, `Devices`, `Bindings`, `Interpolation`,
/// `Cameras`, `Particles` and `Audio`.
class App {
public:
    /// Reads the command line at once, so that the seed and the game's flags hold while the game sets itself up. What
    /// is wrong with it is kept for `run` to report. Opens no window yet. Throws for an option out of range.
    [[gnu::always_inline]] explicit App(const AppOptions& options = {}, int argc = 0,
                                        const char* const* argv = nullptr) {
        check_float_options();
        create(options, argc, argv);
    }
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    [[nodiscard]] Simulation& simulation();
    /// So that every module is added alike: `weft::add_physics(app)`.
    operator Simulation&() { return simulation(); }
    [[nodiscard]] World& world() { return simulation().world(); }
    [[nodiscard]] World& view() { return simulation().view(); }
    [[nodiscard]] Assets& assets() { return simulation().assets(); }
    [[nodiscard]] Prefabs& prefabs() { return simulation().prefabs(); }
    /// For adding a tool of the game's own. Null in a build without them.
    [[nodiscard]] Devtools* devtools();

    template <auto Function>
    void add_system(Phase phase, const SystemOptions& options = {}) {
        simulation().add_system<Function>(phase, options);
    }
    template <class Object>
    void add_system(Phase phase, Object object, const SystemOptions& options = {}) {
        simulation().add_system(phase, std::move(object), options);
    }
    template <class Enum>
    void add_state(Enum initial) {
        simulation().add_state(initial);
    }
    Scene add_scene(std::string_view name) { return weft::add_scene(simulation(), name); }

    /// Adds controls to one of player 0's actions.
    template <class... Controls>
    void bind(ActionId action, const Controls&... controls) {
        bind(0, action, controls...);
    }
    template <class... Controls>
    void bind(int player, ActionId action, const Controls&... controls) {
        (bind_control(player, action, controls), ...);
    }

    /// Plays to the end, and returns the exit code: 0, 2 for a bad flag or value, or 1 for any other failure, which it
    /// logs. It does not throw.
    [[nodiscard]] int run();

    // For tests. These throw what `run` would log.

    /// Runs frames that each last exactly one tick, and show it without interpolation.
    void step(int frames = 1);
    /// Runs one frame as if so much time had passed.
    void step_seconds(double seconds);
    /// The next frame hears this as if a device had sent it.
    void inject(DeviceEvent event);
    /// The last frame. Needs OpenGL, but no display.
    [[nodiscard]] Result<Image> screenshot();

private:
    class Loop;

    void create(const AppOptions& options, int argc, const char* const* argv);
    void bind_control(int player, ActionId action, const Control& control);

    Loop* loop_ = nullptr;
};

} // namespace weft

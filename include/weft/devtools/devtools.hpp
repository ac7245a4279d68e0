#pragma once

#include <weft/core/log.hpp>
#include <weft/devtools/tool.hpp>

#include <memory>

namespace weft {

class Canvas;

/// A message across the top of the window, which shows even while the tools are closed.
struct Banner {
    std::string text; ///< It may have several lines.
    log::Level level = log::Level::Info;
    float seconds = 4; ///< If zero, it stays until it is replaced, hidden or dismissed.
};

/// How the app is running in this frame.
struct RunState {
    bool paused = false;
    bool replaying = false; ///< Its input is a replay's, so it cannot be edited.
};

/// The developer's tools: a bar, and windows over the game. It begins with the inspector, the overlays and the console.
/// An `App` has one; see `App::devtools`.
class Devtools {
public:
    /// The simulation must outlive it, and its view must have the game's `Canvas`.
    explicit Devtools(Simulation& simulation);
    Devtools(const Devtools&) = delete;
    Devtools& operator=(const Devtools&) = delete;
    ~Devtools();

    /// Throws if the name is taken.
    void add(const ToolOptions& options, std::unique_ptr<Tool> tool);
    /// Shows or hides one tool's window. Does nothing for a name that no tool has.
    void show(std::string_view tool, bool shown = true);
    [[nodiscard]] bool shown(std::string_view tool) const;

    /// Replaces the banner of that topic.
    void show_banner(std::string_view topic, Banner banner);
    void hide_banner(std::string_view topic);

    [[nodiscard]] Selection& selection();
    /// Its screen is the window, so what it finds is in pixels.
    [[nodiscard]] Ui& ui();
    /// Whether keys and pads work the tools, or else play the game. While they are open, F2 changes it.
    void set_navigation(bool enabled);

    /// Goes on from the tools of an app that this one replaces, with the same windows, selection and log.
    void take_over(Devtools& earlier);

    // The app makes the calls below, in this order in each frame.

    void set_open(bool open);
    [[nodiscard]] bool is_open() const;
    /// True if the tools took the event, and the game should not see it.
    bool handle(const DeviceEvent& event);
    /// Sends the edits that are waiting. Only for a frame that runs a tick.
    void before_ticks();
    /// Before the frame systems. While paused, the world shows the waiting edits from now until `end_frame`.
    void before_picture(const RunState& run);
    /// Runs the tools, and draws them over the game's canvas.
    void end_frame();

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace weft

#pragma once

#include <weft/platform/device_event.hpp>
#include <weft/sim/edit.hpp>

#include <optional>
#include <string>

namespace weft {

class Devtools;
class Ui;

/// What the tools are looking at. Any tool may change it.
struct Selection {
    Entity entity; ///< Of either world, and perhaps no longer alive.
    /// The field of the simulation whose history was last asked for. The tool named "History" opens when it is.
    std::optional<FieldRef> field;
};

/// What a tool is given.
struct ToolContext {
    Devtools& devtools;
    Simulation& simulation; ///< A change to its world must go in as an `Edit`, or replays would miss it.
    Ui& ui;                 ///< The tools' own, not the game's.
    Selection& selection;
};

/// Where a tool's window is until the user moves it.
enum class Dock : std::uint8_t {
    Right,     ///< A tall column.
    Bottom,    ///< A low strip, beside that column.
    TopLeft,   ///< The upper half of what is left, on the left.
    Left,      ///< The lower half.
    TopMiddle, ///< The same two, towards the column.
    Middle,
    TallLeft, ///< Both halves on the left.
};

struct ToolOptions {
    std::string name; ///< On its window and its button in the bar.
    Dock dock = Dock::TopLeft;
    bool shown = false; ///< Whether its window is there when the tools first open.
};

/// A window of the developer's tools.
class Tool {
public:
    Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    /// Calls its widgets, inside its window. A `weft::Error` from it becomes a banner, and closes the window.
    virtual void show(ToolContext& context) = 0;
    /// Called in each frame while the tools are open, shown or not, before `show` and outside any window.
    virtual void update(ToolContext& /*context*/) {}
    /// Hears what the tools' GUI left, while they are open. Return true to keep it from the game.
    virtual bool handle(const DeviceEvent& /*event*/, ToolContext& /*context*/) { return false; }
    /// After a change of code, `earlier` is the tool of the same name in the app that is ending. Keep no type of its.
    virtual void take_over(Tool& /*earlier*/) {}
};

} // namespace weft

#pragma once

#include <weft/platform/device_event.hpp>

namespace weft {
class World;
}

namespace weft::detail {

/// Decides from `AppControl::capture_mouse` whether the mouse is captured: a resource of the view.
class MouseCapture {
public:
    static constexpr bool view = true;

    /// Before a frame's events, so that all of its motion is of one kind.
    void begin_frame(World& shown) const;
    /// True for the click that brings the user back, which is not meant for the game.
    bool handle(const DeviceEvent& event, World& shown);

private:
    bool away_ = false; ///< From a loss of focus until the next press.
};

} // namespace weft::detail

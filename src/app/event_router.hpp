#pragma once

#include <weft/ecs/world.hpp>
#include <weft/platform/device_event.hpp>

namespace weft::detail {

/// Offers an event to the view's resources in turn, until one takes it: a rebinding that waits for a control, the
/// app's own keys, the GUI, and then the game.
void route_event(DeviceEvent event, World& view);

} // namespace weft::detail

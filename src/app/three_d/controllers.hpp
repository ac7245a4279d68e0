#pragma once

#include <weft/ecs/entity.hpp>

namespace weft {
class World;
}

namespace weft::detail {

/// Moves a camera of the view by its `FlyCamera` or `OrbitCamera`, for one frame. False if it has neither.
bool steer_camera(Entity camera, const World& simulation, World& view);

} // namespace weft::detail

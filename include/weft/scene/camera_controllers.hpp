#pragma once

// Components that let the user move a `Camera3` of the view. They read the devices themselves, hear nothing that the
// GUI took, run on real time, so also in a pause, and rest while their camera is not in use.

#include <weft/core/vec.hpp>
#include <weft/ecs/entity.hpp>

namespace weft {

/// Flies from wherever its `Transform3` is. W, A, S and D or the left stick move it, E and Q or the triggers raise and
/// lower it, and Shift or the left shoulder hurries. The right stick turns it, and so does the mouse while it is
/// captured or its right button is held. The wheel changes the speed.
struct FlyCamera {
    static constexpr const char* type_name = "weft::FlyCamera";

    float speed = 8;
    float hurry = 4;   ///< Multiplies the speed.
    float lag = 0.08F; ///< Seconds that it takes to get going and to stop.
    bool listens = true;
    Vec3 velocity;
};

/// Circles a point, and writes the entity's `Transform3`. A drag with the left button, the arrows or the right stick
/// turn it; a drag with another button, W, A, S and D or the left stick move the point; the wheel, E and Q or the
/// triggers zoom, which also scales an orthographic camera's height.
struct OrbitCamera {
    static constexpr const char* type_name = "weft::OrbitCamera";

    DVec3 center;  ///< With a target, measured from where that is drawn.
    Entity target; ///< Of either world. If it is gone, the camera stays where it is.
    float distance = 10;
    float yaw = 0;       ///< At 0 it looks along -z.
    float pitch = -0.4F; ///< Below zero it looks down.
    float min_distance = 0.5F;
    float max_distance = 500;
    float min_pitch = -1.55F;
    float max_pitch = 1.55F;
    bool listens = true;
};

} // namespace weft

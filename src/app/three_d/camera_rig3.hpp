#pragma once

#include <weft/draw3d/canvas3.hpp>
#include <weft/ecs/system_param.hpp>

namespace weft::detail {

/// The frame system that turns both worlds' cameras into the 3D canvas's views.
class CameraRig3 {
public:
    void update(const World& simulation, ViewWorld view);

private:
    struct Shot {
        Entity entity;
        Rect viewport;
        int priority = 0;
        int player = 0; ///< Whose head it is on.
    };

    void gather(const World& world, const World& view);
    /// Leaves in `shots_` those that are in use, from the lowest up.
    void choose();
    void warn_of_controller(Entity camera, const World& simulation);

    std::vector<Shot> shots_;
    std::vector<CameraView3> views_;
    bool aimed_ = false; ///< Whether the canvas's views are ours. A game with no `Camera3` may set its own.
    bool warned_ = false;
};

} // namespace weft::detail

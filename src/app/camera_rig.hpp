#pragma once

#include "follower.hpp"

#include <weft/app/cameras.hpp>
#include <weft/draw/canvas.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/scene/interpolation.hpp>

namespace weft::detail {

/// The frame system that turns both worlds' cameras into the canvas's views.
class CameraRig {
public:
    void update(const World& simulation, ViewWorld view, const Interpolation& interpolation, const FrameTime& time,
                Cameras& cameras, Canvas& canvas);

private:
    struct Shot {
        Entity entity;
        Camera camera;
        CameraView seen;
    };
    struct Following {
        Entity entity;
        Follower follower;
        bool present = false;
    };

    void gather(const World& world, const Interpolation& interpolation);
    [[nodiscard]] Follower& follower_of(Entity camera);
    /// Leaves in `shots_` those that are in use, from the lowest up.
    void choose();
    void show(Cameras& cameras, Canvas& canvas);

    std::uint32_t snaps_ = 0;
    std::vector<Shot> shots_;
    std::vector<Following> followings_;
    bool aimed_ = false; ///< Whether the canvas's views are ours. A game with no `Camera` may set its own.
};

} // namespace weft::detail

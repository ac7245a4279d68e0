#pragma once

#include <weft/scene/camera.hpp>
#include <weft/scene/transform.hpp>

#include <optional>

namespace weft::detail {

/// The nearest centre from which a view of that size shows nothing outside `bounds`.
[[nodiscard]] Vec2 keep_within(Vec2 center, Vec2 view_size, Rect bounds);

/// The state of one `CameraFollow`.
class Follower {
public:
    struct Frame {
        std::optional<Transform> target; ///< Nothing, if it is gone.
        Vec2 view_size;
        Rect bounds;
        float dt = 0;
        bool jumped = false; ///< The simulation was loaded or restored.
    };

    /// The camera's centre after the frame, or nothing until there has been a target.
    [[nodiscard]] std::optional<Vec2> advance(const CameraFollow& follow, const Frame& frame);

private:
    Entity target_;
    std::uint32_t teleports_ = 0;
    Vec2 anchor_; ///< The middle of the dead zone.
    Vec2 goal_;   ///< The same, within the bounds.
    std::optional<Vec2> center_;
};

} // namespace weft::detail

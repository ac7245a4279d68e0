#pragma once

#include <weft/scene/lights.hpp>

#include <optional>

namespace weft::detail::draw3d {

/// Keeps the fog's end short of the land that is not there.
class EdgeFog {
public:
    /// Call it once a picture. The fog closes in at once, and opens over some pictures unless told to `jump`.
    void follow(int radius, float ready_distance, bool jump);
    /// The game's fog, brought in as far as is needed by an eye this far above the highest land.
    [[nodiscard]] Fog applied_to(const std::optional<Fog>& fog, float altitude) const;

private:
    float distance_ = 0;
};

} // namespace weft::detail::draw3d

#pragma once

#include "../pass.hpp"

#include <weft/gpu/shader.hpp>

namespace weft::detail::draw3d {

/// What the land's levels of light stand for in one picture.
class LandLight {
public:
    LandLight() = default;
    explicit LandLight(const Calls& calls);

    /// Between the cells around a place. The open sky's, where the land is not lit yet.
    [[nodiscard]] LocalLight at(DVec3 place, const voxel::MeshStream& stream) const;
    /// Tells the block shader the same.
    void send_to(gpu::Shader& shader) const;

private:
    Vec3 block_light_;
    float outshone_ = 0; ///< The share of that which is lost in full sky light, so that a torch is faint at noon.
    Vec3 block_core_;    ///< A paler colour, that is added near the source.
    Vec3 darkness_;
    Vec3 bounce_; ///< From sunlit land.
};

} // namespace weft::detail::draw3d

#pragma once

#include "frame_uniforms.hpp"

#include <weft/gpu/target.hpp>

namespace weft::detail::draw3d {

/// The sun's shadows: a row of maps in one depth texture, each of a farther slice of the view.
class ShadowMaps {
public:
    explicit ShadowMaps(gpu::Device device) : device_(std::move(device)) {}

    /// Lays the cascades out over a view, into `frame`, and returns how many there are.
    [[nodiscard]] int fit(const Viewpoint& view, const Canvas3& canvas, FrameUniforms& frame);
    /// Clears one cascade, and turns a pass of the view into the one that fills it.
    [[nodiscard]] Pass begin(Pass pass, const FrameUniforms& frame, int cascade);
    /// Valid after `fit`, even if there are no cascades.
    [[nodiscard]] const gpu::Texture& texture() const { return maps_->depth_texture(); }

private:
    void resize(IVec2 size);

    gpu::Device device_;
    std::unique_ptr<gpu::Target> maps_;
};

} // namespace weft::detail::draw3d

#pragma once

#include "shader_library.hpp"

#include <weft/gpu/mesh.hpp>

namespace weft::detail::draw3d {

/// Three `Vec2`s in clip space, that cover the viewport.
[[nodiscard]] gpu::Mesh covering_triangle(const gpu::Device& device);

/// Fills what a solid pass has left empty.
class SkyPainter {
public:
    SkyPainter(const gpu::Device& device, ShaderLibrary& shaders)
        : device_(device), shaders_(&shaders), triangle_(covering_triangle(device)) {}

    void draw(const Pass& pass);

private:
    gpu::Device device_;
    ShaderLibrary* shaders_;
    gpu::Mesh triangle_;
};

} // namespace weft::detail::draw3d

#pragma once

#include <weft/gpu/detail/object.hpp>
#include <weft/gpu/texture.hpp>

namespace weft::gpu {

/// A texture that can be drawn into. Its top row is at v = 0 like any other's, so clip-space y points down here,
/// where in the window it points up.
class Target {
public:
    /// Starts transparent. Throws if the size is not one a texture may have, or the driver refuses.
    Target(const Device& device, IVec2 size);

    [[nodiscard]] IVec2 size() const { return texture_.size(); }
    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    friend class Device;

    Texture texture_;
    detail::Object framebuffer_;
};

} // namespace weft::gpu

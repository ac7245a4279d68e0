#pragma once

#include <weft/gpu/detail/object.hpp>
#include <weft/gpu/texture.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace weft::gpu {

enum class DepthBuffer : std::uint8_t {
    None,
    Hidden,   ///< For depth tests alone.
    Sampled,  ///< Also a texture for a `sampler2D`.
    Compared, ///< Also a texture for a `sampler2DShadow`, which gives 1 where the reference is no farther.
};

struct TargetOptions {
    std::optional<Format> color = Format::Rgba8; ///< A shadow map has none.
    DepthBuffer depth = DepthBuffer::None;
    /// For each pixel, held to what the GPU offers. With more than 1, call `Device::resolve` before using the texture.
    int samples = 1;
};

/// A texture that can be drawn into. Its top row is at v = 0 like any other's, so clip-space y points down here,
/// where in the window it points up.
class Target {
public:
    /// Starts transparent, at a depth of 1. Throws if the size is not one a texture may have, `Device::can_draw_to`
    /// refuses the colour, samples are asked of a depth texture, or the driver refuses.
    Target(const Device& device, IVec2 size, const TargetOptions& options = {});

    [[nodiscard]] IVec2 size() const { return size_; }
    [[nodiscard]] int samples() const { return samples_; }
    /// Each throws if it has none.
    [[nodiscard]] const Texture& texture() const;
    [[nodiscard]] const Texture& depth_texture() const;

private:
    friend class Device;
    void attach_storage(unsigned attachment, Format format);
    void expect_complete() const;

    IVec2 size_;
    int samples_ = 1;
    bool has_depth_;
    std::optional<Texture> color_;
    std::optional<Texture> depth_;
    std::vector<detail::Object> storage_; ///< What is drawn to and is no texture.
    detail::Object framebuffer_;
    std::optional<detail::Object> resolved_; ///< The framebuffer of `color_`, when multisampled.
};

} // namespace weft::gpu

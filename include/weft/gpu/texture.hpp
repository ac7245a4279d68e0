#pragma once

#include <weft/core/image_filter.hpp>
#include <weft/gpu/detail/object.hpp>
#include <weft/gpu/device.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace weft::gpu {

enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror };
/// Whether there are smaller copies for the distance, and whether the nearest is read or two are mixed.
enum class Mipmaps : std::uint8_t { None, Nearest, Linear };

struct TextureOptions {
    Format format = Format::Rgba8;
    ImageFilter filter = ImageFilter::Linear;
    std::optional<ImageFilter> shrink_filter; ///< Where texels are smaller than pixels, if that is to differ.
    Wrap wrap_u = Wrap::Clamp;
    Wrap wrap_v = Wrap::Clamp;
    Mipmaps mipmaps = Mipmaps::None;
    float anisotropy = 1; ///< Held to what the GPU offers.
    int layers = 0;       ///< Above 0 it is an array, for a `sampler2DArray`.
    bool compare = false; ///< Depth for a `sampler2DShadow`. Depth is filtered only then.
};

/// One picture of a texture. Each level is half the size of the last, rounded down, until 1 x 1.
struct Slice {
    int layer = 0;
    int level = 0;
};

/// Pixels on the GPU, with the top row at v = 0.
class Texture {
public:
    /// The contents start undefined. Throws unless each side is from 1 to `Device::max_texture_side`, and the
    /// layers are within `Device::max_layers`.
    Texture(const Device& device, IVec2 size, const TextureOptions& options = {});

    [[nodiscard]] IVec2 size() const { return size_; }
    [[nodiscard]] Format format() const { return format_; }
    [[nodiscard]] int levels() const { return levels_; }

    /// Throws unless the region is inside the slice and `pixels` is exactly its rows.
    void write(Region region, std::span<const std::byte> pixels, Slice slice = {});
    /// Fills the smaller levels from the first.
    void make_mipmaps();
    /// Copies all of `source`, or a region of it, to the top left, on the GPU. Throws unless it fits and both are
    /// Rgba8 and no array.
    void copy_from(const Texture& source) { copy_from(source, {{}, source.size_}); }
    void copy_from(const Texture& source, Region region);

private:
    friend class Device;
    friend class Target;
    [[nodiscard]] unsigned binding() const;

    detail::Object texture_;
    IVec2 size_;
    Format format_;
    int layers_;
    int levels_ = 1;
};

} // namespace weft::gpu

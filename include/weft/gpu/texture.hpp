#pragma once

#include <weft/gpu/detail/object.hpp>
#include <weft/gpu/device.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace weft::gpu {

enum class Format : std::uint8_t { Rgba8, Rgba32Float, Rgba32Uint };
enum class Filter : std::uint8_t { Linear, Nearest };

struct TextureOptions {
    Format format = Format::Rgba8;
    Filter filter = Filter::Linear; ///< Only Rgba8 is ever filtered.
};

/// Pixels on the GPU, with the top row at v = 0. Sampling clamps to the edge.
class Texture {
public:
    /// The contents start undefined. Throws unless each side is from 1 to `Device::texture_limit`.
    Texture(const Device& device, IVec2 size, const TextureOptions& options = {});

    [[nodiscard]] IVec2 size() const { return size_; }

    /// Throws unless the region is inside the texture and `pixels` is exactly its rows.
    void write(Region region, std::span<const std::byte> pixels);
    /// Copies all of `source`, or a region of it, to the top left, on the GPU. Throws unless it fits and both are
    /// Rgba8.
    void copy_from(const Texture& source) { copy_from(source, {{}, source.size_}); }
    void copy_from(const Texture& source, Region region);

private:
    friend class Device;
    friend class Target;

    detail::Object texture_;
    IVec2 size_;
    Format format_;
};

} // namespace weft::gpu

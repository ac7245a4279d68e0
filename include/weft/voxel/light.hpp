#pragma once

#include <weft/voxel/block_types.hpp>
#include <weft/voxel/chunk.hpp>

namespace weft::voxel {

/// What reaches a cell, each from 0 to `max_light`. A step to the next cell costs 1 and that cell's dimming, and
/// opaque blocks take none. Full sky light falls straight down for nothing, until something dims it.
struct Light {
    std::uint8_t sky = 0;
    std::uint8_t block = 0;

    /// Sky light is the high four bits.
    [[nodiscard]] constexpr std::uint8_t packed() const { return static_cast<std::uint8_t>(sky << 4U | block); }
    [[nodiscard]] static constexpr Light unpacked(std::uint8_t bits) {
        return {static_cast<std::uint8_t>(bits >> 4U), static_cast<std::uint8_t>(bits & 15U)};
    }
    friend constexpr bool operator==(Light, Light) = default;
};

/// A chunk's light, in little memory wherever it is even.
class ChunkLight {
public:
    ChunkLight() : ChunkLight(Light{}) {}
    explicit ChunkLight(Light everywhere);
    /// From `Light::packed`, by `index_of`.
    explicit ChunkLight(std::span<const std::uint8_t, chunk_volume> cells);

    /// O(1).
    [[nodiscard]] Light get(IVec3 within) const;
    void set(IVec3 within, Light light);
    /// The cells along x at this y and z, as `Light::packed`.
    void unpack_row(int y, int z, std::span<std::uint8_t, chunk_side> row) const;

    [[nodiscard]] std::size_t bytes() const;
    friend bool operator==(const ChunkLight& a, const ChunkLight& b);
};

} // namespace weft::voxel

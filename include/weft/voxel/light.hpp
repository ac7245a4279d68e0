#pragma once

#include <weft/voxel/block_types.hpp>
#include <weft/voxel/chunk.hpp>

namespace weft::voxel {

class Voxels;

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

/// A cell's light, worked out from the blocks alone, so a tick may act on it. Each call floods the 14 cells around and
/// all that is above them, which takes about 0.1 ms: ask of a few cells a tick. Above the world and beyond its edge is
/// full sky light, and below is dark. A view should ask its `MeshStream`, which has the answer already.
[[nodiscard]] Light light_at(const Voxels& voxels, IVec3 cell);

/// A chunk's light. Sky and block light are kept apart, at four bits a cell, and a layer or a row in which one is even
/// takes no room for its cells.
class ChunkLight {
public:
    ChunkLight() : ChunkLight(Light{}) {}
    explicit ChunkLight(Light everywhere);
    /// From `Light::packed`, by `index_of`.
    explicit ChunkLight(std::span<const std::uint8_t, chunk_volume> cells);

    /// O(1). These three throw outside 0 to 31.
    [[nodiscard]] Light get(IVec3 within) const;
    void set(IVec3 within, Light light);
    /// The cells along x at this y and z, as `Light::packed`.
    void unpack_row(int y, int z, std::span<std::uint8_t, chunk_side> row) const;

    /// What it takes in memory.
    [[nodiscard]] std::size_t bytes() const;
    friend bool operator==(const ChunkLight& a, const ChunkLight& b);

private:
    /// One kind of light. An entry of `layers` or `rows` is the level throughout, or 16 more than where to look next.
    struct Levels {
        /// Byte x holds cell x in its low four bits, and cell x + 16 in its high four.
        using Row = std::array<std::uint8_t, chunk_side / 2>;

        std::array<std::uint16_t, chunk_side> layers{};
        std::vector<std::array<std::uint16_t, chunk_side>> rows;
        std::vector<Row> cells;

        void pack(std::span<const std::uint8_t, chunk_volume> packed, unsigned shift);
        [[nodiscard]] const Row& row(int y, int z) const;
        [[nodiscard]] std::uint8_t get(IVec3 within) const;
        void set(IVec3 within, std::uint8_t level);
        [[nodiscard]] std::size_t heap_bytes() const;
        [[nodiscard]] bool same_as(const Levels& other) const;
    };

    Levels sky_;
    Levels block_;
};

} // namespace weft::voxel

#pragma once

#include <weft/core/hash.hpp>
#include <weft/core/vec.hpp>

#include <array>

namespace weft::voxel {

/// Layers of noise, each half the size of the last.
struct Octaves {
    int wavelength = 64; ///< Of the first, in blocks. That of the last must be 2 or more.
    int count = 1;       ///< Up to `Noise::max_octaves`.
    float gain = 0.5F;   ///< The strength of each against the last, from 0 to 1.
};

/// Smooth gradient noise from -1 to 1, and mostly within half of that. It has the same bits on every platform and in
/// every version. Places are whole numbers, so it is as fine at any of them as at the origin.
class Noise {
public:
    static constexpr int max_octaves = 12;

    /// Nearby seeds give unrelated noise. Throws for octaves out of range.
    explicit Noise(std::uint64_t seed, const Octaves& octaves = {});

    /// `shift` is added to the place, to sample between blocks or to bend one noise by another. O(octaves).
    [[nodiscard]] float at(IVec2 place, Vec2 shift = {}) const;
    [[nodiscard]] float at(IVec3 cell, Vec3 shift = {}) const;

private:
    struct Layer {
        Hash seed = 0;
        std::uint32_t wavelength = 0;
        float frequency = 0;
        float strength = 0;
    };

    std::array<Layer, max_octaves> layers_;
    std::size_t count_ = 0;
};

/// 64 random bits for a place, to scatter things by. `Random{hash_at(seed, place)}` gives more.
[[nodiscard]] constexpr Hash hash_at(std::uint64_t seed, IVec2 place) {
    return hash_combine(hash_combine(seed, static_cast<std::uint32_t>(place.x)), static_cast<std::uint32_t>(place.y));
}
[[nodiscard]] constexpr Hash hash_at(std::uint64_t seed, IVec3 cell) {
    return hash_combine(hash_at(seed, IVec2{cell.x, cell.y}), static_cast<std::uint32_t>(cell.z));
}

} // namespace weft::voxel

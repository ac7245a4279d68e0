// Gradient noise with a quintic fade, after Perlin, "Improving Noise" (2002). A hash takes the place of his table, so
// it does not repeat.

#include <weft/voxel/noise.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft::voxel {
namespace {

/// Where a place lies along one axis of a lattice.
struct LatticeSpan {
    std::uint64_t low = 0; ///< The share of a corner's key that comes from this axis.
    std::uint64_t high = 0;
    float along = 0;
    float faded = 0;
};

constexpr std::array<std::uint64_t, 3> lattice_strides{0x9e3779b97f4a7c15U, 0xc2b2ae3d27d4eb4fU, 0xd6e8feb86659fd93U};

template <unsigned Axis, class Layer>
LatticeSpan lattice_span(const Layer& layer, int place, float shift) {
    // Each layer's lattice has its own origin, since noise is zero at every corner.
    const std::uint64_t origin = 0x80000000U + ((layer.seed >> (Axis * 20U)) & 0xfffffU);
    const std::uint64_t position = origin + static_cast<std::uint64_t>(std::int64_t{place});
    const float beyond = (static_cast<float>(static_cast<int>(position % layer.wavelength)) + shift) * layer.frequency;
    const int carried = math::floor_to_int(beyond);
    const std::uint64_t low =
        (position / layer.wavelength + static_cast<std::uint64_t>(std::int64_t{carried})) * lattice_strides[Axis];
    const float t = math::clamp(beyond - static_cast<float>(carried), 0, 1);
    return {low, low + lattice_strides[Axis], t, t * t * t * (t * (t * 6 - 15) + 10)};
}

/// From 0 to 15.
std::size_t gradient_index(std::uint64_t key) {
    key = (key ^ (key >> 32U)) * 0xbf58476d1ce4e5b9U;
    return static_cast<std::size_t>(((key ^ (key >> 29U)) * 0x94d049bb133111ebU) >> 60U);
}

float corner_slope(std::uint64_t key, float x, float y) {
    // Evenly round a circle and off the axes. Their length of 1.414 brings the extremes to 1.
    static constexpr std::array<float, 20> cosines{1.3868F,  1.1757F,  0.7856F,  0.2759F,  -0.2759F, -0.7856F, -1.1757F,
                                                   -1.3868F, -1.3868F, -1.1757F, -0.7856F, -0.2759F, 0.2759F,  0.7856F,
                                                   1.1757F,  1.3868F,  1.3868F,  1.1757F,  0.7856F,  0.2759F};
    const float* cosine = cosines.data() + gradient_index(key);
    return cosine[0] * x + cosine[4] * y;
}

float corner_slope(std::uint64_t key, float x, float y, float z) {
    // The edges of a cube, and a tetrahedron of them again.
    // clang-format off
    static constexpr std::array<Vec3, 16> edges{{
        {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
        {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1}, {1, 1, 0}, {-1, 1, 0}, {0, -1, 1}, {0, -1, -1}}};
    // clang-format on
    const Vec3& edge = edges[gradient_index(key)];
    return edge.x * x + edge.y * y + edge.z * z;
}

float fade_between(float low, float high, const LatticeSpan& span) {
    return low + (high - low) * span.faded;
}

} // namespace

Noise::Noise(std::uint64_t seed, const Octaves& octaves) : count_(static_cast<std::size_t>(octaves.count)) {
    if (octaves.count < 1 || octaves.count > max_octaves)
        throw Error(concat("noise cannot have ", octaves.count, " octaves; it has 1 to ", max_octaves));
    if (octaves.wavelength < 1 << octaves.count)
        throw Error(concat("noise with a wavelength of ", octaves.wavelength, " is too fine for ", octaves.count,
                           " octaves, which need ", 1 << octaves.count, " or more"));
    if (!(octaves.gain >= 0 && octaves.gain <= 1))
        throw Error(concat("noise cannot have a gain of ", octaves.gain, "; it is from 0 to 1"));

    float strength = 1;
    float total = 0;
    for (std::size_t index = 0; index < count_; ++index) {
        const std::uint32_t wavelength = static_cast<std::uint32_t>(octaves.wavelength) >> index;
        layers_[index] = {hash_combine(seed, index), wavelength, 1 / static_cast<float>(wavelength), strength};
        total += strength;
        strength *= octaves.gain;
    }
    for (Layer& layer : layers_) layer.strength /= total;
}

float Noise::at(IVec2 place, Vec2 shift) const {
    float sum = 0;
    for (std::size_t index = 0; index < count_; ++index) {
        const Layer& layer = layers_[index];
        const LatticeSpan x = lattice_span<0>(layer, place.x, shift.x);
        const LatticeSpan y = lattice_span<1>(layer, place.y, shift.y);
        const auto row = [&](std::uint64_t key, float dy) {
            return fade_between(corner_slope(key + x.low, x.along, dy), corner_slope(key + x.high, x.along - 1, dy), x);
        };
        sum +=
            layer.strength * fade_between(row(layer.seed + y.low, y.along), row(layer.seed + y.high, y.along - 1), y);
    }
    return sum;
}

float Noise::at(IVec3 cell, Vec3 shift) const {
    float sum = 0;
    for (std::size_t index = 0; index < count_; ++index) {
        const Layer& layer = layers_[index];
        const LatticeSpan x = lattice_span<0>(layer, cell.x, shift.x);
        const LatticeSpan y = lattice_span<1>(layer, cell.y, shift.y);
        const LatticeSpan z = lattice_span<2>(layer, cell.z, shift.z);
        const auto row = [&](std::uint64_t key, float dy, float dz) {
            return fade_between(corner_slope(key + x.low, x.along, dy, dz),
                                corner_slope(key + x.high, x.along - 1, dy, dz), x);
        };
        const auto face = [&](std::uint64_t key, float dz) {
            return fade_between(row(key + y.low, y.along, dz), row(key + y.high, y.along - 1, dz), y);
        };
        sum +=
            layer.strength * fade_between(face(layer.seed + z.low, z.along), face(layer.seed + z.high, z.along - 1), z);
    }
    // These gradients can reach 1.04.
    return math::clamp(sum, -1, 1);
}

} // namespace weft::voxel

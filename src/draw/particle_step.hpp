#pragma once

// The inner loops of the particles, compiled once for each instruction set and chosen at run time.
//
// A large crowd is limited by how fast memory can be written, so a step writes only what is drawn. Ages follow from a
// clock. Gravity and drag do the same to every velocity, so the arrays keep an old one and the change since is held
// once. The dead stay where they are, with no size, until a sweep.

#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>

#include <cstddef>
#include <span>

namespace weft::detail {

/// The widest vector, in floats. Every array is aligned to it, and has room for a whole one at its end.
inline constexpr std::size_t particle_lanes = 8;
/// The most colours or sizes over a life.
inline constexpr std::size_t max_particle_keys = 16;

struct ParticleArrays {
    float* x = nullptr;
    float* y = nullptr;
    float* velocity_x = nullptr; ///< As of the last sweep.
    float* velocity_y = nullptr;
    float* born = nullptr; ///< By the clock.
    float* life_per_second = nullptr;
    float* scale = nullptr;    ///< Null while every one is 1.
    float* rotation = nullptr; ///< Null, with `spin`, while none is turned.
    float* spin = nullptr;
    // A step works these out from the life.
    float* size = nullptr;
    Color* color = nullptr;
};

/// A function of a velocity.
struct Linear {
    float times = 1;
    Vec2 plus;

    [[nodiscard]] Vec2 operator()(Vec2 velocity) const { return velocity * times + plus; }
    [[nodiscard]] Linear after(const Linear& first) const { return {times * first.times, (*this)(first.plus)}; }
};

struct ParticleStep {
    float clock = 0; ///< As the step ends.
    float seconds = 0;
    Linear way{.times = 0}; ///< How far one goes, given the velocity in the arrays.
    /// Each has from one to `max_particle_keys` entries.
    std::span<const Color> colors;
    std::span<const float> sizes;
};

/// Moves, colours and sizes the rows from `first`, a multiple of `particle_lanes`, up to `end`. Returns how many live.
std::size_t step_particles(const ParticleArrays& arrays, std::size_t first, std::size_t end, const ParticleStep& step);

/// Closes the gaps that the dead leave, keeping the order, brings the velocities up to date, and makes `clock` the
/// new zero. A step must follow, for the sizes and colours.
void sweep_particles(const ParticleArrays& arrays, std::size_t rows, float clock, const Linear& velocity);

} // namespace weft::detail

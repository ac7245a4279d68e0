#pragma once

// The arithmetic of contacts, many at a time. Each lane does the same operations in the same order at any SIMD width.

#include "motions.hpp"

#include <array>
#include <span>

namespace weft::detail::physics {

/// Where two bodies meet: four groups of four numbers, which the kernels load whole.
struct alignas(64) Touch {
    Vec2 normal; ///< From `a` to `b`.
    float friction = 0;
    float second_weight = 0; ///< 1 if there is a second point. If not it is 0, and that is where they truly touch.

    std::array<Vec2, 2> points;

    std::array<float, 2> gaps{};
    BodyIndex a = ground;
    BodyIndex b = ground;

    std::array<float, 2> pushes{}; ///< The impulses of one substep.
    float grip = 0;
    float impulse = 0; ///< Along the normal, over the whole step.
};

inline constexpr std::size_t block_lanes = 16;

/// Sixteen touches, field by field. Each has three rows: a normal one for each point, and one of friction, which serves
/// both since they lie on one line. The rows keep their directions through a step.
struct alignas(64) ContactBlock {
    using Floats = std::array<float, block_lanes>;

    struct Row {
        Floats lever_a;
        Floats lever_b;
        Floats mass;
        Floats impulse;
    };

    std::array<BodyIndex, block_lanes> a;
    std::array<BodyIndex, block_lanes> b;
    Floats normal_x;
    Floats normal_y;
    Floats inverse_mass_a;
    Floats inverse_moment_a;
    Floats inverse_mass_b;
    Floats inverse_moment_b;
    std::array<Row, 3> rows;
    std::array<Floats, 2> gaps;
    Floats friction;
    Floats total_impulse;
    std::array<Floats, 2> first_gaps;
};

enum class Pass : std::uint8_t {
    Prepare, ///< Fills the blocks, and adds their last impulses to `Motions::carried`.
    Push,    ///< Solves for velocities that also undo overlap.
    Relax,   ///< Measures the gaps anew, and takes that push back out of the velocities.
    Finish,  ///< Relaxes for the last time, and writes the impulses to the touches.
};

/// Some blocks of one colour.
struct ContactBatch {
    std::span<ContactBlock> blocks;
    Touch* const* touches = nullptr; ///< One for each lane of each block.
    bool anchored = false;           ///< No body `a` can move, so those are only read.
    bool overlapping = false;        ///< They may share bodies, so they are solved one by one.
    Softness softness;
    float per_substep = 0; ///< One over its length.
    float push_speed = 0;
};

void run_pass(Pass pass, const ContactBatch& batch, Motions& motions);

} // namespace weft::detail::physics

#pragma once

#include <weft/physics/verlet.hpp>

#include <span>

namespace weft::detail::physics {

/// A particle within one step. It moves by `shift`, which keeps its precision far from the origin.
struct Bead {
    Vec2 start;
    Vec2 shift;
    Vec2 previous; ///< The shift before this pass.
    Vec2 velocity;
    float weight = 0; ///< Its inverse mass, or 0 if it is pinned.
};

[[nodiscard]] inline Vec2 span_of(const VerletLink& link, std::span<const Bead> beads) {
    return (beads[link.b].start - beads[link.a].start) + (beads[link.b].shift - beads[link.a].shift);
}

} // namespace weft::detail::physics

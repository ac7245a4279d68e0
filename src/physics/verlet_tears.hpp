#pragma once

// A taut rope is stretched alike all along, and its recoil stretches it again for a moment. So that it parts in one
// place and does not shatter, a link must be overstretched for a whole step, and be the worst of all such links that it
// meets.

#include "verlet_bead.hpp"

namespace weft {

class World;

namespace detail::physics {

class VerletTears {
public:
    /// After each pass.
    void watch(const Verlet& verlet, std::span<const Bead> beads, bool first_pass);
    /// After the last. Sends `VerletTore`.
    void tear(World& world, Entity entity, Verlet& verlet, std::span<const Bead> beads);

private:
    struct Knot {
        std::uint32_t group = 0; ///< Leads towards the particle that names all those which strained links join.
        std::size_t worst = 0;
        float stretch = 0;
    };

    std::uint32_t group_of(std::uint32_t particle);

    std::vector<std::size_t> strained_;
    std::vector<Knot> knots_;
};

} // namespace detail::physics
} // namespace weft

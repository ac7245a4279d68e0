#pragma once

// Particles against colliders. Searching in every pass would cost too much, so each particle remembers the surfaces
// that are near it, as lines, and how far it may go before it has to look again. To go farther, it is swept.

#include "stages.hpp"
#include "verlet_bead.hpp"

#include <array>

namespace weft::detail::physics {

class VerletContacts {
public:
    /// Each pass is `pass` seconds long.
    void begin(const Step& step, const Layout& layout, Entity entity, const Verlet& verlet, float pass);
    /// Ends a pass, `time` seconds into the step: keeps the bead out of colliders, and gives it its velocity.
    void settle(std::size_t index, Bead& bead, float time);

private:
    /// The bead must keep `dot(normal, shift)` at `offset` or more, which goes on at the surface's velocity.
    struct Surface {
        Vec2 normal;
        Vec2 velocity;
        float offset = 0;
        float depth = 0; ///< How far the bead was in it when it looked.
        float friction = 0;
    };

    /// What a bead saw when it last looked.
    struct Surroundings {
        Vec2 shift;
        float time = 0;
        float clearance = -1; ///< Below 0 before the first look.
        float drift = 0;      ///< The speed of the fastest collider near.
        std::size_t count = 0;
        std::array<Surface, 3> surfaces;
    };

    struct Candidate {
        Surface surface;
        float gap = 0;
        PartIndex part = 0;
        std::uint32_t piece = 0;
    };

    /// A collider where it was at some time in the step, and the velocity of its surface near a point.
    struct Obstacle {
        Form form;
        Vec2 velocity;
    };

    [[nodiscard]] bool stops(const Part& part) const;
    [[nodiscard]] Obstacle obstacle(const Part& part, Vec2 point, float time) const;
    void look(Surroundings& seen, const Bead& bead, Vec2 shift, float time);
    void keep_nearest(Surroundings& seen);
    void sweep_from(const Surroundings& seen, Bead& bead, float time) const;
    /// Adds how far each surface pushed.
    void push_out(const Surroundings& seen, Bead& bead, float time, std::array<float, 3>& pushes) const;

    const Step* step_ = nullptr;
    const Layout* layout_ = nullptr;
    Entity entity_;
    Layers mask_ = Layers::None;
    float radius_ = 0;
    float friction_ = 0;
    float pass_ = 0;
    std::vector<Surroundings> surroundings_;
    std::vector<Candidate> candidates_;
};

} // namespace weft::detail::physics

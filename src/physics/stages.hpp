#pragma once

// The parts of a step that follow the rigid bodies. Each keeps only spare memory between steps, never state.

#include "layout.hpp"
#include "tolerances.hpp"

#include <weft/physics/settings.hpp>

namespace weft::detail::physics {

struct Step {
    World& world;
    const PhysicsSettings& settings;
    Tolerances tolerances;
    float dt;
    Faults& faults;
};

/// How far an entity went in this step, by which triggers are swept.
struct Travel {
    Entity entity;
    Vec2 motion;
};

/// Moves each `Character`. `layout` is ready for searches, and has the bodies where the step has left them. Adds what
/// each touches to `touches`, one record for each pair and in order, and how far each went to `travels`.
void move_characters(const Step& step, const Layout& layout, std::vector<PairRecord>& touches,
                     std::vector<Travel>& travels);

/// Moves the particles of each `Verlet`. `layout` is as above, with the characters moved too.
void move_particles(const Step& step, const Layout& layout);

} // namespace weft::detail::physics

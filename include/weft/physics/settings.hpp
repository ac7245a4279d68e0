#pragma once

#include <weft/core/vec.hpp>

namespace weft {

class Simulation;

/// A resource of the simulation, which a game may change as it plays. A step throws for a value out of range.
struct PhysicsSettings {
    static constexpr const char* type_name = "weft::PhysicsSettings";
    static constexpr int max_substeps = 64;

    Vec2 gravity{0, 980};
    /// How many of the game's units make a metre. Every tolerance follows from it, and so does mass.
    float length_scale = 100;
    int substeps = 4; ///< More make stacks and joints stiffer.
    bool sleeping = true;
};

/// Adds the resources `PhysicsSettings` and `Contacts`, the scene's systems, and the step. That runs in
/// `Phase::Physics`, after `Velocity` and tweens and before the game's systems of priority 0. Throws for a setting out
/// of range, or if it is called twice.
void add_physics(Simulation& simulation, const PhysicsSettings& settings = {});

} // namespace weft

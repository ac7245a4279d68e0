#pragma once

#include <weft/scene/transform3.hpp>
#include <weft/sim/tick_input.hpp>

namespace weft {

class Simulation;

/// A head that a player turns, on an entity of the simulation. Its `Transform3` is the body, which is turned to the yaw
/// and stays level. A `Camera3` beside it looks from the eye, and online is used only by that player's machine.
///
///     void walk(weft::Query<weft::Transform3, const weft::FirstPerson> walkers, const weft::Input& input) {
///         walkers.each([&](weft::Transform3& body, const weft::FirstPerson& head) {
///             const weft::Vec2 push = input.player(head.player).axis2(Action::Move);
///             body.position += weft::to_dvec3(head.right() * push.x - head.forward() * push.y) * 0.1;
///         });
///     }
struct FirstPerson {
    static constexpr const char* type_name = "weft::FirstPerson";
    /// How far 1 of the look action turns it.
    static constexpr float radians_per_unit = 0.0025F;

    float yaw = 0;           ///< To the left of -z. Each turn wraps it to within pi of zero.
    float pitch = 0;         ///< Upwards.
    float max_pitch = 1.55F; ///< Both up and down.
    Vec3 eye{0, 1.6F, 0};    ///< Measured from the body.
    int player = 0;
    bool can_turn = true; ///< If not, or if the entity is `Paused`, the look action is ignored.

    // These directions have length 1. For a child they are measured from its parent, as its `Transform3` is.

    [[nodiscard]] Vec3 look_direction() const;
    /// Level, whatever the pitch.
    [[nodiscard]] Vec3 forward() const;
    [[nodiscard]] Vec3 right() const;

    /// Where the eye is and how it is turned, given where the body is.
    [[nodiscard]] Transform3 eye_place(const Transform3& body) const;
    /// By a value of the look action: x to the right and y down, as a mouse moves.
    void turn(Vec2 motion);
};

/// Has `look`, a `Motion` action, turn each `FirstPerson` at the start of `Phase::Input`. An `App` has its own
/// `add_first_person`, which calls this. Throws if it is called twice.
void add_first_person(Simulation& simulation, ActionId look);

} // namespace weft

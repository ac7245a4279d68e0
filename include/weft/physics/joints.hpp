#pragma once

// A joint is a component that names two entities. It may be on any entity, and is usually on one of its own:
//
//     world.spawn(weft::RevoluteJoint{.ends = weft::join_at(world, frame, door, hinge), .limits = {0, 1.5F}});
//
// Change its settings at any time: that wakes its bodies. One that cannot work is a `PhysicsFault`.

#include <weft/core/vec.hpp>
#include <weft/ecs/entity.hpp>

#include <array>
#include <optional>

namespace weft {

class World;

/// What a joint holds. Each entity has a `Transform`, and stands for its own `Body` or its nearest ancestor's. One with
/// no body is a fixed post, and `Entity{}` is the world. Anchors move and turn with their entities, but are never
/// scaled. The joint's first step fills in what is unset, from where the two are then.
struct JointEnds {
    static constexpr const char* type_name = "weft::JointEnds";

    Entity a;
    Entity b;
    /// Unset, it is wherever `anchor_b` is. For a `DistanceJoint` it is the origin of `a`.
    std::optional<Vec2> anchor_a;
    Vec2 anchor_b;
    std::optional<float> reference_angle; ///< The rotation of `b` less that of `a` at which the joint's angle is 0.
    bool collide = false;                 ///< Whether the two bodies still collide with each other.
};

/// Ends that meet at a point of the world, as the entities now stand. Throws if one is dead or has no `Transform`.
[[nodiscard]] JointEnds join_at(const World& world, Entity a, Entity b, Vec2 point);
/// The same with a point for each, as a `DistanceJoint` wants.
[[nodiscard]] JointEnds join_at(const World& world, Entity a, Entity b, Vec2 point_a, Vec2 point_b);

/// Its stiffness follows the masses, so that the joint's two bodies, left to themselves, swing `hertz` times a second.
struct JointSpring {
    static constexpr const char* type_name = "weft::JointSpring";

    float hertz = 0;         ///< 0 is no spring.
    float damping_ratio = 0; ///< At 1 it just fails to overshoot.
};

/// Pixels or radians, as suits the joint. One that is unset does not hold.
struct JointLimits {
    static constexpr const char* type_name = "weft::JointLimits";

    std::optional<float> lower;
    std::optional<float> upper;
};

/// Drives `b` against `a`. With no speed it is a brake, or friction.
struct JointMotor {
    static constexpr const char* type_name = "weft::JointMotor";

    float speed = 0;     ///< Pixels or radians a second.
    float max_force = 0; ///< A torque, if the motor turns. 0 is no motor.
};

/// How the last step left a joint. Only the engine writes it.
struct JointState {
    static constexpr const char* type_name = "weft::JointState";

    Vec2 point_a; ///< The anchors, in the world.
    Vec2 point_b;
    float length = 0;      ///< From one anchor to the other.
    float translation = 0; ///< The same along the axis, if the joint has one.
    float angle = 0;       ///< Of `b` from `a`, less the reference angle. It counts whole turns.
    Vec2 force;            ///< On `b` at its anchor, as the mean over the step.
    float torque = 0;      ///< On `b`, besides that of the force.

    std::array<float, 11> warm_start{}; ///< The forces from which the next step starts.
    float softness = 0;                 ///< 1 while a contact pushes one of its bodies. It fades to 0 after.

    friend constexpr bool operator==(const JointState&, const JointState&) = default;
};

/// A rod between two anchors. With a spring or a limit its length is free to change: a rope is `.limits = {.upper =
/// 90}`.
struct DistanceJoint {
    static constexpr const char* type_name = "weft::DistanceJoint";

    JointEnds ends;
    std::optional<float> length; ///< Of the rod, or of the spring at rest. Unset, it is the present distance.
    JointSpring spring;
    JointLimits limits;
    JointMotor motor; ///< Needs a spring or a limit.
    JointState state;
};

/// A hinge: the anchors stay together, and the bodies turn about them.
struct RevoluteJoint {
    static constexpr const char* type_name = "weft::RevoluteJoint";

    JointEnds ends;
    JointSpring spring;
    float rest_angle = 0; ///< To which the spring pulls.
    JointLimits limits;
    JointMotor motor;
    JointState state;
};

/// A slider: `b` moves along a line through the anchor of `a`, and does not turn from it.
struct PrismaticJoint {
    static constexpr const char* type_name = "weft::PrismaticJoint";

    JointEnds ends;
    Vec2 axis{1, 0}; ///< Turns with `a`. Of any length but 0.
    JointSpring spring;
    float rest_translation = 0; ///< To which the spring pulls.
    JointLimits limits;
    JointMotor motor;
    JointState state;
};

/// Holds two bodies as one, or lets them give by springs.
struct WeldJoint {
    static constexpr const char* type_name = "weft::WeldJoint";

    JointEnds ends;
    JointSpring linear_spring;
    JointSpring angular_spring;
    JointState state;
};

/// A wheel `b` that turns freely, and rides on a line through the anchor of the vehicle `a`.
struct WheelJoint {
    static constexpr const char* type_name = "weft::WheelJoint";

    JointEnds ends;
    Vec2 axis{0, 1};             ///< Turns with `a`. Of any length but 0.
    JointSpring spring{5, 0.7F}; ///< Along the axis.
    JointLimits limits;          ///< Along the axis.
    JointMotor motor;            ///< Turns the wheel.
    JointState state;
};

/// Pulls a point of a body to a point of the world that the game moves, such as the mouse. The body still collides.
struct DragJoint {
    static constexpr const char* type_name = "weft::DragJoint";

    Entity body;
    Vec2 anchor; ///< Measured from `body`.
    Vec2 target; ///< In the world.
    JointSpring spring{5, 0.7F};
    std::optional<float> max_force; ///< Unset, it is enough to speed the body up by 500 metres a second squared.
    JointState state;               ///< Its `a` is the target.
};

/// Takes hold of `body` at a point of the world. Throws if it is dead or has no `Transform`.
[[nodiscard]] DragJoint drag_at(const World& world, Entity body, Vec2 point);

} // namespace weft

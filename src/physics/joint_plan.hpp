#pragma once

// Every kind of joint in the same terms: how its anchors are tied, and what it does with sliding and with turning.

#include <weft/core/hash.hpp>
#include <weft/physics/joints.hpp>

#include <string_view>

namespace weft::detail::physics {

enum class Tie : std::uint8_t {
    Point,  ///< The anchors meet.
    Line,   ///< One slides along the other's axis.
    Length, ///< Sliding is a change in their distance.
};

/// One way in which a joint could move.
struct Freedom {
    bool locked = false; ///< At `rest`, and then the other fields do not count.
    float rest = 0;
    JointSpring spring;
    float lower = -math::infinity;
    float upper = math::infinity;
    JointMotor motor;

    [[nodiscard]] constexpr bool acts() const {
        return spring.hertz > 0 || motor.max_force > 0 || lower > -math::infinity || upper < math::infinity;
    }
    [[nodiscard]] constexpr bool is_driven() const { return !locked && motor.max_force > 0 && motor.speed != 0; }
};

struct JointPlan {
    Tie tie = Tie::Point;
    Vec2 axis{1, 0}; ///< Of length 1.
    Freedom slide;   ///< Not for a `Point`.
    Freedom turn;
    JointSpring point_spring; ///< Makes a `Point` give, with no more force than either of these allows.
    float max_force = math::infinity;
    float max_acceleration = math::infinity;

    /// Empty unless the settings make no sense, and then it follows "its DistanceJoint ".
    std::string_view flaw;
};

/// `length` must be set.
[[nodiscard]] JointPlan plan_of(const DistanceJoint& joint, float metre);
[[nodiscard]] JointPlan plan_of(const RevoluteJoint& joint, float metre);
[[nodiscard]] JointPlan plan_of(const PrismaticJoint& joint, float metre);
[[nodiscard]] JointPlan plan_of(const WeldJoint& joint, float metre);
[[nodiscard]] JointPlan plan_of(const WheelJoint& joint, float metre);
[[nodiscard]] JointPlan plan_of(const DragJoint& joint, float metre);

/// As `JointPlan::flaw`, of what is set.
[[nodiscard]] std::string_view flaw_of(const JointEnds& ends);

/// Of all the settings but the two entities. The ends must be complete.
[[nodiscard]] Hash hash_of(const JointPlan& plan, const JointEnds& ends);

} // namespace weft::detail::physics

#include "joint_plan.hpp"

#include "ranges.hpp"
#include "tolerances.hpp"

#include <bit>
#include <initializer_list>

namespace weft::detail::physics {
namespace {

constexpr float max_spring_setting = 1e6F;

/// Fills in a plan, and notes the first thing that is wrong.
struct Planner {
    JointPlan plan;

    void require(bool sound, std::string_view flaw) {
        if (!sound && plan.flaw.empty()) plan.flaw = flaw;
    }

    JointSpring spring(JointSpring given) {
        require(given.hertz >= 0 && given.hertz <= max_spring_setting && given.damping_ratio >= 0 &&
                    given.damping_ratio <= max_spring_setting,
                "needs a spring whose hertz and damping_ratio are from 0 to a million");
        return given;
    }

    Freedom freedom(float rest, JointSpring given, const JointLimits& limits, JointMotor motor) {
        const float lower = limits.lower.value_or(-math::infinity);
        const float upper = limits.upper.value_or(math::infinity);
        require(in_range(rest), "has a length or a resting place that is NaN or beyond a billion");
        require(lower <= max_coordinate && upper >= -max_coordinate, "has a limit that is NaN or beyond a billion");
        require(lower <= upper, "has a lower limit above its upper limit");
        require(in_range(motor.speed), "has a motor whose speed is NaN or beyond a billion");
        require(motor.max_force >= 0, "needs a motor whose max_force is 0 or more");
        const Freedom free{false, rest, spring(given), lower, upper, motor};
        return lower == upper ? Freedom{.locked = true, .rest = lower} : free;
    }

    void slide_along(Vec2 axis) {
        plan.tie = Tie::Line;
        plan.axis = normalize(axis);
        require(plan.axis != Vec2{}, "has an axis with no direction");
    }
};

Hash hash_numbers(Hash hash, std::initializer_list<float> numbers) {
    for (const float number : numbers) hash = hash_combine(hash, std::bit_cast<std::uint32_t>(number));
    return hash;
}

Hash hash_freedom(Hash hash, const Freedom& freedom) {
    return hash_numbers(hash,
                        {freedom.locked ? 1.0F : 0.0F, freedom.rest, freedom.spring.hertz, freedom.spring.damping_ratio,
                         freedom.lower, freedom.upper, freedom.motor.speed, freedom.motor.max_force});
}

} // namespace

JointPlan plan_of(const DistanceJoint& joint, float /*metre*/) {
    Planner planner;
    Freedom& slide = planner.plan.slide;
    slide = planner.freedom(*joint.length, joint.spring, joint.limits, joint.motor);
    planner.require(*joint.length >= 0 && joint.limits.upper.value_or(0) >= 0,
                    "has a length or an upper limit below 0");
    if (joint.spring.hertz == 0 && !joint.limits.lower && !joint.limits.upper) {
        planner.require(joint.motor.max_force == 0,
                        "is a rod, which its motor cannot move; give it limits or a spring");
        slide.locked = true;
    }
    // Anchors that meet have no direction between them to hold.
    const bool meet = slide.locked ? slide.rest == 0 : slide.upper == 0;
    if (meet) slide = {};
    planner.plan.tie = meet ? Tie::Point : Tie::Length;
    return planner.plan;
}

JointPlan plan_of(const RevoluteJoint& joint, float /*metre*/) {
    Planner planner;
    planner.plan.turn = planner.freedom(joint.rest_angle, joint.spring, joint.limits, joint.motor);
    return planner.plan;
}

JointPlan plan_of(const PrismaticJoint& joint, float /*metre*/) {
    Planner planner;
    planner.slide_along(joint.axis);
    planner.plan.slide = planner.freedom(joint.rest_translation, joint.spring, joint.limits, joint.motor);
    planner.plan.turn.locked = true;
    return planner.plan;
}

JointPlan plan_of(const WeldJoint& joint, float /*metre*/) {
    Planner planner;
    planner.plan.point_spring = planner.spring(joint.linear_spring);
    planner.plan.turn = {.locked = joint.angular_spring.hertz == 0, .spring = planner.spring(joint.angular_spring)};
    return planner.plan;
}

JointPlan plan_of(const WheelJoint& joint, float /*metre*/) {
    Planner planner;
    planner.slide_along(joint.axis);
    planner.plan.slide = planner.freedom(0, joint.spring, joint.limits, {});
    planner.plan.turn = planner.freedom(0, {}, {}, joint.motor);
    return planner.plan;
}

JointPlan plan_of(const DragJoint& joint, float metre) {
    Planner planner;
    planner.plan.point_spring = planner.spring(joint.spring);
    planner.require(joint.spring.hertz > 0, "needs a spring whose hertz is above 0");
    planner.require(joint.max_force.value_or(0) >= 0, "needs a max_force of 0 or more");
    if (joint.max_force)
        planner.plan.max_force = *joint.max_force;
    else
        planner.plan.max_acceleration = 500 * metre;
    return planner.plan;
}

std::string_view flaw_of(const JointEnds& ends) {
    if (!ends.a && !ends.b) return "holds nothing; name an entity";
    if (!in_range(ends.anchor_a.value_or(Vec2{})) || !in_range(ends.anchor_b))
        return "has an anchor or a target that is NaN or beyond a billion";
    if (!in_range(ends.reference_angle.value_or(0))) return "has a reference_angle that is NaN or beyond a billion";
    return {};
}

Hash hash_of(const JointPlan& plan, const JointEnds& ends) {
    const Hash hash = hash_numbers(static_cast<Hash>(plan.tie) * 2 + (ends.collide ? 1 : 0),
                                   {ends.anchor_a->x, ends.anchor_a->y, ends.anchor_b.x, ends.anchor_b.y,
                                    *ends.reference_angle, plan.axis.x, plan.axis.y, plan.point_spring.hertz,
                                    plan.point_spring.damping_ratio, plan.max_force});
    return hash_freedom(hash_freedom(hash, plan.slide), plan.turn);
}

} // namespace weft::detail::physics

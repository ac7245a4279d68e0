#include "joint_solver.hpp"

#include "linkage.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/world.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/transform.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail::physics {
namespace {

using FindEnd = FunctionRef<std::optional<JointEnd>(Entity)>;

template <class Joint>
JointEnds ends_of(const Joint& joint) {
    return joint.ends;
}

JointEnds ends_of(const DragJoint& joint) {
    return {{}, joint.body, joint.target, joint.anchor, 0.0F, true};
}

/// The joint with what is unset taken from where its ends now are. Returns whether anything was.
template <class Joint>
bool complete(Joint& joint, const JointEnd& a, const JointEnd& b) {
    JointEnds& ends = joint.ends;
    bool lacking = !ends.anchor_a || !ends.reference_angle;
    if (!ends.reference_angle) ends.reference_angle = b.rotation - a.rotation;
    const auto b_from_a = [&] { return a.pose.to_local(b.pose).to_world(ends.anchor_b); };
    if constexpr (std::is_same_v<Joint, DistanceJoint>) {
        lacking = lacking || !joint.length;
        if (!ends.anchor_a) ends.anchor_a = Vec2{};
        if (!joint.length) joint.length = distance(*ends.anchor_a, b_from_a());
    } else if (!ends.anchor_a) {
        ends.anchor_a = b_from_a();
    }
    return lacking;
}

bool complete(DragJoint& /*joint*/, const JointEnd& /*a*/, const JointEnd& /*b*/) {
    return false;
}

std::string why_missing(const World& world, Entity entity) {
    const char* why = "which physics leaves out";
    if (!world.alive(entity))
        why = "which is gone; destroy a joint with its bodies";
    else if (world.has<Disabled>(entity))
        why = "which is disabled; disable a joint with its bodies";
    else if (!world.has<Transform>(entity))
        why = "which has no Transform";
    return concat("holds entity ", to_string(entity), ", ", why);
}

/// Writes only what has changed, so that snapshots skip the joints that sleep.
template <class Joint>
void store_state(World& world, Entity entity, const JointState& state) {
    const auto* joint = world.try_get<const Joint>(entity);
    if (joint != nullptr && joint->state != state) world.get<Joint>(entity).state = state;
}

} // namespace

struct JointSolver::Parts {
    /// One joint component.
    struct Source {
        Entity entity;
        int kind = 0;
        void (Parts::*read)(const Step& step, Entity entity, FindEnd find) = nullptr;
    };

    struct Sound {
        JointConstraint constraint;
        Entity entity;
        void (*store)(World& world, Entity entity, const JointState& state) = nullptr;
    };

    template <class... Joints>
    void list(const World& world) {
        sources.clear();
        int kind = 0;
        (list_kind<Joints>(world, kind++), ...);
        // The order of solving shows in the result, so it must not follow the tables that the joints are in.
        const auto order = [](const Source& source) { return std::tuple(source.entity.index(), source.kind); };
        if (!std::ranges::is_sorted(sources, {}, order)) std::ranges::sort(sources, {}, order);
    }

    template <class Joint>
    void list_kind(const World& world, int kind) {
        world.query<const Joint, Without<Paused>>().each(
            [&](Entity entity, const Joint& /*joint*/) { sources.push_back({entity, kind, &Parts::read<Joint>}); });
    }

    template <class Joint>
    void read(const Step& step, Entity entity, FindEnd find) {
        const auto refuse = [&](std::string_view flaw) {
            const std::string_view name = Joint::type_name;
            step.faults.report(entity, concat("its ", name.substr(name.rfind(':') + 1), " ", flaw));
        };
        Joint joint = step.world.get<const Joint>(entity);
        const JointEnds given = ends_of(joint);
        if (const std::string_view flaw = flaw_of(given); !flaw.empty()) return refuse(flaw);
        const std::optional<JointEnd> a = find(given.a);
        const std::optional<JointEnd> b = find(given.b);
        if (!a || !b) return refuse(why_missing(step.world, a ? given.b : given.a));
        if (given.a == given.b || (a->body == b->body && a->body != ground))
            return refuse(concat("joins the body of entity ", to_string(given.a), " to itself"));

        const bool completed = complete(joint, *a, *b);
        const JointPlan plan = plan_of(joint, step.tolerances.metre);
        if (!plan.flaw.empty()) return refuse(plan.flaw);
        if (completed) step.world.get<Joint>(entity) = joint;

        const JointEnds ends = ends_of(joint);
        const JointConstraint constraint(plan, ends, *a, *b, joint.state, step.tolerances.metre);
        const bool restless = plan.slide.is_driven() || plan.turn.is_driven() || constraint.is_displaced();
        links.push_back({ends.a, ends.b, a->body, b->body, ends.collide, restless, hash_of(plan, ends)});
        joints.push_back({constraint, entity, &store_state<Joint>});
    }

    std::vector<Source> sources;
    std::vector<JointLink> links;
    std::vector<Sound> joints;
    std::vector<JointConstraint*> moving;
    Linkage linkage;
};

JointSolver::JointSolver() : parts_(std::make_unique<Parts>()) {}
JointSolver::~JointSolver() = default;

void JointSolver::read(const Step& step, FunctionRef<std::optional<JointEnd>(Entity)> find) {
    Parts& parts = *parts_;
    parts.links.clear();
    parts.joints.clear();
    parts.list<DistanceJoint, RevoluteJoint, PrismaticJoint, WeldJoint, WheelJoint, DragJoint>(step.world);
    for (const Parts::Source& source : parts.sources) (parts.*source.read)(step, source.entity, find);
}

std::span<const JointLink> JointSolver::links() const {
    return parts_->links;
}

void JointSolver::prepare(const Motions& motions, float substep) {
    parts_->moving.clear();
    for (Parts::Sound& joint : parts_->joints)
        if (joint.constraint.prepare(motions, substep)) parts_->moving.push_back(&joint.constraint);
    parts_->linkage.prepare(parts_->moving, motions, substep);
}

void JointSolver::warm_start(Motions& motions) {
    parts_->linkage.warm_start(motions);
}

void JointSolver::solve(Motions& motions, bool correct) {
    parts_->linkage.solve(motions, correct);
}

void JointSolver::store(const Step& step, const Motions& /*motions*/) {
    for (const Parts::Sound& joint : parts_->joints) joint.store(step.world, joint.entity, joint.constraint.state());
}

} // namespace weft::detail::physics

// From bodies back to components. Only what changes is written, so that snapshots can skip what rests.

#include "bodies.hpp"

#include <weft/ecs/world.hpp>
#include <weft/scene/detail/turning.hpp>

namespace weft::detail::physics {

void Bodies::write(const Step& step, Team& team) {
    team.each(rows_.size(), [&](std::size_t run) {
        const Rows& rows = rows_[run];
        if (rows.settings == nullptr) return;
        for (std::size_t row = 0; row < rows.entities.size(); ++row) {
            const auto index = static_cast<BodyIndex>(rows.first + row);
            const RigidBody& body = all[index];
            if (body.fault != nullptr || rows.paused) {
                // It is left alone, but must not come back asleep if what it rested on may have gone.
                if (rows.states[row].asleep() && !body.state.asleep())
                    step.world.get<BodyState>(body.entity).island = {};
                continue;
            }
            write_body(index, step);
            if (rows.states[row] != body.state) step.world.get<BodyState>(body.entity) = body.state;
            if (!is_pushed(*body.settings)) continue;
            Body& settings = step.world.get<Body>(body.entity);
            settings.force = settings.impulse = {};
            settings.torque = settings.angular_impulse = 0;
        }
    });
    write_children(step.world);
}

void Bodies::write_body(BodyIndex index, const Step& step) {
    RigidBody& body = all[index];
    if (statuses[index] != Status::Awake) return;
    // One that has just fallen asleep stays where its contacts were found, so that they still hold to the bit.
    if (body.state.asleep()) {
        step.world.get<Velocity>(body.entity) = {};
        return;
    }
    const Twist& shift = motions.shifts[index];
    const Twist& speed = motions.velocities[index];
    body.state.center += shift.linear;
    body.state.rotation = turned_by(body.state.rotation, shift.angular);
    body.state.position +=
        body.arm == Vec2{} ? shift.linear : shift.linear + (body.arm - turned(body.arm, turn_of(shift.angular)));
    step.world.get<Velocity>(body.entity) = {speed.linear, speed.angular};
    if (body.child) return;
    Transform& transform = step.world.get<Transform>(body.entity);
    transform.position = body.state.position;
    transform.rotation = body.state.rotation;
}

/// A child's `Transform` is measured from its parent's, which may have moved too. So parents go first.
void Bodies::write_children(World& world) {
    if (!any(Status::Awake)) return;
    children_by_depth_.clear();
    for (const Rows& rows : rows_) {
        for (BodyIndex index = rows.first; rows.children && index < rows.first + rows.entities.size(); ++index)
            if (statuses[index] >= Status::Asleep)
                children_by_depth_.emplace_back(places_.of(world, all[index].entity).depth, index);
    }
    std::ranges::sort(children_by_depth_);
    places_.forget();
    for (const auto& [depth, index] : children_by_depth_) {
        const RigidBody& body = all[index];
        const Place above = places_.of(world, world.parent(body.entity));
        const Transform& parent = above.transform;
        if (body.state.asleep()) {
            const Transform& old = world.get<const Transform>(body.entity);
            const Transform now = above.placed ? combine(parent, old) : old;
            if (now.position == body.state.position && now.rotation == body.state.rotation) continue;
        }
        Transform& own = world.get<Transform>(body.entity);
        const Vec2 position =
            turned_back(body.state.position - parent.position, turn_of(parent.rotation)) / parent.scale;
        if (is_finite(position)) own.position = position;
        const bool mirrored = (parent.scale.x < 0) != (parent.scale.y < 0);
        own.rotation = mirrored ? parent.rotation - body.state.rotation : body.state.rotation - parent.rotation;
    }
}

} // namespace weft::detail::physics

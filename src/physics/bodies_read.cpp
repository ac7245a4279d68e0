// From components to bodies.

#include "bodies.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/character.hpp>
#include <weft/scene/scene_stack.hpp>

#include <cstring>

namespace weft::detail::physics {
namespace {

constexpr std::size_t rows_read_at_once = 256;

/// Far beyond any use, and small enough that no product in a step overflows.
constexpr float largest_setting = 1e18F;

bool sound(float value) {
    return math::abs(value) <= largest_setting;
}

bool sound(Vec2 value) {
    return sound(value.x) && sound(value.y);
}

const char* fault_of(const Velocity& velocity) {
    return sound(velocity.linear) && sound(velocity.angular) ? nullptr : "its velocity is NaN, infinite or absurd";
}

const char* fault_of(const Body& body) {
    if (body.type > BodyType::Dynamic) return "its body's type is not Static, Kinematic or Dynamic";
    if (!(body.mass >= 0 && sound(body.mass))) return "its body's mass is negative, NaN or absurd";
    if (!sound(body.gravity_scale)) return "its body's gravity_scale is NaN or absurd";
    if (!(body.linear_damping >= 0 && body.angular_damping >= 0)) return "its body's damping is negative or NaN";
    if (!sound(body.force) || !sound(body.torque)) return "its body's force or torque is NaN or absurd";
    if (!sound(body.impulse) || !sound(body.angular_impulse)) return "its body's impulse is NaN or absurd";
    return nullptr;
}

/// The mass of some parts, summed about one point.
struct Weighing {
    float mass = 0;
    Vec2 first_moment;
    float second_moment = 0;
};

} // namespace

bool Bodies::any(Status status) const {
    return std::memchr(statuses.data(), static_cast<int>(status), statuses.size()) != nullptr;
}

void Bodies::read(const Step& step, Layout& layout, Team& team) {
    list_rows(step.world);
    of_part.assign(layout.parts().size(), ground);
    places_.forget();
    team.each(rows_.size(), [&](std::size_t index) {
        if (!rows_[index].children) read_rows(rows_[index], step, layout);
    });
    for (Rows& rows : rows_) {
        if (rows.children) read_rows(rows, step, layout);
        if (!rows.has_faults) continue;
        for (const RigidBody& body : std::span(all).subspan(rows.first, rows.entities.size()))
            if (body.fault != nullptr && *body.fault != '\0') step.faults.report(body.entity, body.fault);
    }
}

void Bodies::list_rows(const World& world) {
    rows_.clear();
    std::size_t count = first_body;
    std::uint32_t last_index = 0;
    const auto list = [&](std::span<const Entity> entities, std::span<const Transform> transforms,
                          std::span<const Velocity> velocities, const Body* settings, const BodyState* states) {
        for (const Entity entity : entities) last_index = std::max(last_index, entity.index());
        for (std::size_t row = 0; row < entities.size(); row += rows_read_at_once) {
            const auto some = entities.subspan(row, std::min(rows_read_at_once, entities.size() - row));
            rows_.push_back({some, &transforms[row], &velocities[row], settings != nullptr ? settings + row : nullptr,
                             states != nullptr ? states + row : nullptr, static_cast<BodyIndex>(count),
                             world.has<Parent>(entities[0]), world.has<Paused>(entities[0])});
            count += some.size();
        }
    };
    world.query<const Transform, const Velocity, const Body, const BodyState, Without<Character>>().each_batch(
        [&](std::span<const Entity> entities, std::span<const Transform> transforms,
            std::span<const Velocity> velocities, std::span<const Body> settings, std::span<const BodyState> states) {
            list(entities, transforms, velocities, settings.data(), states.data());
        });
    // A platform needs no more than a collider and a velocity.
    world.query<const Transform, const Velocity, Without<Body>, Without<OwnMotion>, Without<Parent>, Without<Paused>>()
        .each_batch([&](std::span<const Entity> entities, std::span<const Transform> transforms,
                        std::span<const Velocity> velocities) {
            const Entity first = entities[0];
            if (world.has<Collider>(first) || world.has<Compound>(first) || world.has<TileGrid>(first))
                list(entities, transforms, velocities, nullptr, nullptr);
        });

    by_entity_.resize(std::max<std::size_t>(by_entity_.size(), last_index + std::size_t{1}));
    all.resize(count);
    statuses.resize(count);
    drives.resize(count);
    motions.inertias.resize(count);
    for (std::vector<Twist>* twists : {&motions.velocities, &motions.shifts, &motions.carried}) {
        twists->resize(count);
        (*twists)[ground] = (*twists)[spare_body] = {};
    }
}

void Bodies::read_rows(Rows& rows, const Step& step, Layout& layout) {
    for (std::size_t row = 0; row < rows.entities.size(); ++row) {
        const Entity entity = rows.entities[row];
        const auto index = static_cast<BodyIndex>(rows.first + row);
        const Transform now = rows.children ? places_.of(step.world, entity).transform : rows.transforms[row];
        const BodyState* last = rows.states != nullptr ? &rows.states[row] : nullptr;
        RigidBody& body = all[index];
        body.entity = entity;
        body.settings = rows.settings != nullptr ? &rows.settings[row] : nullptr;
        body.velocity = &rows.velocities[row];
        body.state = {
            .center = now.position, .position = now.position, .rotation = now.rotation, .teleports = now.teleports};
        body.child = rows.children;
        by_entity_[entity.index()] = index;
        statuses[index] = Status::Fixed;
        drives[index] = {};
        motions.velocities[index] = motions.shifts[index] = motions.carried[index] = {};

        // The layout has said what is wrong with one that it left out.
        body.fault = layout.left_out(entity) ? "" : fault_of_place(now);
        if (body.fault == nullptr) body.fault = fault_of(*body.velocity);
        if (body.fault == nullptr && body.settings != nullptr) body.fault = fault_of(*body.settings);

        const BodyType type = body.settings != nullptr ? body.settings->type : BodyType::Kinematic;
        if (body.fault == nullptr && type == BodyType::Dynamic) read_dynamic(index, step, layout);
        motions.inertias[index] = {body.fault == nullptr ? body.state.center : Vec2{}};
        if (body.fault != nullptr) {
            rows.has_faults = true;
        } else if (type == BodyType::Kinematic && !rows.paused) {
            read_kinematic(index, now, last, step, layout);
        } else if (type == BodyType::Dynamic && last != nullptr) {
            statuses[index] = rows.paused ? Status::Paused : Status::Asleep;
            if (!rows.paused && !last->asleep()) wake(index, step);
            body.state.island = last->island;
            body.state.signature = last->signature;
            const bool as_left =
                distance_squared(last->position, now.position) <= step.tolerances.slop * step.tolerances.slop;
            if (as_left && last->still_seconds > 0) body.state.still_seconds = last->still_seconds;
        }
    }
}

void Bodies::read_dynamic(BodyIndex index, const Step& step, const Layout& layout) {
    RigidBody& body = all[index];
    // Summed about the first part's centre, so that a lone part loses no precision however far out it is.
    Weighing sum;
    std::optional<Vec2> origin;
    body.inner = max_coordinate;
    body.outer = 0;
    each_part(index, layout, [&](const Part& part) {
        of_part[layout.index_of(part)] = index;
        if (part.trigger) return;
        if (part.form.is_terrain()) {
            body.fault = "a dynamic body cannot be a chain or tiles; use convex shapes, or make it kinematic";
            return;
        }
        const Bulk bulk = bulk_of(part.form);
        const Vec2 center = part.form.pose.position - body.state.position + bulk.center;
        if (!origin) origin = center;
        const Vec2 offset = center - *origin;
        const float density = part.density * step.tolerances.square_metres_per_unit;
        sum.mass += density * bulk.area;
        sum.first_moment += offset * (density * bulk.area);
        sum.second_moment += density * (bulk.moment + bulk.area * length_squared(offset));
        body.inner = math::min(body.inner, bulk.inner);
        body.outer = math::max(body.outer, bulk.outer + (offset == Vec2{} ? 0 : length(offset)));
    });

    float mass = body.settings->mass > 0 ? body.settings->mass : sum.mass;
    float inertia = 0;
    body.arm = origin.value_or(Vec2{});
    if (sum.mass > 0) {
        inertia = sum.second_moment;
        if (sum.first_moment != Vec2{}) {
            const Vec2 offset = sum.first_moment / sum.mass;
            body.arm += offset;
            body.outer += length(offset);
            inertia -= sum.mass * length_squared(offset);
        }
        if (body.settings->mass > 0) inertia *= mass / sum.mass;
    } else {
        // With nothing to weigh, it turns as a rod of its own length would.
        if (mass == 0) mass = 1;
        inertia = mass * body.outer * body.outer / 3;
    }
    if (body.fault == nullptr && !(mass >= 1 / largest_setting && sound(mass) && inertia <= 1e30F))
        body.fault = "its mass is too small or too large to simulate; check its size, density and the length scale";
    body.state.mass = mass;
    body.state.inertia = body.settings->fixed_rotation || inertia < 1 / largest_setting ? 0 : inertia;
    body.state.center = body.state.position + body.arm;
}

void Bodies::read_kinematic(BodyIndex index, const Transform& now, const BodyState* last, const Step& step,
                            Layout& layout) {
    RigidBody& body = all[index];
    Twist speed{body.velocity->linear, body.velocity->angular};
    // Its own velocity is exact, so it is worked out from the last place only if something else has moved it.
    if (last != nullptr && last->teleports == now.teleports) {
        if (last->position + speed.linear * step.dt != now.position)
            speed.linear = (now.position - last->position) / step.dt;
        if (last->rotation + speed.angular * step.dt != now.rotation)
            speed.angular = math::wrap_angle(now.rotation - last->rotation) / step.dt;
    }
    const bool jumped = !(length(speed.linear) <= step.tolerances.max_speed && math::abs(speed.angular) <= 1e6F);
    if (jumped || (speed.linear == Vec2{} && speed.angular == 0)) return;

    statuses[index] = Status::Moving;
    motions.velocities[index] = speed;
    const Pose end{now.position, turn_of(now.rotation)};
    const Pose start{now.position - speed.linear * step.dt, turn_of(now.rotation - speed.angular * step.dt)};
    motions.inertias[index].center = start.position;
    each_part(index, layout, [&](const Part& part) {
        of_part[layout.index_of(part)] = index;
        const Pose& pose = part.form.pose;
        layout.put(layout.index_of(part), speed.angular == 0 ? Pose{pose.position - speed.linear * step.dt, pose.turn}
                                                             : start.to_world(end.to_local(pose)));
    });
}

void Bodies::wake(BodyIndex index, const Step& step) {
    RigidBody& body = all[index];
    const Body& settings = *body.settings;
    statuses[index] = Status::Awake;
    body.state.island = {};
    body.state.signature = 0;
    body.state.still_seconds = 0;

    const float inverse_mass = 1 / body.state.mass;
    const float inverse_moment = body.state.inertia > 0 ? 1 / body.state.inertia : 0;
    motions.inertias[index] = {body.state.center, inverse_mass, inverse_moment};

    // Whatever the game has asked for, no speed is let beyond the limit.
    const auto limit = [](float value, float most) { return math::clamp(value, -most, most); };
    const auto limited = [&](Vec2 linear, float angular) {
        const float most = step.tolerances.max_speed;
        if (!(length_squared(linear) <= most * most))
            linear = clamp_length(Vec2{limit(linear.x, largest_setting), limit(linear.y, largest_setting)}, most);
        return Twist{linear, limit(angular, max_turn / step.dt)};
    };
    const float spin = settings.fixed_rotation ? 0 : body.velocity->angular;
    motions.velocities[index] = limited(body.velocity->linear + settings.impulse * inverse_mass,
                                        spin + settings.angular_impulse * inverse_moment);

    const float substep = step.dt / static_cast<float>(step.settings.substeps);
    const Vec2 acceleration = step.settings.gravity * settings.gravity_scale + settings.force * inverse_mass;
    Drive& drive = drives[index];
    drive.gain = limited(acceleration * substep, settings.torque * inverse_moment * substep);
    if (settings.linear_damping > 0 || settings.angular_damping > 0) {
        // The implicit form, which slows by any amount and never reverses.
        const float keep = 1 / (1 + substep * settings.linear_damping);
        drive.keep = {{keep, keep}, 1 / (1 + substep * settings.angular_damping)};
    }
}

std::optional<JointEnd> Bodies::joint_end(const Step& step, const Layout& layout, Entity entity) {
    if (!entity) return JointEnd{};
    const World& world = step.world;
    BodyIndex index = index_of(entity);
    Vec2 position = all[index].state.position;
    float rotation = all[index].state.rotation;
    if (index == ground) {
        if (!world.has<Transform>(entity) || world.has<Disabled>(entity) || layout.left_out(entity)) return {};
        const Place place = places_.of(world, entity);
        if (fault_of_place(place.transform) != nullptr) return {};
        index = index_of(place.owner);
        position = place.transform.position;
        rotation = place.transform.rotation;
    }
    if (all[index].fault != nullptr) return {};
    if (statuses[index] == Status::Moving) {
        const float back = -motions.velocities[index].angular * step.dt;
        position = motions.inertias[index].center + rotate(position - all[index].state.position, back);
        rotation += back;
    }
    return JointEnd{index, {position, turn_of(rotation)}, rotation};
}

} // namespace weft::detail::physics

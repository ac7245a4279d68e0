#include <weft/scene/systems.hpp>

#include <weft/scene/motion.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace {

struct SceneSystemsAdded {
    static constexpr bool view = true;
};

void advance(Query<Transform, const Velocity> moving, float dt) {
    moving.each([dt](Transform& transform, const Velocity& velocity) {
        transform.position += velocity.linear * dt;
        transform.rotation += velocity.angular * dt;
    });
}

void move_in_tick(Query<Transform, const Velocity> moving, const Time& time) {
    advance(moving, time.dt);
}

void move_in_frame(ViewQuery<Transform, const Velocity> moving, const FrameTime& frame) {
    advance(moving, frame.dt);
}

void expire_in_tick(Query<Lifetime> mortals, const Time& time, Commands commands) {
    const double rate = time.rate;
    mortals.each([&](Entity entity, Lifetime& lifetime) {
        // Counted in whole ticks, since taking dt away again and again would drift.
        const double ticks_left = math::floor(static_cast<double>(lifetime.seconds) * rate + 0.5) - 1;
        lifetime.seconds = static_cast<float>(ticks_left / rate);
        if (ticks_left <= 0) commands.destroy(entity);
    });
}

void expire_in_frame(ViewQuery<Lifetime> mortals, const FrameTime& frame, ViewCommands commands) {
    mortals.each([&](Entity entity, Lifetime& lifetime) {
        lifetime.seconds -= frame.dt;
        if (lifetime.seconds <= 0) commands.destroy(entity);
    });
}

/// As the last tick system, it is also the last to start.
struct PlaceChildren {
    static void start(World& world) { update_world_transforms(world); }
    static void update(World& world) { update_world_transforms(world); }
};

void place_in_frame(ViewWorld view) {
    update_world_transforms(*view);
}

} // namespace

void add_scene_systems(Simulation& simulation) {
    if (simulation.view().try_resource<SceneSystemsAdded>() != nullptr) return;
    simulation.view().insert_resource(SceneSystemsAdded{});

    simulation.add_system<move_in_tick>(Phase::Physics, {.priority = -1, .name = "weft::move"});
    simulation.add_system<expire_in_tick>(Phase::Late, {.priority = last_priority, .name = "weft::expire"});
    simulation.add_system<update_world_transforms>(Phase::Physics,
                                                   {.priority = last_priority, .name = "weft::place_children"});
    simulation.add_system(Phase::Late, PlaceChildren{}, {.priority = last_priority, .name = "weft::place_children"});

    simulation.add_system<move_in_frame>(Phase::Frame, {.priority = first_priority, .name = "weft::move"});
    simulation.add_system<expire_in_frame>(Phase::Frame, {.priority = first_priority, .name = "weft::expire"});
    simulation.add_system<place_in_frame>(Phase::Frame, {.priority = last_priority, .name = "weft::place_children"});
}

} // namespace weft

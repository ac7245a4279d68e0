#include <weft/scene/systems.hpp>

#include "animation_systems.hpp"

#include <weft/scene/appearance.hpp>
#include <weft/scene/detail/turning.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/transform.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/scene/tween.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace {

struct SceneSystemsAdded {
    static constexpr bool view = true;
};

struct SceneSystems3Added {
    static constexpr bool view = true;
};

template <class... Terms>
using Running = Query<Terms..., Without<Paused>>;
template <class... Terms>
using RunningInView = ViewQuery<Terms..., Without<Paused>>;

void advance(Running<Transform, const Velocity, Without<OwnMotion>> moving, float dt) {
    moving.each([dt](Transform& transform, const Velocity& velocity) {
        transform.position += velocity.linear * dt;
        transform.rotation = detail::turned_by(transform.rotation, velocity.angular * dt);
    });
}

template <class Driver, class Field>
void drive(Running<Driver, Transform> driven, Field Transform::* field, TimeStep step) {
    driven.each([&](Driver& tween, Transform& transform) {
        if (tween.paused || tween.finished()) return;
        const bool jumped = tween.advance(step) && tween.repeat == Repeat::Loop;
        transform.*field = tween.value();
        // A turn that loops is usually a whole one, which has no seam to hide.
        if (jumped && !std::is_same_v<Driver, RotationTween>) ++transform.teleports;
    });
}

void drive_colors(Running<ColorTween, Maybe<Sprite>, Maybe<Shape>> driven, TimeStep step) {
    driven.each([&](ColorTween& tween, Sprite* sprite, Shape* shape) {
        if (tween.paused || tween.finished()) return;
        tween.advance(step);
        if (sprite != nullptr) sprite->tint = tween.value();
        if (shape != nullptr) shape->color = tween.value();
    });
}

template <template <class...> class Of, class Clock>
void move(Of<Transform, const Velocity, Without<OwnMotion>, Without<Paused>> moving,
          Of<PositionTween, Transform, Without<Paused>> positions,
          Of<RotationTween, Transform, Without<Paused>> rotations, Of<ScaleTween, Transform, Without<Paused>> scales,
          Of<ColorTween, Maybe<Sprite>, Maybe<Shape>, Without<Paused>> colored, const Clock& time) {
    advance(moving, time.dt);
    const TimeStep step(time);
    drive<PositionTween>(positions, &Transform::position, step);
    drive<RotationTween>(rotations, &Transform::rotation, step);
    drive<ScaleTween>(scales, &Transform::scale, step);
    drive_colors(colored, step);
}

void expire_in_tick(Running<Lifetime> mortals, Running<Timer> timers, const Time& time, Commands commands) {
    timers.each([step = TimeStep(time)](Timer& timer) { timer.advance(step); });
    const double rate = time.rate;
    mortals.each([&](Entity entity, Lifetime& lifetime) {
        // Counted in whole ticks, since taking dt away again and again would drift.
        const double ticks_left = math::floor(static_cast<double>(lifetime.seconds) * rate + 0.5) - 1;
        lifetime.seconds = static_cast<float>(ticks_left / rate);
        if (ticks_left <= 0) commands.destroy(entity);
    });
}

void expire_in_frame(RunningInView<Lifetime> mortals, RunningInView<Timer> timers, const FrameTime& frame,
                     ViewCommands commands) {
    timers.each([step = TimeStep(frame)](Timer& timer) { timer.advance(step); });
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

struct PlaceChildren3 {
    static void start(World& world) { update_world_transforms3(world); }
    static void update(World& world) { update_world_transforms3(world); }
};

void place_in_frame3(ViewWorld view) {
    update_world_transforms3(*view);
}

} // namespace

void add_scene_systems(Simulation& simulation) {
    if (simulation.view().try_resource<SceneSystemsAdded>() != nullptr) return;
    simulation.view().insert_resource(SceneSystemsAdded{});

    // A pending event holds its sender's place in the schedule, so one more tick system here changes games' hashes.
    simulation.add_system<move<Query, Time>>(Phase::Physics, {.priority = -1, .name = "weft::move"});
    simulation.add_system<expire_in_tick>(Phase::Late, {.priority = last_priority, .name = "weft::expire"});
    detail::add_animation_systems(simulation);
    simulation.add_system<update_world_transforms>(Phase::Physics,
                                                   {.priority = last_priority, .name = "weft::place_children"});
    simulation.add_system(Phase::Late, PlaceChildren{}, {.priority = last_priority, .name = "weft::place_children"});

    simulation.add_system<move<ViewQuery, FrameTime>>(Phase::Frame, {.priority = first_priority, .name = "weft::move"});
    simulation.add_system<expire_in_frame>(Phase::Frame, {.priority = first_priority, .name = "weft::expire"});
    simulation.add_system<place_in_frame>(Phase::Frame, {.priority = last_priority, .name = "weft::place_children"});
}

void add_scene_systems3(Simulation& simulation) {
    add_scene_systems(simulation);
    if (simulation.view().try_resource<SceneSystems3Added>() != nullptr) return;
    simulation.view().insert_resource(SceneSystems3Added{});

    const SystemOptions last{.priority = last_priority, .name = "weft::place_children3"};
    simulation.add_system<update_world_transforms3>(Phase::Physics, last);
    simulation.add_system(Phase::Late, PlaceChildren3{}, last);
    simulation.add_system<place_in_frame3>(Phase::Frame, last);
}

} // namespace weft

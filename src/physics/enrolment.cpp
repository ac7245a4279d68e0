#include "enrolment.hpp"

#include <weft/ecs/world.hpp>
#include <weft/physics/body.hpp>
#include <weft/physics/character.hpp>
#include <weft/scene/motion.hpp>
#include <weft/scene/transform.hpp>

namespace weft::detail::physics {
namespace {

/// Tells an `OwnMotion` that physics gave from one that the game did.
struct MovedByPhysics {
    static constexpr const char* type_name = "weft::MovedByPhysics";
};

template <class... Terms, class Change>
void for_all(World& world, const Change& change) {
    world.query<Terms...>().each([&](Entity entity) { change(entity); });
}

template <class Term>
void rouse(World& world) {
    world.query<const BodyState, Term>().each([&](Entity entity, const BodyState& state) {
        if (state.asleep()) world.get<BodyState>(entity).island = {};
    });
}

} // namespace

void enrol(World& world) {
    const auto give_velocity = [&](Entity entity) { world.add(entity, Velocity{}); };
    const auto take_over = [&](Entity entity) { world.add(entity, OwnMotion{}, MovedByPhysics{}); };
    const auto hand_back = [&](Entity entity) { world.remove<OwnMotion, MovedByPhysics>(entity); };

    for_all<With<Body>, Without<Velocity>>(world, give_velocity);
    for_all<With<Character>, Without<Velocity>>(world, give_velocity);
    for_all<With<BodyState>, Without<Body>>(world, [&](Entity entity) { world.remove<BodyState>(entity); });
    for_all<With<Body>, With<Transform>, Without<BodyState>>(world, [&](Entity entity) {
        const Transform now = world_transform(world, entity);
        world.add(entity, BodyState{.position = now.position, .rotation = now.rotation, .teleports = now.teleports});
    });

    // Nothing tells these if what they rest on goes.
    rouse<With<Disabled>>(world);
    rouse<With<Character>>(world);
    rouse<Without<Transform>>(world);

    for_all<With<Character>, Without<OwnMotion>>(world, take_over);
    for_all<With<MovedByPhysics>, Without<Body>, Without<Character>>(world, hand_back);
    world.query<const Body, Without<OwnMotion>>().each([&](Entity entity, const Body& body) {
        if (body.type >= BodyType::Dynamic) take_over(entity);
    });
    world.query<const Body, With<MovedByPhysics>, Without<Character>>().each([&](Entity entity, const Body& body) {
        if (body.type < BodyType::Dynamic) hand_back(entity);
    });
}

} // namespace weft::detail::physics

#include "hand.hpp"

#include <weft/physics.hpp>

#include <algorithm>

namespace physics_scenes {

using weft::Entity, weft::Vec2, weft::Verlet, weft::World;

/// The hand holds this entity's `Verlet`, by the last of its pins.
struct Pinched {};

namespace {

bool grab_body(World& world, Vec2 point, float reach) {
    std::optional<weft::Overlap> deepest;
    for (const weft::Overlap& overlap : weft::Colliders(world).overlapping(weft::Circle{reach}, point)) {
        const auto* body = world.try_get<const weft::Body>(overlap.owner);
        if (body != nullptr && body->type == weft::BodyType::Dynamic && (!deepest || overlap.depth > deepest->depth))
            deepest = overlap;
    }
    if (deepest) world.spawn(weft::drag_at(world, deepest->owner, point));
    return deepest.has_value();
}

void pinch(World& world, Vec2 point, float reach) {
    Entity web;
    std::uint32_t nearest = 0;
    for (auto [entity, verlet] : world.query<const Verlet>()) {
        for (std::uint32_t index = 0; index < verlet.particles.size(); ++index) {
            const float gap = distance(verlet.particles[index].position, point);
            if (gap >= reach || std::ranges::count(verlet.pins, index, &weft::VerletPin::particle) > 0) continue;
            reach = gap;
            web = entity;
            nearest = index;
        }
    }
    if (!web) return;
    world.get<Verlet>(web).pin(nearest);
    world.add(web, Pinched{});
}

} // namespace

void grab(World& world, Vec2 point, float reach) {
    let_go(world);
    if (!grab_body(world, point, reach)) pinch(world, point, reach);
}

void drag_to(World& world, Vec2 point) {
    for (auto [entity, joint] : world.query<weft::DragJoint>()) joint.target = point;
    for (auto [entity, verlet] : world.query<Verlet, weft::With<Pinched>>()) verlet.pins.back().point = point;
}

void let_go(World& world) {
    for (auto [entity, joint] : world.query<const weft::DragJoint>()) world.destroy(entity);
    for (auto [entity, verlet] : world.query<Verlet, weft::With<Pinched>>()) {
        verlet.pins.pop_back();
        world.remove<Pinched>(entity);
    }
}

} // namespace physics_scenes

#include "collision.hpp"

namespace shooter {
namespace {

/// Leaves room for enemies to line up out of sight.
constexpr weft::Rect known_space = arena.grown(240);

void destroy_strays(Query<const Transform, With<Collider>> things, Commands commands) {
    for (auto [entity, transform] : things)
        if (!known_space.contains(transform.position)) commands.destroy(entity);
}

} // namespace

float radius_of(const Collider& collider) {
    if (const auto* circle = std::get_if<weft::Circle>(&collider.shape)) return circle->radius;
    if (const auto* capsule = std::get_if<weft::Capsule>(&collider.shape)) return capsule->radius;
    throw weft::Error("an enemy's collider must be a Circle or a Capsule");
}

void add_collision(weft::App& app) {
    weft::add_physics(app);
    app.add_system<destroy_strays>(Phase::Physics);
}

} // namespace shooter

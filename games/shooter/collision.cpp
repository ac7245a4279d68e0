#include "collision.hpp"

namespace shooter {
namespace {

/// Leaves room for enemies to line up out of sight.
constexpr weft::Rect known_space = arena.grown(240);

bool overlap(const Hitbox& a, const Hitbox& b, Vec2 apart) {
    const Vec2 gap{math::max(math::abs(apart.x) - a.span - b.span, 0.0F), apart.y};
    const float reach = a.radius + b.radius;
    return weft::length_squared(gap) < reach * reach;
}

void find_touches(Query<const Transform, const Hitbox, With<Friendly>> friends,
                  Query<const Transform, const Hitbox, Without<Friendly>> others, EventWriter<Touched> touches) {
    for (auto [friendly, here, ours] : friends) {
        if (!arena.contains(here.position)) continue;
        for (auto [other, there, theirs] : others)
            if (overlap(ours, theirs, there.position - here.position)) touches.send({friendly, other});
    }
}

void destroy_strays(Query<const Transform, With<Hitbox>> bodies, Commands commands) {
    for (auto [entity, transform] : bodies)
        if (!known_space.contains(transform.position)) commands.destroy(entity);
}

} // namespace

void add_collision(weft::App& app) {
    app.add_system<find_touches>(Phase::Physics);
    app.add_system<destroy_strays>(Phase::Physics);
}

} // namespace shooter

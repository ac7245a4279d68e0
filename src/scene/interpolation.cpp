#include <weft/scene/interpolation.hpp>

#include <weft/ecs/world.hpp>

namespace weft {

Transform Interpolation::of(Entity entity, const Transform& now) const {
    if (alpha_ >= 1 || entity.index() >= by_index_.size()) return now;
    const Remembered& last = by_index_[entity.index()];
    const Transform& before = last.transform;
    if (last.entity != entity || last.round != round_ || before.teleports != now.teleports) return now;

    // A scale that changes sign is a sprite turning to face the other way, not one being squashed flat.
    const auto between = [&](float from, float to) { return from * to < 0 ? to : math::lerp(from, to, alpha_); };
    return {lerp(before.position, now.position, alpha_),
            before.rotation == now.rotation ? now.rotation : math::lerp_angle(before.rotation, now.rotation, alpha_),
            {between(before.scale.x, now.scale.x), between(before.scale.y, now.scale.y)},
            now.teleports};
}

void Interpolation::remember(const World& simulation) {
    forget();
    tick_ = simulation.resource<Time>().tick;
    simulation.query<const Transform, Maybe<const WorldTransform>>().each(
        [&](Entity entity, const Transform& local, const WorldTransform* global) {
            if (entity.index() >= by_index_.size()) by_index_.resize(entity.index() + std::size_t{1});
            by_index_[entity.index()] = {entity, round_, global == nullptr ? local : Transform(*global)};
        });
}

void Interpolation::begin_frame(const World& simulation, float alpha) {
    if (simulation.resource<Time>().tick != tick_ + 1) forget();
    alpha_ = alpha;
}

} // namespace weft

#include <weft/scene/transform.hpp>

#include <weft/ecs/world.hpp>

namespace weft {
namespace {

// Naming Disabled makes a query count disabled entities too.
using AnyState = Maybe<const Disabled>;

template <class Relative>
void give_world_transforms(World& world) {
    world.query<AnyState, With<Transform>, With<Relative>, Without<WorldTransform>>().each(
        [&](Entity entity, const Disabled* /*disabled*/) { world.add(entity, WorldTransform{}); });
}

template <class... Lacking>
void take_world_transforms(World& world) {
    world.query<AnyState, With<WorldTransform>, Without<Lacking>...>().each(
        [&](Entity entity, const Disabled* /*disabled*/) { world.remove<WorldTransform>(entity); });
}

} // namespace

Transform combine(const Transform& parent, const Transform& child) {
    // In a mirror, clockwise is anticlockwise.
    const bool mirrored = (parent.scale.x < 0) != (parent.scale.y < 0);
    return {parent.apply(child.position), parent.rotation + (mirrored ? -child.rotation : child.rotation),
            parent.scale * child.scale, parent.teleports + child.teleports};
}

Transform world_transform(const World& world, Entity entity) {
    const Transform& own = world.get<Transform>(entity);
    // Combined from the root down, so that it rounds exactly as a WorldTransform does.
    std::vector<const Transform*> ancestors;
    for (Entity above = world.parent(entity); above; above = world.parent(above))
        if (const auto* transform = world.try_get<Transform>(above)) ancestors.push_back(transform);
    if (ancestors.empty()) return own;
    Transform placed = *ancestors.back();
    for (std::size_t index = ancestors.size() - 1; index-- > 0;) placed = combine(placed, *ancestors[index]);
    return combine(placed, own);
}

void update_world_transforms(World& world) {
    give_world_transforms<Parent>(world);
    give_world_transforms<Children>(world);
    take_world_transforms<Parent, Children>(world);
    take_world_transforms<Transform>(world);
    world.propagate<Transform, WorldTransform>(
        [](const Transform& local, const WorldTransform* parent, WorldTransform& global) {
            const Transform placed = parent == nullptr ? local : combine(*parent, local);
            global = {placed.position, placed.rotation, placed.scale, placed.teleports};
        });
}

} // namespace weft

#pragma once

// What 2D and 3D transforms share. `Local` has an overload of `combine`, and `Global` has the same fields.

#include <weft/ecs/world.hpp>

namespace weft::detail {

template <class Local, class Global, class Relative>
void give_world_places(World& world) {
    // Naming Disabled makes a query count disabled entities too.
    world.query<Maybe<const Disabled>, With<Local>, With<Relative>, Without<Global>>().each(
        [&](Entity entity, const Disabled* /*disabled*/) { world.add(entity, Global{}); });
}

template <class Global, class... Lacking>
void take_world_places(World& world) {
    world.query<Maybe<const Disabled>, With<Global>, Without<Lacking>...>().each(
        [&](Entity entity, const Disabled* /*disabled*/) { world.remove<Global>(entity); });
}

template <class Local>
Local place_in_world(const World& world, Entity entity) {
    const Local& own = world.get<Local>(entity);
    // Combined from the root down, so that it rounds exactly as `place_children` does.
    std::vector<const Local*> ancestors;
    for (Entity above = world.parent(entity); above; above = world.parent(above))
        if (const auto* transform = world.try_get<Local>(above)) ancestors.push_back(transform);
    if (ancestors.empty()) return own;
    Local placed = *ancestors.back();
    for (std::size_t index = ancestors.size() - 1; index-- > 0;) placed = combine(placed, *ancestors[index]);
    return combine(placed, own);
}

template <class Local, class Global>
void place_children(World& world) {
    give_world_places<Local, Global, Parent>(world);
    give_world_places<Local, Global, Children>(world);
    take_world_places<Global, Parent, Children>(world);
    take_world_places<Global, Local>(world);
    world.propagate<Local, Global>([](const Local& local, const Global* parent, Global& global) {
        const Local placed = parent == nullptr ? local : combine(*parent, local);
        global = {placed.position, placed.rotation, placed.scale, placed.teleports};
    });
}

} // namespace weft::detail

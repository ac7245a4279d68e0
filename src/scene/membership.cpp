#include "membership.hpp"

#include <weft/ecs/world.hpp>
#include <weft/scene/timer.hpp>
#include <weft/scene/transform.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

/// An entity, and the nearest of itself and its ancestors to have each mark.
struct Lineage {
    Entity entity;
    Entity persistent;
    Entity in_scene;
};

/// Of every entity, disabled or not, with parents before their children.
std::vector<Lineage> lineages(const World& world) {
    std::vector<Lineage> all;
    world.query<Maybe<const Disabled>, Without<Parent>>().each(
        [&](Entity root, const Disabled* /*disabled*/) { all.push_back({root}); });
    for (std::size_t index = 0; index < all.size(); ++index) {
        Lineage own = all[index];
        if (world.has<Persistent>(own.entity)) own.persistent = own.entity;
        if (world.has<InScene>(own.entity)) own.in_scene = own.entity;
        all[index] = own;
        const auto* children = world.try_get<Children>(own.entity);
        if (children == nullptr) continue;
        for (Entity child = children->first; child; child = world.get<Parent>(child).next_sibling)
            all.push_back({child, own.persistent, own.in_scene});
    }
    return all;
}

void detach_in_place(World& world, Entity entity) {
    if (world.has<Transform>(entity)) {
        const Transform placed = world_transform(world, entity);
        world.get<Transform>(entity) = placed;
    }
    world.set_parent(entity, {});
}

/// A timer that has just fired is seen to do so once, when its scene's systems run again.
void toggle_pause(World& world, Entity entity) {
    auto* timer = world.try_get<Timer>(entity);
    if (const auto* pause = world.try_get<const Paused>(entity)) {
        if (timer != nullptr) timer->fired = pause->timer_fired;
        world.remove<Paused>(entity);
    } else {
        world.add(entity, Paused{timer != nullptr ? std::exchange(timer->fired, 0) : 0});
    }
}

} // namespace

void claim_entities(World& world, const std::string& top) {
    world.as_one([&] {
        for (const auto& [entity, persistent, in_scene] : lineages(world)) {
            if (persistent || in_scene == entity) continue;
            if (in_scene)
                world.add(entity, std::as_const(world).get<InScene>(in_scene));
            else if (!top.empty())
                world.add(entity, InScene{top});
            else if (!world.parent(entity))
                world.add(entity, Persistent{});
        }
    });
}

void destroy_members(World& world, const std::string& scene) {
    std::vector<bool> doomed_by_index;
    std::vector<Entity> doomed;
    std::vector<Entity> orphans;
    for (const auto& [entity, persistent, in_scene] : lineages(world)) {
        if (entity.index() >= doomed_by_index.size()) doomed_by_index.resize(entity.index() + std::size_t{1});
        if (!persistent && in_scene && std::as_const(world).get<InScene>(in_scene).name == scene) {
            doomed_by_index[entity.index()] = true;
            doomed.push_back(entity);
        } else if (const Entity parent = world.parent(entity); parent && doomed_by_index[parent.index()]) {
            orphans.push_back(entity);
        }
    }
    for (const Entity orphan : orphans)
        if (world.alive(orphan)) detach_in_place(world, orphan);
    for (const Entity entity : doomed) world.destroy(entity);
}

void mark_paused(World& world, const Scenes& scenes) {
    const World& read = world;
    const bool any_paused = !scenes.stack.empty() && !scenes.running(scenes.stack.front().name);
    for (const auto& [entity, persistent, in_scene] : lineages(world)) {
        // An observer of `Paused` may have changed anything.
        if (!world.alive(entity)) continue;
        bool paused = false;
        if (const auto* lasting = read.try_get<Persistent>(persistent))
            paused = any_paused && lasting->pauses;
        else if (const auto* member = read.try_get<InScene>(in_scene))
            paused = scenes.loaded(member->name) && !scenes.running(member->name);

        if (paused != world.has<Paused>(entity)) toggle_pause(world, entity);
    }
}

} // namespace weft::detail

// Finding a spawned level's entities, and keeping its objects with it.

#include "level_record.hpp"

#include <weft/scene/scene_stack.hpp>

namespace weft {
namespace {

using detail::tilemap::LevelRecord;

/// Those that are alive and still the level's, in the file's order.
std::vector<Entity> members_of(const World& world, Entity level) {
    std::vector<Entity> members;
    const auto* record = world.try_get<LevelRecord>(level);
    if (record == nullptr) return members;
    for (const Entity entity : record->provenance->entities)
        if (const auto* from = world.try_get<FromLevel>(entity); from != nullptr && from->level == level)
            members.push_back(entity);
    return members;
}

enum class Wanted : std::uint8_t { Layer, Object };

Entity find_member(const World& world, Entity level, std::string_view name, Wanted wanted) {
    const auto* record = world.try_get<LevelRecord>(level);
    if (record == nullptr) return {};
    const detail::tilemap::Provenance& provenance = *record->provenance;
    // The level's own entity is first, and its layers' come before any object's.
    const auto layers_end = std::min(provenance.level.layers.size() + 1, provenance.entities.size());
    const std::span<const Entity> all(provenance.entities);
    Entity by_id;
    for (const Entity entity : wanted == Wanted::Layer ? all.first(layers_end) : all.subspan(layers_end)) {
        const auto* from = world.try_get<FromLevel>(entity);
        if (from == nullptr) continue;
        if (from->name == name) return entity;
        if (from->id == name && !by_id) by_id = entity;
    }
    return by_id;
}

void destroy_objects(World& world, Entity level) {
    const bool lasts = world.has<Persistent>(level);
    for (const Entity member : members_of(world, level))
        if (lasts || !world.has<Persistent>(member)) world.destroy(member);
}

} // namespace

void detail::tilemap::share_scene(World& world, Entity level) {
    const World& read = world;
    if (!read.has<Persistent>(level) && !read.has<InScene>(level)) return;
    for (const Entity member : members_of(world, level)) {
        if (!read.alive(member) || read.parent(member) || read.has<Persistent>(member)) continue;
        if (const auto* persistent = read.try_get<Persistent>(level))
            world.add(member, *persistent);
        else if (const auto* scene = read.try_get<InScene>(level); scene != nullptr && !read.has<InScene>(member))
            world.add(member, *scene);
    }
}

void detail::tilemap::observe_levels(World& world) {
    const ObserverOptions always{.include_disabled = true};
    world.observe<LevelRecord>(
        Change::Remove, [](World& changed, Entity level, LevelRecord&) { destroy_objects(changed, level); }, always);
    const auto share = [](World& changed, Entity entity, auto& /*mark*/) {
        if (changed.has<LevelRecord>(entity)) share_scene(changed, entity);
    };
    world.observe<Persistent>(Change::Add, share, always);
    world.observe<InScene>(Change::Add, share, always);
}

Entity find_layer(const World& world, Entity level, std::string_view name) {
    return find_member(world, level, name, Wanted::Layer);
}

Entity find_object(const World& world, Entity level, std::string_view name) {
    return find_member(world, level, name, Wanted::Object);
}

} // namespace weft

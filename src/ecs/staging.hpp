#pragma once

// Changes made inside a loop. They show by handle at once, while every row stays where it is until the loop ends.

#include "rows.hpp"

namespace weft::detail {

/// Null unless the slot is that of an entity which a loop has changed.
inline const StagedEntity* staged_entity(const WorldData& world, Slot slot) {
    return table_of(slot) == staged_table ? &world.staged[row_of(slot)] : nullptr;
}

inline const StagedChange* latest_change(const WorldData& world, const StagedEntity& staged,
                                         const Component& component) {
    for (std::uint32_t link = staged.latest; link != 0; link = world.staged_changes[link - 1].earlier)
        if (world.staged_changes[link - 1].component == &component) return &world.staged_changes[link - 1];
    return nullptr;
}

/// Where a component is now. Its value is null if the entity is dead or has none.
inline Place locate(const WorldData& world, Entity entity, const Component& component) {
    const Slot slot = world.slot_of(entity);
    const StagedEntity* staged = staged_entity(world, slot);
    if (staged == nullptr) return find_at_home(component, entity, slot);
    const StagedChange* change = latest_change(world, *staged, component);
    return change != nullptr ? Place{change->value} : find_at_home(component, entity, staged->home);
}

inline std::byte* grant(const WorldData& world, const Place& place, Access access) {
    if (access == Access::Write && place.column != nullptr)
        stamp(place.column->stamps[place.row >> block_shift], world.version);
    return place.value;
}

/// Brings a reserved handle to life, or marks a living entity as changed.
StagedEntity& stage(WorldData& world, Entity entity);
/// The entity must lack the component. Returns a raw place for it.
std::byte* stage_add(WorldData& world, Entity entity, Component& component);
void stage_remove(WorldData& world, Entity entity, Component& component);
void stage_destroy(WorldData& world, Entity entity);

/// The components that a living entity has now, in an order that follows from the world's value.
std::vector<Component*> components_of(const WorldData& world, Entity entity);

} // namespace weft::detail

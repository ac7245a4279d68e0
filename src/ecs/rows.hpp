#pragma once

// Moves rows between tables at once. Nothing here knows of loops or observers.

#include "world_data.hpp"

namespace weft::detail {

/// The caller then writes the slot of the entity that left, which this overwrites if that was the last row.
template <bool KnownTrivial = false>
[[gnu::always_inline]] inline void close_gap(WorldData& world, Table& table, std::size_t row) {
    Slot* const slots = world.slots;
    const std::uint32_t id = table.id;
    // The rows that will move next are known, so their slots can be on their way from memory.
    __builtin_prefetch(slots + table.entities[table.count > 8 ? table.count - 8 : 0].index(), 1);
    const Entity moved = table.close_gap<KnownTrivial>(row, world.version);
    slots[moved.index()] = make_slot(moved, id, row);
}

/// Gives the entity a row whose values are raw.
[[gnu::always_inline]] inline std::uint32_t open_row(WorldData& world, Table& table, Entity entity) {
    table.reserve(1);
    const std::uint32_t row = world.add_row(table, entity);
    world.slots[entity.index()] = make_slot(entity, table.id, row);
    return row;
}

inline std::byte* insert_sparse(WorldData& world, Component& component, Entity entity) {
    component.set->reserve(1);
    world.cover_set(component, entity);
    const std::uint32_t row = world.add_row(*component.set, entity);
    component.set_rows.data()[entity.index()] = SetRow{row + 1};
    return component.set->parts[0].at(row);
}

[[gnu::always_inline]] inline void erase_sparse(const WorldData& world, Component& component, Entity entity) {
    const std::uint32_t row_after = component.set_row(entity);
    if (row_after == 0) return;
    Table& set = *component.set;
    SetRow* rows = component.set_rows.data();
    set.destroy_row(row_after - 1);
    rows[set.close_gap(row_after - 1, world.version).index()] = SetRow{row_after};
    rows[entity.index()] = {};
}

[[gnu::always_inline]] inline void erase_entity(WorldData& world, Entity entity, Slot slot) {
    world.release_handle(entity);
    for (const Table* set : world.sparse_sets)
        if (set->count > 0) erase_sparse(world, *set->parts[0].component, entity);
    Table& table = *world.tables[table_of(slot)];
    table.destroy_row(row_of(slot));
    close_gap(world, table, row_of(slot));
    world.slots[entity.index()] = {};
}

/// Where a component is, given the slot that the entity had before any open loop changed it.
inline Place find_at_home(const Component& component, Entity entity, Slot home) {
    if (component.set != nullptr) {
        const std::uint32_t row_after = home != Slot{} ? component.set_row(entity) : 0;
        if (row_after == 0) return {};
        const Column& column = component.set->parts[0];
        return {column.at(row_after - 1), &column, row_after - 1};
    }
    const Column* column = component.column_in(table_of(home));
    return column != nullptr ? Place{column->at(row_of(home)), column, row_of(home)} : Place{};
}

/// Moves an entity, which may have no row yet, to `to`. What `to` lacks is destroyed, and what it adds is left raw.
void move_entity(WorldData& world, Entity entity, Table& to);

/// Adds or removes one table component. Returns the raw place of an added one.
std::byte* toggle_component(WorldData& world, Entity entity, Slot slot, Component& component);

} // namespace weft::detail

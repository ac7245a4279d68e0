// Builds a world from tables that came from outside, and so trusts none of them.

#include "changes.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {

namespace {

std::vector<Component*> checked_parts(WorldData& world, TableKind kind, std::span<const TypeInfo* const> types) {
    if (kind > TableKind::Resource) throw Error(concat("there is no kind of table ", static_cast<int>(kind)));
    std::vector<Component*> parts;
    for (const TypeInfo* type : types) {
        if (kind == TableKind::Events && type == &type_of<EventTurn>()) continue;
        if (std::ranges::count(types, type) > 1) throw Error(concat("a table lists ", type->name, " twice"));
        if (kind == TableKind::Resource) require_role(world, *type);
        const bool sparse = type->storage == Storage::Sparse;
        if (kind == (sparse ? TableKind::Entities : TableKind::Sparse))
            throw Error(concat(type->name, " is listed with the wrong kind of storage"));
        parts.push_back(&world.component(*type));
    }
    if (kind != TableKind::Entities && parts.size() != (kind == TableKind::Free ? 0 : 1))
        throw Error(concat("a table lists ", parts.size(), " types, which is wrong for its kind"));
    return parts;
}

void check_handle(const WorldData& world, Entity entity) {
    if (entity.index() >= world.next_index || entity.role() != Role::Simulation || entity.generation() == 0 ||
        entity.generation() > max_generation)
        throw Error(concat("entity ", entity, " is not a handle that this world can have issued"));
}

void list_entities(WorldData& world) {
    std::vector<bool> used(world.next_index);
    world.cover_slots(world.next_index);
    for (const TableKind kind : {TableKind::Entities, TableKind::Free}) {
        for (const auto& table : world.tables_of_kind(kind)) {
            for (std::uint32_t row = 0; row < table->count; ++row) {
                const Entity entity = table->entities[row];
                check_handle(world, entity);
                if (used[entity.index()]) throw Error(concat("the index of entity ", entity, " is used twice"));
                used[entity.index()] = true;
                if (kind == TableKind::Entities) world.slots[entity.index()] = make_slot(entity, table->id, row);
            }
        }
    }
}

void list_sparse_rows(WorldData& world, const Table& set) {
    Component& component = *set.parts[0].component;
    for (std::uint32_t row = 0; row < set.count; ++row) {
        const Entity entity = set.entities[row];
        if (world.slot_of(entity) == Slot{}) world.require_alive(entity, concat("give ", component.type->name, " to"));
        if (component.set_row(entity) != 0)
            throw Error(concat("entity ", entity, " has ", component.type->name, " twice"));
        world.cover_set(component, entity);
        component.set_rows.data()[entity.index()] = SetRow{row + 1};
    }
}

/// Every child must be reached from a root exactly once, by links that agree both ways.
void check_hierarchy(const World& world) {
    std::vector<Entity> parents;
    world.query<With<Children>, Without<Parent>, Maybe<const Disabled>>().each(
        [&](Entity root, const Disabled* /*disabled*/) { parents.push_back(root); });
    std::size_t reached = 0;
    while (!parents.empty()) {
        const Entity parent = parents.back();
        parents.pop_back();
        const Children& ends = world.get<Children>(parent);
        Entity previous;
        for (Entity child = ends.first; child; ++reached) {
            const auto* link = world.try_get<Parent>(child);
            if (link == nullptr || link->entity != parent || link->previous_sibling != previous)
                throw Error(concat("entity ", parent, " lists ", child, " as a child, whose links do not agree"));
            if (world.has<Children>(child)) parents.push_back(child);
            previous = std::exchange(child, link->next_sibling);
        }
        if (!previous || previous != ends.last)
            throw Error(concat("the children of entity ", parent, " do not end where it says"));
    }
    if (reached != world.query<With<Parent>, Maybe<const Disabled>>().count())
        throw Error("the hierarchy has a cycle, or a child that its parent does not list");
}

} // namespace

WorldBuilder::WorldBuilder(std::uint32_t indices_used) {
    if (indices_used > max_entities) WorldData::refuse_more_entities();
    data_of(world_).next_index = indices_used;
}

std::vector<Value> WorldBuilder::add_rows(TableKind kind, std::span<const TypeInfo* const> types, std::size_t rows,
                                          std::span<const Entity> entities) {
    WorldData& world = data_of(world_);
    Table& table = world.table(kind, checked_parts(world, kind, types));
    if (entities.size() != (table.has_entities() ? rows : 0))
        throw Error(concat("a table has ", rows, " rows but ", entities.size(), " entities"));
    if (kind == TableKind::Resource && table.count + rows > 1)
        throw Error(concat("there is more than one resource ", types[0]->name));
    if (rows > max_entities) WorldData::refuse_more_entities();
    table.reserve(rows);

    std::size_t made = 0;
    try {
        for (; made < table.columns.size(); ++made)
            if (const Column& column = table.columns[made]; column.stride > 0)
                construct_values(*column.type, column.at(table.count), rows);
    } catch (...) {
        for (const Column& column : std::span(table.columns).first(made))
            destroy_values(*column.type, column.at(table.count), rows);
        throw;
    }
    const std::uint32_t first = std::exchange(table.count, table.count + static_cast<std::uint32_t>(rows));
    if (!entities.empty()) std::ranges::copy(entities, table.entities + first);
    table.stamp_rows(first, table.count, world.version);
    if (kind == TableKind::Resource) world.publish(*table.parts[0].component);

    std::vector<Value> values;
    values.reserve(types.size());
    for (const TypeInfo* type : types) {
        const auto column = std::find_if(table.columns.rbegin(), table.columns.rend(),
                                         [&](const Column& candidate) { return candidate.type == type; });
        values.emplace_back(*type, column->at(first));
    }
    return values;
}

Result<World> WorldBuilder::finish() && {
    try {
        WorldData& world = data_of(world_);
        list_entities(world);
        for (const Table* set : world.sparse_sets) list_sparse_rows(world, *set);
        check_hierarchy(world_);
    } catch (const Error& error) {
        return error;
    }
    return std::move(world_);
}

} // namespace weft::detail

// A world's registers of types, bundles and tables.

#include "world_data.hpp"

#include "command_buffer.hpp"
#include "query_cache.hpp"

#include <weft/core/text.hpp>

#include <atomic>

namespace weft::detail {

ShapeIndex enrol_shape(Descriptors types) {
    static std::atomic<std::uint32_t> shapes = 0;
    for (const TypeDescriptor* type : types) static_cast<void>(enrol_type(*type));
    return ShapeIndex{++shapes};
}

WorldData::WorldData(World& world, Role role) : owner(&world), tables(staged_table + 1) {
    first_handle = Entity::from_parts(0, 1, role);
    component(type_of<Disabled>()); // So that the lists of types are never empty.
    free_handles = free_table = &table(TableKind::Free, {});
}

WorldData::~WorldData() {
    drop_commands(true);
}

void WorldData::drop_commands(bool detach) {
    // A deferred call may hold the last copy of some Commands, even its own.
    std::vector<Commands> held;
    for (CommandBuffer* buffer : command_buffers)
        if (detach || buffer->size() > 0) held.emplace_back(*buffer);
    for (const Commands& commands : held) {
        buffer_of(commands).discard(false);
        if (detach) buffer_of(commands).detach();
    }
}

Component& WorldData::component(const TypeInfo& type) {
    if (Component* found = find(type)) return *found;
    if (const auto namesake = components_by_id.find(type.id); namesake != components_by_id.end()) {
        throw Error(concat("two different types are named ", type.name,
                           " in one world; rename one, or give it static constexpr const char* type_name"));
    }
    const auto index = static_cast<std::size_t>(record_of(type).index);
    if (index >= components.size()) {
        components.resize(index + 1);
        type_states.resize(index + 1);
        types = type_states.data();
        set_states.resize(index + 1, &no_set);
        sets = set_states.data();
        type_count = static_cast<std::uint32_t>(type_states.size());
    }
    components[index] = std::make_unique<Component>();
    Component* made = components[index].get();
    made->type = &type;
    made->world = this;
    components_by_id[type.id] = made;
    if (type.storage == Storage::Sparse) table(TableKind::Sparse, {&made, 1});
    return *made;
}

void WorldData::publish(const Component& component) {
    const bool has_resource = component.resource != nullptr && component.resource->count > 0;
    const auto index = static_cast<std::size_t>(record_of(*component.type).index);
    type_states[index] = {.origins = component.origins.data(),
                          .stamps = component.stamps.data(),
                          .column_count = component.origins.size(),
                          .resource = has_resource ? component.resource->parts[0].data : nullptr};
    if (component.set == nullptr) return;
    SetState& set = *(set_states[index] = component.set);
    set.covered = component.set_rows.size();
    set.quick_covered = component.observed ? 0 : set.covered;
    set.row_by_index = component.set_rows.data();
    set.dense = component.set->parts[0];
}

void WorldData::publish(const Table& table) {
    for (const Column& column : table.parts) {
        Component& part = *column.component;
        if (table.kind != TableKind::Entities) {
            publish(part);
            continue;
        }
        part.origins[table.id] =
            reinterpret_cast<std::uintptr_t>(column.data) - (std::uintptr_t{table.id} << row_bits) * column.stride;
        part.stamps[table.id] = column.stamps;
    }
}

BundlePlan& WorldData::make_bundle(const BundleShape& shape) {
    BundlePlan made;
    for (const TypeDescriptor* type : std::span(shape.types, shape.count))
        made.components.push_back(&component(type_info(*type)));
    BundlePlan& plan = bundles_by_shape.try_emplace(&shape, std::move(made)).first->second;
    if (const auto index = static_cast<std::size_t>(*shape.index); index != 0) {
        bundles.resize(std::max(bundles.size(), index + 1));
        bundles[index] = &plan;
    }
    return plan;
}

Table& WorldData::table(TableKind kind, Components parts) {
    Hash key = key_of(kind);
    for (const Component* part : parts) key += key_of(*part->type);
    const auto found = tables_by_key.find(key);
    return found != tables_by_key.end() ? *found->second : make_table(kind, key, {parts.begin(), parts.end()});
}

Table& WorldData::neighbour(const Table* from, Components added, Components removed) {
    Hash key = from != nullptr ? from->key : key_of(TableKind::Entities);
    for (const Component* part : added) key += part->set == nullptr ? key_of(*part->type) : 0;
    for (const Component* part : removed) key -= part->set == nullptr ? key_of(*part->type) : 0;
    if (const auto found = tables_by_key.find(key); found != tables_by_key.end()) return *found->second;

    std::vector<Component*> parts(added.begin(), added.end());
    if (from != nullptr)
        for (const Column& column : from->parts) parts.push_back(column.component);
    std::erase_if(parts,
                  [&](const Component* part) { return part->set != nullptr || std::ranges::count(removed, part) > 0; });
    return make_table(TableKind::Entities, key, std::move(parts));
}

Table& WorldData::make_table(TableKind kind, Hash key, std::vector<Component*> parts) {
    if (kind == TableKind::Entities && tables.size() == max_tables) {
        throw Error(concat("a world holds at most ", max_tables - 2,
                           " combinations of table components; make the ones that vary most Storage::Sparse"));
    }
    const auto order = [](const std::unique_ptr<Table>& other) { return std::pair(other->kind, other->key); };
    const auto place = std::ranges::lower_bound(ordered_tables, std::pair(kind, key), {}, order);
    Table& made = **ordered_tables.insert(place, std::make_unique<Table>(kind, key, std::move(parts)));
    tables_by_key[key] = &made;

    if (kind == TableKind::Entities) {
        made.id = static_cast<std::uint32_t>(tables.size());
        tables.push_back(&made);
    }
    for (Column& column : made.parts) {
        Component& part = *column.component;
        if (kind == TableKind::Entities) {
            part.columns.resize(made.id + 1);
            part.columns[made.id] = &column;
            part.origins.resize(made.id + 1, no_column);
            part.stamps.resize(made.id + 1);
            made.careful |=
                part.observes(Change::Remove) || part.type == &type_of<Parent>() || part.type == &type_of<Children>();
        } else if (kind == TableKind::Sparse) {
            part.set = sparse_sets.emplace_back(&made);
        } else {
            (kind == TableKind::Events ? part.events : part.resource) = &made;
        }
        publish(part);
    }
    if (kind == TableKind::Entities)
        for (const auto& [terms, query] : queries_by_terms) query->consider(made);
    return made;
}

void WorldData::grow_slots(std::uint32_t count, std::uint32_t zeroed_from) {
    slot_array.cover(count, zeroed_from);
    slots = slot_array.data();
    slot_count = slot_array.size();
}

void WorldData::require_unfrozen(std::string_view action) const {
    if (!frozen) return;
    throw Error(concat("cannot ", action,
                       " here, since other threads may be reading the world; use Commands, or have "
                       "the system take World& and loop with each"));
}

void WorldData::require_no_loop(std::string_view action) const {
    require_unfrozen(action);
    if (loops > 0) throw Error(concat("cannot ", action, " inside a loop or an observer; do it when that has ended"));
}

void WorldData::require_alive(Entity entity, std::string_view action) const {
    if (slot_of(entity) != Slot{}) return;
    const char* cause = !entity                   ? "the handle was never set"
                        : entity.role() == role() ? "it is not alive"
                        : role() == Role::View    ? "it belongs to the simulation, and this is the view"
                                                  : "it belongs to the view, and this is the simulation";
    throw Error(concat("cannot ", action, " entity ", entity, ": ", cause));
}

void WorldData::refuse_more_entities() {
    throw Error(concat("a world holds at most ", max_entities, " entities"));
}

} // namespace weft::detail

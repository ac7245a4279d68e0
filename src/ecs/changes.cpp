#include "changes.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

void notice(WorldData& world, Entity entity, Component& component, Change change) {
    if (component.observed) [[unlikely]]
        post_notice(world, entity, component, change);
}

Table& table_for(WorldData& world, BundlePlan& plan) {
    if (plan.table != nullptr) return *plan.table;
    Table& table = world.neighbour(nullptr, plan.components, {});
    std::size_t offset = 0;
    for (const Component* component : plan.components) {
        Column* column = component->column_in(table.id);
        plan.columns.push_back(column);
        offset = next_offset(offset, component->type->alignment);
        if (column != nullptr && column->stride > 0) plan.fills.push_back({column, offset, column->stride});
        offset += component->type->tag ? 0 : component->type->size;
    }
    plan.table = &table;
    return table;
}

bool needs_only_a_row(const BundlePlan& plan) {
    return std::ranges::none_of(plan.components,
                                [](const Component* part) { return part->set != nullptr || part->observed; });
}

std::byte* replace(WorldData& world, Entity entity, Component& component, const Place& place) {
    notice(world, entity, component, Change::Replace);
    destroy_values(*component.type, place.value);
    return grant(world, place, Access::Write);
}

[[gnu::noinline]] void refuse_add(const WorldData& world, Entity entity, Components components) {
    world.require_alive(entity, components.empty() ? "add to" : concat("add ", components[0]->type->name, " to"));
}

[[gnu::noinline]] void destroy_slowly(WorldData& world, Entity entity) {
    const Slot slot = world.slot_of(entity);
    if (slot == Slot{}) return;
    const bool staging = world.must_stage("destroy an entity");
    const Table* table = world.tables[table_of(slot)];
    if (table == nullptr || table->careful || world.careful_sets)
        destroy_with_descendants(world, entity);
    else if (staging)
        stage_destroy(world, entity);
    else
        erase_entity(world, entity, slot);
}

Place find_place(const WorldData& world, Entity entity, TypeIndex index, const TypeDescriptor& type) {
    const Component* component = world.find(index != TypeIndex{} ? index : enrol_type(type));
    return component != nullptr ? locate(world, entity, *component) : Place{};
}

/// Fills fresh rows with reused handles first, as spawning one by one would.
void issue_handles(WorldData& world, Table& table, std::uint32_t count) {
    const std::uint32_t reused = std::min(count, world.free_table->count);
    if (count - reused > max_entities - world.next_index) WorldData::refuse_more_entities();
    table.reserve(count);
    const std::uint32_t first_fresh = world.next_index;
    const std::uint32_t end_of_fresh = first_fresh + count - reused;
    world.cover_slots(first_fresh);
    world.cover_slots(end_of_fresh, end_of_fresh);
    world.next_index = end_of_fresh;
    for (std::uint32_t done = 0; done < reused; ++done) open_row(world, table, world.take_handle());

    const std::uint32_t first_row = table.count;
    const Entity first = Entity::from_bits(world.first_handle.bits() + first_fresh);
    const auto first_slot = static_cast<std::uint64_t>(make_slot(first, table.id, first_row));
    Entity* entities = table.entities + first_row;
    Slot* slots = world.slots + first_fresh;
    for (std::uint64_t offset = 0; offset < count - reused; ++offset) {
        entities[offset] = Entity::from_bits(first.bits() + offset);
        slots[offset] = Slot{first_slot + offset};
    }
    table.count += count - reused;
    table.stamp_rows(first_row, table.count, world.version);
}

} // namespace

void allow_quick_spawn(WorldData& world, ShapeIndex shape, const BundlePlan& plan) {
    const auto index = static_cast<std::size_t>(shape);
    if (index == 0 || plan.table == nullptr || !needs_only_a_row(plan)) return;
    world.quick_spawns.resize(std::max(world.quick_spawns.size(), index + 1));
    world.quick_spawns[index] = {plan.table, plan.columns.data()};
    world.spawns = world.quick_spawns.data();
    world.spawn_count = static_cast<std::uint32_t>(world.quick_spawns.size());
}

void place_new(WorldData& world, Entity entity, Components components, BundlePlan* plan, std::byte** places) {
    world.cover_slots(world.next_index);
    if (world.loops > 0) {
        stage(world, entity);
        for (Component* component : components) *places++ = stage_add(world, entity, *component);
    } else {
        Table& table = plan != nullptr ? table_for(world, *plan) : world.neighbour(nullptr, components, {});
        const std::uint32_t row = open_row(world, table, entity);
        for (Component* component : components) {
            *places++ = component->set != nullptr ? insert_sparse(world, *component, entity)
                                                  : component->columns[table.id]->at(row);
        }
    }
    for (Component* component : components) notice(world, entity, *component, Change::Add);
}

std::byte* place_added(WorldData& world, Entity entity, Component& component) {
    const bool staging = world.must_stage("add a component");
    if (const Place place = locate(world, entity, component); place.value != nullptr)
        return replace(world, entity, component, place);
    std::byte* place = staging ? stage_add(world, entity, component)
                       : component.set != nullptr
                           ? insert_sparse(world, component, entity)
                           : toggle_component(world, entity, world.slots[entity.index()], component);
    notice(world, entity, component, Change::Add);
    return place;
}

void place_added(WorldData& world, Entity entity, Components components, std::byte** places) {
    std::vector<Component*>& added = world.scratch_added;
    const bool staging = world.must_stage("add a component");
    added.clear();
    if (!staging && components.size() > 1) {
        // One move for them all, and no table for each step on the way.
        const Table* from = world.tables[table_of(world.slots[entity.index()])];
        for (Component* component : components)
            if (component->set == nullptr && component->column_in(from->id) == nullptr) added.push_back(component);
        move_entity(world, entity, world.neighbour(from, added, {}));
    }
    for (Component* component : components) {
        if (std::ranges::count(added, component) == 0) {
            *places++ = place_added(world, entity, *component);
        } else {
            *places++ = locate(world, entity, *component).value;
            notice(world, entity, *component, Change::Add);
        }
    }
}

void remove_quietly(WorldData& world, Entity entity, Component& component) {
    const bool staging = world.must_stage("remove a component");
    if (locate(world, entity, component).value == nullptr) return;
    if (staging)
        stage_remove(world, entity, component);
    else if (component.set != nullptr)
        erase_sparse(world, component, entity);
    else
        toggle_component(world, entity, world.slots[entity.index()], component);
}

void remove(WorldData& world, Entity entity, Component& component) {
    if (component.observed) {
        world.require_unfrozen("remove a component");
        RemovalScope(world).announce(entity, component);
    }
    remove_quietly(world, entity, component);
}

void destroy_quietly(WorldData& world, Entity entity) {
    if (world.loops > 0)
        stage_destroy(world, entity);
    else
        erase_entity(world, entity, world.slots[entity.index()]);
}

Entity begin_spawn(WorldState& state, const BundleShape& shape, std::byte** places) {
    WorldData& world = data_of(state);
    world.require_unfrozen("spawn");
    BundlePlan& plan = world.bundle(shape);
    const Entity entity = world.reserve_handle();
    place_new(world, entity, plan.components, &plan, places);
    allow_quick_spawn(world, *shape.index, plan);
    return entity;
}

void spawn_copies(WorldState& state, const BundleShape& shape, const std::size_t* sizes, std::vector<Entity>& spawned,
                  FunctionRef<void(std::byte* const*, std::size_t, std::size_t)> copy) {
    WorldData& world = data_of(state);
    const bool staging = world.must_stage("spawn");
    BundlePlan& plan = world.bundle(shape);
    const std::size_t count = sizes[0];
    for (std::size_t index = 1; index < shape.count; ++index) {
        if (sizes[index] == count) continue;
        throw Error(concat("spawn_many was given ", count, " of ", plan.components[0]->type->name, " but ",
                           sizes[index], " of ", plan.components[index]->type->name));
    }
    if (count > max_entities) WorldData::refuse_more_entities();
    if (count == 0) return;

    spawned.reserve(count);
    std::vector<std::byte*> places(shape.count);
    if (!staging && needs_only_a_row(plan)) {
        Table& table = table_for(world, plan);
        const std::uint32_t first_row = table.count;
        issue_handles(world, table, static_cast<std::uint32_t>(count));
        // While the handles are still in the caches.
        spawned.assign(table.entities + first_row, table.entities + table.count);
        for (std::size_t index = 0; index < shape.count; ++index)
            places[index] = static_cast<Column*>(plan.columns[index])->at(first_row);
        copy(places.data(), 0, count);
        return;
    }
    for (std::size_t index = 0; index < count; ++index) {
        spawned.push_back(begin_spawn(world, shape, places.data()));
        copy(places.data(), index, 1);
        finish_change(world);
    }
}

void begin_add(WorldState& state, Entity entity, const BundleShape& shape, std::byte** places) {
    WorldData& world = data_of(state);
    world.require_unfrozen("add a component");
    const BundlePlan& plan = world.bundle(shape);
    if (world.slot_of(entity) == Slot{}) refuse_add(world, entity, plan.components);
    place_added(world, entity, plan.components, places);
}

std::byte* begin_add(WorldState& state, Entity entity, TypeIndex index, const TypeDescriptor& type) {
    WorldData& world = data_of(state);
    if (world.frozen) world.require_unfrozen("add a component");
    Component* const component = &world.component(index, type);
    const Slot slot = world.slot_of(entity);
    if (slot == Slot{}) refuse_add(world, entity, {&component, 1});
    if (world.loops == 0 && !component->observed && component->set == nullptr &&
        component->column_in(table_of(slot)) == nullptr) [[likely]]
        return toggle_component(world, entity, slot, *component);
    return place_added(world, entity, *component);
}

SetState& require_set(WorldState& state, const TypeInfo& type) {
    data_of(state).require_unfrozen("take a sparse set");
    return *data_of(state).component(type).set;
}

void remove_component(WorldState& state, Entity entity, TypeIndex index, const TypeDescriptor& type) {
    WorldData& world = data_of(state);
    Component* component = index != TypeIndex{} ? world.find(index) : world.find(type_info(type));
    const Slot slot = world.slot_of(entity);
    if (component == nullptr || slot == Slot{}) return;
    if (world.loops > 0 || component->observed) [[unlikely]]
        remove(world, entity, *component);
    else if (component->set != nullptr)
        erase_sparse(world, *component, entity);
    else if (component->column_in(table_of(slot)) != nullptr)
        toggle_component(world, entity, slot, *component);
}

void destroy_entity(WorldState& state, Entity entity) {
    WorldData& world = data_of(state);
    const std::uint64_t index = checked_index(entity);
    if (index >= world.slot_count) return;
    Slot* const slots = world.slots;
    const Location location(slots[index], entity);
    Table& spare = *world.free_table;
    if (location.settled() && world.loops == 0 && world.sparse_sets.empty() && spare.count < spare.capacity &&
        entity.generation() != max_generation) [[likely]] {
        // A guess that the processor can run ahead on, while the slot is still on its way from memory.
        if (world.last_shrunk == nullptr || world.last_shrunk->id != location.table()) [[unlikely]]
            world.last_shrunk = world.tables[location.table()];
        Table& table = *world.last_shrunk;
        if (table.trivial && !table.careful) [[likely]] {
            world.add_row(spare, next_generation(entity));
            close_gap<true>(world, table, location.row());
            slots[index] = {};
            return;
        }
    }
    destroy_slowly(world, entity);
}

const std::byte* find_to_read(const WorldState& world, Entity entity, TypeIndex index,
                              const TypeDescriptor& type) noexcept {
    return find_place(data_of(world), entity, index, type).value;
}

std::byte* find_to_write(const WorldState& world, Entity entity, TypeIndex index, const TypeDescriptor& type) {
    return grant(data_of(world), find_place(data_of(world), entity, index, type), Access::Write);
}

void refuse_get(WorldState& state, Entity entity, const TypeDescriptor& type) {
    const std::string_view name = type_info(type).name;
    data_of(state).require_alive(entity, concat("get the ", name, " of"));
    throw Error(concat("entity ", entity, " has no ", name, "; use try_get where it may be absent"));
}

} // namespace weft::detail

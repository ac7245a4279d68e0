#include "staging.hpp"

#include <exception>

namespace weft::detail {
namespace {

void disturb_loops(WorldData& world, const StagedEntity& staged) {
    if (staged.home != Slot{}) world.edits = EditCount{static_cast<std::uint32_t>(world.edits) + 1};
}

void add_change(WorldData& world, Entity entity, Component& component, std::byte* value) {
    StagedEntity& staged = stage(world, entity);
    world.staged_changes.push_back({&component, value, staged.latest});
    staged.latest = static_cast<std::uint32_t>(world.staged_changes.size());
    disturb_loops(world, staged);
}

template <class Visit>
void each_change(WorldData& world, const StagedEntity& staged, const Visit& visit) {
    for (std::uint32_t link = staged.latest; link != 0; link = world.staged_changes[link - 1].earlier)
        visit(world.staged_changes[link - 1]);
}

void apply_destroy(WorldData& world, Entity entity) {
    const Slot slot = world.slots[entity.index()];
    if (slot != Slot{})
        erase_entity(world, entity, slot);
    else
        world.release_handle(entity);
}

/// The last change to each component decides, and the entity moves once for them all.
void apply_changes(WorldData& world, const StagedEntity& staged) {
    const Entity entity = staged.entity;
    const Slot slot = world.slots[entity.index()];
    const auto each_decision = [&](const auto& visit) {
        each_change(world, staged, [&](StagedChange& change) {
            if (latest_change(world, staged, *change.component) == &change) visit(change, *change.component);
        });
    };
    std::vector<Component*>& added = world.scratch_added;
    std::vector<Component*>& removed = world.scratch_removed;
    added.clear();
    removed.clear();
    each_decision([&](const StagedChange& change, Component& component) {
        const bool had = find_at_home(component, entity, slot).value != nullptr;
        if (had != (change.value != nullptr)) (had ? removed : added).push_back(&component);
    });
    move_entity(world, entity, world.neighbour(world.tables[table_of(slot)], added, removed));

    each_decision([&](StagedChange& change, Component& component) {
        if (change.value == nullptr) {
            if (component.set != nullptr) erase_sparse(world, component, entity);
            return;
        }
        std::byte* place = grant(world, locate(world, entity, component), Access::Write);
        if (place == nullptr)
            place = insert_sparse(world, component, entity);
        else if (std::ranges::count(added, &component) == 0)
            destroy_values(*component.type, place);
        relocate(*component.type, place, std::exchange(change.value, nullptr));
    });
}

} // namespace

StagedEntity& stage(WorldData& world, Entity entity) {
    Slot& slot = world.slots[entity.index()];
    if (table_of(slot) == staged_table) return world.staged[row_of(slot)];
    StagedEntity& staged = world.staged.emplace_back(StagedEntity{entity, slot});
    if (slot != Slot{}) {
        Table& table = *world.tables[table_of(slot)];
        table.hidden_end = std::max(table.hidden_end, row_of(slot) + 1);
    }
    slot = make_slot(entity, staged_table, static_cast<std::uint32_t>(world.staged.size() - 1));
    world.has_staged = true;
    return staged;
}

std::byte* stage_add(WorldData& world, Entity entity, Component& component) {
    std::byte* place = world.staged_values.allocate(component.type->size, component.type->alignment).data();
    add_change(world, entity, component, place);
    return place;
}

void stage_remove(WorldData& world, Entity entity, Component& component) {
    add_change(world, entity, component, nullptr);
}

void stage_destroy(WorldData& world, Entity entity) {
    StagedEntity& staged = stage(world, entity);
    staged.destroyed = true;
    world.slots[entity.index()] = {};
    disturb_loops(world, staged);
}

void apply_staged(WorldState& state) {
    WorldData& world = data_of(state);
    // Moving one row moves another, so every slot must tell the truth before any does.
    for (const StagedEntity& staged : world.staged) {
        world.slots[staged.entity.index()] = staged.home;
        if (staged.home != Slot{}) world.tables[table_of(staged.home)]->hidden_end = 0;
    }
    world.has_staged = false;

    std::exception_ptr failure;
    for (const StagedEntity& staged : world.staged) {
        try {
            if (staged.destroyed)
                apply_destroy(world, staged.entity);
            else
                apply_changes(world, staged);
        } catch (...) {
            // Out of tables or of memory. The other entities' changes still count.
            if (!failure) failure = std::current_exception();
        }
    }
    for (const StagedChange& change : world.staged_changes)
        if (change.value != nullptr) destroy_values(*change.component->type, change.value);
    world.staged.clear();
    world.staged_changes.clear();
    world.staged_values.reset();
    if (failure && std::uncaught_exceptions() == 0) std::rethrow_exception(failure);
}

std::vector<Component*> components_of(const WorldData& world, Entity entity) {
    std::vector<Component*> found;
    const StagedEntity* staged = staged_entity(world, world.slot_of(entity));
    if (const Table* table = world.tables[table_of(staged != nullptr ? staged->home : world.slot_of(entity))])
        for (const Column& column : table->parts) found.push_back(column.component);
    for (const Table* set : world.sparse_sets) found.push_back(set->parts[0].component);
    for (std::uint32_t link = staged != nullptr ? staged->latest : 0; link != 0;
         link = world.staged_changes[link - 1].earlier)
        found.push_back(world.staged_changes[link - 1].component);

    std::erase_if(found, [&](const Component* part) { return locate(world, entity, *part).value == nullptr; });
    std::ranges::sort(found, {}, [](const Component* part) { return part->type->name; });
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

} // namespace weft::detail

#include <weft/ecs/detail/mirroring.hpp>

#include "changes.hpp"

#include <weft/core/text.hpp>

namespace weft::detail {
namespace {

template <class Test>
void drop_free_handles(const WorldData& world, const Test& dropped) {
    Table& free = *world.free_table;
    const std::span handles(free.entities, free.count);
    const auto first = std::ranges::find_if(handles, dropped);
    free.count -= static_cast<std::uint32_t>(std::ranges::remove_if(first, handles.end(), dropped).size());
    free.stamp_rows(static_cast<std::uint32_t>(first - handles.begin()), free.count, world.version);
}

Entity holder_of(const WorldData& world, std::uint32_t index) {
    if (index >= world.slot_count || world.slots[index] == Slot{}) return {};
    return Entity::from_bits(static_cast<std::uint64_t>(world.slots[index]) >> location_bits << 32U | index);
}

std::span<const EventTurn> turns_in(const Table& events) {
    return {reinterpret_cast<const EventTurn*>(events.columns[0].data), events.count};
}

} // namespace

void set_indices_aside(World& world, const std::vector<bool>& by_index) {
    WorldData& data = data_of(world);
    data.require_no_loop("set indices aside");
    if (by_index.size() > max_entities) WorldData::refuse_more_entities();
    drop_free_handles(data,
                      [&](Entity handle) { return handle.index() < by_index.size() && by_index[handle.index()]; });
    for (; data.next_index < by_index.size(); ++data.next_index) {
        if (by_index[data.next_index]) continue;
        data.free_table->reserve(1);
        data.add_row(*data.free_table, Entity::from_bits(data.first_handle.bits() + data.next_index));
    }
    data.cover_slots(data.next_index);
}

void spawn_as(World& world, Entity entity) {
    WorldData& data = data_of(world);
    data.require_no_loop("spawn under a given handle");
    if (checked_index(entity) >= data.next_index || entity.generation() == 0 || entity.role() != data.role())
        throw Error(concat("cannot spawn as ", to_string(entity), ", which was not set aside"));
    if (world.alive(entity)) return;
    // An observer of one removal may spawn another holder.
    while (holder_of(data, entity.index())) world.destroy(holder_of(data, entity.index()));
    drop_free_handles(data, [&](Entity handle) { return handle.index() == entity.index(); });
    place_new(data, entity, {}, nullptr, nullptr);
}

EventSpan events_of_tick(const World& world, const TypeInfo& type, bool finished) {
    const Component* component = data_of(world).find(type);
    if (component == nullptr || component->events == nullptr) return {};
    const std::span<const EventTurn> turns = turns_in(*component->events);
    const auto older = static_cast<std::size_t>(std::ranges::count(turns, true, &EventTurn::last_tick));
    const Column& column = component->events->parts[0];
    return finished ? EventSpan{column.data, older} : EventSpan{column.at(older), turns.size() - older};
}

std::uint32_t present_turn(const World& world) {
    return data_of(world).turn;
}

void withdraw_events(World& world, std::uint32_t turn) {
    for (const auto& events : data_of(world).tables_of_kind(TableKind::Events))
        while (events->count > 0 && turns_in(*events).back().system >= turn)
            destroy_values(*events->parts[0].type, events->parts[0].at(--events->count));
}

} // namespace weft::detail

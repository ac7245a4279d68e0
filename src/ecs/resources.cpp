// Resources and pending events: the tables that have no entities.

#include "changes.hpp"
#include "command_buffer.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/absent_resources.hpp>

namespace weft {
namespace detail {
namespace {

std::span<EventTurn> turns_of(const Table& events) {
    return {reinterpret_cast<EventTurn*>(events.columns[0].data), events.count};
}

void age(Table& events) {
    const Column& column = events.parts[0];
    const std::span<EventTurn> turns = turns_of(events);
    std::uint32_t kept = 0;
    for (std::uint32_t row = 0; row < turns.size(); ++row) {
        // One sent before the first system has been seen by all.
        if (turns[row].last_tick || turns[row].system == 0) {
            destroy_values(*column.type, column.at(row));
            continue;
        }
        turns[kept] = {turns[row].system, true};
        if (kept != row) relocate(*column.type, column.at(kept), column.at(row));
        ++kept;
    }
    events.count = kept;
}

} // namespace

void require_role(const WorldData& world, const TypeInfo& resource) {
    if (resource.view == (world.role() == Role::View)) return;
    throw Error(resource.view ? concat(resource.name, " is a resource of the view; insert it into the view world")
                              : concat(resource.name, " is a resource of the simulation; to keep it in the view world, "
                                                      "give it static constexpr bool view = true"));
}

std::byte* find_resource(WorldState& world, const TypeDescriptor& type) {
    const TypeState* state = world.find_type(record_of(type_info(type)).index);
    return state != nullptr ? state->resource : nullptr;
}

std::byte* require_resource(WorldState& world, const TypeDescriptor& type) {
    if (std::byte* found = find_resource(world, type)) return found;
    require_role(data_of(world), type_info(type));
    throw Error(concat("the world has no resource ", type_info(type).name, "; call insert_resource first"));
}

std::byte* begin_insert_resource(WorldState& state, const TypeInfo& type) {
    WorldData& world = data_of(state);
    world.require_unfrozen("insert a resource");
    require_role(world, type);
    Component* const component = &world.component(type);
    Table& table = world.table(TableKind::Resource, {&component, 1});
    table.clear();
    table.reserve(1);
    table.count = 1;
    world.publish(*component);
    return table.parts[0].data;
}

std::vector<const TypeInfo*> absent_resources(const World& world) {
    std::vector<const TypeInfo*> types;
    for (const auto& table : data_of(world).tables_of_kind(TableKind::Resource))
        if (table->count == 0) types.push_back(table->parts[0].type);
    std::ranges::sort(types, {}, &TypeInfo::name);
    return types;
}

void remember_resource(World& world, const TypeInfo& type) {
    WorldData& data = data_of(world);
    Component* const component = &data.component(type);
    data.table(TableKind::Resource, {&component, 1});
}

std::byte* begin_send(WorldState& state, const TypeInfo& type) {
    WorldData& world = data_of(state);
    world.require_unfrozen("send an event");
    // The system may be reading these very events, which must not move under it.
    if (world.outbox != nullptr)
        return record_with_room(*world.outbox, {.verb = Verb::SendValue, .event = &type}, type.size, type.alignment);
    Component* const component = &world.component(type);
    Table& events = component->events != nullptr ? *component->events : world.table(TableKind::Events, {&component, 1});
    events.reserve(1);
    ::new (events.columns[0].at(events.count)) EventTurn{world.turn, false};
    return events.parts[0].at(events.count++);
}

EventSpan events_due(const WorldData& world, const TypeInfo& type, std::uint32_t turn) {
    const Component* component = world.find(type);
    if (component == nullptr || component->events == nullptr) return {};
    const std::span<const EventTurn> turns = turns_of(*component->events);
    const auto seen = [&](const EventTurn& sent) { return sent.last_tick && sent.system < turn; };
    const auto first = static_cast<std::size_t>(std::ranges::partition_point(turns, seen) - turns.begin());
    return {component->events->parts[0].at(first), turns.size() - first};
}

void age_events(WorldData& world) {
    for (const auto& events : world.tables_of_kind(TableKind::Events)) age(*events);
    world.turn = 0;
}

} // namespace detail

void World::remove_resource(const TypeInfo& type) {
    detail::WorldData& world = detail::data_of(*this);
    world.require_unfrozen("remove a resource");
    const detail::Component* component = world.find(type);
    if (component == nullptr || component->resource == nullptr) return;
    component->resource->clear();
    world.publish(*component);
}

} // namespace weft

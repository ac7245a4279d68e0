#include "rows.hpp"

namespace weft::detail {
namespace {

const Edge& make_edge(WorldData& world, const Table& from, Component& component) {
    Component* const toggled = &component;
    const bool removing = component.column_in(from.id) != nullptr;
    Edge edge;
    edge.to = removing ? &world.neighbour(&from, {}, {&toggled, 1}) : &world.neighbour(&from, {&toggled, 1}, {});
    edge.added = component.column_in(edge.to->id);
    for (const Column& column : from.values)
        if (column.component != toggled)
            edge.moves.push_back({&column, column.component->column_in(edge.to->id), column.stride});
    component.edges.resize(std::max<std::size_t>(component.edges.size(), from.id + 1));
    return component.edges[from.id] = std::move(edge);
}

} // namespace

void move_entity(WorldData& world, Entity entity, Table& to) {
    const Slot slot = world.slots[entity.index()];
    if (table_of(slot) == to.id) return;
    const std::uint32_t new_row = open_row(world, to, entity);
    if (slot == Slot{}) return;
    Table& from = *world.tables[table_of(slot)];
    for (const Column& column : from.values) {
        if (const Column* target = column.component->column_in(to.id))
            relocate(*column.type, target->at(new_row), column.at(row_of(slot)));
        else
            destroy_values(*column.type, column.at(row_of(slot)));
    }
    close_gap(world, from, row_of(slot));
    world.slots[entity.index()] = make_slot(entity, to.id, new_row);
}

std::byte* toggle_component(WorldData& world, Entity entity, Slot slot, Component& component) {
    Table& from = *world.tables[table_of(slot)];
    const bool known = from.id < component.edges.size() && component.edges[from.id].to != nullptr;
    const Edge& edge = known ? component.edges[from.id] : make_edge(world, from, component);
    if (!from.trivial) [[unlikely]] {
        move_entity(world, entity, *edge.to);
    } else {
        Table& to = *edge.to;
        to.reserve(1);
        const std::size_t row = row_of(slot);
        const std::size_t new_row = world.add_row(to, entity);
        for (const auto [source, target, size] : edge.moves)
            copy_bytes(target->data + new_row * size, source->data + row * size, size);
        close_gap<true>(world, from, row);
        world.slots[entity.index()] = make_slot(entity, to.id, new_row);
    }
    return edge.added != nullptr ? edge.added->at(edge.to->count - 1) : nullptr;
}

} // namespace weft::detail

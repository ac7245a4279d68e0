#include "rows.hpp"

#include <array>

namespace weft::detail {
namespace {

/// Copies `gap` to `to`, and then `last`, which may be the same value, to `gap`.
[[gnu::always_inline]] inline void shift_bytes(std::byte* to, std::byte* gap, const std::byte* last, std::size_t size) {
    const auto by_ends = [&]<class Word>(Word /*width*/) __attribute__((always_inline)) {
        const std::size_t tail = size - sizeof(Word);
        const auto read = [](const std::byte* from) {
            Word word = 0;
            std::memcpy(&word, from, sizeof word);
            return word;
        };
        const std::array<Word, 4> words{read(gap), read(gap + tail), read(last), read(last + tail)};
        std::memcpy(to, words.data(), sizeof(Word));
        std::memcpy(to + tail, &words[1], sizeof(Word));
        std::memcpy(gap, &words[2], sizeof(Word));
        std::memcpy(gap + tail, &words[3], sizeof(Word));
    };
    if (size - 8 <= 8) [[likely]] {
        by_ends(std::uint64_t{});
    } else if (size - 4 < 4) {
        by_ends(std::uint32_t{});
    } else {
        copy_bytes(to, gap, size);
        if (gap != last) copy_bytes(gap, last, size);
    }
}

[[gnu::noinline]] const Edge& make_edge(WorldData& world, const Table& from, Component& component) {
    Component* const toggled = &component;
    const bool removing = component.column_in(from.id) != nullptr;
    Edge edge;
    edge.to = removing ? &world.neighbour(&from, {}, {&toggled, 1}) : &world.neighbour(&from, {&toggled, 1}, {});
    edge.added = component.column_in(edge.to->id);
    edge.removed = component.column_in(from.id);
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
        const std::size_t last = --from.count;
        const std::size_t new_row = world.add_row(to, entity);
        const Entity moved = from.entities[row] = from.entities[last];
        from.stamps[row >> block_shift] = world.version;
        world.slots[moved.index()] = make_slot(moved, from.id, row);
        world.slots[entity.index()] = make_slot(entity, to.id, new_row);
        // One pass over the columns both moves the row and closes its gap.
        for (const Edge::Move& move : edge.moves) {
            const std::size_t size = move.size;
            std::byte* const data = move.from->data;
            shift_bytes(move.to->data + new_row * size, data + row * size, data + last * size, size);
        }
        if (edge.removed != nullptr && row != last)
            copy_bytes(edge.removed->at(row), edge.removed->at(last), edge.removed->stride);
    }
    return edge.added != nullptr ? edge.added->at(edge.to->count - 1) : nullptr;
}

} // namespace weft::detail

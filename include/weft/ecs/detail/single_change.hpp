#pragma once

// Adds or removes one component: inline where that touches only a sparse set, and by a call otherwise.

#include <weft/ecs/detail/world_state.hpp>

namespace weft::detail {

/// Makes the set if need be. It stays where it is for as long as the world lives.
[[nodiscard]] SetState& require_set(WorldState& state, const TypeInfo& type);

/// Whether a change to this entity's place in the set concerns no loop and no observer.
[[gnu::always_inline]] inline bool only_the_set(const WorldState& world, const SetState& set, Entity entity) {
    return entity.index() < set.quick_covered && world.loops == 0;
}

template <class T>
[[gnu::always_inline]] inline void add_one(WorldState& world, SetState& set, Entity entity, T& value) {
    if (Sparse<T> && only_the_set(world, set, entity)) [[likely]] {
        SetRow& listed = set.row_by_index[entity.index()];
        const std::uint64_t generation = static_cast<std::uint64_t>(world.slots[entity.index()]) >> location_bits;
        if (generation != 0 && generation == entity.bits() >> 32U && listed == SetRow{} && set.count < set.capacity)
            [[likely]] {
            const std::uint32_t row = world.add_row(set, entity);
            listed = SetRow{row + 1};
            move_into(set.dense.data + row * stride_of<T>, value);
            return;
        }
    }
    move_into(begin_add(world, entity, type_index<T>, descriptor<T>), value);
    if (world.has_notices) deliver_notices(world);
}

template <class T>
[[gnu::always_inline]] inline void remove_one(WorldState& world, SetState& set, Entity entity) {
    if constexpr (Sparse<T> && Trivial<T>) {
        if (only_the_set(world, set, entity)) [[likely]] {
            SetRow* const rows = set.row_by_index;
            const SetRow row_after = rows[entity.index()];
            const std::size_t row = static_cast<std::size_t>(row_after) - 1;
            // Outside loops a set holds only the living, so this checks the handle without a look at its slot.
            if (row_after == SetRow{} || set.entities[row] != entity) return;
            const std::size_t last = --set.count;
            const Entity moved = set.entities[row] = set.entities[last];
            set.stamps[row >> block_shift] = world.version;
            rows[moved.index()] = row_after;
            rows[entity.index()] = {};
            if constexpr (!Tag<T>) {
                T* const values = reinterpret_cast<T*>(set.dense.data);
                T moved_value(std::move(values[last]));
                move_into(bytes_of(values[row]), moved_value);
            }
            return;
        }
    }
    remove_component(world, entity, type_index<T>, descriptor<T>);
}

} // namespace weft::detail

#pragma once

// The bodies of World's longer templates.

#include <weft/ecs/world.hpp> // NOLINT(misc-header-include-cycle): this is its second half, and compiles alone too.

namespace weft {

template <class... Ts>
inline Entity World::spawn(Ts... components) {
    detail::check_bundle<Ts...>();
    detail::WorldState& world = *state_;
    const auto index = static_cast<std::uint32_t>(detail::Bundle<Ts...>::index);
    if (index < world.spawn_count && world.loops == 0 && world.next_index < world.slot_count) [[likely]] {
        auto [table, column] = world.spawns[index];
        if (table != nullptr && table->count < table->capacity) [[likely]] {
            const Entity entity = world.take_handle();
            const std::uint32_t row = world.add_row(*table, entity);
            world.slots[entity.index()] = detail::make_slot(entity, table->id, row);
            (detail::move_into((*column++)->data + row * detail::stride_of<Ts>, components), ...);
            return entity;
        }
    }
    return spawn_slowly<Ts...>(static_cast<Ts&&>(components)...);
}

template <class... Ts>
Entity World::spawn_slowly(Ts... components) {
    std::byte* places[sizeof...(Ts) + 1];
    const Entity entity = detail::begin_spawn(*state_, detail::Bundle<Ts...>::shape, places);
    detail::move_all_into(places, components...);
    if (state_->has_notices) detail::deliver_notices(*state_);
    return entity;
}

template <class... Ranges>
    requires(sizeof...(Ranges) > 0)
std::vector<Entity> World::spawn_many(const Ranges&... components) {
    detail::check_bundle<detail::ElementOf<Ranges>...>();
    const std::size_t sizes[] = {std::size(components)...};
    std::vector<Entity> spawned;
    detail::spawn_copies(*state_, detail::Bundle<detail::ElementOf<Ranges>...>::shape, sizes, spawned,
                         [&](std::byte* const* places, std::size_t first, std::size_t count) {
                             (detail::copy_into(*places++, std::data(components) + first, count), ...);
                         });
    return spawned;
}

template <class... Ts>
inline void World::add(Entity entity, Ts... components) {
    detail::check_bundle<Ts...>();
    detail::WorldState& world = *state_;
    if constexpr (sizeof...(Ts) == 1) {
        (detail::add_one(world, world.set_of(detail::type_index<Ts>), entity, components), ...);
    } else {
        std::byte* places[sizeof...(Ts) + 1];
        detail::begin_add(world, entity, detail::Bundle<Ts...>::shape, places);
        detail::move_all_into(places, components...);
        if (world.has_notices) detail::deliver_notices(world);
    }
}

template <class... Ts>
inline void World::remove(Entity entity) {
    detail::check_removal<Ts...>();
    (detail::remove_one<Ts>(*state_, state_->set_of(detail::type_index<Ts>), entity), ...);
}

template <class Local, class Global, class Combine>
void World::propagate(Combine combine) {
    const std::span<const detail::Descent> steps = detail::plan_descent(*state_, type_of<Local>(), type_of<Global>());
    const detail::LoopScope scope(*state_);
    for (const detail::Descent& step : steps) {
        combine(detail::object_at<Local>(step.local), reinterpret_cast<const Global*>(step.parent),
                detail::object_at<Global>(step.global));
    }
}

} // namespace weft

#pragma once

// What it takes for a world to mirror a part of another, under handles that no restore takes back.

#include <weft/ecs/detail/tables.hpp>

namespace weft::detail {

/// A resource of the view. The tick systems with these names do not run.
struct SkippedSystems {
    static constexpr bool view = true;
    static constexpr const char* type_name = "weft::SkippedSystems";

    std::vector<std::string> names;
};

/// Keeps spawns from taking these indices, until an entity that has one is destroyed or the world is restored.
void set_indices_aside(World& world, const std::vector<bool>& by_index);
/// Brings a handle whose index was set aside to life, with no components. Destroys any other holder of the index.
void spawn_as(World& world, Entity entity);

/// The events of a type that were sent in the tick that is running, or with `finished` in the one that has just ended.
[[nodiscard]] EventSpan events_of_tick(const World& world, const TypeInfo& type, bool finished);
/// The running system's place in the schedule, as `EventTurn` has it.
[[nodiscard]] std::uint32_t present_turn(const World& world);
/// Takes back the pending events of that system and any after it. Call it before a tick has sent any.
void withdraw_events(World& world, std::uint32_t turn);

} // namespace weft::detail

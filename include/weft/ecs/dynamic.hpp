#pragma once

// A world seen through run-time types, for tools, saves and data-driven games. Each call keeps the rules of its typed
// twin in World. Not included by ecs.hpp, to keep that light.

#include <weft/core/value.hpp>
#include <weft/ecs/world.hpp>

#include <optional>

namespace weft {

/// Sorted by name. Empty for the dead.
[[nodiscard]] std::vector<const TypeInfo*> component_types(const World& world, Entity entity);
[[nodiscard]] std::optional<ConstValue> read_component(const World& world, Entity entity, const TypeInfo& type);
[[nodiscard]] std::optional<Value> write_component(World& world, Entity entity, const TypeInfo& type);

// These copy the values, which may be the world's own. Parent and Children are refused.
Entity spawn_values(World& world, std::span<const ConstValue> components);
void add_values(World& world, Entity entity, std::span<const ConstValue> components);
void remove_component(World& world, Entity entity, const TypeInfo& type);

/// A loop over the entities that have all of `types`, as `Query::each` makes it. `visit` gets a value of each.
void each_with(World& world, std::span<const TypeInfo* const> types,
               FunctionRef<void(Entity entity, std::span<const Value> components)> visit);

/// Sorted by name.
[[nodiscard]] std::vector<const TypeInfo*> resource_types(const World& world);
[[nodiscard]] std::optional<ConstValue> read_resource(const World& world, const TypeInfo& type);
[[nodiscard]] std::optional<Value> write_resource(World& world, const TypeInfo& type);
void insert_resource(World& world, ConstValue resource);

void send_event(World& world, ConstValue event);

/// The type that this world knows by that name, if it has met one.
[[nodiscard]] const TypeInfo* find_type(const World& world, std::string_view name);

} // namespace weft

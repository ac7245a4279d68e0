#pragma once

#include "component_set.hpp"

#include <weft/ecs/world.hpp>

namespace weft::detail::tilemap {

/// Writes into `live` the fields, entries and cells in which `after` differs from `before`.
void merge_value(Value live, ConstValue before, ConstValue after);

/// Makes in an entity the changes that lead from `before` to `after`, field by field and cell by cell. Whatever else
/// has happened to it stays.
void merge_components(World& world, Entity entity, const ComponentSet& before, const ComponentSet& after);

} // namespace weft::detail::tilemap

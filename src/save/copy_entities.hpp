#pragma once

#include <weft/ecs/world.hpp>

#include <span>
#include <vector>

namespace weft::detail {

/// Copies living entities and their descendants into another world, as one change. References among them follow, and
/// all others become `Entity{}`. Returns the copies: those of `chosen` in order, once each, and then the rest.
std::vector<Entity> copy_entities(const World& from, std::span<const Entity> chosen, World& to,
                                  std::vector<Entity>& roots);

} // namespace weft::detail

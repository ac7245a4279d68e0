#pragma once

#include <weft/ecs/world.hpp>

namespace weft::detail {

/// Warns of entities in a new game that will do nothing, for want of something that is easy to forget.
void warn_of_omissions(World& world);

} // namespace weft::detail

#pragma once

#include <cstdint>

namespace weft {
class World;
}

namespace weft::detail {

/// How often the world has been replaced whole, by a restore or a load. It is no part of the value.
[[nodiscard]] std::uint64_t restores_of(const World& world);

} // namespace weft::detail

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace weft::detail {

struct System;

/// Shared between a schedule, its world and the snapshots of that, so that one comparison shows that nothing changed.
using TickOrder = std::shared_ptr<const std::vector<std::string>>;

/// Names that every compiler spells alike.
[[nodiscard]] TickOrder order_of(std::span<System* const> systems);

/// For each of `present`, its turn in a tick of `former`. One that had none is placed after its predecessor.
[[nodiscard]] std::vector<std::uint32_t> former_turns(std::span<const std::string> present,
                                                      std::span<const std::string> former);

} // namespace weft::detail

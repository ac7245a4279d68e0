#pragma once

// Editors spell names as people do, and programs as programmers do.

#include <weft/core/detail/letters.hpp>

#include <string>
#include <string_view>

namespace weft::detail::tilemap {

/// "big_coin" for "BigCoin" or "Big coin", and "npc_guard" for "NPCGuard".
[[nodiscard]] std::string snake_case(std::string_view name);

/// Whether the two are loosely a letter apart, and too long for that to be chance, as it is for "hp" and "mp".
[[nodiscard]] bool is_slip_for(std::string_view written, std::string_view meant);

/// Of some fields or enumerators, the one with exactly this name, or else the first whose name is loosely the same.
template <class Range>
[[nodiscard]] const typename Range::value_type* find_loosely(const Range& all, std::string_view name) {
    for (const auto& named : all)
        if (named.name == name) return &named;
    const std::string wanted = loose(name);
    for (const auto& named : all)
        if (loose(named.name) == wanted) return &named;
    return nullptr;
}

} // namespace weft::detail::tilemap

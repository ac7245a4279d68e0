#pragma once

#include <weft/core/vec.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace weft::detail::steering {

/// One of those that keep apart.
struct Member {
    Vec2 position;           ///< Finite.
    float distance = 0;      ///< 0 for one that others avoid, and that avoids none.
    std::uint32_t index = 0; ///< Its entity's.
};

/// The push on each, no longer than 1, by its `index`. O(members), for each doubling among their distances.
[[nodiscard]] std::vector<Vec2> pushes_apart(std::span<const Member> members);

} // namespace weft::detail::steering

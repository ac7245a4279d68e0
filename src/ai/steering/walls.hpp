#pragma once

#include <weft/ai/path_grid.hpp>

#include <optional>

namespace weft::detail::steering {

struct Slide {
    Vec2 start;              ///< Where it was, once taken out of any wall that it was in.
    std::optional<Vec2> end; ///< None if nothing was in its way.
};

/// `position` and `motion` are finite.
[[nodiscard]] Slide slide_circle(const PathGrid& grid, Vec2 position, Vec2 motion, float radius);

} // namespace weft::detail::steering

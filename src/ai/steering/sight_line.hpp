#pragma once

#include <weft/ai/path_grid.hpp>

#include <optional>

namespace weft::detail {

/// How far along a line, from 0 to 1, sight is first blocked. `opaque` is asked only about cells of the map.
[[nodiscard]] std::optional<double> first_obstruction(const PathGrid& grid, Vec2 from, Vec2 to,
                                                      FunctionRef<bool(IVec2)> opaque);

} // namespace weft::detail

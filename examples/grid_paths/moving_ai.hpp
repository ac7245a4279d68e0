#pragma once

// The maps and scenarios of the Moving AI Lab's pathfinding benchmarks (Sturtevant, 2012).

#include <weft/ai/path_grid.hpp>
#include <weft/core/result.hpp>

#include <filesystem>

namespace moving_ai {

/// No step leads between land and water, so each is a grid of its own.
struct Map {
    weft::PathGrid land;  ///< `.`, `G` and the swamp `S`. The trees `T`, and `@` and `O`, are neither land nor water.
    weft::PathGrid water; ///< `W`.
};

struct Problem {
    weft::IVec2 start;
    weft::IVec2 goal;
    double length = 0; ///< As published.
    int line = 0;
};

// An error names the file, the line and the cause.

[[nodiscard]] weft::Result<Map> read_map(const std::filesystem::path& file);
/// Fields are parted by tabs or by spaces. A problem that was made for a map of another size is an error.
[[nodiscard]] weft::Result<std::vector<Problem>> read_scenario(const std::filesystem::path& file, weft::IVec2 map_size);

} // namespace moving_ai

#pragma once

#include "light_window.hpp"

namespace weft::voxel::detail {

/// A column's light, lowest chunk first.
using ColumnLight = std::vector<Shared<ChunkLight>>;

struct RelitChunk {
    std::size_t layer = 0; ///< Which chunk of its column.
    Shared<ChunkLight> light;
    CellBox changed;
};

/// The chunks of a column that a flooded window changes. With no light `before`, that is every one, and the window must
/// hold the whole column. Old light is never written to, since a job may be reading it.
[[nodiscard]] std::vector<RelitChunk> relight(const LightWindow& window, IVec2 column, const ColumnLight& before);

} // namespace weft::voxel::detail

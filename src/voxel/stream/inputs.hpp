#pragma once

// What a job is given. Each shares its chunks with the columns, and so is unmoved by whatever happens to those.

#include "columns.hpp"

namespace weft::voxel::detail {

/// All that a column's light depends on. The nine columns must have blocks.
class LightInput {
public:
    LightInput(const StreamColumns& columns, IVec2 place);

    [[nodiscard]] std::vector<RelitChunk> light(const BlockTypes& types) const;

private:
    IVec2 place_;
    std::array<ColumnBlocks, 9> blocks_;
    ColumnLight before_;
};

/// A block that no type is given for, and so is opaque.
[[nodiscard]] Block typeless_block(const BlockTypes& types);

/// What a chunk's neighbours are, below and above the world.
struct WorldEnds {
    Shared<Chunk> floor;
    Shared<ChunkLight> sky = ChunkLight(Light{.sky = max_light});
};

/// The nine columns must have light.
[[nodiscard]] Neighborhood neighbourhood_of(const StreamColumns& columns, IVec3 chunk, const WorldEnds& ends);

/// A chunk as the world now has it.
struct FetchedChunk {
    IVec3 place;
    Shared<Chunk> blocks;
    CellBox changed; ///< The bounds of the cells that differ from those held.
};

[[nodiscard]] FetchedChunk fetch_chunk(const Voxels& world, IVec3 place, const Shared<Chunk>& held);

} // namespace weft::voxel::detail

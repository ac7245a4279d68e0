#pragma once

#include <weft/voxel/mesher.hpp>

namespace bench {

/// A chunk with a border of one cell, along x, then z, then y.
struct PaddedChunk {
    static constexpr int side = weft::voxel::chunk_side + 2;

    std::array<std::uint8_t, side * side * side> blocks; ///< 0 is air, and all else is opaque.
    std::array<std::uint8_t, side * side * side> light;  ///< `Light::packed`, and 0 in an opaque block.
};

/// By block and then by face.
using PlainTiles = std::array<std::array<std::uint16_t, weft::voxel::face_count>, 4>;

/// The peer: tests the six neighbours of each block, and writes a quad for each face that shows.
void mesh_plainly(const PaddedChunk& chunk, const PlainTiles& tiles, bool shaded, weft::voxel::ChunkMesh& mesh);

} // namespace bench

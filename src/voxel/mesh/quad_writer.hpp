#pragma once

#include "rectangles.hpp"
#include "shades.hpp"

namespace weft::voxel::meshing {

inline constexpr std::size_t quad_batch = 256;

/// Turns masks into a mesh's quads.
struct QuadWriter {
    const Chunk* chunk = nullptr;
    const BitCube* surface = nullptr; ///< Null without water.
    const Shades* shades = nullptr;   ///< Null for an unshaded mesh.
    bool all_opaque = false;          ///< Of the cubes.
    /// For each entry of the palette and then each face: the tile in the high half, then the look, and in the low byte
    /// the flags above the glow.
    std::vector<std::uint32_t> styles;
    std::array<Quad, quad_batch> batch;

    /// Call it once `chunk` is set.
    void read_styles(const BlockTypes& types);
    void add_faces(Face face, const Rectangles& rectangles, ChunkMesh& mesh);
    void add_props(const BitCube& props, ChunkMesh& mesh) const;
};

} // namespace weft::voxel::meshing

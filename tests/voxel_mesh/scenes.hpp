#pragma once

#include <weft/core/random.hpp>
#include <weft/voxel/mesher.hpp>

#include <ostream>

namespace weft::voxel {

void PrintTo(const Quad& quad, std::ostream* out);

} // namespace weft::voxel

namespace mesh_test {

using namespace weft;
using namespace weft::voxel;

inline const Block stone("stone");
inline const Block grass("grass"); ///< With tiles 10 to 15.
inline const Block lamp("lamp");
inline const Block glass("glass");
inline const Block leaves("leaves"); ///< It sways.
inline const Block water("water");
inline const Block oil("oil"); ///< Looks like water.
inline const Block flower("flower");
inline const Block torch("torch");
inline const Block ghost("ghost");     ///< Looks empty.
inline const Block unknown("unknown"); ///< Has no type.

/// The blocks above, and air.
const std::vector<Block>& every_block();
const BlockTypes& test_types();

inline constexpr std::array<Face, face_count> every_face{Face::West, Face::East,  Face::Bottom,
                                                         Face::Top,  Face::North, Face::South};

/// Chunks with cells from -32 to 63 on each axis.
struct Scene : Neighborhood {
    explicit Scene(Block everywhere = air, Light lit = {.sky = max_light});

    void set(IVec3 cell, Block block);
    void fill(IVec3 first, IVec3 last, Block block);
    void shine(IVec3 cell, Light lit);
    /// Boxes of blocks and of light, all over the middle chunk and its border.
    void scatter(Random& random, std::span<const Block> palette, int boxes, int longest);

    [[nodiscard]] ChunkMesh mesh(const MeshOptions& options = {}) const;
};

/// Every cell is drawn from the palette, and each entry is used if there is room.
Chunk random_chunk(Random& random, std::span<const Block> palette);

} // namespace mesh_test

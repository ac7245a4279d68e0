#pragma once

#include "bit_cube.hpp"

#include <weft/voxel/mesher.hpp>

#include <vector>

namespace weft::voxel::meshing {

/// What meshing asks of a block type, as bits.
namespace trait {
inline constexpr std::uint8_t opaque = 1;
inline constexpr std::uint8_t clear = 2; ///< A cube that hides only its own kind.
inline constexpr std::uint8_t water = 4;
inline constexpr std::uint8_t prop = 8;
inline constexpr std::uint8_t sways = 16; ///< Of a cube.
} // namespace trait

inline std::uint8_t traits_of(const BlockType& type) {
    const unsigned sways = type.sways ? trait::sways : 0U;
    switch (type.look) {
    case Look::Opaque: return static_cast<std::uint8_t>(trait::opaque | sways);
    case Look::Cutout: return static_cast<std::uint8_t>(trait::clear | sways);
    case Look::Water: return static_cast<std::uint8_t>(trait::clear | trait::water | sways);
    case Look::Cross:
    case Look::Post: return trait::prop;
    case Look::Empty: break;
    }
    return 0;
}

/// What is in each cell of the middle chunk.
struct CellMasks {
    std::uint8_t present = 0; ///< The traits of the palette. The mask of any other is stale, but for `opaque`.
    BitCube opaque;
    BitCube clear;
    BitCube water;
    BitCube props;
    BitCube sways;
    /// Whether the next cell along the axis holds another block. It means nothing for the last cell.
    ByAxis<BitCube> changes;
    /// With the border, whose edges and corners are stale unless they were asked for.
    PaddedBits opaque_around;
    std::array<std::uint32_t, side> water_above; ///< By z, in the layer over the chunk. As stale as `water`.

    // Working memory.
    std::vector<std::uint8_t> traits;
    std::array<std::array<BitCube, 17>, 2> planes; ///< With a spare, since a pass reads a layer past the last.
};

void read_cells(const Chunk& chunk, const BlockTypes& types, CellMasks& masks);
/// Then completes `opaque_around` and `water_above`.
void read_border(const Neighborhood& chunks, const BlockTypes& types, bool with_edges, CellMasks& masks);

} // namespace weft::voxel::meshing

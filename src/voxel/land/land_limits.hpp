#pragma once

#include <weft/voxel/voxels.hpp>

namespace weft::voxel::detail {

/// Throws for a setting out of range.
void check_land_settings(const Terrain& terrain);
/// The same for the terrain that a program gives with its generator, whose version it is taken to know from then on.
void declare_land_settings(const Terrain& terrain);

[[nodiscard]] constexpr bool land_has_column(IVec2 column) {
    constexpr int edge = max_cell / chunk_side;
    return column.x >= -edge && column.x < edge && column.y >= -edge && column.y < edge;
}

[[nodiscard]] constexpr bool land_has_chunk(const Terrain& terrain, IVec3 place) {
    return place.y >= 0 && place.y < terrain.height / chunk_side && land_has_column({place.x, place.z});
}

} // namespace weft::voxel::detail

#pragma once

#include "block_library.hpp"
#include "column_cache.hpp"

namespace weft::voxel::detail {

/// What a world of blocks and all its copies share, outside the value.
class LandSource {
public:
    template <class... BlockOrigin>
    LandSource(const Terrain& terrain, Generator generator, std::size_t spare_columns, BlockOrigin... block_origin)
        : first_terrain(terrain), columns(std::move(generator), spare_columns), blocks(std::move(block_origin)...) {}

    Terrain first_terrain;
    ColumnCache columns;
    BlockLibrary blocks;
};

/// Throws unless the simulation with this view was given to `add_voxels`.
[[nodiscard]] const std::shared_ptr<LandSource>& land_source_in(const World& view);

} // namespace weft::voxel::detail

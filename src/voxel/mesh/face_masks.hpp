#pragma once

#include "cell_masks.hpp"

namespace weft::voxel::meshing {

/// Which faces show.
struct FaceMasks {
    ByFace<BitCube> shown;
    ByFace<bool> any;
    /// Water with no water above it. As stale as `CellMasks::water`.
    BitCube surface;
};

/// Also adds to `cells.changes` whatever else parts two faces of one block: the wind, and water's surface.
void find_faces(const Neighborhood& chunks, CellMasks& cells, FaceMasks& faces);

} // namespace weft::voxel::meshing

#include <weft/draw3d/canvas3.hpp>

namespace weft {

void Canvas3::voxels(const voxel::Voxels& voxels, const VoxelDrawOptions& options) {
    calls_.voxels = std::make_shared<const voxel::Voxels>(voxels.copy());
    calls_.voxel_options = options;
}

} // namespace weft

#pragma once

#include <weft/core/text.hpp>
#include <weft/core/vec.hpp>

namespace weft::voxel {

/// For messages.
[[nodiscard]] inline std::string cell_text(IVec3 cell) {
    return concat('(', cell.x, ", ", cell.y, ", ", cell.z, ')');
}

} // namespace weft::voxel

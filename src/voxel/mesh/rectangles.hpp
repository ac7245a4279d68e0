#pragma once

// Faces that look one way lie in 32 layers. To merge all the layers at once, a cube is turned so that each layer is a
// lane of a vector: the cell at `bit` of a layer's `line` is that bit of row `line * 32 + layer`.

#include "bit_cube.hpp"

namespace weft::voxel::meshing {

/// Which way the bits and the lines of a turned cube run.
constexpr Axis bit_axis(Axis normal) {
    return normal == Axis::X ? Axis::Y : Axis::X;
}
constexpr Axis line_axis(Axis normal) {
    return normal == Axis::Z ? Axis::Y : Axis::Z;
}

/// Returns `turned`, or `cube` itself if that already lies right.
const BitCube* turn(const BitCube& cube, Axis normal, BitCube& turned);

/// Turned cubes.
struct Rectangles {
    BitCube origins; ///< The lowest cell of each.
    BitCube links;   ///< The cells whose rectangle goes on to the next bit.
    /// The cells whose rectangle came from the line before, as bit `line` of row `bit * 32 + layer`.
    BitCube continued;
};

/// Covers `faces` greedily: as far along the bits as a rectangle can go, and then over as many lines. None crosses from
/// a cell in a cube of seams to the next one.
void merge_faces(const BitCube& faces, const BitCube& bit_seams, const BitCube& line_seams, Rectangles& rectangles);

} // namespace weft::voxel::meshing

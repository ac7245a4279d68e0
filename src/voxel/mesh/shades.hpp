#pragma once

#include "face_masks.hpp"

namespace weft::voxel::meshing {

/// A cell's block light in bits 0 to 5 and its sky light in 6 to 11, or else `opaque_shade`. The sum of four holds both
/// totals and the count of opaque cells.
using Shade = std::uint16_t;
inline constexpr unsigned sky_shift = 6;
inline constexpr unsigned opaque_shift = 12;
inline constexpr Shade opaque_shade = 1U << opaque_shift;

constexpr Shade shade_of(std::uint8_t packed_light) {
    return static_cast<Shade>((packed_light & 15U) | (packed_light & 0xf0U) << (sky_shift - 4));
}

constexpr std::uint8_t light_of(Shade open) {
    return static_cast<std::uint8_t>((open & 15) | (open >> (sky_shift - 4) & 0xf0));
}

/// The chunk and its border. Only the cells that touch a cell with a face, if only by a corner, are up to date.
struct Shades {
    /// Cell x of a row is at `padded_row(y, z) * padded_side + x + 1`.
    std::array<Shade, std::tuple_size_v<PaddedBits> * padded_side> cells;
    /// Whether the next cell along the axis has another shade.
    ByAxis<PaddedBits> changes;
};

void read_shades(const Neighborhood& chunks, const CellMasks& cells, const FaceMasks& faces, Shades& shades);

/// `seams` becomes `changes`, and each face whose shading is not the same all across it and the next along the axis.
void add_uneven(const Shades& shades, Face face, Axis along, const BitCube& changes, BitCube& seams);

} // namespace weft::voxel::meshing

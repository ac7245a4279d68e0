#include "face_masks.hpp"

#include "instruction_sets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "face_masks.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::voxel::meshing::HWY_NAMESPACE {
namespace {

/// The faces of `cubes` that no opaque block touches. Returns whether there are any.
bool find_uncovered(const BitCube& cubes, const PaddedBits& opaque, Face face, std::uint32_t* HWY_RESTRICT shown) {
    const IVec3 normal = normal_of(face);
    const std::uint64_t shift = static_cast<unsigned>(1 + normal.x);
    std::uint32_t any = 0;
    for (int y = 0; y < chunk_side; ++y) {
        const std::uint64_t* front = &opaque[padded_row(y + normal.y, normal.z)];
        const std::size_t first = row_of(y, 0);
        for (std::size_t z = 0; z < side; ++z) {
            shown[first + z] = cubes[first + z] & ~static_cast<std::uint32_t>(front[z] >> shift);
            any |= shown[first + z];
        }
    }
    return any != 0;
}

/// Hides the faces between clear blocks of one kind, within the chunk.
void hide_inner_faces(const CellMasks& cells, ByFace<BitCube>& shown) {
    for (std::size_t row = 0; row < row_count; ++row) {
        const std::uint32_t alike = cells.clear[row] & ~cells.changes[Axis::X][row] & ~0U >> 1U;
        shown[Face::East][row] &= ~alike;
        shown[Face::West][row] &= ~(alike << 1U);
    }
    const auto hide = [&](Axis axis, std::size_t first, std::size_t count, std::uint32_t* HWY_RESTRICT own,
                          std::uint32_t* HWY_RESTRICT next) HWY_ATTR {
        for (std::size_t row = first; row < first + count; ++row) {
            const std::uint32_t alike = cells.clear[row] & ~cells.changes[axis][row];
            own[row] &= ~alike;
            next[row] &= ~alike;
        }
    };
    hide(Axis::Y, 0, row_count - side, shown[Face::Top].data(), shown[Face::Bottom].data() + side);
    for (std::size_t first = 0; first < row_count; first += side)
        hide(Axis::Z, first, side - 1, shown[Face::South].data(), shown[Face::North].data() + 1);
}

/// The same across one side of the chunk, where the palettes differ.
void hide_outer_faces(const Neighborhood& chunks, const BitCube& clear, Face face, BitCube& shown) {
    const IVec3 normal = normal_of(face);
    const Chunk& own = *chunks.blocks[Neighborhood::slot({})];
    const Chunk& other = *chunks.blocks[Neighborhood::slot(normal)];
    const PackedCells own_cells(own);
    const PackedCells other_cells(other);
    const auto first = [](int step) { return step > 0 ? chunk_side - 1 : 0; };
    const auto last = [](int step) { return step < 0 ? 0 : chunk_side - 1; };
    const std::uint32_t outer = normal.x == 0 ? ~0U : 1U << first(normal.x);
    const std::size_t across = index_of(normal * normal * (chunk_side - 1));
    for (int y = first(normal.y); y <= last(normal.y); ++y) {
        for (int z = first(normal.z); z <= last(normal.z); ++z) {
            const std::size_t row = row_of(y, z);
            for (std::uint32_t left = shown[row] & clear[row] & outer; left != 0; left &= left - 1) {
                const int x = std::countr_zero(left);
                const std::size_t cell = index_of({x, y, z});
                if (own.palette()[own_cells[cell]] == other.palette()[other_cells[cell ^ across]])
                    shown[row] ^= 1U << x;
            }
        }
    }
}

void find_surface(CellMasks& cells, FaceMasks& faces) {
    BitCube& surface = faces.surface;
    constexpr std::size_t top = row_count - side;
    for (std::size_t row = 0; row < top; ++row) surface[row] = cells.water[row] & ~cells.water[row + side];
    for (std::size_t z = 0; z < side; ++z) surface[top + z] = cells.water[top + z] & ~cells.water_above[z];

    for (std::size_t row = 0; row < row_count; ++row) cells.changes[Axis::X][row] |= surface[row] ^ surface[row] >> 1U;
    for (std::size_t row = 0; row < top; ++row) cells.changes[Axis::Y][row] |= surface[row + side];
    for (std::size_t row = 0; row + 1 < row_count; ++row)
        cells.changes[Axis::Z][row] |= surface[row] ^ surface[row + 1];

    // A surface is drawn lowered, so it shows under an opaque block too. There it is shaded from its own layer, of
    // which the test for even shading knows nothing, so it stays unmerged.
    for (std::size_t row = 0; row < row_count; ++row) {
        const std::uint32_t covered = surface[row] & ~faces.shown[Face::Top][row];
        if (covered == 0) continue;
        faces.shown[Face::Top][row] |= covered;
        faces.any[Face::Top] = true;
        cells.changes[Axis::X][row] |= covered | covered >> 1U;
        cells.changes[Axis::Z][row] |= covered;
        if (row > 0) cells.changes[Axis::Z][row - 1] |= covered;
    }
}

} // namespace

void find_all(const Neighborhood& chunks, CellMasks& cells, FaceMasks& faces) {
    const bool with_clear = (cells.present & trait::clear) != 0;
    BitCube cubes = cells.opaque;
    if (with_clear)
        for (std::size_t row = 0; row < row_count; ++row) cubes[row] |= cells.clear[row];
    for (const Face face : all_faces)
        faces.any[face] = find_uncovered(cubes, cells.opaque_around, face, faces.shown[face].data());

    if (with_clear) {
        hide_inner_faces(cells, faces.shown);
        for (const Face face : all_faces) {
            hide_outer_faces(chunks, cells.clear, face, faces.shown[face]);
            std::uint32_t any = 0;
            for (const std::uint32_t row : faces.shown[face]) any |= row;
            faces.any[face] = any != 0;
        }
    }
    if ((cells.present & trait::water) != 0) find_surface(cells, faces);
    // The wind moves corners, and a merged face would have too few.
    if ((cells.present & trait::sways) != 0)
        for (BitCube& changes : cells.changes)
            for (std::size_t row = 0; row < row_count; ++row) changes[row] |= cells.sways[row];
}

} // namespace weft::voxel::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::voxel::meshing {

HWY_EXPORT(find_all);

void find_faces(const Neighborhood& chunks, CellMasks& cells, FaceMasks& faces) {
    HWY_DYNAMIC_DISPATCH(find_all)(chunks, cells, faces);
}

} // namespace weft::voxel::meshing
#endif

#include "shades.hpp"

#include "instruction_sets.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shades.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::voxel::meshing::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<Shade, side>;
constexpr std::size_t lane_count = hn::MaxLanes(Lanes());

/// Some of the padded rows.
struct RowList {
    std::array<std::uint16_t, padded_row_count + 1> rows;
    std::size_t count = 0;

    /// Without a branch, which would be a guess.
    void add_if(bool wanted, std::size_t row) {
        rows[count] = static_cast<std::uint16_t>(row);
        count += wanted ? 1 : 0;
    }
    [[nodiscard]] const std::uint16_t* begin() const { return rows.data(); }
    [[nodiscard]] const std::uint16_t* end() const { return rows.data() + count; }
};

/// The rows that have a face in or beside them, and those whose cell in the western or eastern border is needed too.
struct Needs {
    RowList rows;
    RowList west;
    RowList east;
};

void find_needs(const CellMasks& cells, const FaceMasks& faces, Needs& needs) {
    // Spreading runs over from the end of one layer to the start of the next, which is border and so empty.
    constexpr std::size_t margin = padded_side + 1;
    std::array<std::uint32_t, padded_row_count + 2 * margin> owners{};
    const std::uint32_t with_props = (cells.present & trait::prop) != 0 ? ~0U : 0U;
    for (int y = 0; y < chunk_side; ++y) {
        for (std::size_t z = 0; z < side; ++z) {
            std::uint32_t any = cells.props[row_of(y, 0) + z] & with_props;
            for (const BitCube& shown : faces.shown) any |= shown[row_of(y, 0) + z];
            owners[margin + padded_row(y, 0) + z] = any;
        }
    }
    for (std::size_t row = 0; row + 2 < owners.size(); ++row) owners[row] |= owners[row + 1] | owners[row + 2];
    for (std::size_t row = 0; row < padded_row_count; ++row)
        owners[row] |= owners[row + padded_side] | owners[row + 2 * padded_side];

    for (std::size_t row = 0; row < padded_row_count; ++row) needs.rows.add_if(owners[row] != 0, row);
    for (const std::size_t row : needs.rows) {
        needs.west.add_if((owners[row] & ~cells.opaque_around[row] & 1U) != 0, row);
        needs.east.add_if((owners[row] >> (side - 1) & ~cells.opaque_around[row] >> (side + 1) & 1U) != 0, row);
    }
}

/// Where a padded row's cells are kept.
struct RowSource {
    std::uint8_t slot; ///< For x from 0 to 31.
    std::uint8_t y;
    std::uint8_t z;
};

constexpr auto row_sources = [] {
    std::array<RowSource, padded_row_count> sources{};
    for (int y = -1; y <= chunk_side; ++y)
        for (int z = -1; z <= chunk_side; ++z)
            sources[padded_row(y, z)] = {static_cast<std::uint8_t>(Neighborhood::slot(chunk_of({0, y, z}))),
                                         static_cast<std::uint8_t>(y & 31), static_cast<std::uint8_t>(z & 31)};
    return sources;
}();

HWY_INLINE void widen(const std::uint8_t* light, std::uint64_t opaque, Shade* shades) {
    // A load that is wider than the stores which have just written the light would wait for them.
    const hn::CappedTag<Shade, 16> lanes;
    for (std::size_t x = 0; x < side; x += hn::MaxLanes(lanes)) {
        const auto packed = hn::PromoteTo(lanes, hn::LoadU(hn::Rebind<std::uint8_t, decltype(lanes)>(), light + x));
        const auto open = (packed & hn::Set(lanes, 15)) | hn::ShiftLeft<sky_shift>(hn::ShiftRight<4>(packed));
        const auto bits = std::bit_cast<std::array<std::uint8_t, 8>>(opaque >> x);
        hn::StoreU(hn::IfThenElse(hn::LoadMaskBits(lanes, bits.data()), hn::Set(lanes, opaque_shade), open), lanes,
                   shades + x);
    }
}

/// A bit for each cell of a padded row.
HWY_INLINE std::uint64_t differences(const Shade* row, const Shade* other) {
    const Lanes lanes;
    std::uint64_t alike = row[0] == other[0] ? 1 : 0;
    for (std::size_t x = 1; x <= side; x += lane_count) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(lanes, hn::LoadU(lanes, row + x) == hn::LoadU(lanes, other + x), bits.data());
        alike |= std::bit_cast<std::uint64_t>(bits) << x;
    }
    return ~(alike | std::uint64_t{row[side + 1] == other[side + 1]} << (side + 1));
}

/// Two faces are shaded evenly and alike if, in the layer in front, each of the three lines of four cells that they
/// take their corners from is of one shade. So this spreads the changes by one cell each way within that layer.
template <Axis Normal>
void spread_changes(const PaddedBits& uneven, IVec3 normal, const BitCube& changes, std::uint32_t* HWY_RESTRICT seams) {
    constexpr auto layer = static_cast<std::ptrdiff_t>(padded_side);
    for (int y = 0; y < chunk_side; ++y) {
        const std::uint64_t* front = &uneven[padded_row(y + normal.y, normal.z)];
        const std::size_t first = row_of(y, 0);
        for (std::size_t z = 0; z < side; ++z) {
            const auto three = [](const std::uint64_t* row, std::ptrdiff_t step)
                                   HWY_ATTR { return row[-step] | row[0] | row[step]; };
            std::uint64_t found = 0;
            if constexpr (Normal == Axis::X) {
                found = three(front + z - layer, 1) | three(front + z, 1) | three(front + z + layer, 1);
                found >>= std::uint64_t{static_cast<unsigned>(1 + normal.x)};
            } else {
                found = three(front + z, Normal == Axis::Y ? 1 : layer);
                found |= found >> 1U | found >> 2U;
            }
            seams[first + z] = changes[first + z] | static_cast<std::uint32_t>(found);
        }
    }
}

} // namespace

void read_needed(const Neighborhood& chunks, const CellMasks& cells, const FaceMasks& faces, Shades& shades) {
    Needs needs;
    find_needs(cells, faces, needs);
    std::array<const ChunkLight*, 27> lit{};
    for (std::size_t slot = 0; slot < lit.size(); ++slot) lit[slot] = &*chunks.light[slot];

    std::array<std::uint8_t, side> light{};
    for (const std::size_t row : needs.rows) {
        const std::uint64_t opaque = cells.opaque_around[row] >> 1U;
        const RowSource source = row_sources[row];
        if (static_cast<std::uint32_t>(~opaque) != 0) lit[source.slot]->unpack_row(source.y, source.z, light);
        Shade* const to = &shades.cells[row * padded_side];
        widen(light.data(), opaque, to + 1);
        to[0] = to[side + 1] = opaque_shade;
    }
    const auto read_ends = [&](const RowList& rows, int x) HWY_ATTR {
        for (const std::size_t row : rows) {
            const RowSource source = row_sources[row];
            const ChunkLight& beside = *lit[x < 0 ? source.slot - 1U : source.slot + 1U];
            shades.cells[row * padded_side + (x < 0 ? 0 : side + 1)] =
                shade_of(beside.get({x & 31, source.y, source.z}).packed());
        }
    };
    read_ends(needs.west, -1);
    read_ends(needs.east, chunk_side);

    for (const std::size_t row : needs.rows) {
        const Shade* const own = &shades.cells[row * padded_side];
        shades.changes[Axis::X][row] = differences(own, own + 1);
        shades.changes[Axis::Y][row] = differences(own, own + padded_row_count);
        shades.changes[Axis::Z][row] = differences(own, own + padded_side);
    }
}

void spread_any(const Shades& shades, Face face, Axis along, const BitCube& changes, BitCube& seams) {
    const PaddedBits& uneven = shades.changes[along];
    switch (axis_of(face)) {
    case Axis::X: return spread_changes<Axis::X>(uneven, normal_of(face), changes, seams.data());
    case Axis::Y: return spread_changes<Axis::Y>(uneven, normal_of(face), changes, seams.data());
    case Axis::Z: return spread_changes<Axis::Z>(uneven, normal_of(face), changes, seams.data());
    }
}

} // namespace weft::voxel::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::voxel::meshing {

HWY_EXPORT(read_needed);
HWY_EXPORT(spread_any);

void read_shades(const Neighborhood& chunks, const CellMasks& cells, const FaceMasks& faces, Shades& shades) {
    HWY_DYNAMIC_DISPATCH(read_needed)(chunks, cells, faces, shades);
}

void add_uneven(const Shades& shades, Face face, Axis along, const BitCube& changes, BitCube& seams) {
    HWY_DYNAMIC_DISPATCH(spread_any)(shades, face, along, changes, seams);
}

} // namespace weft::voxel::meshing
#endif

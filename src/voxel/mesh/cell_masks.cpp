#include "cell_masks.hpp"

#include "instruction_sets.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cell_masks.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::voxel::meshing::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<std::uint32_t, side>;
constexpr std::size_t lane_count = hn::MaxLanes(Lanes());

using Traits = std::span<const std::uint8_t>;
/// For each bit of a place in the palette, the cells that have it set.
using Planes = std::span<const BitCube>;

/// Beyond so many entries of a palette, looking each cell up is quicker than matching each entry.
constexpr std::ptrdiff_t most_matched = 32;

/// Sends the even bits of a stream one way and the odd bits the other (Hacker's Delight, 7-2).
void unzip(const void* stream, std::uint32_t* HWY_RESTRICT even, std::uint32_t* HWY_RESTRICT odd) {
    for (std::size_t index = 0; index < row_count; ++index) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const std::byte*>(stream) + index * sizeof word, sizeof word);
        const auto exchange = [&](unsigned distance, std::uint64_t lower) HWY_ATTR {
            const std::uint64_t moved = (word ^ word >> distance) & lower;
            word ^= moved ^ moved << distance;
        };
        exchange(1, 0x2222222222222222U);
        exchange(2, 0x0c0c0c0c0c0c0c0cU);
        exchange(4, 0x00f000f000f000f0U);
        exchange(8, 0x0000ff000000ff00U);
        exchange(16, 0x00000000ffff0000U);
        even[index] = static_cast<std::uint32_t>(word);
        odd[index] = static_cast<std::uint32_t>(word >> 32U);
    }
}

Planes split_into_planes(const Chunk& chunk, CellMasks& masks) {
    const auto bits = static_cast<std::size_t>(chunk.bits());
    const void* from = chunk.words().data();
    BitCube* to = masks.planes[0].data();
    if (bits == 1) std::memcpy(to->data(), from, sizeof(BitCube));
    // Stream n holds the bits whose number leaves n when divided by the count of streams.
    for (std::size_t streams = 1, round = 0; streams < bits; streams *= 2, ++round, from = to) {
        to = masks.planes[round % 2].data();
        for (std::size_t cube = 0; cube < bits / 2; ++cube)
            unzip(static_cast<const std::byte*>(from) + 2 * cube * sizeof(BitCube), to[cube].data(),
                  to[cube + bits / 2].data());
    }
    return {to, bits};
}

void find_changes(Planes planes, ByAxis<BitCube>& changes) {
    const Lanes lanes;
    for (std::size_t row = 0; row < row_count; row += lane_count) {
        auto along_x = hn::Zero(lanes);
        auto along_y = along_x;
        auto along_z = along_x;
        for (const BitCube& plane : planes) {
            const std::uint32_t* const rows = plane.data() + row;
            const auto own = hn::Load(lanes, rows);
            along_x = along_x | (own ^ hn::ShiftRight<1>(own));
            along_y = along_y | (own ^ hn::Load(lanes, rows + side));
            along_z = along_z | (own ^ hn::LoadU(lanes, rows + 1));
        }
        hn::Store(along_x, lanes, &changes[Axis::X][row]);
        hn::Store(along_y, lanes, &changes[Axis::Y][row]);
        hn::Store(along_z, lanes, &changes[Axis::Z][row]);
    }
}

/// `found` becomes the cells that hold one of `entries`, or with `inverted` all the others.
void match_entries(Planes planes, std::span<const std::uint32_t> entries, bool inverted, BitCube& found) {
    const Lanes lanes;
    constexpr std::size_t batch = 8; // Vectors that stay in registers.
    for (std::size_t first = 0; first < row_count; first += batch * lane_count) {
        hn::Vec<Lanes> matched[batch];
        for (auto& rows : matched) rows = hn::Set(lanes, inverted ? ~0U : 0U);
        for (const std::uint32_t entry : entries) {
            hn::Vec<Lanes> others[batch];
            for (auto& rows : others) rows = hn::Zero(lanes);
            for (std::size_t bit = 0; bit < planes.size(); ++bit) {
                const auto wanted = hn::Set(lanes, 0U - (entry >> bit & 1U));
                for (std::size_t part = 0; part < batch; ++part)
                    others[part] = others[part] | (hn::Load(lanes, &planes[bit][first + part * lane_count]) ^ wanted);
            }
            for (std::size_t part = 0; part < batch; ++part) matched[part] = matched[part] ^ hn::Not(others[part]);
        }
        for (std::size_t part = 0; part < batch; ++part)
            hn::Store(matched[part], lanes, &found[first + part * lane_count]);
    }
}

void select_cells(const Chunk& chunk, Planes planes, Traits traits, std::uint8_t wanted, BitCube& found) {
    const auto has = [&](std::uint8_t its) { return (its & wanted) != 0; };
    const std::ptrdiff_t with = std::ranges::count_if(traits, has);
    const std::ptrdiff_t without = std::ssize(traits) - with;
    if (std::min(with, without) <= most_matched) {
        const bool usual = with > without;
        std::array<std::uint32_t, most_matched> unusual{};
        std::size_t count = 0;
        for (std::uint32_t entry = 0; entry < traits.size(); ++entry)
            if (has(traits[entry]) != usual) unusual[count++] = entry;
        return match_entries(planes, std::span(unusual).first(count), usual, found);
    }
    const PackedCells cells(chunk);
    for (std::size_t row = 0; row < row_count; ++row) {
        std::uint32_t bits = 0;
        for (std::size_t x = 0; x < side; ++x) bits |= (has(traits[cells[row * side + x]]) ? 1U : 0U) << x;
        found[row] = bits;
    }
}

} // namespace

void read_middle(const Chunk& chunk, const BlockTypes& types, CellMasks& masks) {
    masks.traits.clear();
    masks.present = 0;
    for (const Block block : chunk.palette()) masks.present |= masks.traits.emplace_back(traits_of(types[block]));

    const Planes planes = split_into_planes(chunk, masks);
    find_changes(planes, masks.changes);
    select_cells(chunk, planes, masks.traits, trait::opaque, masks.opaque);
    for (const auto& [wanted, found] : {std::pair(trait::clear, &masks.clear), std::pair(trait::water, &masks.water),
                                        std::pair(trait::prop, &masks.props), std::pair(trait::sways, &masks.sways)})
        if ((masks.present & wanted) != 0) select_cells(chunk, planes, masks.traits, wanted, *found);

    for (int y = 0; y < chunk_side; ++y)
        for (std::size_t z = 0; z < side; ++z)
            masks.opaque_around[padded_row(y, 0) + z] = std::uint64_t{masks.opaque[row_of(y, 0) + z]} << 1U;
}

} // namespace weft::voxel::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::voxel::meshing {

HWY_EXPORT(read_middle);

void read_cells(const Chunk& chunk, const BlockTypes& types, CellMasks& masks) {
    HWY_DYNAMIC_DISPATCH(read_middle)(chunk, types, masks);
}

} // namespace weft::voxel::meshing
#endif

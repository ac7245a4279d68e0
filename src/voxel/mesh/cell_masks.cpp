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

std::uint8_t traits_of(const BlockType& type) {
    const unsigned sways = type.sways ? trait::sways : 0U;
    switch (type.look) {
    case Look::Opaque: return static_cast<std::uint8_t>(trait::opaque | sways);
    case Look::Cutout: return static_cast<std::uint8_t>(trait::clear | sways);
    case Look::Water: return static_cast<std::uint8_t>(trait::clear | trait::water | sways);
    case Look::Cross:
    case Look::Post: return trait::prop;
    case Look::Empty: break;
    }
    return 0;
}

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

/// Tells which cells of a chunk have a trait, straight from its words.
template <std::size_t Bits>
class TraitReader {
public:
    /// `has` is 0 or 1 for each place in the palette.
    TraitReader(const Chunk& chunk, Traits has) : words_(chunk.words().data()), has_(has.data()) {
        for (std::size_t entry = 0; Bits <= 4 && entry < std::min<std::size_t>(has.size(), 16); ++entry)
            set_ |= std::uint32_t{has[entry]} << entry;
    }

    [[nodiscard]] HWY_INLINE std::uint64_t cell(std::size_t row, std::size_t x) const {
        const std::uint64_t entry = from(row, x) & entry_mask;
        return Bits <= 4 ? std::uint64_t{set_} >> entry & 1U : has_[entry];
    }

    [[nodiscard]] HWY_INLINE std::uint64_t row(std::size_t row) const {
        std::uint64_t found = 0;
        if constexpr (Bits == 0) {
            found = 0U - (set_ & 1U);
        } else if constexpr (Bits <= 4) {
            const hn::CappedTag<std::uint32_t, 8> lanes;
            const auto one = hn::Set(lanes, 1);
            const auto shifts = hn::Iota(lanes, 0) * hn::Set(lanes, Bits);
            for (std::size_t x = 0; x < side; x += hn::MaxLanes(lanes)) {
                const auto entries = hn::Set(lanes, static_cast<std::uint32_t>(from(row, x))) >> shifts;
                const auto chosen = hn::Set(lanes, set_) >> (entries & hn::Set(lanes, entry_mask));
                std::array<std::uint8_t, 8> bits{};
                hn::StoreMaskBits(lanes, hn::TestBit(chosen, one), bits.data());
                found |= std::uint64_t{bits[0]} << x;
            }
        } else {
            for (std::size_t x = 0; x < side; ++x) found |= cell(row, x) << x;
        }
        return found;
    }

private:
    static constexpr std::uint32_t entry_mask = (1U << Bits) - 1;

    /// The word that holds a cell, with that cell lowest.
    [[nodiscard]] HWY_INLINE std::uint64_t from(std::size_t row, std::size_t x) const {
        if constexpr (Bits == 0) return 0;
        if constexpr (Bits == 1) return words_[row / 2] >> (row % 2 * side + x);
        return words_[row * (Bits / 2) + x * Bits / 64] >> (x * Bits % 64);
    }

    const std::uint64_t* words_;
    const std::uint8_t* has_;
    std::uint32_t set_ = 0; ///< The same as bits, for a small palette.
};

template <class Visit>
void read_trait(const Chunk& chunk, const BlockTypes& types, std::uint8_t wanted, std::vector<std::uint8_t>& has,
                Visit visit) {
    has.clear();
    for (const Block block : chunk.palette()) has.push_back((traits_of(types[block]) & wanted) != 0 ? 1 : 0);
    const bool all_alike = std::ranges::count(has, has[0]) == std::ssize(has);
    switch (all_alike ? 0 : chunk.bits()) {
    case 0: return visit(TraitReader<0>(chunk, has));
    case 1: return visit(TraitReader<1>(chunk, has));
    case 2: return visit(TraitReader<2>(chunk, has));
    case 4: return visit(TraitReader<4>(chunk, has));
    case 8: return visit(TraitReader<8>(chunk, has));
    default: return visit(TraitReader<16>(chunk, has));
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

/// The cells from `first` to `last` on one axis of the padded chunk, that lie in the chunk at an offset.
struct Reach {
    int first;
    int last;

    explicit Reach(int offset)
        : first(offset < 0 ? -1 : offset * chunk_side), last(offset == 0 ? chunk_side - 1 : first) {}
};

/// A chunk with no offset in x starts its rows, so it must come before those to its west and east.
void read_border(const Chunk& chunk, IVec3 offset, const BlockTypes& types, CellMasks& masks) {
    read_trait(chunk, types, trait::opaque, masks.traits, [&](auto reader) HWY_ATTR {
        const Reach ys(offset.y);
        const Reach zs(offset.z);
        const auto count = static_cast<std::size_t>(zs.last - zs.first + 1);
        for (int y = ys.first; y <= ys.last; ++y) {
            const std::size_t from = row_of(y & 31, zs.first & 31);
            std::uint64_t* HWY_RESTRICT to = &masks.opaque_around[padded_row(y, zs.first)];
            if (offset.x == 0) {
                for (std::size_t z = 0; z < count; ++z) to[z] = reader.row(from + z) << 1U;
            } else if (offset.x < 0) {
                for (std::size_t z = 0; z < count; ++z) to[z] |= reader.cell(from + z, side - 1);
            } else {
                for (std::size_t z = 0; z < count; ++z) to[z] |= reader.cell(from + z, 0) << (side + 1);
            }
        }
    });
}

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

} // namespace

void read_all(const Neighbourhood& chunks, const BlockTypes& types, bool with_edges, CellMasks& masks) {
    read_middle(*chunks.blocks[Neighbourhood::slot({})], types, masks);
    for (const int x : {0, -1, 1}) {
        for (int y = -1; y <= 1; ++y) {
            for (int z = -1; z <= 1; ++z) {
                const int steps = x * x + y * y + z * z;
                if (steps == 1 || (steps > 1 && with_edges))
                    read_border(*chunks.blocks[Neighbourhood::slot({x, y, z})], {x, y, z}, types, masks);
            }
        }
    }
    if ((masks.present & trait::water) == 0) return;
    const Chunk& above = *chunks.blocks[Neighbourhood::slot({0, 1, 0})];
    read_trait(above, types, trait::water, masks.traits, [&](auto reader) HWY_ATTR {
        for (std::size_t z = 0; z < side; ++z) masks.water_above[z] = static_cast<std::uint32_t>(reader.row(z));
    });
}

} // namespace weft::voxel::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::voxel::meshing {

HWY_EXPORT(read_all);

void read_cells(const Neighbourhood& chunks, const BlockTypes& types, bool with_edges, CellMasks& masks) {
    HWY_DYNAMIC_DISPATCH(read_all)(chunks, types, with_edges, masks);
}

} // namespace weft::voxel::meshing
#endif

#include "cell_masks.hpp"

#include "instruction_sets.hpp"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "border_masks.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::voxel::meshing::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Tells which cells of a chunk have a trait, straight from its words.
template <std::size_t Bits>
class TraitReader {
public:
    /// `has` is 0 or 1 for each place in the palette.
    TraitReader(const Chunk& chunk, std::span<const std::uint8_t> has)
        : words_(chunk.words().data()), has_(has.data()) {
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
        if constexpr (Bits == 1) {
            std::uint32_t half = 0;
            std::memcpy(&half, reinterpret_cast<const std::byte*>(words_) + row * sizeof half, sizeof half);
            return half >> x;
        }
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

/// The cells from `first` to `last` on one axis of the padded chunk, that lie in the chunk at an offset.
struct Reach {
    int first;
    int last;

    explicit Reach(int offset)
        : first(offset < 0 ? -1 : offset * chunk_side), last(offset == 0 ? chunk_side - 1 : first) {}
};

/// A chunk with no offset in x starts its rows, so it must come before those to its west and east.
void read_neighbour(const Chunk& chunk, IVec3 offset, const BlockTypes& types, CellMasks& masks) {
    read_trait(chunk, types, trait::opaque, masks.traits, [&](auto reader) HWY_ATTR {
        const Reach ys(offset.y);
        const Reach zs(offset.z);
        const std::size_t count = offset.z == 0 ? side : 1;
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

} // namespace

void read_around(const Neighborhood& chunks, const BlockTypes& types, bool with_edges, CellMasks& masks) {
    for (const int x : {0, -1, 1}) {
        for (int y = -1; y <= 1; ++y) {
            for (int z = -1; z <= 1; ++z) {
                const int steps = x * x + y * y + z * z;
                if (steps == 1 || (steps > 1 && with_edges))
                    read_neighbour(*chunks.blocks[Neighborhood::slot({x, y, z})], {x, y, z}, types, masks);
            }
        }
    }
    if ((masks.present & trait::water) == 0) return;
    const Chunk& above = *chunks.blocks[Neighborhood::slot({0, 1, 0})];
    read_trait(above, types, trait::water, masks.traits, [&](auto reader) HWY_ATTR {
        for (std::size_t z = 0; z < side; ++z) masks.water_above[z] = static_cast<std::uint32_t>(reader.row(z));
    });
}

} // namespace weft::voxel::meshing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::voxel::meshing {

HWY_EXPORT(read_around);

void read_border(const Neighborhood& chunks, const BlockTypes& types, bool with_edges, CellMasks& masks) {
    HWY_DYNAMIC_DISPATCH(read_around)(chunks, types, with_edges, masks);
}

} // namespace weft::voxel::meshing
#endif

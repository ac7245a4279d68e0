#include <weft/voxel/chunk.hpp>

#include "cell_text.hpp"

#include <weft/core/detail/type_access.hpp>
#include <weft/core/detail/type_hooks.hpp>
#include <weft/core/error.hpp>

#include <algorithm>
#include <bit>
#include <map>

namespace weft::voxel {
namespace {

using PalettePlaces = std::array<std::uint16_t, chunk_volume>;

int bits_for_palette(std::size_t size) {
    return size <= 1 ? 0 : static_cast<int>(std::bit_ceil(std::bit_width(size - 1) + std::size_t{0}));
}

/// Hands `work` the width as a constant, so that its loops unroll.
template <class Work>
void with_cell_bits(int bits, const Work& work) {
    switch (bits) {
    case 1: work(std::integral_constant<std::size_t, 1>()); break;
    case 2: work(std::integral_constant<std::size_t, 2>()); break;
    case 4: work(std::integral_constant<std::size_t, 4>()); break;
    case 8: work(std::integral_constant<std::size_t, 8>()); break;
    case 16: work(std::integral_constant<std::size_t, 16>()); break;
    default: break;
    }
}

} // namespace

Chunk::Chunk(Block everywhere) : palette_{everywhere} {}

Chunk::Chunk(std::span<const Block> palette, std::span<const std::uint16_t, chunk_volume> cells) {
    std::uint16_t highest = 0;
    for (const std::uint16_t place : cells) highest = std::max(highest, place);
    if (highest >= palette.size())
        throw Error(concat("a chunk's cell is at place ", highest, " of a palette of ", palette.size()));
    pack(palette.first(std::size_t{highest} + 1), cells, 0);
}

void Chunk::refuse_outside(IVec3 within) {
    throw Error(concat("a chunk has no cell ", cell_text(within), "; each number is from 0 to ", chunk_side - 1));
}

void Chunk::pack(std::span<const Block> palette, std::span<const std::uint16_t, chunk_volume> cells,
                 std::size_t spare) {
    // First whether each entry is used, and then where it goes.
    std::vector<std::uint16_t> moved_to(palette.size());
    for (const std::uint16_t place : cells) moved_to[place] = 1;
    std::vector<Block> kept;
    std::map<Block, std::uint16_t> places;
    for (std::size_t place = 0; place < palette.size(); ++place) {
        if (moved_to[place] == 0) continue;
        const auto [entry, is_new] = places.try_emplace(palette[place], static_cast<std::uint16_t>(kept.size()));
        if (is_new) kept.push_back(palette[place]);
        moved_to[place] = entry->second;
    }

    const int bits = bits_for_palette(kept.size() + spare);
    std::vector<std::uint64_t> words(chunk_volume * static_cast<std::size_t>(bits) / 64);
    with_cell_bits(bits, [&](auto width) {
        const std::uint16_t* cell = cells.data();
        for (std::uint64_t& word : words) {
            std::uint64_t packed = 0;
            for (std::size_t shift = 0; shift < 64; shift += width) packed |= std::uint64_t{moved_to[*cell++]} << shift;
            word = packed;
        }
    });
    palette_ = std::move(kept);
    words_ = std::move(words);
    bits_ = bits;
}

void Chunk::unpack(std::span<std::uint16_t, chunk_volume> cells) const {
    if (bits_ == 0) std::ranges::fill(cells, std::uint16_t{0});
    with_cell_bits(bits_, [&](auto width) {
        constexpr std::uint64_t lowest = (std::uint64_t{1} << decltype(width)::value) - 1;
        std::uint16_t* cell = cells.data();
        for (const std::uint64_t word : words_)
            for (std::size_t shift = 0; shift < 64; shift += width)
                *cell++ = static_cast<std::uint16_t>(word >> shift & lowest);
    });
}

std::size_t Chunk::place_for(Block block) {
    const auto found = std::ranges::find(palette_, block);
    if (found != palette_.end()) return static_cast<std::size_t>(found - palette_.begin());
    if (palette_.size() > mask()) {
        PalettePlaces cells;
        unpack(cells);
        pack(palette_, cells, 1);
    }
    palette_.push_back(block);
    return palette_.size() - 1;
}

void Chunk::fill(IVec3 first, IVec3 last, Block block) {
    require_within(first);
    require_within(last);
    if (first == IVec3{} && index_of(last) == chunk_volume - 1) {
        *this = Chunk(block);
        return;
    }
    const std::uint64_t place = place_for(block);
    if (bits_ == 0) return;
    for (int y = first.y; y <= last.y; ++y) {
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                const std::size_t bit = index_of({x, y, z}) * static_cast<std::size_t>(bits_);
                std::uint64_t& word = words_[bit / 64];
                word = (word & ~(mask() << (bit % 64))) | place << (bit % 64);
            }
        }
    }
}

std::size_t Chunk::bytes() const {
    return sizeof(Chunk) + palette_.capacity() * sizeof(Block) + words_.capacity() * sizeof(std::uint64_t);
}

bool operator==(const Chunk& a, const Chunk& b) {
    // An edit only adds to the end of a palette, so this is the usual case.
    const auto [left, right] = std::ranges::mismatch(a.palette_, b.palette_);
    if (a.bits_ == b.bits_ && (left == a.palette_.end() || right == b.palette_.end())) return a.words_ == b.words_;
    for (int y = 0; y < chunk_side; ++y)
        for (int z = 0; z < chunk_side; ++z)
            for (int x = 0; x < chunk_side; ++x)
                if (a.get({x, y, z}) != b.get({x, y, z})) return false;
    return true;
}

void Chunk::describe_to(weft::detail::TypeBuilder& builder) {
    weft::detail::describe_kind(builder, TypeKind::Text, weft::detail::text_accessors<Chunk>());
    weft::detail::describe_heap_bytes(
        builder, [](const std::byte* self) { return weft::detail::object_at<Chunk>(self).bytes() - sizeof(Chunk); });
}

} // namespace weft::voxel

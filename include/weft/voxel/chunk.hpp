#pragma once

#include <weft/core/detail/type_descriptor.hpp>
#include <weft/voxel/block.hpp>

#include <span>
#include <vector>

namespace weft::voxel {

inline constexpr int chunk_side = 32;
inline constexpr std::size_t chunk_volume = 32768;

/// Which chunk holds a cell: x = -1 is in chunk -1.
[[nodiscard]] constexpr IVec3 chunk_of(IVec3 cell) {
    return {cell.x >> 5, cell.y >> 5, cell.z >> 5};
}
/// Where in its chunk a cell is, from 0 to 31.
[[nodiscard]] constexpr IVec3 within_chunk(IVec3 cell) {
    return {cell.x & 31, cell.y & 31, cell.z & 31};
}
/// The x and z of the upright stack of chunks that holds a cell.
[[nodiscard]] constexpr IVec2 column_of(IVec3 cell) {
    return {cell.x >> 5, cell.z >> 5};
}
/// The order of a chunk's cells in every array: along x, then z, then y.
[[nodiscard]] constexpr std::size_t index_of(IVec3 within) {
    const int index = within.x + (within.z + within.y * chunk_side) * chunk_side;
    return static_cast<std::size_t>(index);
}

/// A cube of blocks, as a palette and as few bits a cell as that needs: none, if it is all one block.
class Chunk {
public:
    static constexpr const char* type_name = "weft::voxel::Chunk";

    Chunk() : Chunk(air) {}
    explicit Chunk(Block everywhere);
    /// From each cell's place in `palette`, by `index_of`. Entries that no cell uses are dropped, and repeated
    /// ones are merged. Throws for a place beyond the palette.
    Chunk(std::span<const Block> palette, std::span<const std::uint16_t, chunk_volume> cells);

    /// O(1). Throws outside 0 to 31.
    [[nodiscard]] Block get(IVec3 within) const {
        require_within(within);
        if (bits_ == 0) return palette_[0];
        const std::size_t bit = index_of(within) * static_cast<std::size_t>(bits_);
        return palette_[words_[bit / 64] >> (bit % 64) & mask()];
    }
    /// O(palette), unless a new block makes it repack.
    void set(IVec3 within, Block block) { fill(within, within, block); }
    /// Every cell from `first` up to `last`, both included.
    void fill(IVec3 first, IVec3 last, Block block);

    // For passes over the whole.

    /// Each block that it holds, once, and perhaps some that it once held.
    [[nodiscard]] std::span<const Block> palette() const { return palette_; }
    /// 0, 1, 2, 4, 8 or 16.
    [[nodiscard]] int bits() const { return bits_; }
    /// Each cell's place in the palette, by `index_of` and from each word's lowest bit.
    [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }
    void unpack(std::span<std::uint16_t, chunk_volume> cells) const;

    /// What it takes in memory.
    [[nodiscard]] std::size_t bytes() const;

    /// Chunks with the same blocks have the same text, whatever their palettes. Bad text throws.
    [[nodiscard]] std::string to_text() const;
    [[nodiscard]] static Chunk from_text(std::string_view text);
    friend bool operator==(const Chunk& a, const Chunk& b);

    static void describe_to(weft::detail::TypeBuilder& builder);

private:
    static void require_within(IVec3 within) {
        if (within != within_chunk(within)) refuse_outside(within);
    }
    [[noreturn]] static void refuse_outside(IVec3 within);
    [[nodiscard]] std::uint64_t mask() const { return (std::uint64_t{1} << bits_) - 1; }
    void pack(std::span<const Block> palette, std::span<const std::uint16_t, chunk_volume> cells, std::size_t spare);
    [[nodiscard]] std::size_t place_for(Block block);

    std::vector<Block> palette_;
    std::vector<std::uint64_t> words_;
    int bits_ = 0;
};

} // namespace weft::voxel

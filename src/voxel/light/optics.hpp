#pragma once

#include "cell_box.hpp"

#include <weft/voxel/block_types.hpp>

namespace weft::voxel::detail {

// All that light needs to know of a block is one byte, its optics: what it gives off in the high four bits, and in the
// low four what it costs to enter. Nothing is left after a cost of 15, so that stands for opaque.

inline constexpr std::uint8_t clear_optics = 1;
inline constexpr std::uint8_t opaque_optics = max_light;

/// A chunk, as light sees it. It borrows the chunk.
class ChunkOptics {
public:
    ChunkOptics(const Chunk& chunk, const BlockTypes& types);

    [[nodiscard]] bool clear() const { return even_ && palette_[0] == clear_optics; }
    [[nodiscard]] bool glows() const { return glows_; }

    /// Writes the cells of `part`, which is within 0 to 31. Its first goes to `to`, and those along x follow.
    void copy(const CellBox& part, std::uint8_t* to, std::size_t row_stride, std::size_t layer_stride) const;

private:
    const Chunk* chunk_;
    std::vector<std::uint8_t> palette_;
    bool even_ = true;
    bool glows_ = false;
};

} // namespace weft::voxel::detail

#pragma once

// What rays and boxes share.

#include <weft/core/text.hpp>
#include <weft/voxel/queries.hpp>

namespace weft::voxel {

/// The order in which faces that are crossed at the same moment are taken. With y last, a box that meets the very edge
/// of a ledge lands on it.
inline constexpr std::array<std::size_t, 3> crossing_order{0, 2, 1};

using CellAxes = std::array<int, 3>;

[[nodiscard]] constexpr IVec3 cell_from_axes(const CellAxes& axes) {
    return {axes[0], axes[1], axes[2]};
}

[[nodiscard]] constexpr std::array<double, 3> axes_of(DVec3 v) {
    return {v.x, v.y, v.z};
}

/// Throws unless every part of `v` is from `lowest` to `highest`.
inline void require_axes_within(DVec3 v, double lowest, double highest, std::string_view what) {
    for (const double part : axes_of(v))
        if (!(part >= lowest && part <= highest))
            throw Error(concat(what, " is (", v.x, ", ", v.y, ", ", v.z, "), and each number must be from ", lowest,
                               " to ", highest));
}

/// Well past the world's edge, yet no cell in reach overflows.
inline constexpr double max_query_position = 1.5 * max_cell;

inline constexpr auto is_solid_type = [](const BlockType& type) { return type.solid; };

/// Reads cells that lie close together, looking up a chunk or a type only when it changes.
class BlockCursor {
public:
    BlockCursor(const Voxels& voxels, BlockFilter counts)
        : voxels_(&voxels), types_(&voxels.types()), counts_(counts) {}

    [[nodiscard]] Block get(IVec3 cell) {
        if (place_ != chunk_of(cell)) {
            chunk_ = voxels_->chunk(chunk_of(cell));
            place_ = chunk_of(cell);
        }
        return chunk_->get(within_chunk(cell));
    }

    [[nodiscard]] bool counts(IVec3 cell) {
        if (const Block block = get(cell); judged_ != block) {
            verdict_ = counts_((*types_)[block]);
            judged_ = block;
        }
        return verdict_;
    }

private:
    const Voxels* voxels_;
    const BlockTypes* types_;
    BlockFilter counts_;
    std::optional<IVec3> place_;
    Shared<Chunk> chunk_;
    std::optional<Block> judged_;
    bool verdict_ = false;
};

} // namespace weft::voxel

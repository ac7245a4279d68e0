#pragma once

#include "cell_box.hpp"

#include <weft/core/function_ref.hpp>
#include <weft/core/shared.hpp>
#include <weft/voxel/light.hpp>

namespace weft::voxel::detail {

/// How many steps light can take and still be seen.
inline constexpr int light_reach = max_light - 1;

/// A column's chunks, lowest first.
using ColumnBlocks = std::vector<Shared<Chunk>>;
/// Gives the chunks of the column at a place, or none if they are not loaded.
using BlockSource = FunctionRef<std::span<const Shared<Chunk>>(IVec2 column)>;

/// Works out the light in a box from the blocks alone. Light goes no farther than `light_reach`, except straight down,
/// so a flood of the box, that margin and all that is above is exact. Nothing is ever retracted, and no order of edits
/// or loads can matter.
class LightWindow {
public:
    /// Of a box, along x and z. With its margins and a wall, a row is 64 bytes and a layer is 64 rows.
    static constexpr int widest = 34;

    /// The calling thread's, which keeps its memory from one flood to the next.
    [[nodiscard]] static LightWindow& of_this_thread();

    /// A cell's light is right only if the columns within `light_reach` of it are loaded.
    void flood(const CellBox& box, BlockSource blocks, const BlockTypes& types);

    [[nodiscard]] const CellBox& box() const { return box_; }
    /// From this y up there is full sky light and no other.
    [[nodiscard]] int open_sky() const { return origin_.y + static_cast<int>(layers_) + 1; }
    /// Cells of the box from `first` along x, as `Light::packed`.
    void read(IVec3 first, std::span<std::uint8_t> cells) const;

private:
    static constexpr std::size_t row_size = 64;

    [[nodiscard]] std::size_t offset_of(IVec3 cell) const;
    void gather(BlockSource blocks, const BlockTypes& types);
    void drop_sky();
    void kindle();
    void spread(std::uint8_t* levels);
    void spread_in_layer(std::uint8_t* levels, std::size_t y);

    CellBox box_;
    /// The arrays have a layer below and above, and an opaque wall on each side. This is their first cell.
    IVec3 origin_;
    std::size_t layers_ = 0; ///< Without those two.
    std::size_t rows_ = 0;   ///< Of a layer, with the walls.
    bool glows_ = false;
    std::vector<std::uint8_t> optics_;
    std::vector<std::uint8_t> sky_;
    std::vector<std::uint8_t> block_;
    /// By layer, a bit for each row: those that could be brighter, and those beside one that has brightened.
    std::vector<std::uint64_t> open_;
    std::vector<std::uint64_t> unsettled_;
};

} // namespace weft::voxel::detail

#pragma once

#include "cells.hpp"

#include <span>

namespace weft::detail {

/// Which open cells are joined. No step cuts a corner, so eight neighbours join the same cells as four.
/// Each block of cells is split into patches by itself, so an edit redoes one block and then joins the patches anew.
class Regions {
public:
    using Blocks = CellBlocks<32>;

    explicit Regions(const FlatCells& cells);

    /// Each box lies within one block.
    void repair(const FlatCells& cells, std::span<const SpotBox> changes);
    /// Both cells are open.
    [[nodiscard]] bool joined(const FlatCells& cells, Spot one, Spot other) const;

private:
    /// A patch of this block touches one of the next.
    struct Link {
        std::uint16_t here = 0;
        std::uint16_t there = 0;

        friend bool operator==(Link, Link) = default;
    };
    struct Block {
        std::uint32_t patches = 0;
        std::uint32_t first_patch = 0; ///< Among those of all blocks.
        std::vector<Link> east;
        std::vector<Link> south;
    };

    void find_patches(const FlatCells& cells, std::size_t block);
    void find_links(const FlatCells& cells, std::size_t block);
    void join_patches();

    Blocks layout_;
    std::vector<Block> blocks_;
    std::vector<std::uint16_t> patch_at_;  ///< By cell, within its block.
    std::vector<std::uint32_t> region_of_; ///< By patch.
};

} // namespace weft::detail

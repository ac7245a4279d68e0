#pragma once

#include "common.hpp"

namespace voxels {

/// The blocks to hand. None runs out.
struct Hotbar {
    static constexpr std::size_t size = 9;

    std::array<Block, size> slots;
    std::size_t chosen = 0;

    [[nodiscard]] static Hotbar for_a_new_world();
    [[nodiscard]] Block held() const { return slots[chosen % size]; }
    /// Chooses the slot that has it, or else puts it in the chosen one.
    void take(Block block);
};

/// Whether the player may have it.
[[nodiscard]] bool can_be_held(const Voxels& land, Block block);

// Messages. One for a slot or a block that cannot be had does nothing.

struct ChooseSlot {
    std::size_t slot = 0;
};
/// To the right, and round from the last slot to the first.
struct TurnHotbar {
    int slots = 1;
};
struct FillSlot {
    Block block;
};

void add_hotbar(Simulation& simulation);

} // namespace voxels

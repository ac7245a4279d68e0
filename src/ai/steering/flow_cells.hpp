#pragma once

#include <weft/ai/flow_field.hpp>

// How a flow field's cells are stored.
namespace weft::detail::flow {

// A step costs one of these times the sum of its two cells' costs. Whole numbers make ties exact, and 239 / 169 is the
// root of 2 to 1 part in 100,000.
inline constexpr std::uint32_t straight = 169;
inline constexpr std::uint32_t diagonal = 239;
inline constexpr std::uint32_t one_cell = 2 * straight;
inline constexpr std::uint32_t goal_cost = 1;
inline constexpr std::uint32_t highest_cost = static_cast<std::uint32_t>(FlowField::max_reach) * one_cell + goal_cost;

/// In the order of the bits of `FlowChunk::ways`: clockwise, so the odd ones are diagonal.
inline constexpr std::array<IVec2, 8> steps{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

struct Slot {
    std::size_t chunk = 0;
    std::size_t cell = 0;
};

/// None for a cell that the map has no room for.
[[nodiscard]] inline std::optional<Slot> slot_of(const FlowMap& map, IVec2 cell) {
    constexpr std::size_t side = FlowChunk::side;
    const std::size_t x = static_cast<unsigned>(cell.x);
    const std::size_t y = static_cast<unsigned>(cell.y);
    const std::size_t chunk = y / side * map.columns + x / side;
    if (x / side >= map.columns || y >= PathGrid::max_side || chunk >= map.chunks.size()) return std::nullopt;
    return Slot{chunk, y % side * side + x % side};
}

struct Cell {
    std::uint32_t cost = 0;
    std::uint8_t ways = 0;

    [[nodiscard]] bool reached() const { return cost != 0; }
};

[[nodiscard]] inline Cell read(const FlowMap& map, IVec2 cell) {
    const std::optional<Slot> slot = slot_of(map, cell);
    if (!slot || !map.chunks[slot->chunk]) return {};
    const FlowChunk& chunk = **map.chunks[slot->chunk];
    return {chunk.costs[slot->cell], chunk.ways[slot->cell]};
}

/// What a follower needs to know about a place.
struct Bearing {
    Vec2 direction;
    float distance = 0; ///< In pixels. Exact in a goal's cell, and a guess elsewhere.
};

[[nodiscard]] Bearing bearing_at(const FlowField& field, Vec2 position);

} // namespace weft::detail::flow

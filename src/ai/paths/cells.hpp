#pragma once

// A grid's cells as searches read them: one flat array, with a blocked border so that no step checks its bounds.

#include <weft/core/vec.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace weft::detail {

/// A cell, counted from the corner of the border.
struct Spot {
    std::int16_t x = 0;
    std::int16_t y = 0;

    [[nodiscard]] static constexpr Spot at(int x, int y) {
        return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
    }
    [[nodiscard]] static constexpr Spot of(IVec2 cell) { return at(cell.x + 1, cell.y + 1); }
    [[nodiscard]] constexpr IVec2 cell() const { return {x - 1, y - 1}; }

    friend constexpr Spot operator+(Spot spot, IVec2 step) { return at(spot.x + step.x, spot.y + step.y); }
    friend constexpr bool operator==(Spot, Spot) = default;
};

/// From `first` to `last`, both included. It begins empty.
struct SpotBox {
    Spot first{INT16_MAX, INT16_MAX};
    Spot last{-1, -1};

    [[nodiscard]] constexpr bool empty() const { return last.x < first.x; }
    /// Has one branch for its caller to mispredict, and not four.
    [[nodiscard]] constexpr bool holds(Spot spot) const {
        return ((spot.x - first.x) | (last.x - spot.x) | (spot.y - first.y) | (last.y - spot.y)) >= 0;
    }
    [[nodiscard]] constexpr bool overlaps(SpotBox other) const {
        return ((other.last.x - first.x) | (last.x - other.first.x) | (other.last.y - first.y) |
                (last.y - other.first.y)) >= 0;
    }
    constexpr void take_in(SpotBox other) {
        first = {std::min(first.x, other.first.x), std::min(first.y, other.first.y)};
        last = {std::max(last.x, other.last.x), std::max(last.y, other.last.y)};
    }
    constexpr void take_in(Spot spot) { take_in({spot, spot}); }
};

/// East, south, west or north.
using Heading = std::uint32_t;
constexpr std::array<IVec2, 4> heading_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

[[nodiscard]] constexpr Heading right_of(Heading heading) {
    return (heading + 1) % 4;
}
[[nodiscard]] constexpr Heading left_of(Heading heading) {
    return (heading + 3) % 4;
}

/// Fixed point, so that a sum does not depend on its order. It holds the dearest path through the largest grid.
using PathCost = std::uint64_t;
constexpr PathCost straight_cost = PathCost{1} << 28U;
constexpr PathCost diagonal_cost = 379'625'062; ///< Times the root of 2. Both are even, so a mean is exact.

/// The cost across open ground, with diagonal steps.
[[nodiscard]] inline PathCost octile_cost(Spot from, Spot to) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    return static_cast<PathCost>(across + down) * straight_cost -
           static_cast<PathCost>(std::min(across, down)) * (2 * straight_cost - diagonal_cost);
}

class FlatCells {
public:
    explicit FlatCells(IVec2 size) : size_(size), costs_(static_cast<std::size_t>((size.x + 2) * (size.y + 2))) {}

    /// Without the border.
    [[nodiscard]] IVec2 size() const { return size_; }
    [[nodiscard]] SpotBox inside() const { return {{1, 1}, Spot::at(size_.x, size_.y)}; }
    /// `box` and the cells around it, short of the border.
    [[nodiscard]] SpotBox around(SpotBox box) const {
        return {Spot::at(std::max(box.first.x - 1, 1), std::max(box.first.y - 1, 1)),
                Spot::at(std::min(box.last.x + 1, size_.x), std::min(box.last.y + 1, size_.y))};
    }

    [[nodiscard]] std::size_t count() const { return costs_.size(); }
    [[nodiscard]] int offset(IVec2 step) const { return step.y * (size_.x + 2) + step.x; }
    [[nodiscard]] std::uint32_t index(Spot spot) const { return static_cast<std::uint32_t>(offset({spot.x, spot.y})); }
    /// Add an `offset` to reach a neighbour.
    [[nodiscard]] const std::uint8_t* at(Spot spot) const { return &costs_[index(spot)]; }
    [[nodiscard]] std::uint8_t* at(Spot spot) { return &costs_[index(spot)]; }

private:
    IVec2 size_;
    std::vector<std::uint8_t> costs_;
};

/// Cuts a grid into square blocks, which are numbered row by row.
template <int Side>
class CellBlocks {
public:
    static constexpr std::size_t side = Side;

    explicit CellBlocks(IVec2 size) : size_(size), across_((size.x + Side - 1) / Side) {}

    [[nodiscard]] std::size_t across() const { return static_cast<std::size_t>(across_); }
    [[nodiscard]] std::size_t count() const { return across() * static_cast<std::size_t>((size_.y + Side - 1) / Side); }
    [[nodiscard]] std::size_t block_of(Spot spot) const {
        return static_cast<std::size_t>(spot.y - 1) / side * across() + static_cast<std::size_t>(spot.x - 1) / side;
    }
    [[nodiscard]] SpotBox box_of(std::size_t block) const {
        const IVec2 before = IVec2{static_cast<int>(block) % across_, static_cast<int>(block) / across_} * Side;
        return {Spot::of(before), Spot::at(std::min(before.x + Side, size_.x), std::min(before.y + Side, size_.y))};
    }

private:
    IVec2 size_;
    int across_;
};

template <class Visit>
void each_spot(SpotBox box, const Visit& visit) {
    for (int y = box.first.y; y <= box.last.y; ++y) {
        for (int x = box.first.x; x <= box.last.x; ++x) visit(Spot::at(x, y));
    }
}

} // namespace weft::detail

#pragma once

#include "jump_bits.hpp"

namespace weft::detail {

/// For each cell, which headings lead to a corner and which diagonal steps are open. The start of a search is seldom a
/// corner, so its fan cannot be stored. With these it costs one load for each cell, and scans only where it will land.
class CornerSights {
public:
    CornerSights(const FlatCells& cells, const JumpBits& bits);

    /// `bits` is repaired already, and has changed only within `box`.
    void repair(const FlatCells& cells, const JumpBits& bits, SpotBox box);

    /// Lands as `JumpBits::fan_all_round` does.
    template <class Land>
    void fan_all_round(const FlatCells& cells, const JumpBits& bits, Spot from, const Land& land) const {
        const auto look = [&](Spot spot, Heading heading) { land(bits.next_stop(spot, heading), heading); };
        const std::uint8_t* const start = &sights_[cells.index(from)];
        for (Heading heading = 0; heading < 4; ++heading) {
            if ((*start & corner_ahead(heading)) != 0) look(from, heading);
            const Heading other = right_of(heading);
            const IVec2 step = heading_steps[heading] + heading_steps[other];
            const int offset = cells.offset(step);
            const unsigned open = diagonal_open(heading);
            const unsigned of_interest = open | corner_ahead(heading) | corner_ahead(other);
            const std::uint8_t* sight = start;
            for (int gone = 0; (*sight & open) != 0;) {
                do {
                    sight += offset;
                    ++gone;
                } while ((*sight & of_interest) == open);
                if ((*sight & corner_ahead(heading)) != 0) look(from + step * gone, heading);
                if ((*sight & corner_ahead(other)) != 0) look(from + step * gone, other);
            }
        }
    }

private:
    [[nodiscard]] static constexpr unsigned corner_ahead(Heading heading) { return 1U << heading; }
    /// The step between a heading and the one to its right.
    [[nodiscard]] static constexpr unsigned diagonal_open(Heading heading) { return 16U << heading; }

    /// Returns whether that changed it.
    bool mark(const FlatCells& cells, Spot spot, unsigned bit, bool value);

    std::vector<std::uint8_t> sights_;
};

} // namespace weft::detail

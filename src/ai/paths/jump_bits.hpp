#pragma once

// Jump point search (Harabor and Grastien, 2011, 2014). Of equally short paths it follows only the one that takes its
// diagonal steps first, and that path turns outwards only just past the corner of a wall. So a search need stop at no
// other cell. The rows and columns are packed into bits, which find the next such corner or wall in a few instructions.

#include "cells.hpp"

#include <bit>
#include <cstring>

namespace weft::detail {

class JumpBits {
public:
    explicit JumpBits(const FlatCells& cells);

    void repair(const FlatCells& cells, SpotBox change);

    /// Whether a wall ends beside a path that arrives here on this heading.
    [[nodiscard]] bool is_corner(Spot spot, Heading heading) const { return bit(corners_, place(spot, heading)); }

    /// The next wall or corner on a heading.
    [[nodiscard]] Spot next_stop(Spot from, Heading heading) const {
        return from + heading_steps[heading] * steps_to_stop(place(from, heading));
    }

    /// Whether the way is open that goes diagonally for as long as that helps, and then straight.
    [[nodiscard]] bool reaches(const FlatCells& cells, Spot from, Spot to) const;

    /// Calls `land(spot, heading)` for each corner that a path can go to next, having arrived at a corner on `heading`.
    /// Returns a box around every cell that it crossed or stopped at.
    template <class Land>
    SpotBox fan_out(const FlatCells& cells, Spot from, Heading heading, const Land& land) const {
        SpotBox seen{from, from};
        go_straight(from, heading, seen, land);
        for (const Heading side : {right_of(heading), left_of(heading)}) {
            if (!wall_ends(cells, from, heading, side)) continue;
            go_straight(from, side, seen, land);
            go_diagonally(cells, from, heading, side, seen, land);
        }
        return seen;
    }

    /// The same from the start, where every direction is open.
    template <class Land>
    void fan_all_round(const FlatCells& cells, Spot from, const Land& land) const {
        SpotBox seen;
        for (Heading heading = 0; heading < 4; ++heading) {
            go_straight(from, heading, seen, land);
            go_diagonally(cells, from, heading, right_of(heading), seen, land);
        }
    }

private:
    /// Each heading has its own copy of the grid, turned so that a step on that heading is to the next bit.
    struct Plane {
        int origin = 0;
        IVec2 per_step;

        [[nodiscard]] int offset(IVec2 step) const { return step.x * per_step.x + step.y * per_step.y; }
    };

    [[nodiscard]] static bool wall_ends(const FlatCells& cells, Spot spot, Heading heading, Heading side) {
        const std::uint8_t* beside = cells.at(spot + heading_steps[side]);
        return *beside != 0 && beside[-cells.offset(heading_steps[heading])] == 0;
    }
    [[nodiscard]] static bool bit(const std::vector<std::uint8_t>& bits, int place) {
        return (bits[static_cast<std::size_t>(place) / 8] >> (place & 7) & 1) != 0;
    }
    [[nodiscard]] int place(Spot spot, Heading heading) const {
        return planes_[heading].origin + planes_[heading].offset({spot.x, spot.y});
    }

    /// How many steps lead to the next wall or corner.
    [[nodiscard]] int steps_to_stop(int from) const {
        static_assert(std::endian::native == std::endian::little);
        for (int steps = 1;; steps += 56) {
            const auto first = static_cast<std::size_t>(from) + static_cast<std::size_t>(steps);
            std::uint64_t word = 0;
            std::memcpy(&word, &stops_[first / 8], sizeof word);
            word >>= first % 8;
            if (word != 0) return steps + std::countr_zero(word);
        }
    }

    template <class Land>
    void go_straight(Spot from, Heading heading, SpotBox& seen, const Land& land) const {
        const int start = place(from, heading);
        const int steps = steps_to_stop(start);
        const Spot stop = from + heading_steps[heading] * steps;
        seen.take_in(stop);
        if (bit(corners_, start + steps)) land(stop, heading);
    }

    /// Looks along both headings from each cell of the diagonal between them.
    template <class Land>
    void go_diagonally(const FlatCells& cells, Spot from, Heading one, Heading other, SpotBox& seen,
                       const Land& land) const {
        const IVec2 step = heading_steps[one] + heading_steps[other];
        const int one_side = cells.offset(heading_steps[one]);
        const int other_side = cells.offset(heading_steps[other]);
        struct Look {
            Heading heading;
            int place;
            int per_step;
            int furthest = 0;
        };
        Look first{one, place(from, one), planes_[one].offset(step)};
        Look second{other, place(from, other), planes_[other].offset(step)};
        int gone = 0;
        const auto look_along = [&](Look& look) {
            look.place += look.per_step;
            const int steps = steps_to_stop(look.place);
            look.furthest = std::max(look.furthest, gone + steps);
            if (bit(corners_, look.place + steps))
                land(from + (step * gone + heading_steps[look.heading] * steps), look.heading);
        };
        const std::uint8_t* cell = cells.at(from);
        while (cell[one_side] != 0 && cell[other_side] != 0 && cell[one_side + other_side] != 0) {
            cell += one_side + other_side;
            ++gone;
            look_along(first);
            look_along(second);
        }
        seen.take_in(from + (heading_steps[one] * first.furthest + heading_steps[other] * second.furthest));
    }

    std::array<Plane, 4> planes_;
    std::vector<std::uint8_t> stops_; ///< Walls and corners.
    std::vector<std::uint8_t> corners_;
};

} // namespace weft::detail

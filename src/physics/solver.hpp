#pragma once

#include "touches.hpp"

namespace weft::detail::physics {

/// Finds the velocities and shifts of one step, by the soft-step method of Erin Catto's "Solver2D" (2024): each substep
/// solves soft constraints once, moves the bodies, and solves once more without the push against overlap.
///
/// Contacts are coloured so that no two of a colour share a dynamic body. Within a colour their order then changes
/// nothing, which is why lanes and threads can share them out in any way.
class Solver {
public:
    void solve(const Step& step, Bodies& bodies, std::span<TouchRun> runs, JointSolver& joints, Team& team);

private:
    /// Contacts between dynamic bodies have this many colours, and so do anchored ones. Each kind has one more for
    /// those that are left over.
    static constexpr std::size_t colours_of_a_kind = 32;

    struct Colour {
        std::vector<Touch*> touches;
        std::size_t first_block = 0;
    };

    void colour(std::span<TouchRun> runs, std::size_t bodies);
    void run_colours(Pass pass, const Step& step, Motions& motions, Team& team);

    std::array<Colour, 2 * (colours_of_a_kind + 1)> colours_;
    std::vector<std::array<std::uint32_t, 2>> used_; ///< By body and kind, a bit for each colour.
    std::vector<ContactBlock> blocks_;
    Touch padding_;
};

} // namespace weft::detail::physics

#pragma once

#include "bounces.hpp"
#include "continuous.hpp"
#include "sleep.hpp"
#include "solver.hpp"

namespace weft::detail::physics {

/// The rigid bodies' part of a step.
class Dynamics {
public:
    /// Returns whether `layout` is now out of date.
    bool advance(const Step& step, Layout& layout, std::span<const PairRecord> before, std::vector<PairRecord>& after,
                 Team& team);
    /// Adds how far each dynamic body went.
    void list_travels(std::vector<Travel>& travels) const;

private:
    Bodies bodies_;
    JointSolver joints_;
    Exemptions exemptions_;
    Bats bats_;
    Sleep sleep_;
    Touches touches_;
    Solver solver_;
    Bounces bounces_;
    Continuous continuous_;
};

} // namespace weft::detail::physics

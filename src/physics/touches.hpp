#pragma once

#include "touch_run.hpp"

namespace weft::detail::physics {

/// The narrow phase: finds where solid colliders meet, and carries their impulses from step to step.
class Touches {
public:
    void find_pairs(const Step& step, const Layout& layout, const Bodies& bodies, Team& team);
    /// Call it again if any body wakes.
    void find(const Step& step, const Layout& layout, const Bodies& bodies, const Exemptions& exemptions,
              std::span<const PairRecord> before, Team& team);
    /// Makes the records, once the solver has filled in the impulses, and sends the events.
    void record(const Step& step, const Layout& layout, std::vector<PairRecord>& after, Team& team);

    [[nodiscard]] std::span<TouchRun> runs() { return std::span(runs_).first(runs_used_); }

private:
    PairFinder finder_{0.1F};
    std::span<const Pair> pairs_;
    std::vector<TouchRun> runs_;
    std::size_t runs_used_ = 0;
};

} // namespace weft::detail::physics

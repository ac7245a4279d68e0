#pragma once

#include "touches.hpp"

namespace weft::detail::physics {

/// Restitution. The solver stops bodies where they meet, and this then gives back a part of the speed they came with.
class Bounces {
public:
    /// Before the solver.
    void find(const Step& step, const Layout& layout, std::span<TouchRun> runs, const Motions& motions);
    /// After it.
    void apply(Motions& motions);

private:
    struct Bounce {
        Touch* touch = nullptr;
        std::array<float, 2> speeds{}; ///< At which each point is to leave, or 0.
        std::array<float, 2> impulses{};
    };

    std::vector<Bounce> bounces_;
};

} // namespace weft::detail::physics

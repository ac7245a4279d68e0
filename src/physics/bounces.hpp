#pragma once

#include "joint_solver.hpp"
#include "touches.hpp"

namespace weft::detail::physics {

/// Restitution, in two ways. Loose bodies that meet at one point knock each other before the solver, a pair at a time,
/// which makes no energy and passes a blow down a row of balls. Any others are stopped by the solver, which knows what
/// holds them, and are then given back a part of the speed they came with.
class Bounces {
public:
    /// Before the solver.
    void begin(const Step& step, const Layout& layout, std::span<TouchRun> runs, std::span<const JointLink> joints,
               Bodies& bodies);
    /// After it.
    void finish(Motions& motions);

private:
    struct Knock {
        Touch* touch = nullptr;
        std::size_t order = 0;
        float restitution = 0;
        float slowest = 0;
        float impulse = 0;
    };

    struct Bounce {
        Touch* touch = nullptr;
        std::array<float, 2> speeds{}; ///< At which each point is to leave, or 0.
        std::array<float, 2> impulses{};
    };

    void find_held(std::span<const TouchRun> runs, std::span<const JointLink> joints, const Bodies& bodies);
    void find_knocks(const Step& step, const Layout& layout, std::span<TouchRun> runs, const Bodies& bodies);
    void pass_knocks(const Step& step, Motions& motions);
    void find_bounces(const Step& step, const Layout& layout, std::span<TouchRun> runs, const Bodies& bodies);

    std::vector<std::uint8_t> held_; ///< For each body: whether it has a joint, or a touch that is flat or dead.
    std::vector<Knock> knocks_;
    /// The solver moves a body as if its knocks came as the step began. This is the difference.
    std::vector<Twist> delays_;
    std::vector<Bounce> bounces_;
};

} // namespace weft::detail::physics

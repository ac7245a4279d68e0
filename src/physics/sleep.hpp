#pragma once

#include "bats.hpp"
#include "touches.hpp"

namespace weft::detail::physics {

/// Bodies that touch or are joined make an island, which sleeps and wakes as one. A sleeper keeps a signature of all
/// that it fell asleep with, so the game wakes it by changing anything, and need not say so.
class Sleep {
public:
    void wake_changed(const Step& step, const Layout& layout, Bodies& bodies, std::span<const JointLink> joints,
                      const Bats& bats, Team& team);
    /// Returns whether any woke.
    bool wake_disturbed(const Step& step, Bodies& bodies, std::span<const TouchRun> runs);
    /// After the solver. Gives an island to each body that is to sleep from now on.
    void lull(const Step& step, const Layout& layout, Bodies& bodies, std::span<const TouchRun> runs,
              std::span<const JointLink> joints, Team& team);

private:
    void sign_joints(std::span<const JointLink> joints, std::size_t bodies);
    [[nodiscard]] std::uint32_t signature_of(BodyIndex index, const Step& step, const Layout& layout,
                                             const Bodies& bodies) const;
    bool wake_islands(const Step& step, Bodies& bodies);
    [[nodiscard]] BodyIndex root_of(BodyIndex index);
    void join(BodyIndex a, BodyIndex b, const Bodies& bodies);

    std::vector<Entity> waking_;
    std::vector<Hash> joint_signatures_;
    std::vector<BodyIndex> parents_;
    std::vector<std::uint8_t> restless_;
};

} // namespace weft::detail::physics

#pragma once

#include "bodies.hpp"
#include "swing.hpp"

namespace weft::detail::physics {

/// The kinematic parts that go farther in a step than contacts look ahead. What lies in their way must be awake, and
/// swept however slow it is itself.
class Bats {
public:
    void read(const Step& step, const Layout& layout, const Bodies& bodies);

    /// Whether one comes near a body that goes by `motion`, and moves more than `leeway` as seen from it.
    [[nodiscard]] bool may_strike(BodyIndex index, Vec2 motion, float leeway, const Layout& layout,
                                  const Bodies& bodies) const {
        return !proxies_.empty() && search(index, motion, leeway, layout, bodies);
    }

private:
    [[nodiscard]] bool search(BodyIndex index, Vec2 motion, float leeway, const Layout& layout,
                              const Bodies& bodies) const;

    std::vector<Swing> swings_;
    std::vector<Proxy> proxies_; ///< Each has the place of its swing for an id.
    SpatialHash ways_;
};

} // namespace weft::detail::physics

#pragma once

#include "bats.hpp"
#include "exemptions.hpp"

namespace weft::detail::physics {

/// Keeps fast bodies from passing through things. After the solver, each is swept along its shift and stopped at the
/// first thing in its way. It keeps its velocity, and the next step's contact deals with that.
class Continuous {
public:
    /// Also holds every body to the speed limit, and stops one that the solver has thrown to infinity.
    void stop_fast_bodies(const Step& step, const Layout& layout, Bodies& bodies, const Exemptions& exemptions,
                          const Bats& bats, Team& team);

private:
    struct alignas(64) Run {
        std::vector<BodyIndex> fast;
        std::vector<BodyIndex> broken;
    };

    void file_parts(SpatialHash& hash, bool of_dynamic_bodies, const Layout& layout, const Bodies& bodies);
    [[nodiscard]] Twist shift_until_hit(BodyIndex index, const Step& step, const Layout& layout, const Bodies& bodies,
                                        const Exemptions& exemptions) const;

    std::vector<Run> runs_;
    std::vector<BodyIndex> fast_;
    std::vector<Twist> stopped_shifts_;
    std::vector<Proxy> proxies_;
    SpatialHash walls_;
    SpatialHash dynamic_;
};

} // namespace weft::detail::physics

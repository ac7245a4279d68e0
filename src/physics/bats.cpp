#include "bats.hpp"

namespace weft::detail::physics {

void Bats::read(const Step& step, const Layout& layout, const Bodies& bodies) {
    proxies_.clear();
    swings_.clear();
    if (!bodies.any(Status::Moving)) return;
    for (BodyIndex index = first_body; index < bodies.size(); ++index) {
        if (bodies.statuses[index] != Status::Moving) continue;
        const Twist& speed = bodies.motions.velocities[index];
        bodies.each_part(index, layout, [&](const Part& part) {
            const Bounds& bounds = layout.bounds()[layout.index_of(part)];
            const Swing swing(part.form, bodies.motions.inertias[index].center,
                              {speed.linear * step.dt, speed.angular * step.dt});
            const Bounds covered = swing.covered(bounds);
            if (part.trigger || bounds.grown(step.tolerances.margin).encloses(covered)) return;
            proxies_.push_back({covered, part.layer, part.mask, static_cast<std::uint32_t>(swings_.size())});
            swings_.push_back(swing);
        });
    }
    ways_.build(proxies_);
}

bool Bats::search(BodyIndex index, Vec2 motion, float leeway, const Layout& layout, const Bodies& bodies) const {
    bool found = false;
    bodies.each_part(index, layout, [&](const Part& part) {
        if (part.trigger || found) return;
        ways_.search({layout.bounds()[layout.index_of(part)].swept(motion), part.layer, part.mask},
                     [&](std::uint32_t bat) {
                         found = found || length_squared(swings_[bat].seen(bodies.all[index].state.center, motion)) >
                                              leeway * leeway;
                     });
    });
    return found;
}

} // namespace weft::detail::physics

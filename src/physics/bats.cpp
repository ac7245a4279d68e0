#include "bats.hpp"

namespace weft::detail::physics {

void Bats::read(const Step& step, const Layout& layout, const Bodies& bodies) {
    dt_ = step.dt;
    proxies_.clear();
    if (!bodies.any(Status::Moving)) return;
    for (BodyIndex index = first_body; index < bodies.size(); ++index) {
        if (bodies.statuses[index] != Status::Moving) continue;
        const Vec2 motion = bodies.motions.velocities[index].linear * dt_;
        if (length(motion) <= step.tolerances.margin) continue;
        bodies.each_part(index, layout, [&](const Part& part) {
            if (!part.trigger)
                proxies_.push_back(
                    {layout.bounds()[layout.index_of(part)].swept(motion), part.layer, part.mask, index});
        });
    }
    ways_.build(proxies_);
}

bool Bats::search(BodyIndex index, Vec2 motion, float leeway, const Layout& layout, const Bodies& bodies) const {
    bool found = false;
    bodies.each_part(index, layout, [&](const Part& part) {
        if (part.trigger || found) return;
        ways_.search({layout.bounds()[layout.index_of(part)].swept(motion), part.layer, part.mask}, [&](BodyIndex bat) {
            found = found || distance_squared(bodies.motions.velocities[bat].linear * dt_, motion) > leeway * leeway;
        });
    });
    return found;
}

} // namespace weft::detail::physics

#include "dynamics.hpp"

namespace weft::detail::physics {

bool Dynamics::advance(const Step& step, Layout& layout, std::span<const PairRecord> before,
                       std::vector<PairRecord>& after, Team& team) {
    bodies_.read(step, layout, team);
    joints_.read(step, [&](Entity entity) { return bodies_.joint_end(step, layout, entity); });
    exemptions_.read(step.world, layout, bodies_, joints_.links());
    bats_.read(step, layout, bodies_);
    sleep_.wake_changed(step, layout, bodies_, joints_.links(), bats_, team);

    touches_.find_pairs(step, layout, bodies_, team);
    do {
        touches_.find(step, layout, bodies_, exemptions_, before, team);
    } while (sleep_.wake_disturbed(step, bodies_, touches_.runs()));

    const bool any_awake = bodies_.any(Status::Awake);
    if (any_awake) {
        bounces_.begin(step, layout, touches_.runs(), joints_.links(), bodies_);
        solver_.solve(step, bodies_, touches_.runs(), joints_, team);
        bounces_.finish(bodies_.motions);
        continuous_.stop_fast_bodies(step, layout, bodies_, exemptions_, bats_, team);
        sleep_.lull(step, layout, bodies_, touches_.runs(), joints_.links(), team);
    }
    touches_.record(step, layout, after, team);
    bodies_.write(step, team);
    return any_awake || bodies_.any(Status::Moving);
}

void Dynamics::list_travels(std::vector<Travel>& travels) const {
    for (BodyIndex index = first_body; index < bodies_.size(); ++index)
        if (bodies_.statuses[index] == Status::Awake)
            travels.push_back({bodies_.all[index].entity, bodies_.motions.shifts[index].linear});
}

} // namespace weft::detail::physics

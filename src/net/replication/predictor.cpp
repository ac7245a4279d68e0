#include "predictor.hpp"

#include <weft/sim/simulation.hpp>

namespace weft::net::detail::replica {

Predictor::Predictor(Simulation& simulation, const Schema& schema)
    : simulation_(&simulation), schema_(&schema), gate_(simulation, schema),
      presenter_(schema, simulation.world(), simulation.options().tick_rate),
      events_(schema, simulation.options().tick_rate) {}

Result<> Predictor::jump(Archive& archive, Tick tick, bool afresh) {
    if (afresh) presenter_.reset();
    Presenter::Correction correction = presenter_.owned_at(archive, tick);
    ranks_ = correction.ranks;
    ServerState state{.predicted = std::move(correction.orders), .corrects = true};
    show(archive, static_cast<double>(tick), static_cast<double>(tick_end));
    state.events = std::exchange(due_events_, {});
    state.remote = presenter_.take_orders();
    past_.clear();
    confirmed_ = tick;
    if (Result<> ran = gate_.jump(tick, state); !ran) return ran;
    simulation_->confirm(tick);
    return {};
}

void Predictor::show(Archive& archive, double tick, double step) {
    presenter_.show(archive, tick, step);
    due_events_ = events_.take_due(tick, presenter_.handles());
}

Result<> Predictor::tick(std::vector<ActionValue> actions) {
    Past& past = past_.emplace_back();
    past.actions = std::move(actions);
    past.events = std::exchange(due_events_, {});
    return run(past, {});
}

Result<> Predictor::run(Past& past, ServerState state) {
    const Tick now = simulation_->ticks();
    past.before = simulation_->snapshot();
    // The mirror remembers these orders, so a tick that is run again has the rest of the world as it is by now.
    state.remote = presenter_.take_orders();
    state.events = past.events;
    if (Result<> ran = gate_.tick(past.actions, state); !ran) return ran;
    past.digest = digest_of_predicted(*schema_, simulation_->world());
    events_.note_predicted(now, gate_.predicted_events());
    return {};
}

Result<int> Predictor::reconcile(Archive& archive, Tick tick) {
    // The correction ends the last tick that the server has run, so that one stays for now.
    past_.erase(past_.begin(), past_.begin() + static_cast<std::ptrdiff_t>(tick - 1 - confirmed_));
    confirmed_ = tick - 1;
    Presenter::Correction correction = presenter_.owned_at(archive, tick);
    int depth = 0;
    if (correction.digest != past_.front().digest || correction.ranks != ranks_) {
        ranks_ = correction.ranks;
        simulation_->restore(past_.front().before);
        ServerState state{.predicted = std::move(correction.orders), .corrects = true};
        for (Past& past : past_)
            if (const Result<> ran = run(past, std::exchange(state, {})); !ran) return ran.error();
        depth = static_cast<int>(past_.size());
    }
    past_.pop_front();
    confirmed_ = tick;
    simulation_->confirm(tick);
    return depth;
}

} // namespace weft::net::detail::replica

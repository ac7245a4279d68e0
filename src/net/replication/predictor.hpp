#pragma once

#include "event_inbox.hpp"
#include "presenter.hpp"

#include <weft/sim/tick_input.hpp>

namespace weft::net::detail::replica {

/// Runs a client's ticks, and keeps what it takes to run them again from the server's word.
class Predictor {
public:
    Predictor(Simulation& simulation, const Schema& schema);

    /// The world becomes the server's at that tick, with no past. `afresh` is for a new archive.
    Result<> jump(Archive& archive, Tick tick, bool afresh);
    /// Makes ready what the next tick shows of the server. Throws for a damaged value, as `jump` and `reconcile` do.
    void show(Archive& archive, double tick, double step);
    Result<> tick(std::vector<ActionValue> actions);
    /// Makes so many ticks final, which must have run. Gives how many it ran again: none if it had predicted rightly.
    Result<int> reconcile(Archive& archive, Tick tick);

    [[nodiscard]] Tick confirmed() const { return confirmed_; }
    [[nodiscard]] EventInbox& events() { return events_; }
    [[nodiscard]] const Handles& handles() { return presenter_.handles(); }

private:
    struct Past {
        Snapshot before;
        std::vector<ActionValue> actions;
        Bytes events;
        Hash digest = 0; ///< After it.
    };

    Result<> run(Past& past, ServerState state);

    Simulation* simulation_;
    const Schema* schema_;
    Gate gate_;
    Presenter presenter_;
    EventInbox events_;
    Bytes due_events_;
    std::deque<Past> past_; ///< From the first tick that is not final.
    Tick confirmed_ = 0;
    Hash ranks_ = 0; ///< Of the last correction that was made.
};

} // namespace weft::net::detail::replica

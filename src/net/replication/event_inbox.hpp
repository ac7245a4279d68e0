#pragma once

#include "bits.hpp"
#include "gate.hpp"

#include <deque>
#include <map>

namespace weft::net::detail::replica {

/// Holds the server's events until the picture has come to them, and drops those that the client has predicted.
class EventInbox {
public:
    EventInbox(const Schema& schema, int tick_rate) : schema_(&schema), tick_rate_(static_cast<Tick>(tick_rate)) {}

    /// Throws for bad data.
    void read(BitReader& reader);
    /// In place of those of that tick's last run.
    void note_predicted(Tick tick, std::span<const EventPrint> events);
    /// Those of the ticks before that one, as `ServerState::events`.
    [[nodiscard]] Bytes take_due(double tick, Handles& handles);
    void clear();

private:
    struct Waiting {
        Tick tick = 0;
        std::size_t type = 0;
        Bytes bytes;
    };

    [[nodiscard]] bool use_up_prediction(Tick tick, Tick margin, FunctionRef<bool(const EventPrint&)> matches);

    const Schema* schema_;
    Tick tick_rate_;
    std::deque<Waiting> waiting_;
    std::size_t waiting_bytes_ = 0;
    std::multimap<Tick, EventPrint> predicted_;
};

} // namespace weft::net::detail::replica

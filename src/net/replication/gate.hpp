#pragma once

#include "mirror.hpp"

#include <weft/core/result.hpp>
#include <weft/sim/time.hpp>

namespace weft::net::detail::replica {

/// An event, as far as it takes to know it again.
struct EventPrint {
    std::size_t type = 0;
    Hash hash = 0;

    friend bool operator==(const EventPrint&, const EventPrint&) = default;
};

/// Makes a simulation a client's for as long as it lives. Two systems, first and last in each tick, read `ServerState`,
/// and those of the authority are skipped.
class Gate {
public:
    Gate(Simulation& simulation, const Schema& schema);
    Gate(const Gate&) = delete;
    Gate& operator=(const Gate&) = delete;
    ~Gate();

    Result<> tick(std::span<const ActionValue> actions, const ServerState& state);
    /// Puts the world at so many ticks, with that state, and runs none of the game's systems.
    Result<> jump(Tick ticks, const ServerState& state);

    /// Those of replicated types that the last tick's own systems sent.
    [[nodiscard]] std::span<const EventPrint> predicted_events() const { return predicted_events_; }

private:
    struct Doorway;
    struct Opening;
    struct Closing;

    void open(World& world, const ServerState& state);
    void close(World& world, const ServerState& state);
    void skip(std::vector<std::string> systems);

    Simulation* simulation_;
    const Schema* schema_;
    Mirror mirror_;
    std::optional<std::uint32_t> closing_turn_;
    std::vector<EventPrint> predicted_events_;
};

} // namespace weft::net::detail::replica

#pragma once

#include <weft/sim/simulation.hpp>

namespace weft {

class ReplayPlayer;
class ReplayRecorder;

struct HistoryOptions {
    /// Bytes, for snapshots and input together. Snapshots count as `Snapshot::bytes` counts them.
    std::size_t budget = std::size_t{64} << 20U;
};

/// Runs a simulation's ticks, and can take it to any of them again. It keeps every tick's input, and snapshots that lie
/// close together around the present and ever further apart away from it. Each tick costs a snapshot.
///
///     weft::History history(simulation, {.budget = 16 << 20});
///     for (const weft::TickInput& input : inputs) history.tick(input).value();
///     history.seek(120).value();
///
/// To stay within its budget it thins the snapshots, which only makes seeks slower. It forgets the oldest ticks when
/// input takes half the budget, or all that one snapshot leaves. It holds nothing while one snapshot does not fit.
class History {
public:
    /// Starts the simulation, which must outlive it. Throws as `World::snapshot` does.
    explicit History(Simulation& simulation, const HistoryOptions& options = {});
    /// Also reaches the ticks of a replay that are still to be played. The player must outlive it and stay where it is.
    /// The replay's input is not copied, and so not counted.
    History(Simulation& simulation, const ReplayPlayer& player, const HistoryOptions& options = {});
    History(History&& other) noexcept;
    History& operator=(History&& other) noexcept;
    ~History();

    /// `Simulation::tick`. After a seek it discards the ticks ahead, unless they are a replay's and `input` is too.
    /// It begins afresh if a tick threw, or if anything else has ticked, restored or loaded the simulation.
    Result<> tick(const TickInput& input = {});
    /// The same, through a recorder of the same simulation.
    Result<> tick(const TickInput& input, ReplayRecorder& recorder);

    /// Makes the world what it was after so many ticks, by running ticks from the last snapshot before. The view hears
    /// none of their events. Fails with the world as it was for a tick out of range, and at the first bad tick for a
    /// replay that diverges.
    Result<> seek(Tick tick);

    /// The range of `seek`, both ends included.
    [[nodiscard]] Tick first() const;
    [[nodiscard]] Tick last() const;
    /// How many ticks a seek would run. Throws for a tick that `seek` would refuse.
    [[nodiscard]] Tick seek_cost(Tick tick) const;

    /// Never above the budget.
    [[nodiscard]] std::size_t bytes() const;
    /// Fails, with both sizes, while one snapshot is larger than the budget. Ticks run as ever, and every seek fails.
    Result<> can_seek() const;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace weft

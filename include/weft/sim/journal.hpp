#pragma once

#include <weft/sim/replay.hpp>
#include <weft/sim/simulation.hpp>

#include <optional>

namespace weft {

namespace detail {
struct JournalData;
}

/// How often a journal takes a snapshot. Each interval is that much longer again for every 4 MiB of the world's tables.
enum class JournalPace : std::uint8_t {
    InputOnly, ///< Only where a replay could not begin without one.
    Rare,      ///< Every 120 ticks. Apart from the first, it keeps at most 128, in an eighth of the budget.
    Frequent,  ///< Every 15 ticks. It keeps at most 1024.
};

struct JournalOptions {
    GameIdentity game;                            ///< For its replays.
    std::size_t budget = std::size_t{256} << 20U; ///< Bytes, for input and snapshots together.
    JournalPace pace = JournalPace::Rare;
    /// For a simulation that has started already: whether it is still what a new game with its seed would be.
    bool new_game = false;
};

/// A run's past, kept so cheaply that it can always be on: every tick's input, and a rare snapshot and hash. The rest
/// is worked out when it is wanted, by running ticks again. Compare `History`, which pays in each tick for quick seeks.
///
///     weft::Journal journal(simulation);
///     for (const weft::TickInput& input : inputs) journal.tick(input).value();
///     weft::save_replay(journal.replay().value(), "run.replay").value();
///
/// It begins afresh once anything else has ticked, restored or loaded the simulation. It forgets the oldest ticks when
/// input takes half the budget. A world that cannot be snapshotted still ticks, and a new game's still has a replay.
class Journal {
public:
    /// Starts the simulation, which must outlive it.
    explicit Journal(Simulation& simulation, const JournalOptions& options = {});
    Journal(Journal&& other) noexcept;
    Journal& operator=(Journal&& other) noexcept;
    ~Journal();

    /// `Simulation::tick`. It discards the ticks ahead, unless they are a replay's and `input` is too.
    Result<> tick(const TickInput& input = {});
    /// The same, where `run` runs the tick: through a recorder, say.
    Result<> tick(const TickInput& input, FunctionRef<Result<>()> run);

    /// Makes the rest of a replay that is being played the ticks ahead. A tick that failed is left out.
    void foresee(const Replay& replay);
    /// Says that something else, such as a `History`, has taken the simulation to another tick of this same run.
    void follow_seek();
    /// Takes a snapshot and a hash now, if the world allows it.
    void mark();
    void set_pace(JournalPace pace);

    /// Makes the world what it was after so many ticks, with one `Simulation::restore`. Fails with the world as it was
    /// for a tick out of range, or if the run does not repeat itself.
    Result<> seek(Tick tick);
    /// The same in slices: it asks `go_on` after each tick that it runs. The world stays as it is, and the answer is
    /// false, until a call arrives. The next call goes on from where this one stopped.
    Result<bool> seek(Tick tick, FunctionRef<bool()> go_on);

    /// The range of `seek`, both ends included.
    [[nodiscard]] Tick first() const;
    [[nodiscard]] Tick last() const;
    /// Fails, with the reason, while the world cannot be snapshotted or is too large for the budget.
    Result<> can_seek() const;
    [[nodiscard]] std::size_t bytes() const;

    /// The run up to `end`, or to `last()`, and the tick that threw if one just has. It runs no tick, and has checks
    /// only for the ticks that were hashed. Fails if it needs a save to begin from, and none can be made.
    [[nodiscard]] Result<Replay> replay(std::optional<Tick> end = {}) const;

private:
    friend class FieldHistory;

    std::unique_ptr<detail::JournalData> data_;
};

} // namespace weft

#pragma once

#include "match_inputs.hpp"
#include "moments.hpp"

namespace weft::net::detail {

/// Peers compare one tick in so many, so that a rollback of that depth costs one hash. The ticks between are hashed
/// from their snapshots if there is a desync.
inline constexpr Tick ticks_between_checks = 8;
/// The most final ticks whose snapshots wait for a peer to agree with them.
inline constexpr Tick max_unchecked_ticks = 128;

/// Runs a simulation's ticks, and runs them again when their input turns out otherwise. A tick is *settled* once it
/// has run with everyone's input, and *final* once the host is known to have that same input. What fails throws.
class Timeline {
public:
    /// Both must outlive it.
    Timeline(Simulation& simulation, const RollbackOptions& options) : simulation_(&simulation), options_(&options) {}

    /// From the world as it is now. `save` is that world, or empty if it is a new game that has just started.
    void begin(std::uint64_t seed, std::span<const std::byte> save);
    /// Goes back to the last final tick, and cancels the events of those after it.
    void abandon();

    void run(const TickInput& input, bool seen = true);
    /// Goes back to the first tick whose input has changed, and forward again. Returns how many ticks that ran.
    int correct(MatchInputs& inputs);
    /// This machine's own input for a tick that is not final has changed, so the next `correct` must look there.
    void unsettle(Tick tick) { settled_ = std::min(settled_, tick); }
    /// Only while no tick needs correcting. `shared` is how many ticks' input the host has from this machine.
    void settle(Tick known, Tick shared);
    /// Lets go, over the next few ticks, of the moments before the tick that all peers agree on.
    void forget(Tick agreed);

    [[nodiscard]] Tick settled() const { return settled_; }
    [[nodiscard]] Tick final_ticks() const { return final_; }
    [[nodiscard]] Moments& moments() { return moments_; }

    /// All the final ticks.
    [[nodiscard]] Result<Replay> replay() const;
    /// Up to the last settled tick, with every hash that can still be had. Unless recording, it begins at the oldest
    /// moment.
    [[nodiscard]] Replay replay_of_desync();

private:
    /// Runs a tick, and returns the moment after it, which has no snapshot yet.
    Moment& step(const TickInput& input, bool seen);
    void record(Replay& replay, Tick until) const;

    Simulation* simulation_;
    const RollbackOptions* options_;
    Moments moments_;
    Tick settled_ = 0;
    Tick final_ = 0;
    Tick needed_from_ = 0;
    int wrong_in_a_row_ = 0; ///< At its highest, only settled moments are sure to have snapshots.
    Replay recording_;       ///< Only its heading, unless recording. It has no checks until `begin`.
};

} // namespace weft::net::detail

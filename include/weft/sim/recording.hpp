#pragma once

// Making and playing replays. Each costs a hash of the world in every tick, and throws as `World::hash` does.

#include <weft/sim/replay.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {

/// Runs a simulation's ticks and keeps their input.
///
///     weft::ReplayRecorder recorder(simulation, {.name = "Coins"});
///     for (const weft::TickInput& input : inputs) recorder.tick(input).value();
///     weft::save_replay(recorder.replay(), "run.replay").value();
class ReplayRecorder {
public:
    /// Starts the simulation, which must outlive it. If that had started already, the replay begins with a save of it.
    ReplayRecorder(Simulation& simulation, GameIdentity game);

    /// `Simulation::tick`. The input is kept even if a system throws, so that the replay shows the fault.
    /// After a rewind, the replay goes on from there. After a jump to any other world, it begins again with a save.
    Result<> tick(const TickInput& input);

    /// The run up to where the simulation is now, so without the ticks that a rewind has left ahead.
    [[nodiscard]] Replay replay() const;

private:
    void begin_here();
    void follow_jump();
    void describe(const Message& message);

    Simulation* simulation_;
    Replay replay_;
    std::uint64_t jumps_ = 0;
};

/// Feeds a replay to a simulation that was made with its seed and tick rate, and checks that the same happens.
///
///     auto player = weft::ReplayPlayer::begin(simulation, replay, {.name = "Coins"}).value();
///     while (!player.finished()) player.tick().value();
class ReplayPlayer {
public:
    /// Loads the replay's save, if it has one. The simulation must outlive the player. Errors begin with `name`.
    [[nodiscard]] static Result<ReplayPlayer> begin(Simulation& simulation, Replay replay, const GameIdentity& game,
                                                    std::string_view name = "the replay");

    /// How the game differs from the one that made the replay, in words. It may still play alike.
    [[nodiscard]] std::span<const std::string> differences() const { return differences_; }

    /// With its messages fitted to today's types.
    [[nodiscard]] const Replay& replay() const { return replay_; }

    /// Whether it has no input for the tick that the simulation has come to. It follows a rewind.
    [[nodiscard]] bool finished() const;
    /// Runs the next tick, and verifies it. Throws if it is finished.
    Result<> tick();

    // The parts of `tick`, for a caller that runs the tick itself.

    [[nodiscard]] const TickInput& next_input() const;
    /// Starts the simulation if need be. Fails, naming the tick, if its world is not the one that was recorded.
    Result<> verify() const;

private:
    ReplayPlayer(Simulation& simulation, Replay replay, std::string_view name);

    void convert_messages();
    void compare_rules(const GameIdentity& game);

    Simulation* simulation_;
    Replay replay_;
    std::string name_;
    std::vector<std::string> differences_;
};

} // namespace weft

#pragma once

// A tiny game, and machines that play it over the in-process network.

#include <weft/net/players.hpp>
#include <weft/net/rollback.hpp>
#include <weft/net/test_network.hpp>
#include <weft/sim/simulation.hpp>

#include <gtest/gtest.h>

#include <array>
#include <list>

namespace duel {

using weft::Tick;

enum class Action { Move, Fire, Look };

struct Ship {
    int player = 0;
    weft::IVec2 position;
    int health = 9;
};

struct Shot {
    int player = 0;
};

struct Buy {
    int amount = 0;
    std::vector<std::uint8_t> wrapping;
};

struct Arrival {
    Tick tick = 0;
    int player = 0;
    bool joined = true;

    friend bool operator==(const Arrival&, const Arrival&) = default;
};

struct Tally {
    std::array<int, 8> shots{};
    std::array<int, 8> bought{};
    std::array<int, 8> looked{};
    int starts = 0;
    std::vector<Arrival> arrivals; ///< The last sixteen.
};

/// What one machine's view has heard and seen, and the fault that it may have.
struct Witness {
    std::array<int, 8> shots{};
    std::array<int, 8> canceled{};
    std::array<int, 8> confirmed{};
    Tick corrupt_at = UINT64_MAX; ///< The tick in which player 0's ship loses a point here alone.
    std::function<void(const weft::World&)> on_tick;
};

/// The witness must outlive the simulation.
void build(weft::Simulation& simulation, Witness& witness);

/// A player's input, by the tick that is about to run.
using Script = std::function<weft::TickInput(Tick)>;

[[nodiscard]] weft::ActionValue action(Action which, weft::IVec2 steps, bool held = false);
[[nodiscard]] weft::Message buy(int amount, std::size_t wrapping = 0);
/// Changes direction and fire every `period` ticks, and now and then buys something.
[[nodiscard]] Script restless(std::uint64_t seed, Tick period);

struct Machine {
    explicit Machine(std::uint64_t seed);

    void frame(weft::net::Instant now);
    [[nodiscard]] const Tally& tally() const { return simulation.world().resource<Tally>(); }
    [[nodiscard]] std::vector<int> present() const { return simulation.world().resource<weft::net::Players>().present; }
    [[nodiscard]] weft::net::Stage stage() const { return session->status().stage; }

    Witness witness;
    weft::Simulation simulation;
    std::unique_ptr<weft::net::Session> session;
    Script script = [](Tick) { return weft::TickInput{}; };
    std::size_t line = 0;   ///< For `TestNetwork::cut`.
    double clock_speed = 1; ///< Against the match's.
    bool hung = false;
    std::string error;
    int frames_playing = 0;
    int frames_stalled = 0;
    int deepest_rollback = 0;
    int most_due = 0;
};

class Match {
public:
    Match();

    Machine& host(const std::function<void(Machine&)>& prepare = {});
    Machine& join(weft::net::Faults faults = {});
    [[nodiscard]] std::unique_ptr<weft::net::Link> dial(weft::net::Faults faults = {});
    void remove(const Machine& machine);

    /// At 60 a second.
    void run(int frames);
    /// Whether all reach that tick, with one hash and no error.
    [[nodiscard]] testing::AssertionResult ends_alike_at(Tick ticks);
    [[nodiscard]] weft::net::Instant now() const { return weft::net::Instant(frames_ * 1'000'000 / 60); }

    weft::net::RollbackOptions options; ///< For the next machine.
    weft::net::TestNetwork network;
    std::list<Machine> machines;

private:
    std::int64_t frames_ = 0;
    std::size_t lines_ = 0;
};

} // namespace duel

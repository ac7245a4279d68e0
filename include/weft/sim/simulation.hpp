#pragma once

#include <weft/core/result.hpp>
#include <weft/sim/detail/services.hpp>
#include <weft/sim/state.hpp>
#include <weft/sim/tick_input.hpp>

#include <memory>

namespace weft {

/// The priorities of the engine's systems that open and close a phase.
inline constexpr int first_priority = -1'000'000;
inline constexpr int last_priority = 1'000'000;

struct SimulationOptions {
    std::uint64_t seed = 0;
    int tick_rate = 60;
    unsigned threads = 1; ///< In all, the caller's included.
    /// Rewinds and reruns every tick, which then fails if the two runs differ.
    bool check_determinism = false;
    /// Whether each tick is final once it has run. A game that rolls back says no, and calls `confirm`.
    bool confirm_ticks = true;
    /// For how many ticks events are remembered, to tell the new ones when a tick is run again. Older ticks are final.
    Tick rerun_window = 256;
};

/// A game with no window and no clock: two worlds, their systems, and the door between them. The simulation world
/// begins with `Time`, `Input` and `Random`, and the view with `FrameTime`, `Actions` and `Messages`.
///
///     weft::Simulation simulation({.seed = 7});
///     simulation.add_system<steer>(weft::Phase::Update);
///     for (const weft::TickInput& input : inputs) simulation.tick(input).value();
class Simulation {
public:
    /// Throws for an option out of range.
    explicit Simulation(const SimulationOptions& options = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    [[nodiscard]] const SimulationOptions& options() const;
    [[nodiscard]] World& world();
    [[nodiscard]] const World& world() const;
    [[nodiscard]] World& view();
    /// For frames. Run ticks with `tick`.
    [[nodiscard]] Schedule& schedule();
    [[nodiscard]] Assets& assets();
    [[nodiscard]] Prefabs& prefabs();
    /// The threads that its worlds use.
    [[nodiscard]] JobPool& jobs();

    template <auto Function>
    void add_system(Phase phase, const SystemOptions& options = {}) {
        schedule().add_system<Function>(phase, options);
    }
    template <class Object>
    void add_system(Phase phase, Object object, const SystemOptions& options = {}) {
        schedule().add_system(phase, std::move(object), options);
    }

    /// Adds the resource `State<Enum>`. Throws if it is there already.
    template <class Enum>
    void add_state(Enum initial) {
        refuse_second(type_of<State<Enum>>());
        world().insert_resource(State<Enum>{.current = initial});
        add_system<detail::change_state<Enum>>(Phase::Input,
                                               {.priority = first_priority, .name = State<Enum>::type_name});
    }

    /// Runs `Phase::Start`, unless it has run or a world was loaded. The first tick does this too.
    void start();
    [[nodiscard]] bool started() const;

    /// Fails, with the world as it was, for a player or action out of range, or a message that is damaged or that no
    /// system reads. Fails after the tick if `check_determinism` finds a difference. What a system throws passes
    /// through.
    Result<> tick(const TickInput& input = {});
    /// The same for a tick that is only passed through: the view hears nothing of it, and it is run just once.
    Result<> tick_unseen(const TickInput& input);
    /// How many ticks the world has run.
    [[nodiscard]] Tick ticks() const;

    /// Takes what the view's `Actions` and `Messages` hold for the next tick. `input` keeps its memory.
    void take_input(TickInput& input);
    /// The types that some `MessageReader` reads, sorted by name.
    [[nodiscard]] std::vector<const TypeInfo*> message_types();

    [[nodiscard]] Snapshot snapshot() const { return world().snapshot(); }
    /// Goes back, to run ticks again. The view is not sent the events that it has had.
    void restore(const Snapshot& snapshot);
    /// Goes on from another world, such as a saved one, in place of `Phase::Start`. The tick rate stays this one's.
    void load(const Snapshot& snapshot);
    /// How many times either was called.
    [[nodiscard]] std::uint64_t jumps() const;

    /// Declares the first `count` ticks final, which sends their `Confirmed` events. Throws if fewer have run.
    void confirm(Tick count);

private:
    struct Parts;

    void refuse_second(const TypeInfo& state) const;
    Result<> admit(const TickInput& input);
    void run_tick(const TickInput& input, TickListener& listener);

    std::unique_ptr<Parts> parts_;
};

} // namespace weft

#pragma once

#include <weft/ai/brain.hpp>
#include <weft/ai/detail/machine_core.hpp>

namespace weft {

inline constexpr std::size_t max_state_depth = 32;

struct ActiveState {
    static constexpr const char* type_name = "weft::ActiveState";

    BrainName state;
    Tick ticks = 0; ///< Since it was entered.
};

/// Where one entity is in a `StateMachine`. Use it as a component, or as fields of your own for several machines.
/// A default one has not started. What does not fit the machine is left at the next update.
struct MachineProgress {
    static constexpr const char* type_name = "weft::MachineProgress";

    BrainName machine;
    std::vector<ActiveState> active; ///< Outermost first.
    BrainName forced;                ///< Where the next update goes. In a prefab, the state to start in.

    /// The innermost active state, or "" before the start.
    [[nodiscard]] std::string_view state() const { return active.empty() ? "" : active.back().state.text(); }
    /// Whether that state is active, as it is while any of its children is.
    [[nodiscard]] bool is_in(std::string_view name) const;
    /// Since the innermost state was entered.
    [[nodiscard]] Elapsed elapsed(const Time& time) const {
        return {active.empty() ? 0 : active.back().ticks, time.rate};
    }
};

/// States and the ways between them. It never changes, copies share it, and any thread may use it. `Context` is a
/// struct of yours with whatever the states need, usually references to one entity's components.
///
///     const weft::StateMachine<Guard> machine({
///         .name = "guard",
///         .states = {
///             {.name = "patrol", .update = walk, .transitions = {{.to = "chase", .when = sees_player}}},
///             {.name = "chase", .enter = shout, .update = run, .transitions = {{.to = "patrol", .after = 5}}},
///         },
///     });
///     for (auto [entity, progress, place] : guards) machine.update(progress, Guard{place, player}, time);
template <class Context>
class StateMachine {
public:
    /// Taken once its state has lasted `after` seconds and `when` holds. With neither, it is taken in the next tick.
    /// One to its own state, or to an ancestor, leaves that and enters it again. One to a descendant of its state is
    /// passed over while that descendant is active.
    struct Transition {
        std::string to;
        BrainCallback<Context, bool> when;
        float after = 0;
    };

    struct State {
        std::string name;    ///< Unique in the machine, and without slashes.
        std::string parent;  ///< The state that it is nested in, if any.
        std::string initial; ///< The child to enter with it. By default, its first.
        BrainCallback<Context> enter;
        BrainCallback<Context> update;
        BrainCallback<Context> exit;
        std::vector<Transition> transitions; ///< They apply in all its children too, and come before theirs.
    };

    struct Definition {
        std::string name;
        std::string initial; ///< By default, the first state that has no parent.
        std::vector<State> states;
        std::vector<Transition> transitions; ///< From any state but their target. They come before all others.
    };

    /// Throws for an unknown or repeated state, a cycle of parents, or nesting deeper than `max_state_depth`.
    explicit StateMachine(const Definition& definition) : core_(erase(definition)) {}

    /// One tick. It starts, makes a forced change or takes the first transition that is open, and then updates the
    /// active states, outermost first. So each state that is entered is updated at least once.
    void update(MachineProgress& progress, Context& context, const Time& time) const {
        core_.update(progress, &context, time);
    }
    void update(MachineProgress& progress, Context&& context, const Time& time) const {
        core_.update(progress, &context, time);
    }

    /// Makes the next update go to `state`, leaving it first if it is active. It needs no context, so any system or
    /// callback may call it. Throws for an unknown state.
    void force(MachineProgress& progress, std::string_view state) const { core_.force(progress, state); }

    /// Exits the active states, innermost first. The next update starts afresh.
    void stop(MachineProgress& progress, Context& context, const Time& time) const {
        core_.stop(progress, &context, time);
    }
    void stop(MachineProgress& progress, Context&& context, const Time& time) const {
        core_.stop(progress, &context, time);
    }

private:
    static std::vector<detail::TransitionSpec> erase(const std::vector<Transition>& transitions) {
        std::vector<detail::TransitionSpec> specs;
        specs.reserve(transitions.size());
        for (const Transition& each : transitions) specs.push_back({each.to, each.when.erased, each.after});
        return specs;
    }

    static detail::MachineSpec erase(const Definition& definition) {
        detail::MachineSpec spec{definition.name, definition.initial, {}, erase(definition.transitions)};
        spec.states.reserve(definition.states.size());
        for (const State& each : definition.states) {
            spec.states.push_back({each.name, each.parent, each.initial, each.enter.erased, each.update.erased,
                                   each.exit.erased, erase(each.transitions)});
        }
        return spec;
    }

    detail::MachineCore core_;
};

} // namespace weft

#include "compiled_machine.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>

namespace weft::detail {
namespace {

void name_states(CompiledMachine& machine, const MachineSpec& spec) {
    machine.states.reserve(spec.states.size());
    for (const StateSpec& state : spec.states) {
        if (const std::string fault = fault_of_brain_name(state.name); !fault.empty())
            machine.refuse(concat("state ", machine.states.size() + 1, ": ", fault));
        const BrainName key(state.name);
        machine.states.push_back({.key = key, .enter = state.enter, .update = state.update, .exit = state.exit});
    }
    machine.index = BrainIndex(machine.states);
    for (std::size_t state = 0; state < spec.states.size(); ++state) {
        if (machine.index.find(machine.states[state].key) != state)
            machine.refuse(concat("there are two states named '", spec.states[state].name, "'"));
    }
}

std::vector<std::size_t> path_to_state(const CompiledMachine& machine, const MachineSpec& spec, std::size_t state) {
    std::vector<std::size_t> path{state};
    while (!spec.states[path.back()].parent.empty()) {
        const StateSpec& child = spec.states[path.back()];
        const std::size_t parent = machine.require(child.parent, concat("'", child.name, "' has the parent"));
        if (const auto again = std::ranges::find(path, parent); again != path.end()) {
            std::string cycle;
            for (auto link = again; link != path.end(); ++link) cycle += concat(spec.states[*link].name, " -> ");
            machine.refuse(concat("a state cannot be its own ancestor: ", cycle, child.parent));
        }
        if (path.size() == max_state_depth)
            machine.refuse(concat("'", spec.states[state].name, "' is nested more than ", max_state_depth, " deep"));
        path.push_back(parent);
    }
    std::ranges::reverse(path);
    return path;
}

void choose_initial_states(CompiledMachine& machine, const MachineSpec& spec) {
    std::optional<std::size_t> first_outermost;
    for (std::size_t state = 0; state < spec.states.size(); ++state) {
        const CompiledState& child = machine.states[state];
        auto& first = child.depth() == 0 ? first_outermost : machine.states[child.path[child.depth() - 1]].initial;
        if (!first) first = state;
    }
    machine.initial = spec.initial.empty() ? *first_outermost : machine.require(spec.initial, "it starts in");

    for (std::size_t state = 0; state < spec.states.size(); ++state) {
        const StateSpec& parent = spec.states[state];
        if (parent.initial.empty()) continue;
        const std::size_t child = machine.require(parent.initial, concat("'", parent.name, "' starts in"));
        if (spec.states[child].parent != parent.name)
            machine.refuse(concat("'", parent.name, "' starts in '", parent.initial, "', which is not its child"));
        machine.states[state].initial = child;
    }
}

/// `from` is the path to their source, and empty for the machine's own.
std::vector<CompiledTransition> link_transitions(const CompiledMachine& machine,
                                                 const std::vector<TransitionSpec>& specs,
                                                 const std::vector<std::size_t>& from) {
    const std::string who = from.empty() ? "it" : concat("'", machine.states[from.back()].key.text(), "'");
    std::vector<CompiledTransition> transitions;
    transitions.reserve(specs.size());
    for (const TransitionSpec& spec : specs) {
        const std::size_t to = machine.require(spec.to, who + " has a transition to");
        if (const std::string fault = fault_of_seconds(spec.after); !fault.empty())
            machine.refuse(concat(who, " has a transition to '", spec.to, "': ", fault));
        const std::vector<std::size_t>& target = machine.states[to].path;
        const bool inward = target.size() > from.size() && std::equal(from.begin(), from.end(), target.begin());
        transitions.push_back({to, inward, spec.after, spec.when});
    }
    return transitions;
}

} // namespace

CompiledMachine::CompiledMachine(const MachineSpec& spec) : name(spec.name) {
    if (!name) throw Error("a state machine needs a name");
    if (spec.states.empty()) refuse("it has no states");
    name_states(*this, spec);
    for (std::size_t state = 0; state < states.size(); ++state) states[state].path = path_to_state(*this, spec, state);
    choose_initial_states(*this, spec);
    transitions = link_transitions(*this, spec.transitions, {});
    for (std::size_t state = 0; state < states.size(); ++state)
        states[state].transitions = link_transitions(*this, spec.states[state].transitions, states[state].path);
}

std::size_t CompiledMachine::require(std::string_view state, std::string_view who) const {
    if (const std::optional<std::size_t> found = index.find(BrainName(state))) return *found;
    std::vector<std::string_view> known;
    known.reserve(states.size());
    for (const CompiledState& each : states) known.push_back(each.key.text());
    refuse(concat(who, " '", state, "', but there is no such state", suggestion(state, known)));
}

void CompiledMachine::refuse(std::string_view cause) const {
    throw Error(concat("state machine '", name.text(), "': ", cause));
}

} // namespace weft::detail

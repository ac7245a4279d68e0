#pragma once

#include "brain_rules.hpp"

#include <weft/ai/state_machine.hpp>

namespace weft::detail {

struct CompiledTransition {
    std::size_t to = 0;
    bool inward = false; ///< Its target lies within its source, so it is passed over while that is active.
    float after = 0;
    BrainFunction<bool> when;
};

struct CompiledState {
    BrainName key;
    std::vector<std::size_t> path; ///< Its ancestors from the outermost, and then itself.
    std::optional<std::size_t> initial;
    BrainFunction<void> enter;
    BrainFunction<void> update;
    BrainFunction<void> exit;
    std::vector<CompiledTransition> transitions;

    [[nodiscard]] std::size_t depth() const { return path.size() - 1; }
};

struct CompiledMachine {
    /// Throws for a definition that makes no sense.
    explicit CompiledMachine(const MachineSpec& spec);

    /// Throws, beginning with `who`, if there is none.
    [[nodiscard]] std::size_t require(std::string_view state, std::string_view who) const;
    [[noreturn]] void refuse(std::string_view cause) const;

    BrainName name;
    std::size_t initial = 0;
    std::vector<CompiledState> states;
    std::vector<CompiledTransition> transitions;
    BrainIndex index;
};

} // namespace weft::detail

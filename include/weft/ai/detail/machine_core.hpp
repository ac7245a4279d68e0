#pragma once

// A state machine with its context's type erased.

#include <weft/ai/brain.hpp>

#include <memory>
#include <vector>

namespace weft {
struct MachineProgress;
}

namespace weft::detail {

struct TransitionSpec {
    std::string to;
    BrainFunction<bool> when;
    float after = 0;
};

struct StateSpec {
    std::string name;
    std::string parent;
    std::string initial;
    BrainFunction<void> enter;
    BrainFunction<void> update;
    BrainFunction<void> exit;
    std::vector<TransitionSpec> transitions;
};

struct MachineSpec {
    std::string name;
    std::string initial;
    std::vector<StateSpec> states;
    std::vector<TransitionSpec> transitions;
};

struct CompiledMachine;

class MachineCore {
public:
    explicit MachineCore(const MachineSpec& spec);

    void update(MachineProgress& progress, void* context, const Time& time) const;
    void force(MachineProgress& progress, std::string_view state) const;
    void stop(MachineProgress& progress, void* context, const Time& time) const;

private:
    std::shared_ptr<const CompiledMachine> machine_;
};

} // namespace weft::detail

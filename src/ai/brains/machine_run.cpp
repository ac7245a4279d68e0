#include "compiled_machine.hpp"

#include <weft/core/log.hpp>

#include <array>
#include <utility>

namespace weft {
namespace detail {
namespace {

/// One call on one entity's progress, which it keeps true at every callback.
class MachineRun {
public:
    MachineRun(const CompiledMachine& machine, MachineProgress& progress, void* context, const Time& time)
        : machine_(machine), progress_(progress), context_(context), rate_(time.rate) {
        if (progress.machine && progress.machine != machine.name) progress.active.clear();
        progress.machine = machine.name;
    }

    void update() {
        for (ActiveState& active : progress_.active) active.ticks = one_more(active.ticks);
        const std::optional<std::size_t> forced = take_forced();
        const std::optional<std::size_t> innermost = find_what_fits();
        const bool fits = innermost && depth_ == progress_.active.size() && !machine_.states[*innermost].initial;
        if (forced)
            go_to(*forced);
        else if (!fits)
            mend(innermost.value_or(machine_.initial));
        else if (const CompiledTransition* open = first_open())
            go_to(open->to);
        for (std::size_t depth = 0; depth < depth_ && !stopped(); ++depth)
            call(machine_.states[path_[depth]].update, depth);
    }

    /// Exits all but the outermost `kept`.
    void leave(std::size_t kept) {
        while (progress_.active.size() > kept) {
            const std::size_t depth = progress_.active.size() - 1;
            if (const auto state = machine_.index.find(progress_.active[depth].state))
                call(machine_.states[*state].exit, depth);
            if (progress_.active.size() > depth) progress_.active.resize(depth);
        }
        depth_ = kept;
    }

private:
    std::optional<std::size_t> take_forced() {
        const BrainName forced = std::exchange(progress_.forced, {});
        if (!forced) return std::nullopt;
        const std::optional<std::size_t> state = machine_.index.find(forced);
        if (!state)
            log::warning("state machine '", machine_.name.text(), "' has no state '", forced.text(),
                         "' to be forced to");
        return state;
    }

    /// Takes as many of the active states as nest the way that they do in the machine. Returns the innermost that the
    /// machine has at all.
    std::optional<std::size_t> find_what_fits() {
        std::optional<std::size_t> innermost;
        for (std::size_t depth = 0; depth < progress_.active.size(); ++depth) {
            const std::optional<std::size_t> found = machine_.index.find(progress_.active[depth].state);
            if (!found) continue;
            innermost = found;
            const CompiledState& state = machine_.states[*found];
            if (depth_ == depth && state.depth() == depth && (depth == 0 || state.path[depth - 1] == path_[depth - 1]))
                path_[depth_++] = *found;
        }
        return innermost;
    }

    [[nodiscard]] const CompiledTransition* first_open() const {
        // The machine's own are timed from the last change of the outermost state.
        if (const CompiledTransition* open = first_open(machine_.transitions, 0)) return open;
        for (std::size_t depth = 0; depth < depth_; ++depth)
            if (const CompiledTransition* open = first_open(machine_.states[path_[depth]].transitions, depth))
                return open;
        return nullptr;
    }

    [[nodiscard]] const CompiledTransition* first_open(const std::vector<CompiledTransition>& transitions,
                                                       std::size_t depth) const {
        const Elapsed elapsed = elapsed_at(depth);
        for (const CompiledTransition& transition : transitions) {
            if (transition.inward && active_along(transition.to) == machine_.states[transition.to].path.size())
                continue;
            if (transition.after > 0 && !elapsed.passed(transition.after)) continue;
            if (!transition.when || transition.when(context_, elapsed)) return &transition;
        }
        return nullptr;
    }

    /// How many states on the path to `target` are active.
    [[nodiscard]] std::size_t active_along(std::size_t target) const {
        const std::vector<std::size_t>& path = machine_.states[target].path;
        std::size_t shared = 0;
        while (shared < depth_ && shared < path.size() && path_[shared] == path[shared]) ++shared;
        return shared;
    }

    /// The target itself is always entered afresh.
    void go_to(std::size_t target) {
        leave(std::min(active_along(target), machine_.states[target].depth()));
        descend(target);
    }

    /// Leaves and enters as little as will make the progress a whole path through `target`.
    void mend(std::size_t target) {
        leave(active_along(target));
        descend(target);
    }

    void descend(std::size_t target) {
        const std::vector<std::size_t>& path = machine_.states[target].path;
        while (!stopped()) {
            const std::optional<std::size_t> next =
                depth_ < path.size() ? path[depth_] : machine_.states[path_[depth_ - 1]].initial;
            if (!next) return;
            enter(*next);
        }
    }

    /// Whether a callback has stopped the machine, or reset the progress.
    [[nodiscard]] bool stopped() const { return progress_.active.size() < depth_; }

    void enter(std::size_t state) {
        path_[depth_++] = state;
        progress_.active.push_back({machine_.states[state].key});
        call(machine_.states[state].enter, depth_ - 1);
    }

    [[nodiscard]] Elapsed elapsed_at(std::size_t depth) const {
        // A callback may have reset the progress.
        return {depth < progress_.active.size() ? progress_.active[depth].ticks : 0, rate_};
    }

    void call(const BrainFunction<void>& function, std::size_t depth) const {
        if (function) function(context_, elapsed_at(depth));
    }

    const CompiledMachine& machine_;
    MachineProgress& progress_;
    void* context_;
    int rate_;
    std::array<std::size_t, max_state_depth> path_; ///< The first `depth_` are the active states.
    std::size_t depth_ = 0;
};

} // namespace

MachineCore::MachineCore(const MachineSpec& spec) : machine_(std::make_shared<const CompiledMachine>(spec)) {}

void MachineCore::update(MachineProgress& progress, void* context, const Time& time) const {
    MachineRun(*machine_, progress, context, time).update();
}

void MachineCore::force(MachineProgress& progress, std::string_view state) const {
    progress.forced = machine_->states[machine_->require(state, "it was forced to")].key;
}

void MachineCore::stop(MachineProgress& progress, void* context, const Time& time) const {
    MachineRun(*machine_, progress, context, time).leave(0);
    progress.forced = {};
}

} // namespace detail

bool MachineProgress::is_in(std::string_view name) const {
    return std::ranges::any_of(active, [&](const ActiveState& each) { return each.state.is(name); });
}

} // namespace weft

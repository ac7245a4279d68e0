#pragma once

#include "input_log.hpp"
#include "keyframes.hpp"

#include <weft/sim/journal.hpp>

#include <map>

namespace weft::detail {

/// What a `TickListener` is told that `Input` and `Time` were changed by, in `tick_aside`.
inline constexpr std::string_view input_step_name = "the players' input";
inline constexpr std::string_view clock_step_name = "the clock";

/// `Simulation::tick_unseen`, with a listener that must keep events from the view.
Result<> tick_aside(Simulation& simulation, const TickInput& input, TickListener& listener);

/// Lends the simulation's world to `work`, and then makes it what it was. Systems are bound to that one world, so there
/// is no other to run them in. Nothing is logged, timed or counted as a jump, and what is thrown becomes the failure.
Result<> aside(Simulation& simulation, FunctionRef<Result<>()> work);

struct JournalData {
    Simulation* simulation;
    JournalOptions options;

    InputLog inputs;
    Keyframes keyframes;
    std::map<Tick, std::uint32_t> checks;
    std::optional<Keyframe> on_the_way; ///< Where a seek in slices has got to. Thinning cannot take it.
    std::string why_no_snapshot;

    Tick logged_from = 0;
    Tick present = 0;
    Tick last = 0;
    Tick replayed_until = 0;
    std::uint64_t jumps = 0;
    std::optional<TickInput> failed; ///< Of the tick that threw, which leaves a world that no input leads to.

    std::size_t table_bytes = 0; ///< At the last mark.
    Tick since_mark = 0;

    /// The ticks from `tick` on were replaced by others.
    struct Cut {
        std::uint64_t revision = 0;
        Tick tick = 0;
    };
    std::vector<Cut> cuts; ///< Rising in both fields, since a cut hides the earlier ones that were further on.
    std::uint64_t revision = 0;
    std::uint64_t begun_at_revision = 0;

    void begin_here();
    /// Begins afresh if something else has moved the simulation.
    void notice_jump();
    void cut_here();
    void mark(bool with_snapshot);
    void keep_to_budget();
    [[nodiscard]] std::size_t log_bytes() const;
    Result<> can_seek() const;

    /// Inside `aside`: runs the tick that the world is at, and fails if it is seen to come out otherwise than it did.
    Result<> run_again(TickListener& listener) const;
};

} // namespace weft::detail

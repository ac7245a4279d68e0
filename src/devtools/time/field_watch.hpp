#pragma once

#include <weft/devtools/tool.hpp>
#include <weft/sim/detail/time_control.hpp>
#include <weft/sim/field_history.hpp>
#include <weft/sim/time_slice.hpp>

namespace weft::detail {

inline constexpr std::string_view timeline_tool_name = "Timeline";
inline constexpr std::string_view history_tool_name = "History";

/// The history of the chosen field, which the timeline plots and the history window lists.
struct FieldWatch {
    TimeControl* time_control = nullptr;
    std::optional<FieldHistory> history;
    std::string problem;

    /// Follows the selection, and does one frame's share of the work.
    void update(const ToolContext& context) {
        const std::optional<FieldRef>& chosen = context.selection.field;
        problem.clear();
        if (!chosen || (history && history->field() != *chosen)) history.reset();
        if (!chosen) return;
        if (!history) history.emplace(*time_control->journal, *chosen);
        if (const Result<> learnt = history->update(TimeSlice(std::chrono::milliseconds(4))); !learnt)
            problem = learnt.error().what();
    }

    /// The tick that the world is at, or is on its way to.
    [[nodiscard]] Tick position(const ToolContext& context) const {
        return time_control->wanted_tick.value_or(context.simulation.ticks());
    }

    void go_to(Tick tick) const {
        time_control->paused = true;
        time_control->wanted_tick = tick;
    }
};

[[nodiscard]] std::unique_ptr<Tool> make_history_tool(std::shared_ptr<FieldWatch> watch);

} // namespace weft::detail

// The window that says what last changed the chosen field, and lists all its changes.

#include "../words.hpp"
#include "field_watch.hpp"

#include <weft/core/text.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

std::string brief_change(const FieldChange& change) {
    switch (change.kind) {
    case FieldChange::Kind::Spawned: return concat("spawned with ", change.after.text);
    case FieldChange::Kind::Destroyed: return concat("destroyed at ", change.before.text);
    case FieldChange::Kind::Added: return concat("added as ", change.after.text);
    case FieldChange::Kind::Removed: return concat("removed at ", change.before.text);
    case FieldChange::Kind::Written: break;
    }
    const std::string text = change.part.empty() ? concat(change.before.text, " -> ", change.after.text) : change.part;
    // The system's name needs room too, and the tooltip has the rest.
    return concat(cut_to(text, 24), change.undone ? ", undone" : "");
}

class HistoryTool final : public Tool {
public:
    explicit HistoryTool(std::shared_ptr<FieldWatch> watch) : watch_(std::move(watch)) {}

    void show(ToolContext& context) override {
        Ui& ui = context.ui;
        if (watch_->time_control->journal == nullptr) {
            ui.label("No history is kept during a match. Record it, and look at its replay.",
                     {.color = ui.theme().text_muted, .overflow = Overflow::Wrap});
            return;
        }
        if (!watch_->history) {
            ui.label("Choose a field's history in the inspector, to see each change to it and the system that made it.",
                     {.color = ui.theme().text_muted, .overflow = Overflow::Wrap});
            return;
        }
        const FieldHistory& history = *watch_->history;
        const Tick position = watch_->position(context);
        ui.label(to_string(history.field()), {.bold = true, .overflow = Overflow::Cut});
        if (!watch_->problem.empty()) ui.label(watch_->problem, {.color = colors::orange, .overflow = Overflow::Wrap});
        show_answer(ui, history, position);
        show_steps(context, history, position);
        show_list(ui, history, position);
    }

private:
    void show_answer(Ui& ui, const FieldHistory& history, Tick position) const {
        // While the game runs, what is known may be a frame behind.
        const bool behind = watch_->time_control->paused && position > history.last();
        const FieldChange* change = behind ? nullptr : history.last_change(position);
        if (change != nullptr) {
            const std::string answer = to_string(*change);
            ui.label(answer, {.color = colors::gold,
                              .overflow = watch_->time_control->paused ? Overflow::Wrap : Overflow::Cut});
        } else if (!history.complete()) {
            if (watch_->problem.empty()) ui.label("Looking...", {.color = ui.theme().text_muted});
        } else if (position >= history.first() && position <= history.last()) {
            ui.label(concat(history.value_at(position).text, ", unchanged since tick ", history.first()),
                     {.overflow = Overflow::Cut});
        }
    }

    void show_steps(ToolContext& context, const FieldHistory& history, Tick position) const {
        Ui& ui = context.ui;
        const auto row = ui.row();
        const FieldChange* earlier = position > 0 ? history.last_change(position - 1) : nullptr;
        const FieldChange* later = history.next_change(position);
        if (ui.button("Earlier", {.enabled = earlier != nullptr, .compact = true})) watch_->go_to(earlier->tick);
        if (ui.button("Later", {.enabled = later != nullptr, .compact = true})) watch_->go_to(later->tick);
        const std::size_t count = history.changes().size();
        ui.label(
            concat(count, count == 1 ? " change" : " changes", " in ticks ", history.first(), " to ", history.last()),
            {.color = ui.theme().text_muted, .width = grow(), .overflow = Overflow::Cut});
        if (ui.button("Clear", {.compact = true})) context.selection.field.reset();
    }

    void show_list(Ui& ui, const FieldHistory& history, Tick position) {
        const std::deque<FieldChange>& changes = history.changes();
        const auto shown = static_cast<std::size_t>(
            std::ranges::upper_bound(changes, position, {}, &FieldChange::tick) - changes.begin());
        ListOptions options;
        if (std::exchange(last_shown_, shown) != shown && shown > 0) options.scroll_to = shown - 1;
        const auto show_row = [&](std::size_t index) {
            const FieldChange& change = changes[index];
            const bool latest = shown > 0 && change.tick == changes[shown - 1].tick;
            const Color color = index >= shown || change.undone ? ui.theme().text_muted : ui.theme().text;
            if (ui.selectable(concat(change.tick, "  ", change.system), latest,
                              {.color = color, .detail = brief_change(change), .width = grow()}))
                watch_->go_to(change.tick);
            if (ui.last().hovered) ui.tooltip(to_string(change));
        };
        ui.list("Changes", changes.size(), show_row, options);
    }

    std::shared_ptr<FieldWatch> watch_;
    std::size_t last_shown_ = 0;
};

} // namespace

std::unique_ptr<Tool> make_history_tool(std::shared_ptr<FieldWatch> watch) {
    return std::make_unique<HistoryTool>(std::move(watch));
}

} // namespace weft::detail

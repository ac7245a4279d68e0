#include "field_watch.hpp"
#include "figures.hpp"
#include "time_axis.hpp"

#include <weft/core/text.hpp>
#include <weft/devtools/detail/time_tools.hpp>
#include <weft/devtools/devtools.hpp>
#include <weft/ui/ui.hpp>

#include <array>
#include <cmath>

namespace weft::detail {
namespace {

constexpr std::array<float, 7> timeline_speeds{0.1F, 0.25F, 0.5F, 1, 2, 4, 10};
constexpr std::array<std::string_view, 7> timeline_speed_names{"0.1x", "0.25x", "0.5x", "1x", "2x", "4x", "10x"};

class TimelineTool final : public Tool {
public:
    explicit TimelineTool(std::shared_ptr<FieldWatch> watch)
        : watch_(std::move(watch)), time_control_(watch_->time_control) {}

    void update(ToolContext& context) override {
        if (time_control_->journal == nullptr) return;
        if (const std::optional<Result<std::string>> news = std::exchange(time_control_->news, std::nullopt)) {
            const log::Level level = *news ? log::Level::Info : log::Level::Warning;
            const std::string text = *news ? **news : news->error().what();
            log::write(level, text);
            context.devtools.show_banner("timeline", {text, level, 8});
        }
        if (context.devtools.shown(timeline_tool_name) || context.devtools.shown(history_tool_name))
            watch_->update(context);
    }

    void show(ToolContext& context) override {
        if (time_control_->journal == nullptr) {
            context.ui.label("A match goes on for everyone, so it cannot be paused, stepped or rewound.",
                             {.color = context.ui.theme().text_muted, .overflow = Overflow::Wrap});
            return;
        }
        const Result<> seekable = time_control_->journal->can_seek();
        show_buttons(context, static_cast<bool>(seekable));
        if (seekable)
            show_axis(context);
        else
            context.ui.label(concat("Cannot rewind: ", seekable.error().what()),
                             {.color = colors::orange, .overflow = Overflow::Wrap});
    }

    void take_over(Tool& earlier) override {
        const TimeControl& before = *static_cast<TimelineTool&>(earlier).time_control_;
        time_control_->paused = before.paused;
        time_control_->speed = before.speed;
    }

private:
    void show_buttons(ToolContext& context, bool seekable) {
        Ui& ui = context.ui;
        const Journal& journal = *time_control_->journal;
        const Tick position = watch_->position(context);
        const auto button = [&](std::string_view text, std::string_view tip, bool enabled = true) {
            const bool clicked = ui.button(text, {.enabled = enabled, .compact = true});
            ui.tooltip(tip);
            return clicked;
        };
        const auto row = ui.row();
        const bool has_past = seekable && position > journal.first();
        if (button("Reset", "Go back to the start", has_past)) watch_->go_to(journal.first());
        if (button("Back", "Go back by one tick", has_past)) watch_->go_to(position - 1);
        show_play_button(ui, position < journal.last() && !time_control_->replaying);
        if (button("Step", "Go on by one tick")) time_control_->step = true;
        if (button("End", "Go to the latest tick", seekable && position < journal.last()))
            watch_->go_to(journal.last());

        auto speed = std::ranges::find(timeline_speeds, time_control_->speed) - timeline_speeds.begin();
        if (ui.drop_down("", speed, timeline_speed_names, {.id = "Speed", .width = ui.theme().text_size * 5}))
            time_control_->speed = timeline_speeds[static_cast<std::size_t>(speed)];
        ui.label(status(context), {.width = grow(), .overflow = Overflow::Cut});
        if (time_control_->replaying && button("Take over", "Leave the replay here, and play or edit on"))
            time_control_->take_over = true;
        if (button("Save replay", "Write the whole run to a file")) time_control_->save = true;
    }

    void show_play_button(Ui& ui, bool discards) {
        const bool halted = time_control_->paused || time_control_->paused_by_game;
        const ButtonOptions options{.width = ui.theme().text_size * 4, .compact = true, .selected = halted};
        if (ui.button(halted ? "Play" : "Pause", options))
            (halted ? time_control_->play : time_control_->paused) = true;
        if (halted && discards) ui.tooltip("Play on from here, in place of the ticks ahead");
    }

    [[nodiscard]] std::string status(const ToolContext& context) const {
        const Tick position = watch_->position(context);
        const bool only_game = time_control_->paused_by_game && !time_control_->paused;
        const char* state = only_game ? "  paused by the game" : "";
        return concat("tick ", position, "  ", clock_figure(position, context.simulation.options().tick_rate),
                      position != context.simulation.ticks() && slow_seek_ ? "  seeking" : state);
    }

    void show_axis(ToolContext& context) {
        const Journal& journal = *time_control_->journal;
        slow_seek_ = time_control_->wanted_tick.has_value();
        const Tick position = watch_->position(context);
        const TimeAxis whole{journal.first(), journal.last()};
        const TimeAxis axis = visible_part(whole, position);
        const FieldHistory* history = watch_->history ? &*watch_->history : nullptr;

        const WidgetStatus status = context.ui.area(
            "Time axis", {.height = grow(1, context.ui.theme().text_size * 3), .steps = true, .wheel = true},
            TimePicture{axis, position, hovered_, history,
                        history != nullptr ? ""
                                           : "Drag to rewind. Choose a field's history in the inspector to plot it."});
        const Tick pointed = axis.tick_at(status.pointer.x, status.rect);
        hovered_ = status.hovered ? std::optional(pointed) : std::nullopt;
        if (hovered_ && history != nullptr && pointed >= history->first() && pointed <= history->last())
            context.ui.tooltip(concat("tick ", pointed, ": ", history->value_at(pointed).text));
        if (status.pressed || status.active) watch_->go_to(pointed);
        if (status.steps > 0) watch_->go_to(position + static_cast<Tick>(status.steps));
        if (status.steps < 0) watch_->go_to(position - std::min(position, static_cast<Tick>(-status.steps)));
        if (status.wheel.y != 0) zoom(whole, axis, pointed, status.wheel.y);
    }

    /// A zoomed axis follows the playhead once that has moved out of it.
    [[nodiscard]] TimeAxis visible_part(const TimeAxis& whole, Tick position) {
        const bool moved = std::exchange(last_position_, position) != position;
        if (!zoomed_ || zoomed_->length() >= whole.length()) return whole;
        const Tick length = zoomed_->last - zoomed_->first;
        Tick first = zoomed_->first;
        if (moved && (position < first || position > first + length)) first = position - std::min(position, length / 2);
        first = std::clamp(first, whole.first, whole.last - length);
        return *(zoomed_ = TimeAxis{first, first + length});
    }

    void zoom(const TimeAxis& whole, const TimeAxis& axis, Tick about, float notches) {
        constexpr double fewest_ticks = 10;
        const double length = std::max(axis.length() * std::pow(0.7, static_cast<double>(notches)), fewest_ticks);
        zoomed_.reset();
        if (!(length < whole.length())) return;
        const auto before = static_cast<Tick>(static_cast<double>(about - axis.first) / axis.length() * length);
        const Tick first = about - std::min(about, before);
        zoomed_ = TimeAxis{first, first + static_cast<Tick>(length)};
    }

    std::shared_ptr<FieldWatch> watch_;
    TimeControl* time_control_;
    std::optional<TimeAxis> zoomed_;
    std::optional<Tick> hovered_;
    Tick last_position_ = 0;
    bool slow_seek_ = false; ///< A seek has outlasted the frame after it was asked for.
};

} // namespace

void add_timeline_tools(Devtools& devtools, TimeControl& time_control) {
    const auto watch = std::make_shared<FieldWatch>();
    watch->time_control = &time_control;
    devtools.add({std::string(timeline_tool_name), Dock::Bottom, true}, std::make_unique<TimelineTool>(watch));
    devtools.add({std::string(history_tool_name), Dock::Left}, make_history_tool(watch));
}

} // namespace weft::detail

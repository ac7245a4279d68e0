#include "figures.hpp"
#include "profiler_views.hpp"

#include <weft/core/text.hpp>
#include <weft/devtools/detail/time_tools.hpp>
#include <weft/devtools/devtools.hpp>
#include <weft/sim/detail/time_control.hpp>
#include <weft/sim/journal.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <tuple>

namespace weft::detail {
namespace {

enum class ProfilerPage : std::uint8_t { Systems, Tables, Memory };
enum class CostOrder : std::uint8_t { Name, Phase, Mean, Worst };

/// Figures that changed in every frame could not be read, and adding them up is not free.
constexpr int frames_per_reading = 20;

LabelOptions figure_column(Ui& ui, std::optional<Color> color = {}) {
    return {.color = color, .width = ui.theme().text_size * 4.6F, .align = Align::End};
}

void show_name_column(Ui& ui, std::string_view name) {
    ui.space(ui.theme().field_padding.x / 2);
    ui.label(name, {.width = grow(), .overflow = Overflow::Cut});
    ui.tooltip(name);
}

class ProfilerTool final : public Tool {
public:
    ProfilerTool(Profile& profile, const TimeControl& time_control, std::function<Result<std::string>()> export_trace)
        : profile_(&profile), time_control_(&time_control), export_trace_(std::move(export_trace)) {}

    void show(ToolContext& context) override {
        Ui& ui = context.ui;
        show_buttons(context);
        if (page_ == ProfilerPage::Systems) choose_frame(show_frame_graph(ui, *profile_, chosen_frame_, hidden_bands_));
        if (--frames_to_reading_ <= 0) take_reading(context);
        switch (page_) {
        case ProfilerPage::Systems: show_systems(ui); break;
        case ProfilerPage::Tables: show_tables(ui); break;
        case ProfilerPage::Memory: show_memory(context); break;
        }
    }

private:
    void show_buttons(ToolContext& context) {
        Ui& ui = context.ui;
        const auto row = ui.row();
        if (ui.tabs("Pages", page_, {"Systems", "Tables", "Memory"}, {.width = grow()})) frames_to_reading_ = 0;
        if (ui.button("Hold", {.compact = true, .selected = profile_->frozen()})) {
            profile_->freeze(!profile_->frozen());
            chosen_frame_.reset();
            frames_to_reading_ = 0;
        }
        ui.tooltip("Keep these frames. Click one in the graph to see it alone.");
        if (ui.button("Export", {.compact = true})) {
            const Result<std::string> path = export_trace_();
            const Banner banner{path ? concat("Saved the trace as ", *path)
                                     : concat("cannot save the trace: ", path.error().what()),
                                path ? log::Level::Info : log::Level::Warning, 8};
            log::write(banner.level, banner.text);
            context.devtools.show_banner("profiler", banner);
        }
        ui.tooltip("Write these frames as a Chrome trace, for Perfetto");
    }

    void choose_frame(std::optional<std::size_t> frame) {
        if (!frame) return;
        profile_->freeze(true);
        chosen_frame_ = frame;
        frames_to_reading_ = 0;
    }

    void take_reading(ToolContext& context) {
        frames_to_reading_ = profile_->frames().empty() ? 0 : frames_per_reading;
        if (page_ != ProfilerPage::Systems) {
            memory_ = MemoryUse::of(context.simulation);
            return;
        }
        costs_ = chosen_frame_ ? profile_->costs(*chosen_frame_, 1) : profile_->costs();
        std::ranges::sort(costs_, {}, [this](const SystemCost& cost) {
            return std::tuple(order_ == CostOrder::Name ? cost.name : "",
                              order_ == CostOrder::Phase ? cost.phase : Phase::Start,
                              order_ == CostOrder::Worst ? -cost.worst : -cost.mean(), cost.name);
        });
    }

    void show_picture_counts(Ui& ui) const {
        if (profile_->frames().empty()) return;
        const PictureCounts& picture =
            profile_->frames()[chosen_frame_.value_or(profile_->frames().size() - 1)].picture;
        const std::string drawn = picture.draw_calls && picture.quads
                                      ? concat(*picture.draw_calls, " draw calls, ", *picture.quads, " quads")
                                      : "no window to count draw calls in";
        ui.label(concat(picture.canvas_calls, " canvas calls, ", drawn),
                 {.color = ui.theme().text_muted, .overflow = Overflow::Cut});
    }

    void show_headings(Ui& ui) {
        const auto row = ui.row();
        const auto heading = [&](std::string_view text, CostOrder order, Length width) {
            if (!ui.button(text, {.width = width, .compact = true, .selected = order_ == order})) return;
            order_ = order;
            frames_to_reading_ = 0;
        };
        heading("System", CostOrder::Name, grow());
        heading("Phase", CostOrder::Phase, figure_column(ui).width);
        heading("Mean", CostOrder::Mean, figure_column(ui).width);
        heading("Worst", CostOrder::Worst, figure_column(ui).width);
        ui.space(ui.theme().scroll_bar_width);
    }

    void show_systems(Ui& ui) {
        show_picture_counts(ui);
        show_headings(ui);
        ui.list("Costs", costs_.size(), [&](std::size_t index) {
            const SystemCost& cost = costs_[index];
            const auto time = [](double seconds) {
                return seconds < 1e-3 ? fixed_figure(seconds * 1e6, 1) + " µs" : fixed_figure(seconds * 1e3, 2) + " ms";
            };
            const bool ticks = cost.phase > Phase::Controls && cost.phase < Phase::Frame;
            show_name_column(ui, cost.name);
            ui.label(to_string(value_of(cost.phase)), figure_column(ui, ticks ? colors::sky : colors::lime));
            ui.label(time(cost.mean()), figure_column(ui));
            ui.label(time(cost.worst), figure_column(ui, ui.theme().text_muted));
        });
    }

    void show_tables(Ui& ui) const {
        {
            const auto row = ui.row();
            ui.label(concat(memory_.tables.size(), " tables"), {.color = ui.theme().text_muted, .width = grow()});
            ui.label("Rows", figure_column(ui, ui.theme().text_muted));
            ui.label("Size", figure_column(ui, ui.theme().text_muted));
            ui.space(ui.theme().scroll_bar_width);
        }
        ui.list("Table list", memory_.tables.size(), [&](std::size_t index) {
            const TableUse& table = memory_.tables[index];
            show_name_column(ui, table.name);
            ui.label(concat(table.rows), figure_column(ui));
            ui.label(bytes_figure(table.bytes), figure_column(ui));
        });
    }

    void show_memory(ToolContext& context) const {
        Ui& ui = context.ui;
        const auto line = [&](std::string_view what, std::string_view figure) {
            const auto row = ui.row();
            ui.label(what, {.width = grow(), .overflow = Overflow::Cut});
            ui.label(figure);
        };
        line(concat("Simulation, ", context.simulation.world().size(), " entities"), bytes_figure(memory_.simulation));
        line(concat("View, ", context.simulation.view().size(), " entities"), bytes_figure(memory_.view));
        if (const Journal* journal = time_control_->journal)
            line(concat("Timeline, ", journal->last() - journal->first(), " ticks"), bytes_figure(journal->bytes()));
        if (time_control_->game_history_bytes > 0)
            line("The game's history", bytes_figure(time_control_->game_history_bytes));
        line("Process, resident", memory_.process ? bytes_figure(*memory_.process) : "unknown");
    }

    Profile* profile_;
    const TimeControl* time_control_;
    std::function<Result<std::string>()> export_trace_;

    ProfilerPage page_ = ProfilerPage::Systems;
    CostOrder order_ = CostOrder::Mean;
    std::optional<std::size_t> chosen_frame_;
    HiddenBands hidden_bands_;
    int frames_to_reading_ = 0;
    std::vector<SystemCost> costs_;
    MemoryUse memory_;
};

} // namespace

void add_profiler_tool(Devtools& devtools, Profile& profile, const TimeControl& time_control,
                       std::function<Result<std::string>()> export_trace) {
    devtools.add({"Profiler", Dock::TallLeft},
                 std::make_unique<ProfilerTool>(profile, time_control, std::move(export_trace)));
}

} // namespace weft::detail

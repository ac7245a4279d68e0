// The window that shows a match's connections.

#include <weft/devtools/detail/network_tool.hpp>

#include "time/figures.hpp"

#include <weft/core/value.hpp>
#include <weft/devtools/devtools.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

/// One figure of the log, as it is plotted.
struct NetworkMeasure {
    std::string_view name;
    float NetworkLog::Sample::* field;
    float scale;
    std::string_view unit;
    int decimals;
    float least_top; ///< So that a quiet line does not fill its plot with noise.
    Color color;
    PlotKind kind = PlotKind::Lines;
};

constexpr std::array<NetworkMeasure, 5> network_measures{{
    {"Round trip", &NetworkLog::Sample::round_trip, 1000, " ms", 0, 50, Color::from_hex(0x5ab4ff)},
    {"Loss", &NetworkLog::Sample::loss, 100, "%", 1, 5, Color::from_hex(0xff7a7a)},
    {"Sent", &NetworkLog::Sample::sent, 0.001F, " kB/s", 1, 1, Color::from_hex(0x7ad88a)},
    {"Received", &NetworkLog::Sample::received, 0.001F, " kB/s", 1, 1, Color::from_hex(0x5ad8cc)},
    {"Rollback depth", &NetworkLog::Sample::rollback_depth, 1, " ticks", 0, 8, colors::gold, PlotKind::Bars},
}};

class NetworkTool final : public Tool {
public:
    explicit NetworkTool(const NetworkLog& log) : log_(&log) {}

    void show(ToolContext& context) override {
        Ui& ui = context.ui;
        if (!log_->status) {
            ui.label("The game is offline. Run it with --host PORT or --join HOST:PORT.",
                     {.color = ui.theme().text_muted, .overflow = Overflow::Wrap});
            return;
        }
        show_stage(ui, *log_->status, context.simulation.ticks());
        for (const NetworkMeasure& measure : network_measures) show_measure(ui, measure);
        show_peers(ui, log_->status->peers);
    }

private:
    static void show_stage(Ui& ui, const net::SessionStatus& status, Tick ticks) {
        const auto row = ui.row();
        const std::string stage = to_string(value_of(status.stage));
        ui.label(status.local_player ? concat(stage, ", as player ", *status.local_player) : stage,
                 {.color = status.stage == net::Stage::Playing ? ui.theme().text : colors::orange, .bold = true});
        ui.space(grow());
        ui.label(concat("tick ", ticks, ", ", ticks - std::min(ticks, status.confirmed), " unconfirmed"),
                 {.color = ui.theme().text_muted});
    }

    void show_measure(Ui& ui, const NetworkMeasure& measure) {
        // The newest is always at the right edge.
        values_.assign(NetworkLog::samples_kept - std::min(log_->samples.size(), NetworkLog::samples_kept),
                       std::numeric_limits<float>::quiet_NaN());
        float latest = 0;
        float peak = 0;
        for (const NetworkLog::Sample& sample : log_->samples) {
            latest = values_.emplace_back(sample.*measure.field * measure.scale);
            peak = std::max(peak, latest);
        }
        const auto figure = [&](float value) { return fixed_figure(static_cast<double>(value), measure.decimals); };

        const auto column = ui.column({.spacing = 1});
        {
            const auto row = ui.row();
            ui.label(measure.name);
            ui.label(concat(figure(latest), measure.unit), {.color = measure.color, .bold = true});
            ui.space(grow());
            ui.label(concat("peak ", figure(peak)), {.color = ui.theme().text_muted});
        }
        ui.plot("", values_,
                {.id = measure.name,
                 .kind = measure.kind,
                 .min = 0,
                 .max = std::max(peak * 1.15F, measure.least_top),
                 .width = grow(),
                 .height = ui.theme().text_size * 3,
                 .color = measure.color});
    }

    static void show_peers(Ui& ui, std::span<const net::PeerStatus> peers) {
        const auto line = [&](Color color, std::initializer_list<std::string_view> cells) {
            const auto row = ui.row();
            for (const std::string_view& cell : cells)
                ui.label(cell, {.color = color,
                                .width = grow(),
                                .align = &cell == cells.begin() ? Align::Start : Align::End,
                                .overflow = Overflow::Cut});
        };
        const auto column = ui.column({.spacing = 1});
        line(ui.theme().text_muted, {"Peer", "Trip", "Loss", "Sent", "Received"});
        for (const net::PeerStatus& peer : peers)
            line(ui.theme().text, {peer.player < 0 ? "server" : concat("player ", peer.player),
                                   fixed_figure(static_cast<double>(peer.round_trip) * 1000, 0) + " ms",
                                   fixed_figure(static_cast<double>(peer.loss) * 100, 1) + "%",
                                   bytes_figure(peer.bytes_sent), bytes_figure(peer.bytes_received)});
    }

    const NetworkLog* log_;
    std::vector<float> values_;
};

} // namespace

void add_network_tool(Devtools& devtools, const NetworkLog& log) {
    devtools.add({"Network", Dock::TallLeft}, std::make_unique<NetworkTool>(log));
}

} // namespace weft::detail

// 50,000 sprites beside SDL_Renderer: what it costs to hand them to the driver, and to have them drawn.

#include "sprites.hpp"

#include "allocations.hpp"
#include "with_sdl.hpp"
#include "with_weft.hpp"

#include "harness/chart.hpp"
#include "harness/contest.hpp"
#include "harness/own_process.hpp"
#include "harness/scorecard.hpp"

#include <weft/core/text.hpp>

#include <cstdlib>

namespace bench {
namespace {

using weft::concat;

enum class Timing : std::uint8_t { Submit, Total };

struct Row {
    const char* name = "";
    Workload workload;
    Timing timing = Timing::Submit;
    double target = 0; ///< How many times faster than SDL on OpenGL. None, if zero.
};

constexpr std::array rows{
    Row{"one texture, submit", {1}, Timing::Submit, 3}, Row{"four textures, submit", {4}, Timing::Submit, 25},
    Row{"one, turned and tinted, submit", {1, true}, Timing::Submit}, Row{"one texture, total", {1}, Timing::Total},
    Row{"four textures, total", {4}, Timing::Total, 3}};

/// Times are in seconds for a frame.
struct Outcome {
    double weft = 0;
    double sdl = 0;
    std::optional<double> software;
    std::size_t draw_calls = 0;
    std::size_t allocations = 0;
};

/// The best of a few frames, between which the sprites move.
Trial trial(Contestant& contestant, const Row& row) {
    return [&contestant, row] {
        Crowd crowd(row.workload);
        double best = 1e9;
        for (int frame = 0; frame < (row.timing == Timing::Submit ? 10 : 2); ++frame) {
            crowd.move();
            best = std::min(best, seconds_for([&] {
                                contestant.draw(crowd);
                                if (row.timing == Timing::Total) finish_drawing();
                            }));
        }
        return Sample{best, crowd.checksum()};
    };
}

/// Filtering and blending round differently, so the pictures are alike and not equal.
void require_alike(Contestant& ours, Contestant& theirs, const Crowd& crowd) {
    ours.draw(crowd);
    const weft::Image one = ours.picture();
    theirs.draw(crowd);
    const weft::Image other = theirs.picture();
    double difference = 0;
    double light = 0;
    for (std::size_t i = 0; i < one.pixels().size(); ++i) {
        const weft::Color a = one.pixels()[i];
        const weft::Color b = other.pixels()[i];
        difference += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
        light += a.r + a.g + a.b;
    }
    if (!(difference < light * 0.02))
        throw weft::Error(concat("SDL's picture differs from Weft's by ", figure(100 * difference / light), "%"));
}

Outcome measure(const Row& row, int rounds) {
    const bool total = row.timing == Timing::Total;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): this process has one thread.
    ::setenv("GALLIUM_NOOP", total ? "0" : "1", 1);
    WithWeft ours;
    if (!total && ours.driver() != "NOOP")
        throw weft::Error(concat("submit time needs Mesa's null driver, but OpenGL is '", ours.driver(), "'"));
    WithSdl copies(WithSdl::Way::Copies);
    WithSdl geometry(WithSdl::Way::Geometry);
    WithSdl software(WithSdl::Way::Software);

    const bool one_array = row.workload.images == 1 && !row.workload.turned;
    const auto best = best_seconds(row.name,
                                   {trial(ours, row), trial(copies, row), one_array ? trial(geometry, row) : Trial{},
                                    total ? trial(software, row) : Trial{}},
                                   rounds);

    Crowd crowd(row.workload);
    if (total) require_alike(ours, copies, crowd);
    if (total && one_array) require_alike(ours, geometry, crowd);
    ours.draw(crowd);
    crowd.move();
    const std::size_t before = allocations();
    ours.draw(crowd);
    if (ours.stats().quads != sprite_count) throw weft::Error(concat("Weft drew ", ours.stats().quads, " sprites"));
    return {.weft = best[0].value_or(0),
            .sdl = std::min(best[1].value_or(0), best[2].value_or(1e9)),
            .software = best[3],
            .draw_calls = ours.stats().draw_calls,
            .allocations = allocations() - before};
}

} // namespace

void measure_sprites(const Options& options, Scorecard& scorecard) {
    const std::vector<std::size_t> widths{30, 7, 9, 15, 21, 10, 11};
    std::vector<ChartRow> chart;
    for (const Row& row : rows) {
        if (!options.wants(row.name)) continue;
        if (chart.empty())
            print_heading({"50,000 sprites", "Weft ms", "SDL GL ms", "SDL software ms", "Times faster (target)",
                           "Draw calls", "Allocations"},
                          widths);
        // Mesa reads GALLIUM_NOOP once, so each row has a process of its own.
        const auto outcome =
            in_own_process<Outcome>("draws", [&](const auto& answer) { answer(measure(row, options.rounds)); });
        const std::optional<double> software = outcome.software ? std::optional(*outcome.software * 1e3) : std::nullopt;
        const double ratio = outcome.sdl / outcome.weft;
        print_row({row.name, figure(outcome.weft * 1e3), figure(outcome.sdl * 1e3), software ? figure(*software) : "",
                   row.target > 0 ? scorecard.ratio_at_least(row.name, ratio, row.target) : figure(ratio),
                   scorecard.at_most(concat(row.name, ": draw calls"), static_cast<double>(outcome.draw_calls), 1),
                   scorecard.at_most(concat(row.name, ": allocations"), static_cast<double>(outcome.allocations), 0)},
                  widths);
        chart.push_back({row.name, "ms", {outcome.weft * 1e3, outcome.sdl * 1e3, software}});
    }
    if (!options.chart.empty()) write_chart(options.chart, {"Weft", "SDL, OpenGL", "SDL, software"}, chart);
}

} // namespace bench

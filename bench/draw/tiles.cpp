// One view of a small tile map and of a huge one: a frame should cost what it shows.

#include "tiles.hpp"

#include "allocations.hpp"
#include "crowd.hpp"
#include "with_sdl.hpp"

#include "harness/contest.hpp"
#include "harness/own_process.hpp"
#include "harness/scorecard.hpp"

#include <weft/core/hash.hpp>
#include <weft/core/text.hpp>
#include <weft/draw.hpp>
#include <weft/gpu/device.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>
#include <weft/scene/transform.hpp>

#include <cstdlib>
#include <utility>

namespace bench {
namespace {

constexpr int small_map_side = 64;
constexpr int huge_map_side = 4096;
constexpr int tile_side = 16;
constexpr int sheet_columns = 16;
constexpr float map_zoom = 1.3F; ///< The small map then fills the view.

/// Times are in seconds for a frame.
struct MapOutcome {
    double small = 0;
    double huge = 0;
    std::size_t quads = 0;
    std::size_t draw_calls = 0;
    std::size_t allocations = 0;
};

/// Centred on the origin. Each cell has one of 256 tiles and one of four flips, by its place alone.
weft::TileGrid varied_map(int side) {
    weft::TileGrid grid({tile_side, tile_side});
    std::vector<weft::Tile> row;
    for (int y = -side / 2; y < side / 2; ++y) {
        row.clear();
        for (int x = -side / 2; x < side / 2; ++x) {
            std::uint32_t bits = static_cast<std::uint32_t>(x * huge_map_side + y) * 0x9e3779b1U;
            bits = (bits ^ bits >> 15U) * 0x85ebca6bU >> 22U;
            row.push_back({1 + (bits >> 2U), (bits & 1U) != 0, (bits & 2U) != 0});
        }
        grid.set_row({-side / 2, y}, row);
    }
    return grid;
}

weft::Image graded_sheet() {
    weft::Image image({sheet_columns * tile_side, sheet_columns * tile_side});
    for (int y = 0; y < image.size().y; ++y)
        for (int x = 0; x < image.size().x; ++x)
            image.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 128, 255};
    return image;
}

MapOutcome measure_maps(const char* name, bool total, int rounds) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): this process has one thread.
    ::setenv("GALLIUM_NOOP", total ? "0" : "1", 1);
    const weft::Window window = weft::Window::open({.size = screen_size, .hidden = true}).value();
    if (const std::string driver = weft::gpu::Device(window).name(); !total && driver != "NOOP")
        throw weft::Error(weft::concat("submit time needs Mesa's null driver, but OpenGL is '", driver, "'"));
    weft::Renderer renderer = weft::Renderer::create(window).value();
    renderer.set_image("sheet", graded_sheet());
    const weft::TileLayer layer{
        .tileset = weft::Tileset{
            .sheets = {{.image = "sheet", .columns = sheet_columns, .count = sheet_columns * sheet_columns}}}};
    weft::Canvas canvas(screen_size);

    const auto draw = [&](const weft::TileGrid& map, int frame) {
        canvas.clear();
        canvas.set_camera({.center = weft::Vec2{0.3F, 1.1F} * static_cast<float>(frame), .zoom = map_zoom});
        canvas.tiles(map, layer, {});
        renderer.draw(canvas);
        if (total) finish_drawing();
    };
    const auto trial_of = [&](const weft::TileGrid& map) -> Trial {
        return [&] {
            const int frames = total ? 4 : 40;
            const double seconds = seconds_for([&] {
                for (int frame = 0; frame < frames; ++frame) draw(map, frame);
            });
            if (!total) return Sample{seconds / frames, renderer.stats().quads};
            return Sample{seconds / frames, weft::hash_bytes(std::as_bytes(renderer.capture(canvas).value().pixels()))};
        };
    };
    const weft::TileGrid small = varied_map(small_map_side);
    const weft::TileGrid huge = varied_map(huge_map_side);
    const auto best = best_seconds(name, {trial_of(small), trial_of(huge)}, rounds);

    draw(huge, 0);
    const std::size_t before = allocations();
    draw(huge, 1);
    return {best[0].value_or(0), best[1].value_or(0), renderer.stats().quads, renderer.stats().draw_calls,
            allocations() - before};
}

} // namespace

void measure_tiles(const Options& options, Scorecard& scorecard) {
    const std::vector<std::size_t> widths{14, 10, 14, 21, 13, 10, 11};
    bool started = false;
    for (const bool total : {false, true}) {
        const char* name = total ? "tiles, total" : "tiles, submit";
        if (!options.wants(name)) continue;
        if (!std::exchange(started, true))
            print_heading({"Tile maps", "64 x 64 ms", "4096 x 4096 ms", "Times slower (target)", "Tiles in view",
                           "Draw calls", "Allocations"},
                          widths);
        // Mesa reads GALLIUM_NOOP once, so each row has a process of its own.
        const auto outcome = in_own_process<MapOutcome>(
            "draws tiles", [&](const auto& answer) { answer(measure_maps(name, total, options.rounds)); });
        print_row({name, figure(outcome.small * 1e3), figure(outcome.huge * 1e3),
                   scorecard.ratio_at_most(name, outcome.huge / outcome.small, 1.2), weft::concat(outcome.quads),
                   scorecard.at_most(weft::concat(name, ": draw calls"), static_cast<double>(outcome.draw_calls), 1),
                   scorecard.at_most(weft::concat(name, ": allocations"), static_cast<double>(outcome.allocations), 0)},
                  widths);
    }
}

} // namespace bench

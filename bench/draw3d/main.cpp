// A field of cubes of many colours, all in view, at each quality.

#include "harness/contest.hpp"
#include "harness/options.hpp"
#include "harness/own_process.hpp"
#include "harness/scorecard.hpp"

#include <weft/core/text.hpp>
#include <weft/draw3d.hpp>
#include <weft/gpu/target.hpp>

#include <support/counted_allocations.hpp>

#include <array>
#include <cstdlib>
#include <utility>

namespace bench {
namespace {

constexpr weft::IVec2 picture_size{1280, 720};
constexpr int cubes_across = 100;

struct Row {
    const char* name = "";
    weft::Quality3 quality;
    bool total = false; ///< Whether the pixels are drawn, and waited for.
};

struct Outcome {
    double seconds = 0;
    std::size_t meshes = 0;
    std::size_t draw_calls = 0;
    std::size_t allocations = 0;
};

void add_cubes(weft::Canvas3& canvas) {
    canvas.light(weft::SunLight{}, {1, -2, -1});
    for (int row = 0; row < cubes_across; ++row) {
        for (int column = 0; column < cubes_across; ++column) {
            const weft::Color color{static_cast<std::uint8_t>(2 * row), static_cast<std::uint8_t>(2 * column), 160};
            canvas.mesh({}, {.position = {column * 0.5 - 25, 0, row * 0.5 - 25}, .scale = {0.3F, 0.3F, 0.3F}},
                        {.color = color});
        }
    }
}

Outcome measure(const Row& row, int rounds) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): this process has one thread.
    ::setenv("GALLIUM_NOOP", row.total ? "0" : "1", 1);
    const weft::Window window = weft::Window::open({.size = {64, 64}, .hidden = true}).value();
    weft::gpu::Device device(window);
    if (!row.total && device.name() != "NOOP")
        throw weft::Error(weft::concat("submit time needs Mesa's null driver, but OpenGL is '", device.name(), "'"));
    weft::JobPool jobs(1);
    weft::Renderer3 renderer(device, weft::Assets(), jobs);
    const weft::gpu::Target target(device, picture_size);
    weft::Canvas3 canvas;
    canvas.quality = row.quality;
    canvas.set_camera({weft::Transform3::looking({0, 25, 48}, {}), {}});

    weft::RenderStats3 stats;
    const auto draw = [&] {
        canvas.clear();
        add_cubes(canvas);
        stats = renderer.draw(canvas, {.target = &target, .viewport = {{}, picture_size}});
    };
    const Trial trial = [&] {
        const int frames = row.total ? 1 : 10;
        const double seconds = seconds_for([&] {
            for (int frame = 0; frame < frames; ++frame) draw();
            if (row.total) static_cast<void>(device.read(&target));
        });
        return Sample{seconds / frames, stats.triangles};
    };
    draw();
    const auto best = best_seconds(row.name, {trial}, rounds);
    const std::size_t before = support::allocations;
    draw();
    return {best[0].value_or(0), stats.meshes_drawn, stats.draw_calls, support::allocations - before};
}

void measure_cubes(const Options& options, Scorecard& scorecard) {
    constexpr std::array rows{Row{"low, submit", weft::Quality3::low()}, Row{"high, submit", weft::Quality3::high()},
                              Row{"low, total", weft::Quality3::low(), true},
                              Row{"medium, total", weft::Quality3::medium(), true},
                              Row{"high, total", weft::Quality3::high(), true}};
    const std::vector<std::size_t> widths{14, 10, 13, 10, 11};
    bool started = false;
    for (const Row& row : rows) {
        if (!options.wants(row.name)) continue;
        if (!std::exchange(started, true))
            print_heading({"Cubes", "ms", "Cubes in view", "Draw calls", "Allocations"}, widths);
        // Mesa reads GALLIUM_NOOP once, so each row has a process of its own.
        const auto outcome =
            in_own_process<Outcome>("draws cubes", [&](const auto& answer) { answer(measure(row, options.rounds)); });
        print_row(
            {row.name, figure(outcome.seconds * 1e3), weft::concat(outcome.meshes), weft::concat(outcome.draw_calls),
             scorecard.at_most(weft::concat(row.name, ": allocations"), static_cast<double>(outcome.allocations), 0)},
            widths);
    }
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    return bench::run(argc, argv, bench::measure_cubes);
}

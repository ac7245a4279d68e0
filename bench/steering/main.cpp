// What a tick of a swarm costs, and a build of a flow field.

#include <harness/options.hpp>
#include <harness/scorecard.hpp>

#include <weft/ai.hpp>
#include <weft/sim/simulation.hpp>

#include <algorithm>
#include <chrono>

namespace {

using weft::FlowField, weft::PathGrid, weft::Vec2;

/// Rooms of 16 x 16 cells, with a door in each wall.
PathGrid rooms(int side) {
    PathGrid grid({side, side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            if ((x % 16 == 0 && y % 16 / 2 != 4) || (y % 16 == 0 && x % 16 / 2 != 4)) grid.block({x, y});
    return grid;
}

double milliseconds(weft::FunctionRef<void()> work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double percentile(std::vector<double> times, std::size_t percent) {
    std::ranges::sort(times);
    return times[times.size() * percent / 100];
}

struct SwarmCost {
    double tick = 0;
    double slow_tick = 0;
    double keeping = 0; ///< A snapshot and a hash.
};

/// The swarm closes on a goal that runs round a room, or is put back on one spot before each tick.
SwarmCost swarm(int count, bool piled) {
    weft::Simulation simulation;
    weft::add_ai(simulation);
    weft::World& world = simulation.world();
    const PathGrid& grid = world.insert_resource(rooms(128));
    FlowField& field = world.insert_resource(FlowField{});
    weft::Random random;
    for (int spawned = 0; spawned < count;) {
        const Vec2 place = Vec2{900, 900} + random.in_circle(700);
        if (grid.is_blocked(grid.cell_at(place))) continue;
        world.spawn(weft::Transform{place}, weft::Steering{}, weft::FollowFlow{}, weft::Separation{8},
                    weft::AvoidWalls{3});
        ++spawned;
    }
    std::vector<double> ticks(piled ? 30 : 600);
    std::vector<double> keeping(ticks.size());
    weft::Snapshot kept;
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
        field.goals = {Vec2{900, 900} + weft::direction(static_cast<float>(tick) / 50) * 90};
        if (piled) world.query<weft::Transform>().each([](weft::Transform& place) { place.position = {900, 900}; });
        ticks[tick] = milliseconds([&] { simulation.tick().value(); });
        keeping[tick] = milliseconds([&] {
            kept = simulation.snapshot();
            static_cast<void>(world.hash());
        });
    }
    return {percentile(ticks, 50), percentile(ticks, 99), percentile(keeping, 50)};
}

void swarms(bench::Scorecard& scorecard) {
    const std::vector<std::size_t> widths{20, 10, 10, 22, 24};
    bench::print_heading({"Agents", "Tick, ms", "99th, ms", "Snapshot and hash, ms", "Each, to 1,000's (most)"},
                         widths);
    for (const bool piled : {false, true}) {
        double each_of_few = 0;
        for (const int count : {1000, 10'000}) {
            const std::string name = std::to_string(count) + (piled ? " on one spot" : "");
            const SwarmCost cost = swarm(count, piled);
            const double each = cost.tick / count;
            if (count == 1000) each_of_few = each;
            bench::print_row({name, bench::figure(cost.tick), bench::figure(cost.slow_tick),
                              bench::figure(cost.keeping),
                              count == 1000 ? "" : scorecard.ratio_at_most(name, each / each_of_few, 3)},
                             widths);
        }
    }
}

void fields(int rounds) {
    const std::vector<std::size_t> widths{20, 10, 10};
    bench::print_heading({"Flow field", "Nodes", "Build, ms"}, widths);
    for (const int side : {64, 128, 512}) {
        const PathGrid grid = rooms(side);
        std::vector<double> times(static_cast<std::size_t>(rounds));
        std::uint32_t nodes = 0;
        for (double& time : times) {
            FlowField field{.goals = {{400, 400}}, .nodes_per_tick = 1'000'000};
            time = milliseconds([&] { nodes = field.update(grid); });
        }
        bench::print_row({std::to_string(side) + " x " + std::to_string(side), std::to_string(nodes),
                          bench::figure(percentile(times, 50))},
                         widths);
    }
}

} // namespace

int main(int argc, char** argv) {
    return bench::run(argc, argv, [](const bench::Options& options, bench::Scorecard& scorecard) {
        if (options.wants("swarms")) swarms(scorecard);
        if (options.wants("fields")) fields(options.rounds);
    });
}

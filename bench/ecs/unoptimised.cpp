// Built with -O0, as a game is while it is being debugged. The types are its own, so that the linker cannot swap in
// optimised copies of the templates.

#include "workloads.hpp"

#include <weft/ecs.hpp>

namespace bench {
namespace {

struct Place {
    float x = 0, y = 0, z = 0;
};
struct Speed {
    float x = 1, y = 2, z = 3;
};

std::uint64_t checksum(std::span<const Place> places) {
    std::uint64_t sum = 0;
    for (const Place& place : places) sum += digest(place);
    return sum;
}

} // namespace

Sample iterate_unoptimised_with_weft(const Scenario& scenario) {
    weft::World world;
    world.spawn_many(std::vector<Place>(scenario.count), std::vector<Speed>(scenario.count));
    const auto moving = world.query<Place, const Speed>();
    Sample sample{steady_seconds_for(scenario.passes(), [&] {
        moving.each([](Place& place, const Speed& speed) {
            place.x += speed.x * dt;
            place.y += speed.y * dt;
            place.z += speed.z * dt;
        });
    })};
    world.query<const Place>().each_batch([&](std::span<const Place> places) { sample.checksum += checksum(places); });
    return sample;
}

Sample iterate_unoptimised_with_arrays(const Scenario& scenario) {
    std::vector<Place> place_list(scenario.count);
    const std::vector<Speed> speed_list(scenario.count);
    const double seconds = steady_seconds_for(scenario.passes(), [&] {
        Place* places = place_list.data();
        const Speed* speeds = speed_list.data();
        for (std::size_t row = 0, rows = scenario.count; row < rows; ++row) {
            places[row].x += speeds[row].x * dt;
            places[row].y += speeds[row].y * dt;
            places[row].z += speeds[row].z * dt;
        }
    });
    return {seconds, checksum(place_list)};
}

} // namespace bench

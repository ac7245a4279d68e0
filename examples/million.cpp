// Data-oriented loops: moves a million entities in three ways, and prints how long each takes.
#include <weft/core/job_pool.hpp>
#include <weft/ecs.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>

struct Position {
    float x = 0, y = 0;
};
struct Velocity {
    float x = 1, y = 2;
};

// With a component for each coordinate, a loop reads only the ones it needs, and each fills whole SIMD registers.
struct X {
    float value = 0;
};
struct Y {
    float value = 0;
};
struct SpeedX {
    float value = 1;
};
struct SpeedY {
    float value = 2;
};

constexpr std::size_t movers = 1'000'000;
constexpr float dt = 1.0F / 60;

template <class Step>
void report(const char* name, Step step) {
    std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
    for (int round = 0; round < 30; ++round) {
        const auto start = std::chrono::steady_clock::now();
        step();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::printf("%-32s %.3f ms\n", name, best.count());
}

int main() {
    weft::JobPool jobs(weft::usable_cores());
    weft::World world;
    world.use_jobs(&jobs);
    world.spawn_many(std::vector<Position>(movers), std::vector<Velocity>(movers));
    world.spawn_many(std::vector<X>(movers), std::vector<Y>(movers), std::vector<SpeedX>(movers),
                     std::vector<SpeedY>(movers));

    const auto moving = world.query<Position, const Velocity>();
    const auto move = [](Position& position, const Velocity& velocity) {
        position.x += velocity.x * dt;
        position.y += velocity.y * dt;
    };
    report("each", [&] { moving.each(move); });

    const auto advance = [](auto places, auto speeds) {
        for (std::size_t row = 0; row < places.size(); ++row) places[row].value += speeds[row].value * dt;
    };
    report("each_batch on split x and y", [&] {
        world.query<X, const SpeedX>().each_batch(advance);
        world.query<Y, const SpeedY>().each_batch(advance);
    });

    report("par_each", [&] { moving.par_each(move); });
}

// Weft against itself: unoptimised, with little changed, and on two threads.

#include "sections.hpp"
#include "workloads.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/core/math.hpp>
#include <weft/ecs.hpp>

namespace bench {
namespace {

using weft::Entity, weft::Query, weft::World;

/// The first `changed` of 100,000 entities are written before each snapshot and hash.
Sample snapshot_and_hash(std::size_t changed) {
    World world;
    std::vector<Entity> entities(100'000);
    for (std::size_t index = 0; index < entities.size(); ++index)
        entities[index] = world.spawn(position_for(index), velocity_for(index), Health{}, Timer{});
    weft::Snapshot snapshot = world.snapshot();
    weft::Hash hash = world.hash();
    double best = 1e9;
    for (int timing = 0; timing < 10; ++timing) {
        for (const Entity entity : std::span(entities).first(changed))
            change_all(world.get<Position>(entity), world.get<Velocity>(entity), world.get<Health>(entity),
                       world.get<Timer>(entity));
        best = std::min(best, seconds_for([&] {
                            snapshot = world.snapshot();
                            hash = world.hash();
                        }));
    }
    // The two sides hold different worlds, so each is checked against one built from its values with no short cut.
    World copy;
    world.query<const Position, const Velocity, const Health, const Timer>().each(
        [&](const Position& position, const Velocity& velocity, const Health& health, const Timer& timer) {
            copy.spawn(position, velocity, health, timer);
        });
    World restored;
    restored.restore(snapshot);
    if (copy.hash() != hash || restored.hash() != hash) throw weft::Error("a snapshot or a hash missed a change");
    return {best};
}

template <class T>
void swirl(T& value) {
    for (int step = 0; step < 4; ++step) value.x = weft::math::sin(value.x + value.y);
}

template <class T>
void swirl_all(Query<T> values) {
    values.each([](T& value) { swirl(value); });
}

void swirl_split(Query<Position> positions) {
    positions.par_each([](Position& position) { swirl(position); });
}

template <auto... Systems>
Sample run_systems(unsigned threads) {
    const Scenario scenario{50'000};
    weft::JobPool jobs(threads);
    World world;
    world.use_jobs(&jobs);
    world.spawn_many(scenario.positions(), scenario.velocities());
    weft::Schedule schedule(world);
    (schedule.add_system<Systems>(weft::Phase::Update), ...);
    const double seconds = steady_seconds_for(3, [&] { schedule.run_tick(); });
    return {seconds, world.hash()};
}

struct Promise {
    const char* name;
    Trial numerator;
    Trial denominator;
    double target;
    bool at_most;
};

} // namespace

void check_promises(const Options& options, Scorecard& scorecard) {
    const auto split = run_systems<swirl_split>;
    const auto both = run_systems<swirl_all<Position>, swirl_all<Velocity>>;
    const std::array<Promise, 4> promises{{
        {"each at -O0 / arrays at -O0", [] { return iterate_unoptimised_with_weft({100'000}); },
         [] { return iterate_unoptimised_with_arrays({100'000}); }, 2, true},
        {"snapshot and hash: 1% changed / all", [] { return snapshot_and_hash(1000); },
         [] { return snapshot_and_hash(100'000); }, 0.1, true},
        {"heavy par_each: 1 thread / 2 threads", [&] { return split(1); }, [&] { return split(2); }, 1.7, false},
        {"two systems: 1 thread / 2 threads", [&] { return both(1); }, [&] { return both(2); }, 1.7, false},
    }};
    const std::vector<std::size_t> widths{38, 10, 11, 18};
    bool headed = false;
    for (const Promise& promise : promises) {
        if (!options.wants(promise.name)) continue;
        if (!std::exchange(headed, true))
            print_heading({"Weft against itself", "first (us)", "second (us)", "ratio (must)"}, widths);
        const auto seconds = best_seconds(promise.name, {promise.numerator, promise.denominator}, options.rounds);
        const double ratio = *seconds[0] / *seconds[1];
        print_row({promise.name, figure(*seconds[0] * 1e6), figure(*seconds[1] * 1e6),
                   promise.at_most ? scorecard.ratio_at_most(promise.name, ratio, promise.target)
                                   : scorecard.ratio_at_least(promise.name, ratio, promise.target)},
                  widths);
    }
}

} // namespace bench

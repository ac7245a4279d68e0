// Not joined: every contender gives its workloads the same names.

#include "workloads.hpp"

#include <weft/ecs.hpp>

namespace bench {
namespace {

using weft::Entity, weft::Query, weft::World;

struct SparseEffect {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    float strength = 1, seconds = 2;
};

template <class... Ts>
std::uint64_t checksum(const World& world) {
    std::uint64_t sum = 0;
    (world.query<const Ts>().each([&](const Ts& value) { sum += digest(value); }), ...);
    return sum;
}

template <class... More>
std::vector<Entity> populate(World& world, std::size_t count) {
    std::vector<Entity> entities(count);
    for (std::size_t index = 0; index < count; ++index)
        entities[index] = world.spawn(position_for(index), velocity_for(index), More{}...);
    return entities;
}

void spawn_one_by_one(World& world, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) world.spawn(position_for(index), velocity_for(index));
}

Sample spawn(const Scenario& scenario) {
    World world;
    const double seconds = seconds_for([&] { spawn_one_by_one(world, scenario.count); });
    return {seconds, checksum<Position, Velocity>(world)};
}

Sample spawn_bulk(const Scenario& scenario) {
    const std::vector<Position> positions = scenario.positions();
    const std::vector<Velocity> velocities = scenario.velocities();
    World world;
    std::vector<Entity> entities;
    const double seconds = seconds_for([&] { entities = world.spawn_many(positions, velocities); });
    return {seconds, checksum<Position, Velocity>(world)};
}

Sample destroy(const Scenario& scenario) {
    World world;
    const std::vector<Entity> doomed = scenario.arrange(populate(world, scenario.count));
    world.spawn(Position{1, 2, 3}, Velocity{});
    const double seconds = seconds_for([&] {
        for (const Entity entity : doomed) world.destroy(entity);
    });
    return {seconds, checksum<Position>(world)};
}

[[gnu::noinline]] void move_by_each(Query<Position, const Velocity> moving) {
    moving.each([](Position& position, const Velocity& velocity) { move(position, velocity); });
}

[[gnu::noinline]] void move_by_range_for(Query<Position, const Velocity> moving) {
    for (auto [entity, position, velocity] : moving) move(position, velocity);
}

Sample iterate(const Scenario& scenario) {
    World world;
    std::size_t index = 0;
    for (const Entity entity : populate(world, scenario.count))
        add_marks(index++ % scenario.archetypes, [&](auto mark) { world.add(entity, mark); });
    const auto moving = world.query<Position, const Velocity>();
    const auto pass = scenario.range_for ? move_by_range_for : move_by_each;
    const double seconds = steady_seconds_for(scenario.passes(), [&] { pass(moving); });
    return {seconds, checksum<Position>(world)};
}

template <auto Step, class... Ts>
void system_of(Query<Ts...> query) {
    query.each([](Ts&... values) { Step(values...); });
}

Sample seven_systems(const Scenario& scenario) {
    World world;
    std::size_t index = 0;
    for (const Entity entity : populate(world, scenario.count))
        add_extras(index++, [&](auto extra) { world.add(entity, extra); });
    weft::Schedule schedule(world);
    schedule.add_system<system_of<move, Position, const Velocity>>(weft::Phase::Update);
    schedule.add_system<system_of<fall, Velocity>>(weft::Phase::Update);
    schedule.add_system<system_of<heal, Health>>(weft::Phase::Update);
    schedule.add_system<system_of<count_time, Timer>>(weft::Phase::Update);
    schedule.add_system<system_of<warm, Heat, const Velocity>>(weft::Phase::Update);
    schedule.add_system<system_of<turn, Spin>>(weft::Phase::Update);
    schedule.add_system<system_of<animate, Frame, const Timer>>(weft::Phase::Update);
    const double seconds = steady_seconds_for(scenario.passes(), [&] { schedule.run_tick(); });
    return {seconds, checksum<Position, Velocity, Health, Timer, Heat, Spin, Frame>(world)};
}

Sample read(const Scenario& scenario) {
    World world;
    const std::vector<Entity> handles = scenario.arrange(populate(world, scenario.count));
    return read_through(handles, [&](Entity entity) -> const Position& { return world.get<const Position>(entity); });
}

template <class Toggled>
Sample toggle(const Scenario& scenario) {
    World world;
    return toggle_on_each(
        populate<Health, Timer>(world, scenario.count), [&](Entity entity) { world.add(entity, Toggled{}); },
        [&](Entity entity) { world.remove<Toggled>(entity); }, [&] { return checksum<Position, Toggled>(world); });
}

Sample toggle_by_set(const Scenario& scenario) {
    World world;
    const auto effects = world.sparse_set<SparseEffect>();
    return toggle_on_each(
        populate<Health, Timer>(world, scenario.count), [=](Entity entity) { effects.add(entity, {}); },
        [=](Entity entity) { effects.remove(entity); }, [&] { return checksum<Position, SparseEffect>(world); });
}

Sample rare(const Scenario& scenario) {
    World world;
    const std::vector<Entity> entities = populate(world, scenario.count);
    for (std::size_t index = 0; index < scenario.count; index += scenario.count / rare_count)
        world.add(entities[index], Effect{});
    const auto affected = world.query<Position, const Effect>();
    const double seconds = steady_seconds_for(rare_passes, [&] {
        affected.each([](Position& position, const Effect& effect) { attract(position, effect); });
    });
    return {seconds, checksum<Position>(world)};
}

Sample defer(const Scenario& scenario) {
    World world;
    for (std::size_t index = 0; index < scenario.count; ++index)
        world.spawn(position_for(index), velocity_for(index), health_for(index));
    const auto living = world.query<const Health>();
    const weft::Commands commands(world);
    const double seconds = deferring_seconds([&](int doomed_points) {
        living.each([&](Entity entity, const Health& health) {
            if (health.points != doomed_points) return;
            commands.destroy(entity);
            commands.spawn(Position{1, 2, 3}, Velocity{}, Health{50, health.most + 1});
        });
        commands.apply();
    });
    return {seconds, checksum<Position, Health>(world)};
}

Sample propagate(const Scenario& scenario) {
    World world;
    std::vector<Entity> nodes;
    for (std::size_t index = 0; index < scenario.count; ++index) {
        nodes.push_back(world.spawn(position_for(index), WorldPosition{}));
        if (index > 0) world.set_parent(nodes[index], nodes[(index - 1) / fan_out]);
    }
    const double seconds =
        propagate_seconds([&] { world.query<Position>().each(shift); },
                          [&] {
                              world.propagate<Position, WorldPosition>(
                                  [](const Position& local, const WorldPosition* parent, WorldPosition& global) {
                                      global = compose(parent != nullptr ? *parent : WorldPosition{}, local);
                                  });
                          });
    return {seconds, checksum<WorldPosition>(world)};
}

Sample rewind(const Scenario& scenario) {
    World world;
    populate<Health, Timer>(world, scenario.count);
    const auto everything = world.query<Position, Velocity, Health, Timer>();
    weft::Snapshot snapshot;
    const double best = rewind_seconds([&] { everything.each(change_all); }, [&] { snapshot = world.snapshot(); },
                                       [&] { world.restore(snapshot); });
    return {best, checksum<Position, Velocity, Health, Timer>(world)};
}

void hold(std::size_t count, const std::function<void()>& measure) {
    World world;
    spawn_one_by_one(world, count);
    measure();
}

} // namespace

Contestant with_weft() {
    return {"",
            spawn,
            spawn_bulk,
            destroy,
            iterate,
            seven_systems,
            read,
            toggle<Effect>,
            toggle_by_set,
            toggle<SparseEffect>,
            rare,
            defer,
            propagate,
            rewind,
            [](const Scenario&) { return compile_program("weft"); },
            hold};
}

} // namespace bench

// Storages are used directly. Where EnTT has two ways, such as views and groups, the faster counts.

// Not joined: every contender gives its workloads the same names.

#include "workloads.hpp"

#include <entt/config/version.h>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <cstring>

namespace bench {
namespace {

using entt::entity, entt::registry;

struct ParentLink {
    entity parent = entt::null;
};

template <class... Ts>
std::uint64_t checksum(registry& world) {
    std::uint64_t sum = 0;
    (world.view<const Ts>().each([&](const Ts& value) { sum += digest(value); }), ...);
    return sum;
}

template <class Keep>
void spawn_one_by_one(registry& world, std::size_t count, const Keep& keep) {
    auto& positions = world.storage<Position>();
    auto& velocities = world.storage<Velocity>();
    for (std::size_t index = 0; index < count; ++index) {
        const entity made = world.create();
        positions.emplace(made, position_for(index));
        velocities.emplace(made, velocity_for(index));
        keep(made);
    }
}

template <class... More>
std::vector<entity> populate(registry& world, std::size_t count) {
    std::vector<entity> entities;
    spawn_one_by_one(world, count, [&](entity made) {
        (world.emplace<More>(made), ...);
        entities.push_back(made);
    });
    return entities;
}

template <bool Grouped, class... Ts>
auto select(registry& world) {
    if constexpr (Grouped)
        return world.group<Ts...>();
    else
        return world.view<Ts...>();
}

Sample spawn(const Scenario& scenario) {
    registry world;
    const double seconds = seconds_for([&] { spawn_one_by_one(world, scenario.count, [](entity) {}); });
    return {seconds, checksum<Position, Velocity>(world)};
}

Sample spawn_bulk(const Scenario& scenario) {
    const std::vector<Position> positions = scenario.positions();
    const std::vector<Velocity> velocities = scenario.velocities();
    registry world;
    std::vector<entity> entities(scenario.count);
    const double seconds = seconds_for([&] {
        world.create(entities.begin(), entities.end());
        world.insert<Position>(entities.begin(), entities.end(), positions.begin());
        world.insert<Velocity>(entities.begin(), entities.end(), velocities.begin());
    });
    return {seconds, checksum<Position, Velocity>(world)};
}

template <bool ByRange>
void destroy_all(registry& world, const std::vector<entity>& doomed) {
    if constexpr (ByRange)
        world.destroy(doomed.begin(), doomed.end());
    else
        for (const entity each : doomed) world.destroy(each);
}

/// One by one, as for the others.
Sample destroy(const Scenario& scenario) {
    registry world;
    const std::vector<entity> doomed = scenario.arrange(populate(world, scenario.count));
    const entity survivor = world.create();
    world.emplace<Position>(survivor, Position{1, 2, 3});
    world.emplace<Velocity>(survivor);
    const double seconds = seconds_for([&] { destroy_all<false>(world, doomed); });
    return {seconds, checksum<Position>(world)};
}

template <bool Grouped>
Sample iterate(const Scenario& scenario) {
    registry world;
    std::size_t index = 0;
    for (const entity each : populate(world, scenario.count))
        add_marks(index++ % scenario.archetypes, [&]<class T>(T /*mark*/) { world.emplace<T>(each); });
    const auto moving = select<Grouped, Position, const Velocity>(world);
    const double seconds = steady_seconds_for(scenario.passes(), [&] {
        moving.each([](Position& position, const Velocity& velocity) { move(position, velocity); });
    });
    return {seconds, checksum<Position>(world)};
}

template <auto Step, class Selection>
void run_system(const Selection& selection) {
    selection.each([](auto&... values) -> decltype(Step(values...)) { Step(values...); });
}

template <bool Grouped>
Sample seven_systems(const Scenario& scenario) {
    registry world;
    std::size_t index = 0;
    for (const entity each : populate(world, scenario.count))
        add_extras(index++, [&]<class T>(T /*extra*/) { world.emplace<T>(each); });
    const auto moving = select<Grouped, Position, const Velocity>(world);
    const auto animated = select<Grouped, Frame, const Timer>(world);
    const auto heated = [&] {
        if constexpr (Grouped)
            return world.group<Heat>(entt::get<const Velocity>);
        else
            return world.view<Heat, const Velocity>();
    }();
    const double seconds = steady_seconds_for(scenario.passes(), [&] {
        run_system<move>(moving);
        run_system<fall>(world.view<Velocity>());
        run_system<heal>(world.view<Health>());
        run_system<count_time>(world.view<Timer>());
        run_system<warm>(heated);
        run_system<turn>(world.view<Spin>());
        run_system<animate>(animated);
    });
    return {seconds, checksum<Position, Velocity, Health, Timer, Heat, Spin, Frame>(world)};
}

Sample read(const Scenario& scenario) {
    registry world;
    const std::vector<entity> handles = scenario.arrange(populate(world, scenario.count));
    const auto& positions = world.storage<Position>();
    return read_through(handles, [&](entity each) -> const Position& { return positions.get(each); });
}

Sample toggle(const Scenario& scenario) {
    registry world;
    auto& effects = world.storage<Effect>();
    return toggle_on_each(
        populate<Health, Timer>(world, scenario.count), [&](entity each) { effects.emplace(each); },
        [&](entity each) { effects.erase(each); }, [&] { return checksum<Position, Effect>(world); });
}

Sample toggle_by_registry(const Scenario& scenario) {
    registry world;
    return toggle_on_each(
        populate<Health, Timer>(world, scenario.count), [&](entity each) { world.emplace<Effect>(each); },
        [&](entity each) { world.erase<Effect>(each); }, [&] { return checksum<Position, Effect>(world); });
}

template <bool Grouped>
Sample rare(const Scenario& scenario) {
    registry world;
    const std::vector<entity> entities = populate(world, scenario.count);
    for (std::size_t index = 0; index < scenario.count; index += scenario.count / rare_count)
        world.emplace<Effect>(entities[index]);
    const auto affected = select<Grouped, Position, const Effect>(world);
    const double seconds = steady_seconds_for(rare_passes, [&] { run_system<attract>(affected); });
    return {seconds, checksum<Position>(world)};
}

template <bool ByRange>
Sample defer(const Scenario& scenario) {
    registry world;
    std::size_t index = 0;
    for (const entity each : populate(world, scenario.count)) world.emplace<Health>(each, health_for(index++));
    auto& positions = world.storage<Position>();
    auto& velocities = world.storage<Velocity>();
    auto& healths = world.storage<Health>();
    // EnTT has no command buffer, so the changes wait in two lists.
    std::vector<entity> doomed;
    std::vector<Health> wanted;
    const double seconds = deferring_seconds([&](int doomed_points) {
        world.view<const Health>().each([&](entity each, const Health& health) {
            if (health.points != doomed_points) return;
            doomed.push_back(each);
            wanted.push_back({50, health.most + 1});
        });
        destroy_all<ByRange>(world, doomed);
        for (const Health& health : wanted) {
            const entity made = world.create();
            positions.emplace(made, Position{1, 2, 3});
            velocities.emplace(made);
            healths.emplace(made, health);
        }
        doomed.clear();
        wanted.clear();
    });
    return {seconds, checksum<Position, Health>(world)};
}

/// EnTT has no hierarchy. This is its usual one: a link to the parent, in a group sorted parents first.
Sample propagate(const Scenario& scenario) {
    registry world;
    std::vector<entity> nodes(scenario.count);
    world.create(nodes.begin(), nodes.end());
    for (std::size_t index = 0; index < scenario.count; ++index) {
        world.emplace<Position>(nodes[index], position_for(index));
        world.emplace<WorldPosition>(nodes[index]);
        world.emplace<ParentLink>(nodes[index], index > 0 ? nodes[(index - 1) / fan_out] : entity{entt::null});
    }
    const auto tree = world.group<ParentLink, Position, WorldPosition>();
    tree.sort([](entity left, entity right) { return left < right; });
    const auto& globals = world.storage<WorldPosition>();
    const double seconds = propagate_seconds(
        [&] { world.view<Position>().each(shift); },
        [&] {
            tree.each([&](const ParentLink& link, const Position& local, WorldPosition& global) {
                global = compose(link.parent != entt::null ? globals.get(link.parent) : WorldPosition{}, local);
            });
        });
    return {seconds, checksum<WorldPosition>(world)};
}

template <bool Reuse>
Sample rewind(const Scenario& scenario) {
    registry world;
    populate<Health, Timer>(world, scenario.count);
    std::vector<std::byte> archive(scenario.count * 100);
    std::byte* at = nullptr;
    auto write = [&](const auto& value) { std::memcpy(std::exchange(at, at + sizeof value), &value, sizeof value); };
    auto read = [&](auto& value) { std::memcpy(&value, std::exchange(at, at + sizeof value), sizeof value); };
    const auto transfer = [&](auto&& between, auto& by) {
        at = archive.data();
        between.template get<entity>(by).template get<Position>(by).template get<Velocity>(by);
        between.template get<Health>(by).template get<Timer>(by);
    };
    const double seconds = rewind_seconds([&] { world.view<Position, Velocity, Health, Timer>().each(change_all); },
                                          [&] { transfer(entt::snapshot(world), write); },
                                          [&] {
                                              if constexpr (Reuse) {
                                                  world.clear();
                                                  world.storage<entity>().clear();
                                              } else {
                                                  world = registry();
                                              }
                                              transfer(entt::snapshot_loader(world), read);
                                          });
    return {seconds, checksum<Position, Velocity, Health, Timer>(world)};
}

void hold(std::size_t count, const std::function<void()>& measure) {
    registry world;
    spawn_one_by_one(world, count, [](entity) {});
    measure();
}

} // namespace

Contestant with_entt() {
    return {ENTT_VERSION,
            spawn,
            spawn_bulk,
            destroy,
            better_of<iterate<false>, iterate<true>>,
            better_of<seven_systems<false>, seven_systems<true>>,
            read,
            nullptr,
            toggle,
            toggle_by_registry,
            better_of<rare<false>, rare<true>>,
            better_of<defer<false>, defer<true>>,
            propagate,
            better_of<rewind<false>, rewind<true>>,
            [](const Scenario&) { return compile_program("entt"); },
            hold};
}

} // namespace bench

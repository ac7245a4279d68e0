// Cached queries, and the C interface where that is faster. Where Flecs has two ways, the faster counts.

// Not joined: every contender gives its workloads the same names.

#include "workloads.hpp"

#include <flecs.h>

namespace bench {
namespace {

using Handle = flecs::entity_t;

template <class... Ts>
flecs::query<Ts...> cached(flecs::world& world) {
    return world.query_builder<Ts...>().cached().build();
}

template <class... Ts>
std::uint64_t checksum(flecs::world& world) {
    std::uint64_t sum = 0;
    (world.each([&](const Ts& value) { sum += digest(value); }), ...);
    return sum;
}

/// Makes entities straight in their final table.
template <class... Ts>
class Spawner {
public:
    explicit Spawner(flecs::world& world) : world_(world), ids_{world.component<Ts>().id()...} {
        for (const ecs_id_t id : ids_) table_ = ecs_table_add_id(world_, table_, id);
        std::size_t part = 0;
        for (const ecs_id_t id : ids_) columns_[part++] = ecs_table_get_column_index(world_, table_, id);
    }

    Handle operator()(const Ts&... values) const {
        const Handle made = ecs_new_w_table(world_, table_);
        const ecs_record_t* record = ecs_record_find(world_, made);
        std::size_t part = 0;
        ((*static_cast<Ts*>(ecs_record_get_by_column(record, columns_[part++], sizeof(Ts))) = values), ...);
        return made;
    }

private:
    ecs_world_t* world_;
    ecs_table_t* table_ = nullptr;
    std::array<ecs_id_t, sizeof...(Ts)> ids_;
    std::array<std::int32_t, sizeof...(Ts)> columns_{};
};

template <class... More>
std::vector<Handle> populate(flecs::world& world, std::size_t count) {
    const Spawner<Position, Velocity, More...> spawner(world);
    std::vector<Handle> entities(count);
    for (std::size_t index = 0; index < count; ++index)
        entities[index] = spawner(position_for(index), velocity_for(index), More{}...);
    return entities;
}

template <auto Step, bool ByRun, class... Ts>
void run_system(const flecs::query<Ts...>& query) {
    if constexpr (ByRun) {
        ecs_iter_t rows = ecs_query_iter(query.c_ptr()->world, query.c_ptr());
        while (ecs_query_next(&rows)) {
            [&]<std::size_t... Field>(std::index_sequence<Field...>) {
                [](std::int32_t count, Ts*... columns) {
                    for (std::int32_t row = 0; row < count; ++row) Step(columns[row]...);
                }(rows.count, static_cast<Ts*>(ecs_field_w_size(&rows, sizeof(Ts), Field))...);
            }(std::index_sequence_for<Ts...>());
        }
    } else {
        query.each([](Ts&... values) { Step(values...); });
    }
}

Sample spawn(const Scenario& scenario) {
    flecs::world world;
    const Spawner<Position, Velocity> spawner(world);
    const double seconds = seconds_for([&] {
        for (std::size_t index = 0; index < scenario.count; ++index) spawner(position_for(index), velocity_for(index));
    });
    return {seconds, checksum<Position, Velocity>(world)};
}

Sample spawn_bulk(const Scenario& scenario) {
    std::vector<Position> positions = scenario.positions();
    std::vector<Velocity> velocities = scenario.velocities();
    flecs::world world;
    std::array<void*, 2> data{positions.data(), velocities.data()};
    ecs_bulk_desc_t bulk{};
    bulk.count = static_cast<std::int32_t>(scenario.count);
    bulk.ids[0] = world.component<Position>();
    bulk.ids[1] = world.component<Velocity>();
    bulk.data = data.data();
    const double seconds = seconds_for([&] { ecs_bulk_init(world, &bulk); });
    return {seconds, checksum<Position, Velocity>(world)};
}

Sample destroy(const Scenario& scenario) {
    flecs::world world;
    const std::vector<Handle> doomed = scenario.arrange(populate(world, scenario.count));
    Spawner<Position, Velocity>{world}({1, 2, 3}, {});
    const double seconds = seconds_for([&] {
        for (const Handle entity : doomed) ecs_delete(world, entity);
    });
    return {seconds, checksum<Position>(world)};
}

template <bool ByRun>
Sample iterate(const Scenario& scenario) {
    flecs::world world;
    std::size_t index = 0;
    for (const Handle entity : populate(world, scenario.count))
        add_marks(index++ % scenario.archetypes, [&]<class T>(T /*mark*/) { world.entity(entity).add<T>(); });
    const auto moving = cached<Position, const Velocity>(world);
    const double seconds = steady_seconds_for(scenario.passes(), [&] { run_system<move, ByRun>(moving); });
    return {seconds, checksum<Position>(world)};
}

template <bool ByRun>
Sample seven_systems(const Scenario& scenario) {
    flecs::world world;
    std::size_t index = 0;
    for (const Handle entity : populate(world, scenario.count))
        add_extras(index++, [&](auto extra) { world.entity(entity).set(extra); });
    const auto moving = cached<Position, const Velocity>(world);
    const auto falling = cached<Velocity>(world);
    const auto healing = cached<Health>(world);
    const auto timed = cached<Timer>(world);
    const auto heated = cached<Heat, const Velocity>(world);
    const auto turning = cached<Spin>(world);
    const auto animated = cached<Frame, const Timer>(world);
    const double seconds = steady_seconds_for(scenario.passes(), [&] {
        run_system<move, ByRun>(moving);
        run_system<fall, ByRun>(falling);
        run_system<heal, ByRun>(healing);
        run_system<count_time, ByRun>(timed);
        run_system<warm, ByRun>(heated);
        run_system<turn, ByRun>(turning);
        run_system<animate, ByRun>(animated);
    });
    return {seconds, checksum<Position, Velocity, Health, Timer, Heat, Spin, Frame>(world)};
}

Sample read(const Scenario& scenario) {
    flecs::world world;
    const std::vector<Handle> handles = scenario.arrange(populate(world, scenario.count));
    const ecs_id_t id = world.component<Position>();
    const ecs_world_t* raw = world;
    return read_through(handles, [=](Handle entity) -> const Position& {
        return *static_cast<const Position*>(ecs_get_id(raw, entity, id));
    });
}

Sample toggle(const Scenario& scenario, flecs::entity_t trait) {
    flecs::world world;
    const auto effect = world.component<Effect>();
    if (trait != 0) effect.add(trait);
    const ecs_id_t id = effect;
    return toggle_on_each(
        populate<Health, Timer>(world, scenario.count),
        [&](Handle entity) { *static_cast<Effect*>(ecs_emplace_id(world, entity, id, sizeof(Effect), nullptr)) = {}; },
        [&](Handle entity) { ecs_remove_id(world, entity, id); }, [&] { return checksum<Position, Effect>(world); });
}

Sample toggle_table(const Scenario& scenario) {
    return toggle(scenario, 0);
}

Sample toggle_sparse(const Scenario& scenario) {
    return faster(toggle(scenario, flecs::Sparse), toggle(scenario, flecs::DontFragment));
}

template <bool ByRun>
Sample rare(const Scenario& scenario) {
    flecs::world world;
    const std::vector<Handle> entities = populate(world, scenario.count);
    for (std::size_t index = 0; index < scenario.count; index += scenario.count / rare_count)
        world.entity(entities[index]).set(Effect{});
    const auto affected = cached<Position, const Effect>(world);
    const double seconds = steady_seconds_for(rare_passes, [&] { run_system<attract, ByRun>(affected); });
    return {seconds, checksum<Position>(world)};
}

Sample defer(const Scenario& scenario) {
    flecs::world world;
    const Spawner<Position, Velocity, Health> spawner(world);
    for (std::size_t index = 0; index < scenario.count; ++index)
        spawner(position_for(index), velocity_for(index), health_for(index));
    const auto living = cached<const Health>(world);
    const double seconds = deferring_seconds([&](int doomed_points) {
        world.defer_begin();
        living.each([&](flecs::entity entity, const Health& health) {
            if (health.points != doomed_points) return;
            entity.destruct();
            world.entity().set(Position{1, 2, 3}).set(Velocity{}).set(Health{50, health.most + 1});
        });
        world.defer_end();
    });
    return {seconds, checksum<Position, Health>(world)};
}

template <class MakeChild>
void grow_tree(flecs::world& world, std::size_t count, const MakeChild& make_child) {
    std::vector<flecs::entity> nodes;
    for (std::size_t index = 0; index < count; ++index) {
        nodes.push_back(index > 0 ? make_child(nodes[(index - 1) / fan_out]) : world.entity());
        nodes.back().set(position_for(index)).set(WorldPosition{});
    }
}

Sample propagate_by_cascade(const Scenario& scenario) {
    flecs::world world;
    grow_tree(world, scenario.count, [&](flecs::entity parent) { return world.entity().child_of(parent); });
    const auto tree = world.query_builder<const Position, const WorldPosition*, WorldPosition>()
                          .term_at(1)
                          .parent()
                          .cascade()
                          .cached()
                          .build();
    const double seconds =
        propagate_seconds([&] { world.each(shift); },
                          [&] {
                              tree.each([](const Position& local, const WorldPosition* parent, WorldPosition& global) {
                                  global = compose(parent != nullptr ? *parent : WorldPosition{}, local);
                              });
                          });
    return {seconds, checksum<WorldPosition>(world)};
}

Sample propagate_by_depth(const Scenario& scenario) {
    flecs::world world;
    grow_tree(world, scenario.count,
              [&](flecs::entity parent) { return world.entity(flecs::Parent{parent}, nullptr); });
    const auto roots = world.query_builder<const Position, WorldPosition>().without<flecs::Parent>().cached().build();
    const auto tree = world.query_builder<const flecs::Parent, const Position, WorldPosition>()
                          .group_by(flecs::ParentDepth)
                          .query_flags(EcsQueryGroupByOrdered)
                          .cached()
                          .build();
    const ecs_id_t id = world.component<WorldPosition>();
    const ecs_world_t* raw = world;
    const double seconds = propagate_seconds(
        [&] { world.each(shift); },
        [&] {
            roots.each([](const Position& local, WorldPosition& global) { global = compose({}, local); });
            tree.each([=](const flecs::Parent& parent, const Position& local, WorldPosition& global) {
                global = compose(*static_cast<const WorldPosition*>(ecs_get_id(raw, parent.value, id)), local);
            });
        });
    return {seconds, checksum<WorldPosition>(world)};
}

void hold(std::size_t count, const std::function<void()>& measure) {
    flecs::world world;
    const Spawner<Position, Velocity> spawner(world);
    for (std::size_t index = 0; index < count; ++index) spawner(position_for(index), velocity_for(index));
    measure();
}

} // namespace

Contestant with_flecs() {
    return {FLECS_VERSION,
            spawn,
            spawn_bulk,
            destroy,
            better_of<iterate<false>, iterate<true>>,
            better_of<seven_systems<false>, seven_systems<true>>,
            read,
            toggle_table,
            toggle_sparse,
            toggle_sparse,
            better_of<rare<false>, rare<true>>,
            defer,
            better_of<propagate_by_cascade, propagate_by_depth>,
            nullptr,
            [](const Scenario&) { return compile_program("flecs"); },
            hold};
}

} // namespace bench

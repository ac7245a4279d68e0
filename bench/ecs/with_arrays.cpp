// The limit: plain arrays of known types, sized beforehand, with an 8-byte checked slot wherever there are handles.

// Not joined: every contender gives its workloads the same names.

#include "workloads.hpp"

#include <span>
#include <tuple>

namespace bench {
namespace {

struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
};

struct Slot {
    std::uint32_t row = 0;
    std::uint32_t generation = 0;
};

template <class T>
std::uint64_t checksum(std::span<const T> values) {
    std::uint64_t sum = 0;
    for (const T& value : values) sum += digest(value);
    return sum;
}

template <class... Ts>
struct Arrays {
    explicit Arrays(std::size_t capacity) : handles(capacity), columns(std::vector<Ts>(capacity)...) {}

    std::size_t count = 0;
    std::vector<Handle> handles;
    std::tuple<std::vector<Ts>...> columns;

    template <class T>
    T* column() {
        return std::get<std::vector<T>>(columns).data();
    }

    std::uint32_t push(Handle handle, const Ts&... values) {
        handles[count] = handle;
        ((column<Ts>()[count] = values), ...);
        return static_cast<std::uint32_t>(count++);
    }

    /// Returns the handle that now has the row.
    Handle erase(std::size_t row) {
        --count;
        ((column<Ts>()[row] = column<Ts>()[count]), ...);
        return handles[row] = handles[count];
    }

    template <class... Summed>
    std::uint64_t sum() {
        return (checksum<Summed>({column<Summed>(), count}) + ...);
    }

    template <auto Step, class... Used>
    void run() {
        [](std::size_t rows, Used*... values) {
            for (std::size_t row = 0; row < rows; ++row) Step(values[row]...);
        }(count, column<Used>()...);
    }
};

template <class... Ts>
struct Store : Arrays<Ts...> {
    explicit Store(std::size_t capacity) : Arrays<Ts...>(capacity), slots(capacity), spare(capacity) {}

    std::vector<Slot> slots;
    std::vector<Handle> spare;
    std::size_t spare_count = 0;
    std::size_t used = 0;

    Handle spawn(const Ts&... values) {
        const Handle handle = spare_count > 0 ? spare[--spare_count] : Handle{static_cast<std::uint32_t>(used++), 1};
        slots[handle.index] = {this->push(handle, values...), handle.generation};
        return handle;
    }

    [[nodiscard]] std::uint32_t row_of(Handle handle) const {
        if (slots[handle.index].generation != handle.generation) std::abort();
        return slots[handle.index].row;
    }

    void destroy(Handle handle) {
        const std::uint32_t row = row_of(handle);
        slots[this->erase(row).index].row = row;
        spare[spare_count++] = {handle.index, ++slots[handle.index].generation};
    }
};

template <class... More>
std::vector<Handle> populate(Store<Position, Velocity, More...>& store, std::size_t count) {
    std::vector<Handle> handles(count);
    for (std::size_t index = 0; index < count; ++index)
        handles[index] = store.spawn(position_for(index), velocity_for(index), More{}...);
    return handles;
}

using Movers = Store<Position, Velocity>;

Sample spawn(const Scenario& scenario) {
    Movers store(scenario.count);
    const double seconds = seconds_for([&] {
        for (std::size_t index = 0; index < scenario.count; ++index)
            store.spawn(position_for(index), velocity_for(index));
    });
    return {seconds, store.sum<Position, Velocity>()};
}

Sample spawn_bulk(const Scenario& scenario) {
    const std::vector<Position> positions = scenario.positions();
    const std::vector<Velocity> velocities = scenario.velocities();
    Movers store(scenario.count);
    const double seconds = seconds_for([&] {
        for (std::uint32_t index = 0; index < scenario.count; ++index) {
            store.handles[index] = {index, 1};
            store.slots[index] = {index, 1};
        }
        std::ranges::copy(positions, store.column<Position>());
        std::ranges::copy(velocities, store.column<Velocity>());
        store.count = scenario.count;
    });
    return {seconds, store.sum<Position, Velocity>()};
}

Sample destroy(const Scenario& scenario) {
    Movers store(scenario.count + 1);
    const std::vector<Handle> doomed = scenario.arrange(populate(store, scenario.count));
    store.spawn({1, 2, 3}, {});
    const double seconds = seconds_for([&] {
        for (const Handle handle : doomed) store.destroy(handle);
    });
    return {seconds, store.sum<Position>()};
}

/// One pair of arrays for each archetype.
Sample iterate(const Scenario& scenario) {
    std::vector groups(scenario.archetypes, Arrays<Position, Velocity>(scenario.count / scenario.archetypes + 1));
    for (std::size_t index = 0; index < scenario.count; ++index)
        groups[index % groups.size()].push({}, position_for(index), velocity_for(index));
    Sample sample{steady_seconds_for(scenario.passes(), [&] {
        for (auto& group : groups) group.run<move, Position, Velocity>();
    })};
    for (auto& group : groups) sample.checksum += group.sum<Position>();
    return sample;
}

Sample seven_systems(const Scenario& scenario) {
    constexpr std::size_t health = 1, timer = 2, heat = 4, spin = 8, frame = 16;
    using Group = Arrays<Position, Velocity, Health, Timer, Heat, Spin, Frame>;
    std::vector groups(32, Group(scenario.count / 32 + 1));
    for (std::size_t index = 0; index < scenario.count; ++index)
        groups[index % 32].push({}, position_for(index), velocity_for(index), {}, {}, {}, {}, {});
    const auto with = [&](std::size_t bits, const auto& visit) {
        for (std::size_t index = 0; index < groups.size(); ++index)
            if ((index & bits) == bits) visit(groups[index]);
    };
    Sample sample{steady_seconds_for(scenario.passes(), [&] {
        with(0, [](Group& group) { group.run<move, Position, Velocity>(); });
        with(0, [](Group& group) { group.run<fall, Velocity>(); });
        with(health, [](Group& group) { group.run<heal, Health>(); });
        with(timer, [](Group& group) { group.run<count_time, Timer>(); });
        with(heat, [](Group& group) { group.run<warm, Heat, Velocity>(); });
        with(spin, [](Group& group) { group.run<turn, Spin>(); });
        with(frame | timer, [](Group& group) { group.run<animate, Frame, Timer>(); });
    })};
    with(0, [&](Group& group) { sample.checksum += group.sum<Position, Velocity>(); });
    with(health, [&](Group& group) { sample.checksum += group.sum<Health>(); });
    with(timer, [&](Group& group) { sample.checksum += group.sum<Timer>(); });
    with(heat, [&](Group& group) { sample.checksum += group.sum<Heat>(); });
    with(spin, [&](Group& group) { sample.checksum += group.sum<Spin>(); });
    with(frame, [&](Group& group) { sample.checksum += group.sum<Frame>(); });
    return sample;
}

Sample read(const Scenario& scenario) {
    Movers store(scenario.count);
    const std::vector<Handle> handles = scenario.arrange(populate(store, scenario.count));
    return read_through(
        handles, [&](Handle handle) -> const Position& { return store.column<Position>()[store.row_of(handle)]; });
}

using Actors = Store<Position, Velocity, Health, Timer>;

Sample toggle_table(const Scenario& scenario) {
    Actors without(scenario.count);
    Arrays<Position, Velocity, Health, Timer, Effect> with(scenario.count);
    const auto transfer = [&](Handle handle, auto& from, auto& to, auto... added) {
        const std::uint32_t row = without.row_of(handle);
        const std::uint32_t new_row =
            to.push(handle, from.template column<Position>()[row], from.template column<Velocity>()[row],
                    from.template column<Health>()[row], from.template column<Timer>()[row], added...);
        without.slots[from.erase(row).index].row = row;
        without.slots[handle.index].row = new_row;
    };
    return toggle_on_each(
        populate(without, scenario.count), [&](Handle handle) { transfer(handle, without, with, Effect{}); },
        [&](Handle handle) { transfer(handle, with, without); },
        [&] { return without.sum<Position>() + with.sum<Position, Effect>(); });
}

Sample toggle_sparse(const Scenario& scenario) {
    Actors store(scenario.count);
    Arrays<Effect> effects(scenario.count);
    std::vector<std::uint32_t> rows(scenario.count);
    const auto row_of = [&](Handle handle) -> std::uint32_t& {
        static_cast<void>(store.row_of(handle));
        return rows[handle.index];
    };
    return toggle_on_each(
        populate(store, scenario.count), [&](Handle handle) { row_of(handle) = effects.push(handle, {}); },
        [&](Handle handle) {
            const std::uint32_t row = row_of(handle);
            rows[effects.erase(row).index] = row;
            rows[handle.index] = 0;
        },
        [&] { return store.sum<Position>() + effects.sum<Effect>(); });
}

Sample rare(const Scenario& scenario) {
    Arrays<Position, Effect> affected(rare_count);
    std::uint64_t others = 0;
    for (std::size_t index = 0; index < scenario.count; ++index) {
        if (index % (scenario.count / rare_count) == 0)
            affected.push({}, position_for(index), {});
        else
            others += digest(position_for(index));
    }
    const double seconds = steady_seconds_for(rare_passes, [&] { affected.run<attract, Position, Effect>(); });
    return {seconds, others + affected.sum<Position>()};
}

Sample defer(const Scenario& scenario) {
    Store<Position, Velocity, Health> store(scenario.count);
    for (std::size_t index = 0; index < scenario.count; ++index)
        store.spawn(position_for(index), velocity_for(index), health_for(index));
    std::vector<std::pair<Handle, Health>> changes;
    const double seconds = deferring_seconds([&](int doomed_points) {
        const Health* healths = store.column<Health>();
        for (std::size_t row = 0, rows = store.count; row < rows; ++row)
            if (healths[row].points == doomed_points)
                changes.emplace_back(store.handles[row], Health{50, healths[row].most + 1});
        for (const auto& [doomed, health] : changes) {
            store.destroy(doomed);
            store.spawn({1, 2, 3}, {}, health);
        }
        changes.clear();
    });
    return {seconds, store.sum<Position, Health>()};
}

Sample propagate(const Scenario& scenario) {
    std::vector<Position> locals = scenario.positions();
    std::vector<WorldPosition> globals(scenario.count);
    std::vector<std::uint32_t> parents(scenario.count);
    for (std::uint32_t index = 1; index < scenario.count; ++index)
        parents[index] = (index - 1) / std::uint32_t{fan_out};
    const double seconds = propagate_seconds([&] { std::ranges::for_each(locals, shift); },
                                             [&] {
                                                 globals[0] = compose({}, locals[0]);
                                                 for (std::size_t index = 1; index < globals.size(); ++index)
                                                     globals[index] = compose(globals[parents[index]], locals[index]);
                                             });
    return {seconds, checksum<WorldPosition>(globals)};
}

Sample rewind(const Scenario& scenario) {
    Actors store(scenario.count);
    populate(store, scenario.count);
    auto copy = store.columns;
    const double seconds = rewind_seconds([&] { store.run<change_all, Position, Velocity, Health, Timer>(); },
                                          [&] { copy = store.columns; }, [&] { store.columns = copy; });
    return {seconds, store.sum<Position, Velocity, Health, Timer>()};
}

} // namespace

Contestant with_arrays() {
    return {"",           spawn,         spawn_bulk,    destroy, iterate, seven_systems, read,
            toggle_table, toggle_sparse, toggle_sparse, rare,    defer,   propagate,     rewind};
}

} // namespace bench

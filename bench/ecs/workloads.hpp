#pragma once

// The work that every contestant does: its data, its arithmetic and its checksums.

#include "harness/contest.hpp"

#include <array>
#include <bit>
#include <utility>

namespace bench {

struct Position {
    float x = 0, y = 0, z = 0;
};
struct Velocity {
    float x = 0, y = 0, z = 0;
};
struct WorldPosition {
    float x = 0, y = 0, z = 0;
};
struct Health {
    int points = 50, most = 1000;
};
struct Timer {
    float seconds = 0;
};
struct Heat {
    float degrees = 20;
};
struct Spin {
    float angle = 0, rate = 3;
};
struct Frame {
    int index = 0;
};
/// The 8 bytes that are added and removed, and the rare component.
struct Effect {
    float strength = 1, seconds = 2;
};
/// Ten of these make 1,024 archetypes.
template <std::size_t Bit>
struct Mark {};

inline constexpr std::size_t mark_count = 10;
inline constexpr float dt = 1.0F / 64;
inline constexpr std::size_t fan_out = 4;

inline Position position_for(std::size_t index) {
    const auto number = static_cast<float>(static_cast<int>(index));
    return {number, number + 1, number + 2};
}

inline Velocity velocity_for(std::size_t index) {
    return {static_cast<float>(static_cast<int>(index & 7U)), 2, 3};
}

// The seven systems. Every entity has a Position and a Velocity, and its index's low five bits choose the rest.

inline void move(Position& position, const Velocity& velocity) {
    position.x += velocity.x * dt;
    position.y += velocity.y * dt;
    position.z += velocity.z * dt;
}
inline void fall(Velocity& velocity) {
    velocity.y += 10 * dt;
}
inline void heal(Health& health) {
    health.points = health.points < health.most ? health.points + 1 : health.most;
}
inline void count_time(Timer& timer) {
    timer.seconds += dt;
}
inline void warm(Heat& heat, const Velocity& velocity) {
    heat.degrees += (velocity.x - heat.degrees) * dt;
}
inline void turn(Spin& spin) {
    spin.angle += spin.rate * dt;
}
inline void animate(Frame& frame, const Timer& timer) {
    frame.index = static_cast<int>(timer.seconds * 12) & 7;
}

inline void attract(Position& position, const Effect& effect) {
    position.x += effect.strength;
}

inline WorldPosition compose(const WorldPosition& parent, const Position& local) {
    return {parent.x + local.x, parent.y + local.y, parent.z + local.z};
}

inline constexpr auto change_all = [](Position& position, Velocity& velocity, Health& health, Timer& timer) {
    move(position, velocity);
    fall(velocity);
    heal(health);
    count_time(timer);
};

inline constexpr auto shift = [](Position& local) { local.y += 1; };

/// Each pass follows a move of every node, so a child that went before its parent would spoil the checksum.
template <class MoveAll, class Propagate>
double propagate_seconds(const MoveAll& move_all, const Propagate& propagate) {
    double best = 1e9;
    for (int timing = 0; timing < 30; ++timing) {
        move_all();
        best = std::min(best, seconds_for(propagate));
    }
    return best;
}

/// The best time for a snapshot and a restore, each of which follows a change to everything.
template <class Change, class Save, class Restore>
double rewind_seconds(const Change& change, const Save& save, const Restore& restore) {
    double best = 1e9;
    for (int timing = 0; timing < 8; ++timing) {
        change();
        const double saving = seconds_for(save);
        change();
        best = std::min(best, saving + seconds_for(restore));
    }
    return best;
}

template <class Handle, class Read>
[[gnu::noinline, gnu::flatten]] std::uint64_t sum_of_reads(const std::vector<Handle>& handles, Read read) {
    std::uint64_t sum = 0;
    for (const Handle handle : handles) sum += std::bit_cast<std::uint32_t>(read(handle).x);
    return sum;
}

/// The best time for reading a Position through each handle.
template <class Handle, class Read>
Sample read_through(const std::vector<Handle>& handles, const Read& read) {
    Sample sample;
    sample.seconds = steady_seconds_for(1, [&] { sample.checksum += sum_of_reads(handles, read); });
    return sample;
}

/// A function of its own, as in a game, so that what `change` captured can stay in registers.
template <class Handle, class Change>
[[gnu::noinline, gnu::flatten]] void apply_to_each(const std::vector<Handle>& handles, Change change) {
    for (const Handle handle : handles) change(handle);
}

/// Times adding a component to every entity and then removing it from each. `checksum` is taken without it, and with.
template <class Handle, class Add, class Remove, class Checksum>
Sample toggle_on_each(const std::vector<Handle>& handles, const Add& add, const Remove& remove,
                      const Checksum& checksum) {
    const double seconds = steady_seconds_for(1, [&] {
        apply_to_each(handles, add);
        apply_to_each(handles, remove);
    });
    const std::uint64_t without = checksum();
    apply_to_each(handles, add);
    return {seconds, without * 3 + checksum()};
}

/// Pass n replaces every tenth entity, those whose points are n, by a deferred destroy and spawn.
inline Health health_for(std::size_t index) {
    return {static_cast<int>(index % 10), 1000};
}

template <class Pass>
double deferring_seconds(const Pass& pass) {
    int doomed_points = 0;
    return steady_seconds_for(1, [&] { pass(doomed_points++); });
}

/// Calls `add(T{})` for each of the types whose bit is set.
template <class... Ts, class Add>
void add_chosen(std::size_t bits, const Add& add) {
    std::size_t bit = 0;
    (((bits >> bit++ & 1U) != 0 ? void(add(Ts{})) : void()), ...);
}

template <class Add>
void add_marks(std::size_t bits, const Add& add) {
    [&]<std::size_t... Bit>(std::index_sequence<Bit...>) {
        add_chosen<Mark<Bit>...>(bits, add);
    }(std::make_index_sequence<mark_count>());
}

template <class Add>
void add_extras(std::size_t index, const Add& add) {
    add_chosen<Health, Timer, Heat, Spin, Frame>(index, add);
}

/// Digests are added up, so a checksum does not depend on the order of entities.
template <class T>
std::uint64_t digest(const T& value) {
    std::uint64_t sum = 1;
    for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value))
        sum = sum * 1000003 + word;
    return sum;
}

struct Scenario {
    std::size_t count = 0;
    std::size_t archetypes = 1;
    bool shuffled = false;
    bool range_for = false;

    /// Enough passes for a timing to last far longer than reading the clock.
    [[nodiscard]] std::size_t passes() const { return std::max<std::size_t>(1, 1'000'000 / count); }
    [[nodiscard]] std::vector<std::uint32_t> order() const;
    [[nodiscard]] std::vector<Position> positions() const;
    [[nodiscard]] std::vector<Velocity> velocities() const;

    /// The handles in this scenario's order.
    template <class Handle>
    [[nodiscard]] std::vector<Handle> arrange(const std::vector<Handle>& handles) const {
        std::vector<Handle> arranged;
        arranged.reserve(count);
        for (const std::uint32_t index : order()) arranged.push_back(handles[index]);
        return arranged;
    }
};

inline constexpr std::size_t rare_count = 100;
inline constexpr std::size_t rare_passes = 2000;

using Workload = Sample (*)(const Scenario&);

template <Workload One, Workload Other>
Sample better_of(const Scenario& scenario) {
    return faster(One(scenario), Other(scenario));
}

/// Null where a contestant has no such thing.
struct Contestant {
    const char* version = nullptr;
    Workload spawn = nullptr;
    Workload spawn_bulk = nullptr;
    Workload destroy = nullptr;
    Workload iterate = nullptr;
    Workload seven_systems = nullptr;
    Workload read = nullptr;
    Workload toggle_table = nullptr;
    Workload toggle_sparse = nullptr;
    Workload toggle_sparse_by_world = nullptr; ///< With the storage looked up for each call.
    Workload rare = nullptr;
    Workload defer = nullptr;
    Workload propagate = nullptr;
    Workload rewind = nullptr;
    Workload compile = nullptr;
    /// Makes entities with a Position and a Velocity one by one, and calls `measure` while it holds them.
    void (*hold)(std::size_t count, const std::function<void()>& measure) = nullptr;
};

Contestant with_weft();
Contestant with_entt();
Contestant with_flecs();
Contestant with_arrays();

/// Compiles compile/NAME.cpp.
Sample compile_program(const char* name);

/// `Contestant::iterate`, built with -O0.
Sample iterate_unoptimised_with_weft(const Scenario& scenario);
Sample iterate_unoptimised_with_arrays(const Scenario& scenario);

} // namespace bench

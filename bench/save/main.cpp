// How the time to save and load grows with the world, and what a prefab costs to spawn. Nothing touches the disk.

#include <weft/core/random.hpp>
#include <weft/core/vec.hpp>
#include <weft/ecs.hpp>
#include <weft/save.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace {

struct Position {
    weft::Vec2 at;
};
struct Motion {
    weft::Vec2 velocity;
};
struct Health {
    int hp = 0;
    weft::Entity attacker;
};
struct Label {
    std::string text;
};

/// Every entity has a position and a motion. Half have health, a tenth a label, and a tenth a parent.
weft::World populated(int count) {
    weft::World world;
    auto random = weft::Random::seeded(1);
    const auto vector = [&] { return weft::Vec2{random.unit() * 1000, random.unit() * 1000}; };
    weft::Entity previous;
    for (int index = 0; index < count; ++index) {
        const Position position{vector()};
        const weft::Entity entity = world.spawn(position, Motion{vector()});
        if (index % 2 == 0) world.add(entity, Health{index % 100, previous});
        if (index % 10 == 0) world.add(entity, Label{"unit " + std::to_string(index)});
        if (index % 10 == 5) world.set_parent(entity, previous);
        previous = entity;
    }
    return world;
}

template <class Work>
double best_milliseconds(const Work& work) {
    double best = 1e9;
    for (int run = 0; run < 3; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

void measure_saves(int count, weft::SaveFormat format) {
    const weft::World world = populated(count);
    std::vector<std::byte> file;
    const double save = best_milliseconds([&] { file = weft::world_to_bytes(world, format).value(); });
    weft::World loaded;
    const double load = best_milliseconds([&] {
        loaded = weft::World();
        if (!weft::world_from_bytes(loaded, file).value().empty()) throw weft::Error("something was not placed");
    });
    if (loaded.hash() != world.hash()) throw weft::Error("the loaded world differs");
    const double merge = best_milliseconds([&] {
        weft::World merged;
        if (weft::merge_bytes(merged, file).value().entities.size() != world.size()) throw weft::Error("some are lost");
    });
    std::printf("%-7s %9d %9.1f %9.1f %9.1f %9.1f\n", format == weft::SaveFormat::Json ? "JSON" : "binary", count, save,
                load, merge, static_cast<double>(file.size()) / 1e6);
}

void measure_prefab() {
    constexpr int count = 100'000;
    weft::Prefab prefab;
    prefab.set(Position{}, Motion{}, Health{3});
    const double spawn = best_milliseconds([&] {
        weft::World world;
        for (int index = 0; index < count; ++index) prefab.spawn(world, weft::Override(&Health::hp, index));
    });
    std::printf("\na prefab of 3 components, with 1 override: %.0f ns a spawn\n", spawn * 1e6 / count);
}

} // namespace

int main() {
    std::printf("format   entities   save ms   load ms  merge ms        MB\n");
    for (const weft::SaveFormat format : {weft::SaveFormat::Binary, weft::SaveFormat::Json})
        for (const int count : {100'000, 1'000'000}) measure_saves(count, format);
    measure_prefab();
}

#pragma once

// A small game that uses every kind of type and table. The files in fixtures/ hold `village::founded()`, and every
// later version must open them, so nothing here may change.

#include <weft/assets/asset_id.hpp>
#include <weft/core/shared.hpp>
#include <weft/ecs.hpp>

#include <map>
#include <optional>
#include <set>
#include <variant>

namespace village {

enum class Trade : std::uint8_t { Farmer, Smith, Guard };

struct Place {
    float x = 0;
    double y = 0;
};

struct Villager {
    std::string name;
    Trade trade = Trade::Farmer;
    std::int16_t mood = 0;
    bool awake = true;
    weft::Entity partner;
    weft::AssetId portrait;
};

struct Tool {
    std::uint8_t wear = 0;
};

struct Pack {
    std::vector<std::variant<int, Tool, std::string>> items;
    std::map<std::string, std::uint64_t> coins;
    std::map<weft::Entity, int> debts;
    std::set<Trade> skills;
    std::optional<std::optional<int>> wish;
    std::array<std::int64_t, 2> seal{};
};

struct Elder {};

struct Fever {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    int days = 0;
};

struct Land {
    weft::Shared<std::vector<std::uint8_t>> tiles;
    std::uint32_t day = 0;
};

struct Birth {
    weft::Entity parent;
};

/// Its outcome depends on row order, on the free list and on pending events.
inline void live(weft::World& world, int days) {
    weft::Schedule schedule(world);
    schedule.add_system(weft::Phase::Update, [](weft::World& all, weft::EventReader<Birth> births) {
        for (const Birth birth : births) {
            const weft::Entity child = all.spawn(Place{}, Villager{.name = "child", .partner = birth.parent});
            if (all.alive(birth.parent)) all.set_parent(child, birth.parent);
            if (child.index() % 2 == 0) all.add(child, Fever{});
        }
    });
    schedule.add_system(weft::Phase::Late, [](weft::World& all) {
        const std::uint32_t day = ++all.resource<Land>().day;
        std::uint32_t turn = 0;
        all.query<Fever>().each([&](Fever& fever) { fever.days += static_cast<int>(++turn); });
        all.query<Place>().each([&](weft::Entity entity, Place& place) {
            place.x += 0.1F * static_cast<float>(++turn);
            place.y -= static_cast<double>(place.x) / 3;
            if ((turn + day) % 4 == 0) all.send(Birth{entity});
            if ((turn + day) % 7 == 0 && !all.has<Elder>(entity)) all.destroy(entity);
        });
    });
    for (; days > 0; --days) schedule.run_tick();
}

inline weft::World founded() {
    weft::World world;
    world.insert_resource(Land{.tiles = std::vector<std::uint8_t>{1, 2, 3, 255}});
    const weft::Entity ada = world.spawn(Place{1.5F, -2}, Villager{"Åda \"the wise\"", Trade::Smith, -300}, Elder{});
    const weft::Entity bo = world.spawn(Place{}, Villager{"Bo", Trade::Guard, 7, false, ada, "art/bo.png"}, Elder{});
    world.add(bo, Pack{.items = {7, Tool{3}, "rope"},
                       .coins = {{"gold", UINT64_MAX}, {"tin", 0}},
                       .debts = {{ada, -4}},
                       .skills = {Trade::Farmer, Trade::Guard},
                       .wish = std::optional<int>(),
                       .seal = {INT64_MIN, INT64_MAX}});
    world.spawn(Place{9, 9}, weft::Disabled{});
    world.spawn();
    for (int stranger = 0; stranger < 4; ++stranger)
        world.spawn(Place{}, Villager{.name = "stranger"}, Fever{stranger});
    live(world, 9);
    return world;
}

} // namespace village

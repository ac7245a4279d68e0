#pragma once

// Components of every kind of type, and what is promised of any world that a file has filled.

#include "target.hpp"

#include <weft/assets/asset_id.hpp>
#include <weft/core/quat.hpp>
#include <weft/core/shared.hpp>
#include <weft/ecs/world.hpp>
#include <weft/save/save_file.hpp>
#include <weft/save/stored_value.hpp>

#include <array>
#include <map>
#include <optional>
#include <set>
#include <variant>

namespace fuzz {

enum class Trade : std::uint8_t { Farmer, Smith, Guard };

struct Tool {
    std::uint8_t wear = 0;
    std::vector<Tool> parts;
};

struct Person {
    std::string name;
    Trade trade = Trade::Farmer;
    std::int16_t mood = 0;
    bool awake = true;
    double weight = 0;
    weft::Entity partner;
    weft::AssetId portrait;
    weft::Quat facing;

    static void describe(weft::Describe<Person>& type) { type.renamed("temper", "mood"); }
};

struct Pack {
    std::vector<std::variant<int, Tool, std::string>> items;
    std::map<std::string, std::uint64_t> coins;
    std::map<weft::Entity, int> debts;
    std::set<Trade> skills;
    std::optional<std::optional<float>> wish;
    std::array<std::int64_t, 2> seal{};
    weft::Shared<std::vector<std::uint8_t>> map;
};

struct Health {
    float fraction = 1;

    static void describe(weft::Describe<Health>& type) {
        type.migrate(2, [](Health& health, const weft::StoredValue& old) { health.fraction = old["hp"].as<float>(); });
    }
};

struct Elder {};

struct Fever {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    int days = 0;
};

/// Has the program use those types, so that files can name them.
inline weft::Entity spawn_someone(weft::World& world) {
    const weft::Entity friendly = world.spawn(Person{.name = "Ada", .trade = Trade::Smith}, Elder{}, Health{});
    const weft::Entity owing = world.spawn(Person{.partner = friendly, .portrait = "bo.png"}, Fever{3},
                                           Pack{.items = {7, Tool{3, {{}}}, "rope"},
                                                .coins = {{"tin", 2}},
                                                .debts = {{friendly, -4}},
                                                .skills = {Trade::Farmer, Trade::Guard},
                                                .wish = 0.5F,
                                                .map = std::vector<std::uint8_t>{1, 2}});
    world.set_parent(owing, friendly);
    return friendly;
}

inline void require_round_trip(const weft::World& world, weft::SaveFormat format) {
    const weft::Result<std::vector<std::byte>> saved = weft::world_to_bytes(world, format);
    require(static_cast<bool>(saved), "what loads can be saved", saved ? "" : saved.error().what());
    weft::World again;
    const weft::Result<weft::LoadReport> loaded = weft::world_from_bytes(again, *saved, {.strict = true});
    require(static_cast<bool>(loaded), "what is saved loads whole", loaded ? "" : loaded.error().what());
    require(again.hash() == world.hash(), "what is saved loads to the same hash");
}

/// One format for each input, since this takes longer than most readers do.
inline weft::SaveFormat format_to_try(std::string_view input) {
    return input.size() % 2 == 0 ? weft::SaveFormat::Binary : weft::SaveFormat::Json;
}

} // namespace fuzz

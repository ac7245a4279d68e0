#pragma once

// A game whose levels and prefabs are written by each test.

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <weft/assets/assets.hpp>
#include <weft/save/prefab.hpp>
#include <weft/scene/systems.hpp>
#include <weft/sim/simulation.hpp>
#include <weft/tilemap.hpp>

#include <gtest/gtest.h>

namespace level_game {

struct Health {
    int hp = 3;
    int most = 3;
};

struct Gem {
    int worth = 1;
};

struct Lever {
    weft::Entity door;
    std::vector<weft::Entity> lamps;
};

struct Chest {
    std::map<std::string, int> loot;
    std::optional<Health> guard;
    std::array<int, 2> locks{};
};

inline std::string property(std::string_view name, std::string_view type, std::string_view value) {
    return weft::concat("<property name='", name, "' type='", type, "' value='", value, "'/>");
}

/// On a line of its own.
inline std::string object(int id, std::string_view attributes, std::string_view properties = {}) {
    return weft::concat("\n<object id='", id, "' ", attributes, "><properties>", properties, "</properties></object>");
}

inline std::string objects(std::string_view all, std::string_view attributes = {}) {
    return weft::concat("<objectgroup id='9' name='things' draworder='index' ", attributes, ">", all, "</objectgroup>");
}

inline std::string tiles(std::string_view cells, std::string_view attributes = "id='1' name='ground'") {
    return weft::concat("<layer ", attributes, " width='4' height='1'><data encoding='csv'>", cells, "</data></layer>");
}

/// Four cells of 16 pixels, in a row.
inline std::string map_of(std::string_view layers) {
    return weft::concat("<map version='1.10' orientation='orthogonal' width='4' height='1' tilewidth='16' "
                        "tileheight='16'><tileset firstgid='1' source='tiles.tsx'/>",
                        layers, "</map>");
}

inline std::string tileset_of(std::string_view entries = "<tile id='0' type='Rock'/>") {
    return weft::concat("<tileset name='tiles' tilewidth='16' tileheight='16' tilecount='8' columns='8'>"
                        "<image source='tiles.png' width='128' height='16'/>",
                        entries, "</tileset>");
}

/// The start of a PNG of 128 by 16 pixels, which is all that a reader looks at.
inline constexpr std::string_view png_header{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x80\0\0\0\x10\x08\x06\0\0\0\0\0\0\0",
                                             33};

inline std::string ldtk_entity(std::string_view type, std::string_view id, std::string_view fields = {}) {
    return weft::concat(R"({"__identifier": ")", type, R"(", "iid": ")", id,
                        R"(", "px": [8, 4], "width": 16, "height": 16, "fieldInstances": [)", fields, "]}");
}

inline std::string ldtk_reference(std::string_view name, std::string_view id) {
    return weft::concat(R"({"__identifier": ")", name, R"(", "__type": "EntityRef", "__value": {"entityIid": ")", id,
                        R"("}})");
}

inline std::string ldtk_level(std::string_view name, int x, std::string_view entities) {
    return weft::concat(R"({"identifier": ")", name, R"(", "iid": "id of )", name, R"(", "worldX": )", x,
                        R"(, "worldY": 0, "pxWid": 32, "pxHei": 16, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [)",
                        entities, R"(]},
        {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "layerDefUid": 1,
         "intGridCsv": [1, 2]}]})");
}

inline std::string ldtk_project(std::string_view levels) {
    return weft::concat(R"({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"tilesets": [], "entities": [],
        "layers": [{"uid": 1, "identifier": "Walls", "intGridValues": [
            {"value": 1, "identifier": "stone", "color": "#808080"},
            {"value": 2, "identifier": null, "color": "#0000ff"}]}]},
        "levels": [)",
                        levels, "]}");
}

class LevelGame : public testing::Test {
protected:
    LevelGame() {
        folder.put("tiles.tsx", tileset_of());
        folder.put("tiles.png", png_header);
        // A type is known by its name only if the program uses it.
        static_cast<void>(weft::Prefab().set(Health{}, Gem{}, Lever{}, Chest{}));
    }

    weft::Levels prepare(weft::Simulation& game) const {
        game.assets().add_root(folder.path());
        weft::add_scene_systems(game);
        weft::add_levels(game);
        return weft::Levels(game);
    }

    void put_prefab(std::string_view name, std::string_view components) const {
        folder.put(weft::concat("prefabs/", name, ".json"), weft::concat(R"({"components": {)", components, "}}"));
    }

    weft::Entity spawn(std::string_view layers, const weft::LevelOptions& options = {}) {
        folder.put("cave.tmx", map_of(layers));
        return level = levels.spawn(world, "cave.tmx", options);
    }

    [[nodiscard]] weft::Entity layer(std::string_view name) const { return weft::find_layer(world, level, name); }
    [[nodiscard]] weft::Entity thing(std::string_view name) const { return weft::find_object(world, level, name); }

    template <class T>
    [[nodiscard]] T& of(std::string_view name) {
        return world.get<T>(thing(name) ? thing(name) : layer(name));
    }

    support::CapturedWarnings warnings;
    support::ScratchFolder folder;
    weft::Simulation simulation{{.check_determinism = true}};
    weft::World& world = simulation.world();
    weft::Levels levels = prepare(simulation);
    weft::Entity level;
};

} // namespace level_game

#include "readers.hpp"

#include <support/captured_warnings.hpp>

#include <weft/ai/behavior_tree.hpp>
#include <weft/app/settings.hpp>
#include <weft/assets/assets.hpp>
#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/draw3d/model.hpp>
#include <weft/gpu/detail/glsl_file.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene/sheet.hpp>
#include <weft/tilemap/level.hpp>
#include <weft/voxel/block_types.hpp>

#include <array>

namespace hardening {

struct Sign {
    std::string words;
    float height = 0;
};

struct Profile {
    static constexpr bool view = true;
    Sign sign;
};

namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using weft::concat, weft::value_of;

std::string text_in(const fs::path& file) {
    const std::vector<std::byte> bytes = weft::read_file(file).value();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string read_save(const fs::path& folder) {
    weft::World world;
    static_cast<void>(weft::load_world(world, folder / "save.json", {.strict = true}).value());
    return to_string(value_of(world.resource<Sign>()));
}

std::string read_prefab(const fs::path& folder) {
    const weft::Prefab prefab = weft::Prefabs(weft::Assets({folder})).get("prefab.json").value();
    const Sign* sign = prefab.try_get<Sign>();
    return sign != nullptr ? to_string(value_of(*sign)) : "no sign";
}

std::string read_settings(const fs::path& folder) {
    weft::App app({.headless = true, .threads = 1});
    weft::add_settings(app, Profile{}, {.folder = folder});
    return to_string(value_of(app.view().resource<Profile>().sign));
}

std::string read_sheet(const fs::path& folder) {
    weft::Sheet sheet = weft::parse_sheet(weft::read_file(folder / "sheet.json").value(), "sheet.json").value();
    const weft::Assets assets({folder});
    weft::locate_images(sheet, "sheet.json", assets);
    static_cast<void>(assets.find(sheet.frames.at(0).image).value());
    return to_string(value_of(sheet));
}

std::string read_level(const fs::path& folder, weft::AssetId file) {
    const weft::LevelFile read = weft::load_levels(weft::Assets({folder}), file).value();
    if (!read.warnings.empty()) throw weft::Error(read.warnings[0]);
    return to_string(value_of(read.levels));
}

struct Say {
    Sign sign;

    weft::NodeStatus operator()(Sign& heard) const {
        heard = sign;
        return weft::NodeStatus::Success;
    }
};

std::string read_tree(const fs::path& folder) {
    using Tree = weft::BehaviorTree<Sign>;
    const Tree::Leaves leaves{Tree::action("say", Say{})};
    const Tree tree = Tree::parse(weft::read_file(folder / "tree.json").value(), "tree.json", leaves).value();
    Sign heard;
    weft::TreeProgress progress;
    static_cast<void>(tree.tick(progress, heard, weft::Time{}));
    return to_string(value_of(heard));
}

std::string read_blocks(const fs::path& folder) {
    const auto types =
        weft::voxel::BlockTypes::parse(weft::read_file(folder / "blocks.json").value(), "blocks.json").value();
    static_cast<void>(weft::Assets({folder}).find(types.sheet().image).value());
    return concat(types.sheet().image.path(), ' ', types.sheet().tile_size, ' ', to_string(value_of(types.all()[0])));
}

std::string read_model(const fs::path& folder) {
    return to_string(value_of(weft::load_model(folder / "model.gltf").value().parts.at(0).vertices));
}

/// Both kinds of shader begin with this, and compiling one would need a window.
std::string read_shader(const fs::path& folder) {
    std::string glsl = weft::gpu::detail::tidy_glsl(text_in(folder / "shader.glsl"), "shader.glsl").value();
    return glsl.erase(glsl.find_last_not_of('\n') + 1);
}

void put_companions(const support::ScratchFolder& folder) {
    // Only as much of a picture as gives its size.
    folder.put("art/tiles.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x08"sv);
    folder.put("art/post.json", R"({"components": {"Sign": {"height": 2.5}}})");
    folder.put("art/tiles.tsx", R"(<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
        <image source="tiles.png" width="16" height="8"/></tileset>)");
    folder.put("uses_tileset.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tileset.tsx"/>
        <layer id="1" name="ground" width="1" height="1"><data encoding="csv">2</data></layer></map>)");
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.put("art/corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
}

constexpr const char* save_text = R"({
  "weft": "save",
  "resources": {"hardening::Sign": {"words": "Zoë 🐉", "height": 2.5}}
}
)";

constexpr const char* prefab_text = R"({
  "base": "art/post.json",
  "components": {"Sign": {"words": "Zoë 🐉"}}
}
)";

constexpr const char* settings_text = R"({
  "weft": "settings",
  "game": {"sign": {"words": "Zoë 🐉", "height": 2.5}}
}
)";

constexpr const char* sheet_text = R"({
  "image": "art/tiles.png",
  "grid": {"cell": [8, 8], "columns": 2},
  "clips": {"Zoë 🐉": {"frames": [1, 0], "seconds": 2.5}}
}
)";

constexpr const char* tmx_text = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="art/tiles.tsx"/>
 <layer id="1" name="Zoë 🐉" width="2" height="2">
  <properties><property name="verse">two
lines</property></properties>
  <data encoding="csv">
1,2,
0,1
</data>
 </layer>
</map>
)";

constexpr const char* tsx_text = R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
 <image source="art/tiles.png" width="16" height="8"/>
 <tile id="1" type="Zoë 🐉"/>
</tileset>
)";

constexpr const char* tmj_text = R"({
  "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
  "tilesets": [{"firstgid": 1, "source": "art/tiles.tsx"}],
  "layers": [{"id": 1, "type": "tilelayer", "name": "Zoë 🐉", "width": 2, "height": 1, "data": [1, 2]}]
}
)";

constexpr const char* ldtk_text = R"({
  "jsonVersion": "1.5.3",
  "defs": {
    "tilesets": [{"uid": 1, "identifier": "Tiles", "relPath": "art/tiles.png", "pxWid": 16, "pxHei": 8, "tileGridSize": 8}],
    "layers": [{"uid": 2}]},
  "levels": [{"identifier": "Zoë 🐉", "iid": "a", "pxWid": 16, "pxHei": 8, "layerInstances": [
    {"__identifier": "Ground", "__type": "Tiles", "iid": "b", "layerDefUid": 2, "__gridSize": 8, "__cWid": 2, "__cHei": 1,
     "__tilesetDefUid": 1, "gridTiles": [{"px": [8, 0], "t": 1}]}]}]
}
)";

constexpr const char* tree_text = R"({
  "sequence": [{"action": "say", "with": {"sign": {"words": "Zoë 🐉", "height": 2.5}}}]
}
)";

constexpr const char* blocks_text = R"({
  "sheet": "art/tiles.png",
  "tile_size": 8,
  "blocks": [{"name": "stone", "tiles": 1, "tags": ["Zoë 🐉"]}]
}
)";

constexpr const char* gltf_text = R"({
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}],
  "nodes": [{"name": "Zoë 🐉", "mesh": 0, "translation": [0, 0, 2.5]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"uri": "art/corners.bin", "byteLength": 36}]
}
)";

constexpr const char* glsl_text = R"(// Zoë 🐉
#version 330 core
vec4 shade(vec4 color, vec2 uv) {
    return color * 2.5;
}
)";

} // namespace

std::string Reader::read(std::string_view contents) const {
    const support::ScratchFolder folder;
    put_companions(folder);
    folder.put(file, contents);
    support::CapturedWarnings warnings;
    std::string description = describe(folder.path());
    if (const std::vector<std::string> logged = warnings.take(); !logged.empty()) throw weft::Error(logged[0]);
    return description;
}

const std::vector<Reader>& readers() {
    using enum Reader::Syntax;
    constexpr const char* name = "Zoë 🐉";
    constexpr const char* sign = R"("Zoë 🐉", height: 2.5)";
    static const std::vector<Reader> all{
        {"Save", "save.json", Json, save_text, read_save, sign},
        {"Prefab", "prefab.json", Json, prefab_text, read_prefab, sign, "art/post.json"},
        {"Settings", "settings.json", Json, settings_text, read_settings, sign},
        {"Sheet", "sheet.json", Json, sheet_text, read_sheet, name, "art/tiles.png"},
        {"Tmx", "map.tmx", Xml, tmx_text, [](const fs::path& in) { return read_level(in, "map.tmx"); }, name,
         "art/tiles.tsx"},
        {"Tsx", "tileset.tsx", Xml, tsx_text, [](const fs::path& in) { return read_level(in, "uses_tileset.tmx"); },
         name, "art/tiles.png"},
        {"TiledJson", "map.tmj", Json, tmj_text, [](const fs::path& in) { return read_level(in, "map.tmj"); }, name,
         "art/tiles.tsx"},
        {"Ldtk", "game.ldtk", Json, ldtk_text, [](const fs::path& in) { return read_level(in, "game.ldtk"); }, name,
         "art/tiles.png"},
        {"Tree", "tree.json", Json, tree_text, read_tree, sign},
        {"Blocks", "blocks.json", Json, blocks_text, read_blocks, name, "art/tiles.png"},
        {"Gltf", "model.gltf", Json, gltf_text, read_model, "z: 2.5", "art/corners.bin"},
        {"Shader", "shader.glsl", Glsl, glsl_text, read_shader, "\n\nvec4 shade(vec4 color, vec2 uv) {\n"}};
    return all;
}

} // namespace hardening

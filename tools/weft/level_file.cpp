#include "level_file.hpp"

#include "json_text.hpp"

#include <weft/core/log.hpp>
#include <weft/core/value.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace tool {
namespace {

using tool::json;
using weft::concat;
using Items = std::vector<std::string>;

std::string in_line(const Items& items, std::string_view brackets = "[]") {
    std::string text;
    for (const std::string& item : items) text += concat(text.empty() ? "" : ", ", item);
    return concat(brackets[0], text, brackets[1]);
}

/// One to a line, within something that is indented `depth` times.
std::string in_lines(const Items& items, std::size_t depth, std::string_view brackets = "[]") {
    const std::string indent = '\n' + std::string(2 * depth, ' ');
    std::string text;
    for (const std::string& item : items) text += concat(text.empty() ? "" : ",", indent, "  ", item);
    return concat(brackets[0], text, items.empty() ? "" : indent, brackets[1]);
}

std::string member(std::string_view key, std::string_view value) {
    return concat(json(key), ": ", value);
}

std::string json(weft::Color color) {
    const std::string digits = weft::to_hex(std::uint64_t{color.r} << 24U | std::uint64_t{color.g} << 16U |
                                            std::uint64_t{color.b} << 8U | color.a);
    return concat("\"#", digits.substr(8, color.a == 255 ? 6 : 8), '"');
}

std::string json(const std::vector<weft::AssetId>& files) {
    constexpr std::size_t longest = 300; // An embedded image's name holds all its bytes.
    Items paths;
    for (const weft::AssetId file : files)
        paths.push_back(json(file.path().size() > longest ? "(embedded)" : file.path()));
    return in_line(paths);
}

std::string json(const std::vector<weft::Property>& parts, bool named);

std::string json(const weft::Property& property) {
    switch (property.kind) {
        using enum weft::Property::Kind;
    case None: break;
    case Bool: return concat(property.number != 0);
    case Int:
        // In full, where a float's shortest form would have an exponent.
        if (std::abs(property.number) < 1e18) return concat(static_cast<std::int64_t>(property.number));
        [[fallthrough]];
    case Float: return std::isfinite(property.number) ? concat(property.number) : "null";
    case Text:
    case File: return json(property.text);
    case Color: return json(property.color);
    case Object: return concat('{', member("object", json(property.text)), '}');
    case Point: return json(property.point);
    case List: return json(property.parts, false);
    case Class: return json(property.parts, true);
    }
    return "null";
}

std::string json(const std::vector<weft::Property>& parts, bool named) {
    Items items;
    for (const weft::Property& part : parts) items.push_back(named ? member(part.name, json(part)) : json(part));
    return in_line(items, named ? "{}" : "[]");
}

void add_text(Items& members, std::string_view key, std::string_view text) {
    if (!text.empty()) members.push_back(member(key, json(text)));
}

void add_properties(Items& members, const weft::Properties& properties) {
    if (!properties.all.empty()) members.push_back(member("properties", json(properties.all, true)));
}

std::string json(const weft::LevelObject& object) {
    Items members{member("id", json(object.id))};
    add_text(members, "name", object.name);
    add_text(members, "class", object.type);
    members.push_back(member("position", json(object.transform.position)));
    if (object.transform.rotation != 0) members.push_back(member("rotation", json(object.transform.rotation)));
    if (object.sprite) {
        members.push_back(member("images", json(std::vector{object.sprite->image})));
        members.push_back(member("size", json(object.sprite->size)));
    } else if (object.caption) {
        members.push_back(member("text", json(object.caption->text)));
    } else if (!object.outline.figures.empty()) {
        const weft::Figure& figure = object.outline.figures.front();
        members.push_back(member("shape", json(to_string(weft::value_of(figure.kind)))));
        if (figure.box.size != weft::Vec2{}) members.push_back(member("size", json(figure.box.size)));
        if (!figure.points.empty()) members.push_back(member("points", concat(figure.points.size())));
    }
    if (!object.visible) members.push_back(member("visible", "false"));
    add_properties(members, object.properties);
    return in_line(members, "{}");
}

void add_planes(Items& members, const std::vector<weft::TilePlane>& planes) {
    const weft::TileGrid& first = planes.front().grid;
    members.push_back(member("layout", json(to_string(weft::value_of(first.layout.kind)))));
    members.push_back(member("cell_size", json(first.cell_size)));
    Items counts;
    std::size_t total = 0;
    for (const weft::TilePlane& plane : planes) {
        std::size_t count = 0;
        plane.grid.each(plane.grid.first_cell(), plane.grid.last_cell(), [&](weft::IVec2, weft::Tile) { ++count; });
        counts.push_back(concat(count));
        total += count;
    }
    members.push_back(member("tiles", concat(total)));
    if (planes.size() > 1) members.push_back(member("planes", in_line(counts)));
}

std::string json(const weft::LevelLayer& layer, const weft::Level& level) {
    Items members{member("name", json(layer.name)), member("kind", json(to_string(weft::value_of(layer.kind))))};
    add_text(members, "class", layer.type);
    if (layer.group) add_text(members, "group", level.layers.at(static_cast<std::size_t>(*layer.group)).name);
    if (layer.offset != weft::Vec2{}) members.push_back(member("offset", json(layer.offset)));
    if (layer.parallax.factor != weft::Vec2{1, 1}) members.push_back(member("parallax", json(layer.parallax.factor)));
    if (layer.tint != weft::colors::white) members.push_back(member("tint", json(layer.tint)));
    if (!layer.visible) members.push_back(member("visible", "false"));
    if (!layer.planes.empty()) add_planes(members, layer.planes);
    if (const std::vector<weft::AssetId> images = images_of(layer); !images.empty() && layer.objects.empty())
        members.push_back(member("images", json(images)));
    add_properties(members, layer.properties);
    if (layer.kind == weft::LevelLayer::Kind::Objects) {
        Items objects;
        for (const weft::LevelObject& object : layer.objects) objects.push_back(json(object));
        members.push_back(member("objects", in_lines(objects, 4)));
    }
    return in_line(members, "{}");
}

std::string json(const weft::Level& level, const weft::LevelFile& file) {
    Items members{member("name", json(level.name))};
    add_text(members, "id", level.id);
    add_text(members, "class", level.type);
    members.push_back(member("bounds", json(level.bounds)));
    if (level.background.a > 0) members.push_back(member("background", json(level.background)));
    add_text(members, "world", level.world);
    if (file.editor == weft::LevelFile::Editor::Ldtk)
        members.push_back(member("world_position", json(level.world_position)));
    if (level.world_depth != 0) members.push_back(member("world_depth", json(level.world_depth)));
    Items neighbors;
    for (const weft::LevelNeighbor& neighbor : level.neighbors)
        neighbors.push_back(in_line({member("side", json(neighbor.side)), member("id", json(neighbor.id))}, "{}"));
    if (!neighbors.empty()) members.push_back(member("neighbors", in_line(neighbors)));
    add_properties(members, level.properties);
    Items layers;
    for (const weft::LevelLayer& layer : level.layers) layers.push_back(json(layer, level));
    members.push_back(member("layers", in_lines(layers, 3)));
    return in_lines(members, 2, "{}");
}

} // namespace

bool is_level(std::string_view path, std::span<const std::byte> bytes) {
    constexpr std::array endings{".tmx", ".tmj", ".ldtk", ".ldtkl", ".tsx",
                                 ".tsj", ".tx",  ".tj",   ".world", ".tiled-project"};
    return weft::looks_like_level(bytes) ||
           std::ranges::any_of(endings, [&](const char* end) { return path.ends_with(end); });
}

OpenLevels::OpenLevels(std::string_view path) : assets({std::filesystem::path(".")}) {
    if (path == "-") throw weft::Error("a level cannot come from standard input, since it names the files beside it");
    file = weft::load_levels(assets, path).value();
    for (const std::string& warning : file.warnings) weft::log::warning(warning);
}

std::vector<weft::AssetId> images_of(const weft::LevelLayer& layer) {
    std::set<weft::AssetId> images;
    for (const weft::TilePlane& plane : layer.planes) {
        for (const weft::TileSheet& sheet : plane.look.tileset->sheets) images.insert(sheet.image);
        for (const auto& [id, art] : plane.look.tileset->tiles) {
            images.insert(art.image);
            for (const weft::TileFrame& frame : art.frames) images.insert(frame.image);
        }
    }
    for (const weft::LevelObject& object : layer.objects) {
        if (object.sprite) images.insert(object.sprite->image);
        for (const weft::TileFrame& frame : *object.flipbook.frames) images.insert(frame.image);
    }
    if (layer.image) images.insert(layer.image->image);
    images.erase(weft::AssetId{});
    std::vector<weft::AssetId> sorted(images.begin(), images.end());
    std::ranges::sort(sorted, {}, &weft::AssetId::path);
    return sorted;
}

std::string levels_to_json(const weft::LevelFile& file) {
    Items levels;
    for (const weft::Level& level : file.levels) levels.push_back(json(level, file));
    const Items members{member("weft", json("levels")),
                        member("editor", json(file.editor == weft::LevelFile::Editor::Tiled ? "Tiled" : "LDtk")),
                        member("version", json(file.version)), member("files", json(file.sources)),
                        member("levels", in_lines(levels, 1))};
    return in_lines(members, 0, "{}") + '\n';
}

} // namespace tool

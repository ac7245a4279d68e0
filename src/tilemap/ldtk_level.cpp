// One level: its background and its layers.

#include "ldtk_project.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <array>

namespace weft::detail::tilemap::ldtk {
namespace {

LevelLayer read_background(Project& project, Json level, Json path, Vec2 level_size) {
    const auto [image, image_size] = project.image(path.text(), path);
    LevelLayer layer{.kind = LevelLayer::Kind::Image, .id = "__background", .name = "__background"};
    layer.line = path.line();
    Backdrop& backdrop = layer.image.emplace(Backdrop{.image = image, .size = to_vec2(image_size)});
    if (const auto position = level.find("__bgPos")) {
        std::array<float, 4> crop{};
        // The editor's arithmetic can leave a number a hair below zero.
        (*position)["cropRect"].numbers(crop, -1, max_pixels);
        backdrop.region = intersection({{crop[0], crop[1]}, {crop[2], crop[3]}}, {{}, to_vec2(image_size)});
        backdrop.size = backdrop.region.size * (*position)["scale"].pair(0, max_pixels);
        backdrop.visible = !backdrop.region.empty();
        layer.offset = (*position)["topLeftPx"].pair();
    }
    if (level.text_or("bgPos") == "Repeat") {
        backdrop.repeat_x = backdrop.size.x < level_size.x;
        backdrop.repeat_y = backdrop.size.y < level_size.y;
    }
    return layer;
}

Vec2 offset_in(Json layer, std::string_view x, std::string_view y, Vec2 fallback) {
    return {layer.number_or(x, fallback.x, -max_pixels, max_pixels),
            layer.number_or(y, fallback.y, -max_pixels, max_pixels)};
}

/// LDtk moves a layer by its factor times the camera's place. A layer that scales does so about the level's origin, and
/// one that does not is at rest when the camera is on its middle.
void set_parallax(LevelLayer& layer, const LayerDefinition& definition, Vec2 size) {
    if (definition.parallax == Vec2{}) return;
    constexpr float least_scale = 0.01F;
    layer.parallax.factor = Vec2{1, 1} - definition.parallax;
    if (definition.parallax_scales)
        layer.parallax_scale = math::max(layer.parallax.factor.x, least_scale);
    else
        layer.parallax.origin = size / 2;
}

LevelLayer read_layer(Project& project, Json json, const Level& level) {
    LevelLayer layer{.name = std::string(json["__identifier"].id())};
    const std::optional<Json> iid = json.find("iid");
    const std::optional<Json> uid = json.find("layerDefUid");
    layer.id = iid ? std::string(iid->id()) : uid ? concat(uid->whole()) : layer.name;
    layer.line = json.line();
    layer.visible = json.flag_or("visible", true);
    layer.tint = colors::white.with_alpha(json.number_or("__opacity", 1, 0, 1));
    const Vec2 own_offset = offset_in(json, "pxOffsetX", "pxOffsetY", {});
    set_parallax(layer, project.layer(json), level.bounds.size - own_offset);
    const LayerGrid grid{.cell_size = json["__gridSize"].whole(1, max_pixels),
                         .offset = offset_in(json, "__pxTotalOffsetX", "__pxTotalOffsetY", own_offset),
                         .scale = layer.parallax_scale};
    layer.offset = grid.offset * grid.scale;

    const Json type = json["__type"];
    if (type.text() == "Entities") {
        layer.kind = LevelLayer::Kind::Objects;
        for (const Json entity : json.list("entityInstances")) {
            layer.objects.push_back(
                read_entity(project, entity, grid, concat(level.id, '/', layer.id, '/', layer.objects.size())));
        }
    } else if (type.text() == "IntGrid" || type.text() == "Tiles" || type.text() == "AutoLayer") {
        layer.planes = read_planes(project, json, grid);
    } else {
        type.fail(
            concat("has the type \"", type.text(), "\", which is none of IntGrid, Tiles, AutoLayer and Entities"));
    }
    return layer;
}

} // namespace

Level read_level(Project& project, Json json) {
    Level level{.name = std::string(json["identifier"].id()), .file = json.subject().file};
    const std::optional<Json> iid = json.find("iid");
    const std::optional<Json> uid = json.find("uid");
    level.id = project.unique_id(iid ? std::string(iid->id()) : uid ? concat(uid->whole()) : level.name, json);
    level.bounds.size = to_vec2(IVec2{json["pxWid"].whole(1, max_pixels), json["pxHei"].whole(1, max_pixels)});
    if (const auto color = json.find("__bgColor")) level.background = color->color();
    level.properties = read_fields(project, json, {.cell_size = project.default_cell_size()});

    if (const auto path = json.find("bgRelPath"); path && !path->text().empty())
        level.layers.push_back(read_background(project, json, *path, level.bounds.size));
    if (!json.find("layerInstances")) json.fail(R"(lacks both "layerInstances" and "externalRelPath")");
    std::vector<Json> layers = json.list("layerInstances");
    std::ranges::reverse(layers); // LDtk lists the top one first.
    std::set<std::string> ids{"__background"};
    for (const Json& layer : layers) {
        const Subject subject = json.subject().part("layer", layer["__identifier"].text());
        std::string& id = level.layers.emplace_back(read_layer(project, layer.about(subject), level)).id;
        while (!ids.insert(id).second) id += concat('#', ids.size());
    }
    return level;
}

} // namespace weft::detail::tilemap::ldtk

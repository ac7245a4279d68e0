// Entities, and the fields that they and levels have.

#include "ldtk_project.hpp"

#include <weft/core/text.hpp>

namespace weft::detail::tilemap::ldtk {
namespace {

using FieldKind = Property::Kind;

Property pair_property(std::string name, Vec2 pair) {
    return {.name = std::move(name),
            .kind = FieldKind::Class,
            .parts = {{.name = "x", .kind = FieldKind::Float, .number = static_cast<double>(pair.x)},
                      {.name = "y", .kind = FieldKind::Float, .number = static_cast<double>(pair.y)}}};
}

/// Its parts are named as a `Sprite`'s fields are, so that it can fill one.
Property tile_property(const TileRect& tile) {
    return {.kind = FieldKind::Class,
            .parts = {
                {.name = "image", .kind = FieldKind::File, .text = tile.image.to_text()},
                {.name = "region",
                 .kind = FieldKind::Class,
                 .parts = {pair_property("position", tile.region.position), pair_property("size", tile.region.size)}}}};
}

Property read_field_value(Project& project, std::string_view type, Json value, const LayerGrid& grid) {
    if (value.is(JsonKind::Null)) return {};
    if (type == "Int") return {.kind = FieldKind::Int, .number = math::floor(value.number())};
    if (type == "Float") return {.kind = FieldKind::Float, .number = value.number()};
    if (type == "Bool") return {.kind = FieldKind::Bool, .number = value.flag() ? 1.0 : 0.0};
    if (type == "Color") return {.kind = FieldKind::Color, .color = value.color()};
    if (type == "FilePath") return {.kind = FieldKind::File, .text = project.locate(value.text()).to_text()};
    if (type == "EntityRef") return {.kind = FieldKind::Object, .text = std::string(value["entityIid"].text())};
    if (type == "Tile") return tile_property(project.tile_rect(value));
    if (type == "Point") {
        const Vec2 cell{value["cx"].number(-max_pixels, max_pixels), value["cy"].number(-max_pixels, max_pixels)};
        const Vec2 middle = (cell + Vec2{0.5F, 0.5F}) * static_cast<float>(grid.cell_size);
        return {.kind = FieldKind::Point, .point = (middle + grid.offset) * grid.scale};
    }
    if (type == "String" || type == "Multilines" || type.find("Enum") != std::string_view::npos)
        return {.kind = FieldKind::Text, .text = std::string(value.text())};
    project.sources().warn(value.message(concat("has the unknown type ", type, ", and is left empty")));
    return {};
}

Property read_field(Project& project, Json field, const LayerGrid& grid) {
    constexpr std::string_view list_of = "Array<";
    const std::string_view type = field["__type"].text();
    const std::optional<Json> value = field.find("__value");
    if (!value) return {};
    if (!type.starts_with(list_of) || !type.ends_with('>')) return read_field_value(project, type, *value, grid);
    Property list{.kind = FieldKind::List};
    for (const Json item : *value)
        list.parts.push_back(
            read_field_value(project, type.substr(list_of.size(), type.size() - list_of.size() - 1), item, grid));
    return list;
}

/// A part of `region`, cut so that its pivot stays where it was.
Rect crop_about(Rect region, Vec2 size, Vec2 pivot) {
    const Vec2 kept{math::min(size.x, region.size.x), math::min(size.y, region.size.y)};
    const Vec2 within{math::clamp(pivot.x, 0, 1), math::clamp(pivot.y, 0, 1)};
    return {region.position + (region.size - kept) * within, kept};
}

Sprite sprite_in(const TileRect& tile, const EntityDefinition& definition, Vec2 size, Vec2 pivot) {
    Sprite sprite{.image = tile.image,
                  .tint = colors::white.with_alpha(definition.opacity),
                  .region = tile.region,
                  .size = size,
                  .pivot = pivot};
    const Vec2 stretch = size / tile.region.size;
    switch (definition.fit) {
        using enum EntityDefinition::Fit;
    case Stretch:
    case Repeat: break;
    case Inside: sprite.size = tile.region.size * math::min(stretch.x, stretch.y); break;
    case Cover: sprite.region = crop_about(tile.region, size / math::max(stretch.x, stretch.y), pivot); break;
    case Cropped:
        sprite.region = crop_about(tile.region, size, pivot);
        sprite.size = sprite.region.size;
        break;
    case Uncropped: sprite.size = tile.region.size; break;
    case NineSlice: sprite.nine_slice = definition.borders; break;
    }
    return sprite;
}

Property tags_of(Project& project, Json entity) {
    Property tags{.name = "__tags", .kind = FieldKind::List};
    const auto add = [&](std::string_view tag) {
        project.spend(Project::note_weight + tag.size(), entity);
        tags.parts.push_back({.kind = FieldKind::Text, .text = std::string(tag)});
    };
    if (const auto own = entity.find("__tags")) {
        for (const Json tag : *own) add(tag.text());
    } else {
        for (const std::string& tag : project.entity(entity).tags) add(tag);
    }
    return tags;
}

} // namespace

Properties read_fields(Project& project, Json owner, const LayerGrid& grid) {
    Properties properties;
    std::set<std::string_view> names;
    for (const Json field : owner.list("fieldInstances")) {
        const std::string_view name = field["__identifier"].text();
        const Subject subject = owner.subject().part("field", name);
        if (!names.insert(name).second) field.about(subject).fail("is given twice");
        properties.all.push_back(read_field(project, field.about(subject), grid));
        properties.all.back().name = name;
    }
    return properties;
}

LevelObject read_entity(Project& project, Json json, const LayerGrid& grid, std::string_view fallback_id) {
    const std::string type(json["__identifier"].text());
    const Subject subject = json.subject().part("entity", type);
    const Json entity = json.about(subject);
    const EntityDefinition& definition = project.entity(entity);

    LevelObject object{.id = project.unique_id(entity.text_or("iid", fallback_id), entity), .name = type, .type = type};
    object.line = entity.line();
    object.transform.position = entity["px"].pair() * grid.scale;
    const Vec2 size{entity.number_or("width", definition.size.x, 0, max_pixels),
                    entity.number_or("height", definition.size.y, 0, max_pixels)};
    const std::optional<Json> own_pivot = entity.find("__pivot");
    const Vec2 pivot = own_pivot ? own_pivot->pair(-max_pivot, max_pivot) : definition.pivot;
    object.outline.figures = {{.kind = definition.ellipse ? Figure::Kind::Ellipse : Figure::Kind::Rectangle,
                               .box = {Vec2{} - size * pivot * grid.scale, size * grid.scale}}};

    const std::optional<Json> rect = entity.find("__tile");
    if (const TileRect tile = rect ? project.tile_rect(*rect) : TileRect{}; tile.image && size.x >= 1 && size.y >= 1) {
        object.sprite = sprite_in(tile, definition, size, pivot);
        object.sprite->size = object.sprite->size * grid.scale;
        if (definition.fit == EntityDefinition::Fit::Repeat && size != tile.region.size)
            project.sources().warn(
                concat(subject.file.path(), ": entity \"", type, "\" repeats its tile, but a sprite stretches it"));
    }

    object.properties = read_fields(project, entity, grid);
    if (Property tags = tags_of(project, entity); !tags.parts.empty()) object.properties.set(std::move(tags));
    return object;
}

} // namespace weft::detail::tilemap::ldtk

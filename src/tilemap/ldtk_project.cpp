#include "ldtk_project.hpp"

#include <weft/core/text.hpp>

#include <array>

namespace weft::detail::tilemap::ldtk {
namespace {

constexpr std::int64_t max_tileset_tiles = 1 << 24;

Vec2 pivot_in(Json json, std::string_view x, std::string_view y) {
    return {json.number_or(x, 0, -max_pivot, max_pivot), json.number_or(y, 0, -max_pivot, max_pivot)};
}

LayerDefinition read_layer_definition(Json json) {
    LayerDefinition layer;
    // Before 1.0, an auto-layer's tileset had a key of its own.
    for (const char* key : {"autoTilesetDefUid", "tilesetDefUid"})
        if (const auto uid = json.find(key)) layer.tileset = uid->whole();
    layer.tile_pivot = pivot_in(json, "tilePivotX", "tilePivotY");
    layer.parallax = {json.number_or("parallaxFactorX", 0, -100, 100), json.number_or("parallaxFactorY", 0, -100, 100)};
    layer.parallax_scales = json.flag_or("parallaxScaling", true);

    std::map<int, std::string_view> groups;
    for (const Json group : json.list("intGridValuesGroups"))
        groups[group["uid"].whole()] = group.text_or("identifier");
    int position = 0; // Before 0.8, that was the value.
    for (const Json value : json.list("intGridValues")) {
        constexpr std::size_t longest_group = 256; // Each of its values holds a copy.
        const std::optional<Json> color = value.find("color");
        layer.values[static_cast<std::uint32_t>(value.whole_or("value", ++position, 0, max_int))] = {
            .name = std::string(value.text_or("identifier")),
            .group = std::string(groups[value.whole_or("groupUid", 0, -max_int, max_int)].substr(0, longest_group)),
            .color = color ? color->color() : colors::gray};
    }
    layer.values.erase(0);
    return layer;
}

EntityDefinition::Fit fit_named(std::string_view mode) {
    using enum EntityDefinition::Fit;
    if (mode == "FitInside") return Inside;
    if (mode == "Cover" || mode == "Crop") return Cover; // Its name before 0.8.1.
    if (mode == "Repeat") return Repeat;
    if (mode == "FullSizeCropped") return Cropped;
    if (mode == "FullSizeUncropped") return Uncropped;
    return mode == "NineSlice" ? NineSlice : Stretch;
}

EntityDefinition read_entity_definition(Json json) {
    EntityDefinition entity;
    entity.size = {json.number_or("width", 16, 0, max_pixels), json.number_or("height", 16, 0, max_pixels)};
    entity.pivot = pivot_in(json, "pivotX", "pivotY");
    entity.ellipse = json.text_or("renderMode") == "Ellipse";
    entity.fit = fit_named(json.text_or("tileRenderMode"));
    entity.opacity = json.number_or("tileOpacity", 1, 0, 1);
    if (const auto borders = json.find("nineSliceBorders"); borders && borders->count() > 0) {
        std::array<float, 4> clockwise{};
        borders->numbers(clockwise, 0, max_pixels);
        entity.borders = {.left = clockwise[3], .top = clockwise[0], .right = clockwise[1], .bottom = clockwise[2]};
    }
    for (const Json tag : json.list("tags")) entity.tags.emplace_back(tag.text());
    return entity;
}

template <class Definition>
const Definition& definition_of(const std::map<int, Definition>& known, const std::optional<Json>& uid) {
    static const Definition defaults;
    const auto found = uid ? known.find(uid->whole()) : known.end();
    return found != known.end() ? found->second : defaults;
}

} // namespace

Project::Project(Sources& sources, Json root)
    : sources_(&sources), file_(root.subject().file),
      default_cell_size_(root.whole_or("defaultGridSize", 16, 1, max_pixels)) {
    const std::optional<Json> definitions = root.find("defs");
    if (!definitions) return;
    const auto read_all = [&](std::string_view key, std::string_view kind, auto& into, const auto& read) {
        for (const Json json : definitions->list(key)) {
            const Subject subject = root.subject().part(kind, json.text_or("identifier"));
            into[json.about(subject)["uid"].whole()] = read(json.about(subject));
        }
    };
    read_all("tilesets", "tileset", tilesets_, [&](Json json) { return read_tileset(json); });
    read_all("layers", "layer", layers_, read_layer_definition);
    read_all("entities", "entity", entities_, read_entity_definition);
}

TilesetDefinition Project::read_tileset(Json json) {
    TilesetDefinition tileset{.name = std::string(json.text_or("identifier")),
                              .path = std::string(json.text_or("relPath"))};
    const int side = json["tileGridSize"].whole(1, max_pixels);
    const int spacing = json.whole_or("spacing", 0, 0, max_pixels);
    const int padding = json.whole_or("padding", 0, 0, max_pixels);
    tileset.stated_size = {json["pxWid"].whole(0, max_pixels), json["pxHei"].whole(0, max_pixels)};
    // A tile that the image's edge cuts short still has a number.
    const auto tiles_in = [&](int length) {
        return (std::max(length - 2 * padding, 0) + side + spacing - 1) / (side + spacing);
    };
    const int columns = json.whole_or("__cWid", tiles_in(tileset.stated_size.x), 0, max_pixels);
    const std::int64_t count =
        std::int64_t{columns} * json.whole_or("__cHei", tiles_in(tileset.stated_size.y), 0, max_pixels);
    if (count > max_tileset_tiles) json.fail(concat("has ", count, " tiles, and the limit is ", max_tileset_tiles));
    tileset.sheet = {.tile_size = {side, side},
                     .columns = std::max(columns, 1),
                     .count = static_cast<int>(count),
                     .margin = {padding, padding},
                     .spacing = {spacing, spacing}};

    std::map<std::uint32_t, TileNote> notes;
    const auto note_for = [&](Json tile, std::string_view text) -> TileNote& {
        spend(note_weight + text.size(), tile);
        tileset.notes_weight += note_weight + text.size();
        return notes[static_cast<std::uint32_t>(tile.whole(0, max_int)) + 1];
    };
    constexpr std::string_view data_name = "customData";
    for (const Json entry : json.list(data_name)) {
        const std::string_view data = entry.text_or("data");
        note_for(entry["tileId"], data)
            .properties.set({.name = std::string(data_name), .kind = Property::Kind::Text, .text = std::string(data)});
    }
    std::set<std::string_view> tags{data_name};
    for (const Json entry : json.list("enumTags")) {
        const std::string_view tag = entry["enumValueId"].text();
        if (!tags.insert(tag).second) continue;
        for (const Json tile : entry.list("tileIds")) {
            TileNote& note = note_for(tile, tag);
            if (note.type.empty()) note.type = tag;
            std::vector<Property>& all = note.properties.all;
            if (all.empty() || all.back().name != tag)
                all.push_back({.name = std::string(tag), .kind = Property::Kind::Bool, .number = 1});
        }
    }
    if (!notes.empty()) tileset.notes.by_id = std::move(notes);
    return tileset;
}

const LayerDefinition& Project::layer(Json instance) const {
    return definition_of(layers_, instance.find("layerDefUid"));
}

const EntityDefinition& Project::entity(Json instance) const {
    return definition_of(entities_, instance.find("defUid"));
}

const TilesetDefinition& Project::tileset(int uid, Json user) {
    const auto found = tilesets_.find(uid);
    if (found == tilesets_.end()) user.fail(concat("uses tileset ", uid, ", which the project does not define"));
    TilesetDefinition& tileset = found->second;
    if (tileset.image_size != IVec2{}) return tileset;

    if (tileset.path.empty()) {
        tileset.image_size = {max_pixels, max_pixels};
        sources_->warn(concat(file_.path(), ": tileset \"", tileset.name,
                              "\" has no image file, as LDtk's built-in icons "
                              "have none, so its tiles are not drawn"));
    } else {
        std::tie(tileset.sheet.image, tileset.image_size) = image(tileset.path, user);
    }
    return tileset;
}

std::pair<AssetId, IVec2> Project::image(std::string_view path, Json user) const {
    // LDtk reads Aseprite's own files. What Aseprite exports from one stands in for it.
    const bool aseprite = path.ends_with(".aseprite") || path.ends_with(".ase");
    const AssetId file = aseprite ? locate(concat(path.substr(0, path.rfind('.')), ".png")) : locate(path);
    const Result<IVec2> size = sources_->image_size(file);
    if (size) return {file, *size};
    if (aseprite) user.fail(concat("uses ", path, ", so export that as a PNG of the same name: ", size.error().what()));
    user.fail(concat("needs an image that cannot be read: ", size.error().what()));
}

TileRect Project::tile_rect(Json rect) {
    const TilesetDefinition& source = tileset(rect["tilesetUid"].whole(), rect);
    std::array<float, 4> box{};
    if (const auto before_1_0 = rect.find("srcRect")) {
        before_1_0->numbers(box, 0, max_pixels);
    } else {
        box = {rect["x"].number(0, max_pixels), rect["y"].number(0, max_pixels), rect["w"].number(0, max_pixels),
               rect["h"].number(0, max_pixels)};
    }
    const Rect region = intersection({{box[0], box[1]}, {box[2], box[3]}}, {{}, to_vec2(source.image_size)});
    if (region.empty())
        rect.fail(concat("uses ", box[2], " x ", box[3], " pixels at ", box[0], ", ", box[1], " of tileset \"",
                         source.name, "\", whose image is ", source.image_size.x, " x ", source.image_size.y));
    return {source.sheet.image, region};
}

std::string Project::unique_id(std::string_view id, Json owner) {
    if (ids_.emplace(id).second) return std::string(id);
    sources_->warn(owner.message(concat("has the iid ", id, " of something before it, which references will lead to")));
    std::string other(id);
    while (!ids_.insert(other).second) other += concat('#', ids_.size());
    return other;
}

void Project::spend(std::size_t cells, Json user) {
    spent_ += cells;
    if (spent_ > static_cast<std::size_t>(max_level_cells))
        user.fail(concat("is too large: the limit is ", max_level_cells, " cells in all of a project's layers"));
}

} // namespace weft::detail::tilemap::ldtk

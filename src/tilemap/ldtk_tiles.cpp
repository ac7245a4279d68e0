// A layer's IntGrid values and its tiles, as planes.

#include "ldtk_project.hpp"
#include "ldtk_stack.hpp"

#include <weft/core/hash.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <bit>

namespace weft::detail::tilemap::ldtk {
namespace {

Vec2 drawn_cell_size(const LayerGrid& grid) {
    return to_vec2(IVec2{grid.cell_size, grid.cell_size}) * grid.scale;
}

TileNote note_of_value(std::uint32_t number, const IntGridValue& value) {
    TileNote note{.type = value.name};
    note.properties.set({.name = "value", .kind = Property::Kind::Int, .number = static_cast<double>(number)});
    note.properties.set({.name = "color", .kind = Property::Kind::Color, .color = value.color});
    if (!value.group.empty()) note.properties.set({.name = "group", .kind = Property::Kind::Text, .text = value.group});
    return note;
}

TilePlane read_values(Project& project, Json layer, const LayerGrid& grid) {
    TilePlane plane{.grid = TileGrid(drawn_cell_size(grid))};
    const auto define = [&](std::uint32_t number, const IntGridValue& value) {
        project.spend(Project::note_weight + value.name.size() + value.group.size(), layer);
        plane.look.tileset.write().tiles[number] = {.size = plane.grid.cell_size, .tint = value.color};
        plane.notes.by_id.write()[number] = note_of_value(number, value);
    };
    for (const auto& [number, value] : project.layer(layer).values) define(number, value);

    const int width = layer["__cWid"].whole(0, TileGrid::max_cell);
    const int height = layer["__cHei"].whole(0, TileGrid::max_cell);
    const std::size_t cells = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    project.spend(cells, layer);
    const auto tile_of = [&](int number, Json where) {
        const Tile tile{static_cast<std::uint32_t>(std::max(number, 0))};
        if (tile && plane.notes.find(tile) == nullptr) {
            project.sources().warn(where.message(concat("holds the value ", number, ", which it does not define")));
            define(tile.id, {.color = colors::gray});
        }
        return tile;
    };

    const std::optional<Json> sparse = layer.find("intGrid"); // Before 0.8, with values counted from 0.
    if (sparse && !layer.find("intGridCsv")) {
        for (const Json entry : *sparse) {
            const int index = entry["coordId"].whole(0, static_cast<int>(cells) - 1);
            plane.grid.set({index % width, index / width}, tile_of(entry["v"].whole(-1, max_int - 1) + 1, entry));
        }
        return plane;
    }
    const Json values = layer["intGridCsv"];
    if (values.count() != cells)
        values.fail(concat("has ", values.count(), " values, but its ", width, " x ", height, " cells need ", cells));
    std::vector<Tile> row;
    int y = 0;
    for (const Json value : values) {
        row.push_back(tile_of(value.whole(-1, max_int), value));
        if (std::ssize(row) < width) continue;
        plane.grid.set_row({0, y++}, row);
        row.clear();
    }
    return plane;
}

/// Turns one layer's list of tiles into planes.
class TileListReader {
public:
    TileListReader(Project& project, const TilesetDefinition& source, const LayerGrid& grid, Vec2 pivot)
        : project_(project), source_(source), grid_(grid), side_(to_vec2(source.sheet.tile_size)),
          slack_(to_vec2(IVec2{grid.cell_size, grid.cell_size}) - side_), pivot_(pivot), stack_(side_.x),
          notes_(source.notes) {
        if (!source.sheet.image) return;
        TileSheet& sheet = tileset_.sheets.emplace_back(source.sheet);
        sheet.size = side_ * grid.scale;
        sheet.offset = art_offset(usual());
    }

    void add(Json json) {
        const int index = index_of(json);
        const int flips = json.whole_or("f", 0, 0, 3);
        Tile tile{.id = static_cast<std::uint32_t>(index) + 1, .flip_x = flips % 2 == 1, .flip_y = flips >= 2};

        const Vec2 place = json["px"].pair();
        const auto cell_size = static_cast<float>(grid_.cell_size);
        const IVec2 cell{math::floor_to_int(place.x / cell_size + 0.5F),
                         math::floor_to_int(place.y / cell_size + 0.5F)};
        if (std::max({cell.x, -cell.x, cell.y, -cell.y}) > TileGrid::max_cell)
            json.fail(concat("has a tile in cell ", cell.x, ", ", cell.y, ", and the limit is ", TileGrid::max_cell));

        // A flip mirrors the tile about the middle of its cell.
        const Vec2 corner =
            place + slack_ * Vec2{tile.flip_x ? 1 - pivot_.x : pivot_.x, tile.flip_y ? 1 - pivot_.y : pivot_.y};
        const Rect region = intersection(source_.sheet.region(index), {{}, to_vec2(source_.image_size)});
        if (region.empty())
            json.fail(concat("uses tile ", index, ", which is outside ", source_.sheet.image.path(), " of ",
                             source_.image_size.x, " x ", source_.image_size.y, " pixels"));
        const Vec2 cut = (side_ - region.size) * Vec2{tile.flip_x ? 1.0F : 0.0F, tile.flip_y ? 1.0F : 0.0F};
        const Rect picture{corner + cut - to_vec2(cell) * cell_size, region.size};
        const Color tint = colors::white.with_alpha(json.number_or("a", 1, 0, 1));
        if (picture != usual() || tint != colors::white) tile.id = derive(tile, region, picture, tint, json);

        if (!stack_.add(tile, cell, corner))
            json.fail(concat("piles up too many tiles at ", place.x, ", ", place.y, ": the limit is ",
                             TileStack::max_planes, " deep and ", TileStack::max_neighbors, " around one"));
    }

    /// With no tiles, there is one empty plane for a game to edit.
    void finish(std::vector<TilePlane>& planes) {
        if (planes.empty() && stack_.planes().empty()) stack_.planes().emplace_back();
        const TileLayer look{.tileset = std::move(tileset_)};
        for (TileGrid& tiles : stack_.planes()) {
            tiles.cell_size = drawn_cell_size(grid_);
            planes.push_back({.grid = std::move(tiles), .look = look, .notes = notes_});
        }
    }

private:
    /// Where the picture of a whole, unflipped tile on the grid is, from the top left of its cell.
    [[nodiscard]] Rect usual() const { return {slack_ * pivot_, side_}; }

    [[nodiscard]] Vec2 art_offset(Rect picture) const {
        return Vec2{picture.left(), picture.bottom() - static_cast<float>(grid_.cell_size)} * grid_.scale;
    }

    /// The place in the image counts for more than the number, which files before 0.6 lack.
    [[nodiscard]] int index_of(Json json) const {
        const TileSheet& sheet = source_.sheet;
        const auto refuse = [&](std::string_view tile) {
            json.fail(concat("uses ", tile, ", but tileset \"", source_.name, "\" has ", sheet.count, " tiles in ",
                             source_.stated_size.x, " x ", source_.stated_size.y, " pixels"));
        };
        const std::optional<Json> corner = json.find("src");
        const std::optional<Json> number = corner ? json.find("t") : json["t"];
        const int index = number ? number->whole() : 0;
        if (index < 0 || index >= sheet.count) refuse(concat("tile ", index));
        if (!corner) return index;

        const Vec2 pixel = corner->pair();
        const Vec2 steps = (pixel - to_vec2(sheet.margin)) / to_vec2(sheet.tile_size + sheet.spacing);
        const IVec2 at{math::round_to_int(steps.x), math::round_to_int(steps.y)};
        const std::int64_t found = std::int64_t{at.y} * sheet.columns + at.x;
        if (at.x < 0 || at.y < 0 || at.x >= sheet.columns || found >= sheet.count)
            refuse(concat("the tile at ", pixel.x, ", ", pixel.y));
        return static_cast<int>(found);
    }

    /// An id after the tileset's own, for a tile that is drawn otherwise than its sheet would have it. It comes from
    /// the tile's look and not from a count, so an edit elsewhere in the layer does not change it.
    std::uint32_t derive(Tile tile, Rect region, Rect picture, Color tint, Json json) {
        constexpr std::uint32_t first = 1U << 30U;
        Hash look = hash_combine(tile.id, tint.a);
        for (const float side : {picture.left(), picture.top()})
            look = hash_combine(look, std::bit_cast<std::uint32_t>(side + 0.0F)); // Which leaves no -0.
        auto id = first + static_cast<std::uint32_t>(look % first);
        while (derived_.contains(id) && derived_.at(id) != look) ++id;
        if (!derived_.emplace(id, look).second) return id;
        if (source_.sheet.image)
            tileset_.tiles[id] = {source_.sheet.image, region, picture.size * grid_.scale, art_offset(picture), tint};
        if (const TileNote* note = source_.notes.find(tile)) {
            if (notes_.by_id.shares_with(source_.notes.by_id)) project_.spend(source_.notes_weight, json);
            for (const Property& property : note->properties.all)
                project_.spend(Project::note_weight + property.name.size() + property.text.size(), json);
            notes_.by_id.write()[id] = *note;
        }
        return id;
    }

    Project& project_;
    const TilesetDefinition& source_;
    LayerGrid grid_;
    Vec2 side_;  ///< Of a tile.
    Vec2 slack_; ///< How much larger a cell is.
    Vec2 pivot_;
    TileStack stack_;
    Tileset tileset_;
    TileNotes notes_;
    std::map<std::uint32_t, Hash> derived_; ///< The look that has each id.
};

std::optional<int> tileset_of_layer(const Project& project, Json layer) {
    for (const char* key : {"__tilesetDefUid", "overrideTilesetUid"})
        if (const auto uid = layer.find(key)) return uid->whole();
    return project.layer(layer).tileset;
}

} // namespace

std::vector<TilePlane> read_planes(Project& project, Json layer, const LayerGrid& grid) {
    const std::string_view type = layer["__type"].text();
    std::vector<TilePlane> planes;
    if (type == "IntGrid") planes.push_back(read_values(project, layer, grid));

    const std::vector<Json> tiles = layer.list(type == "Tiles" ? "gridTiles" : "autoLayerTiles");
    const std::optional<int> uid = tileset_of_layer(project, layer);
    if (!uid) {
        if (!tiles.empty()) tiles.front().fail("has tiles, but no tileset; choose one in LDtk");
        if (planes.empty()) planes.push_back({.grid = TileGrid(drawn_cell_size(grid))});
        return planes;
    }
    const TilesetDefinition& source = project.tileset(*uid, layer);
    if (!planes.empty()) planes.front().look.visible = !source.sheet.image;
    TileListReader reader(project, source, grid, type == "Tiles" ? project.layer(layer).tile_pivot : Vec2{});
    for (const Json tile : tiles) reader.add(tile);
    reader.finish(planes);
    return planes;
}

} // namespace weft::detail::tilemap::ldtk

#include "tiled_planes.hpp"

#include "tiled_figures.hpp"
#include "tiled_properties.hpp"

namespace weft::detail::tilemap::tiled {

Solidity Solidity::under(const Properties& properties) const {
    const auto own_solid = switch_of(properties, "solid");
    const auto own_one_way = switch_of(properties, "one_way");
    return {own_solid ? own_solid : solid, own_one_way ? own_one_way : one_way};
}

PlaneReader::PlaneReader(Library& library, const Node& map, const Geometry& geometry, const Palette& palette)
    : library_(library), geometry_(geometry), palette_(palette), look_(geometry.look) {
    Tileset& pictures = look_.tileset.write();
    for (const Palette::Range& range : palette.ranges()) {
        const TilesetFile& tileset = *range.tileset;
        if (tileset.sheet && range.holds(0)) {
            TileSheet& sheet = pictures.sheets.emplace_back(*tileset.sheet);
            const TileArt art = art_of(tileset, *tileset.picture(0));
            sheet.first_id = range.first;
            sheet.count = static_cast<int>(range.end - range.first);
            sheet.size = art.size;
            sheet.offset = art.offset;
        }
        for (const auto& [id, entry] : tileset.entries) {
            if (!range.holds(id)) break;
            library.charge(map, entry);
            const std::uint32_t gid = range.first + static_cast<std::uint32_t>(id);
            if (!entry.note.type.empty() || !entry.note.properties.all.empty()) notes_.by_id.write()[gid] = entry.note;
            if (tileset.sheet && entry.frames.empty()) continue;
            TileArt& art = pictures.tiles[gid] = art_of(tileset, *tileset.picture(id));
            art.frames = entry.frames;
        }
    }
}

TileArt PlaneReader::art_of(const TilesetFile& tileset, const Picture& picture) const {
    const Vec2 box = tileset.grid_sized ? to_vec2(geometry_.tile_size) : picture.region.size;
    const Vec2 scale = tileset.scale(picture.region.size, box);
    const Vec2 size = tileset.keeps_aspect ? picture.region.size * scale : box;
    const Vec2 slack = (box - size) / 2;
    return {picture.image, picture.region, size,
            geometry_.picture_offset + tileset.offset * scale + Vec2{slack.x, -slack.y}};
}

TileShape PlaneReader::shape_of(TileRef tile, Solidity layer) const {
    const TileEntry* entry = tile.tileset->entry(tile.id);
    const Solidity said = entry != nullptr ? layer.under(entry->note.properties) : layer;
    if (!said.solid.value_or(true)) return {};
    TileShape shape{.one_way = said.one_way.value_or(false)};
    if (entry != nullptr) {
        const Picture picture = *tile.tileset->picture(tile.id);
        for (const Figure& figure : entry->figures) {
            for (std::vector<Vec2>& polygon : solid_parts(figure, picture.region.size / 2)) {
                for (Vec2& point : polygon) point = point / picture.region.size;
                shape.polygons.push_back(std::move(polygon));
            }
        }
        const TileArt art = art_of(*tile.tileset, picture);
        const Vec2 corner = art.offset + Vec2{0, geometry_.grid.cell_size.y - art.size.y};
        if (!shape.polygons.empty()) shape.picture = Rect{corner, art.size};
    }
    if (shape.polygons.empty() && (said.solid || shape.one_way)) shape.polygons = {geometry_.cell_outline()};
    return shape;
}

const TileGrid& PlaneReader::empty_grid(const Node& layer, Solidity solidity) {
    if (!solidity.solid.value_or(true)) return geometry_.grid;
    const std::pair key(solidity.solid.has_value(), solidity.one_way.value_or(false));
    const auto [place, fresh] = shaped_.try_emplace(key, geometry_.grid);
    TileGrid& grid = place->second;
    if (!fresh) return grid;
    // Tiles that the map does not use have shapes too, since a game may lay them.
    for (const Palette::Range& range : palette_.ranges()) {
        const auto add = [&](int id) {
            grid.set_shape(range.first + static_cast<std::uint32_t>(id), shape_of({range.tileset, id}, solidity));
        };
        if (range.tileset->sheet && (key.first || key.second)) {
            library_.charge(layer, std::size_t{256} * (range.end - range.first));
            for (int id = 0; range.holds(id); ++id) add(id);
            continue;
        }
        for (const auto& [id, entry] : range.tileset->entries) {
            if (!range.holds(id)) break;
            add(id);
        }
    }
    return grid;
}

TilePlane PlaneReader::read(const Node& layer, Solidity solidity) {
    constexpr int reach = TileGrid::max_cell;
    const auto corner_of = [](const Node& node, std::string_view x, std::string_view y) {
        return IVec2{node.whole(x, -reach, reach, 0), node.whole(y, -reach, reach, 0)};
    };
    TilePlane plane{geometry_.grid_offset, empty_grid(layer, solidity), look_, notes_};
    const IVec2 origin = corner_of(layer, "x", "y");
    const Packing packing = packing_of(layer);
    for (const Node& chunk : layer.list("chunks")) {
        const auto data = chunk.find("data");
        if (!data) chunk.fail("has a chunk with no data");
        const IVec2 size{chunk.whole("width", 0, reach), chunk.whole("height", 0, reach)};
        read_block(*data, packing, origin, corner_of(chunk, "x", "y"), size, plane.grid);
    }
    const auto data = layer.find("data");
    const bool blank =
        !data || (data->json().has_parts() ? data->json().begin() == data->json().end()
                                           : data->as_text().find_first_not_of(" \t\r\n") == std::string_view::npos);
    if (blank && (geometry_.infinite || layer.has("chunks"))) return plane;
    if (!data) layer.fail("has no data");
    const IVec2 size{layer.whole("width", 0, reach, geometry_.size.x),
                     layer.whole("height", 0, reach, geometry_.size.y)};
    read_block(*data, packing, origin, corner_of(layer, "startx", "starty"), size, plane.grid);
    return plane;
}

void PlaneReader::read_block(const Node& data, Packing packing, IVec2 origin, IVec2 corner, IVec2 size,
                             TileGrid& grid) {
    cells_ += std::int64_t{size.x} * size.y;
    if (cells_ > max_level_cells) {
        data.fail(concat("is ", size.x, " x ", size.y, " tiles, which takes the map past the limit of ",
                         max_level_cells, " in all its layers"));
    }
    const IVec2 first = origin + corner;
    const IVec2 last = first + size - IVec2{1, 1};
    if (math::min(first.x, first.y) < -TileGrid::max_cell || math::max(last.x, last.y) > TileGrid::max_cell)
        data.fail(concat("has tiles more than ", TileGrid::max_cell, " cells from the origin"));

    std::vector<Tile> row;
    read_rows(data, packing, size, [&](int y, std::span<const std::uint32_t> gids) {
        row.resize(gids.size());
        int left = size.x;
        int right = -1;
        for (std::size_t at = 0; at < gids.size(); ++at) {
            const bool repeats = at > 0 && gids[at] == gids[at - 1];
            row[at] = repeats ? row[at - 1] : geometry_.tile(gids[at]);
            if (!row[at]) continue;
            right = static_cast<int>(at);
            left = math::min(left, right);
            if (!repeats) (void)palette_.find(data, row[at].id, first + IVec2{right, y});
        }
        if (right < 0) return;
        grid.set_row(first + IVec2{0, y}, row);
        use(origin, corner + IVec2{left, y});
        use(origin, corner + IVec2{right, y});
    });
}

void PlaneReader::use(IVec2 origin, IVec2 cell) {
    const IVec2 first = origin + IVec2{cell.x & ~15, cell.y & ~15};
    const IVec2 last = first + IVec2{15, 15};
    const CellRange old = used_.value_or(CellRange{first, last});
    used_ = CellRange{{math::min(old.first.x, first.x), math::min(old.first.y, first.y)},
                      {math::max(old.last.x, last.x), math::max(old.last.y, last.y)}};
}

} // namespace weft::detail::tilemap::tiled

#include "tiled_tileset.hpp"

#include "tiled_data.hpp"
#include "tiled_figures.hpp"
#include "tiled_properties.hpp"

#include <weft/scene/image_ids.hpp>

namespace weft::detail::tilemap::tiled {
namespace {

/// Tiled stays on a frame that has no duration.
constexpr float endless_seconds = 1e9F;

/// The image itself decides how many tiles there are, as in Tiled: what the file says of it may be absent or stale.
TileSheet cut_sheet(Sources& sources, const Node& tileset, const Picture& picture) {
    const IVec2 tile{tileset.whole("tilewidth", 1, max_pixels), tileset.whole("tileheight", 1, max_pixels)};
    const int margin = tileset.whole("margin", 0, max_pixels, 0);
    const int spacing = tileset.whole("spacing", 0, max_pixels, 0);
    const IVec2 pixels = floor_to_int(picture.region.size);
    const auto fitting = [&](int room, int each) { return math::max(room - margin + spacing, 0) / (each + spacing); };
    const int columns = fitting(pixels.x, tile.x);
    const std::int64_t count = std::int64_t{columns} * fitting(pixels.y, tile.y);
    if (count > max_tile_id) tileset.fail(concat("would have ", count, " tiles, which is more than ids can number"));
    if (const int written = tileset.whole("columns", 0, INT32_MAX, 0); written != 0 && written != columns) {
        sources.warn(tileset.message(concat("was saved with ", written, " columns, but its image now has ", columns,
                                            "; open the map in Tiled, which offers to adjust it")));
    }
    return {.image = picture.image,
            .tile_size = tile,
            .columns = math::max(columns, 1),
            .count = static_cast<int>(count),
            .margin = {margin, margin},
            .spacing = {spacing, spacing}};
}

Picture cut_part(Sources& sources, const Node& tile, Picture picture) {
    const auto side = [&](std::string_view key, float all) {
        const int written = tile.whole(key, 0, max_pixels, 0);
        return written != 0 ? static_cast<float>(written) : all;
    };
    const Vec2 corner = to_vec2(IVec2{tile.whole("x", 0, max_pixels, 0), tile.whole("y", 0, max_pixels, 0)});
    const Vec2 rest = picture.region.size - corner;
    const Rect wanted{corner, {side("width", rest.x), side("height", rest.y)}};
    picture.region = intersection(wanted, picture.region);
    if (picture.region.empty()) tile.fail("has a rectangle that is outside its image");
    if (picture.region != wanted) sources.warn(tile.message("reaches outside its image, and is cut to fit"));
    return picture;
}

/// The size of a cell of the tileset's own grid, if that is isometric.
std::optional<IVec2> diamond_of(const Node& tileset) {
    const auto grid = tileset.object("grid");
    if (!grid || grid->choice("orientation", {"orthogonal", "isometric"}) == 0) return {};
    return IVec2{grid->whole("width", 1, max_pixels), grid->whole("height", 1, max_pixels)};
}

/// Collision shapes are drawn on one cell of the tileset's own grid, which stands at the picture's bottom left.
Projection projection_onto(std::optional<IVec2> diamond, Vec2 picture_size) {
    if (!diamond) return {};
    Projection projection = Projection::isometric(*diamond, 1);
    projection.origin.y = picture_size.y - static_cast<float>(diamond->y);
    return projection;
}

void read_collision(Sources& sources, const Node& group, const Projection& onto, TileEntry& entry) {
    Properties shared = read_properties(sources, group);
    bool one_way = false;
    for (const Node& object : group.list("objects")) {
        const Figure figure =
            sized(read_figure(object).value_or(Figure{Figure::Kind::Rectangle}), object.point("width", "height"));
        if (figure.kind == Figure::Kind::Point) continue;
        const float degrees = object.number("rotation");
        const Projection placed{onto.place(object.point("x", "y")), turned(onto.x_axis, degrees),
                                turned(onto.y_axis, degrees)};
        entry.figures.push_back(projected(figure, placed));
        one_way |= switch_of(read_properties(sources, object), "one_way").value_or(false);
    }
    if (one_way) shared = merged(std::move(shared), {{{.name = "one_way", .kind = Property::Kind::Bool, .number = 1}}});
    entry.note.properties = merged(std::move(shared), std::move(entry.note.properties));
}

std::vector<TileFrame> read_frames(Sources& sources, const Node& tile, const TilesetFile& file) {
    std::vector<TileFrame> frames;
    for (const Node& frame : tile.list("animation")) {
        const int id = frame.whole("tileid", 0, max_tile_id);
        const int milliseconds = frame.whole("duration", 0, INT32_MAX);
        const auto picture = file.picture(id);
        if (!picture) {
            sources.warn(
                frame.message(concat("is animated with tile ", id, ", which is gone, so that frame is skipped")));
            continue;
        }
        const float seconds = milliseconds > 0 ? static_cast<float>(milliseconds) / 1000 : endless_seconds;
        frames.push_back({picture->image, picture->region, seconds});
    }
    return frames;
}

/// From a list, or from a dictionary by id as before 1.2.
std::map<int, Node> tiles_by_id(const std::optional<Node>& holder) {
    std::map<int, Node> tiles;
    if (!holder) return tiles;
    for (const Node& tile : holder->parts()) {
        if (holder->json().is(JsonKind::Array)) {
            tiles.insert_or_assign(tile.whole("id", 0, max_tile_id), tile);
            continue;
        }
        const auto id = parse_gid(tile.json().key());
        if (!id || *id > std::uint32_t{max_tile_id})
            tile.fail(concat("has ", in_quotes(tile.json().key()), " for a tile id"));
        tiles.insert_or_assign(static_cast<int>(*id), tile);
    }
    return tiles;
}

void read_entries(Sources& sources, const Node& tileset, TilesetFile& file) {
    const std::map<int, Node> tiles = tiles_by_id(tileset.find("tiles"));
    const auto subject_of = [&](int id) { return concat(tileset.subject(), ", tile ", id); };
    // Pictures come first, since a frame may be of a later tile.
    if (!file.sheet) {
        const auto key = tileset.color("transparentcolor");
        for (const auto& [id, tile] : tiles) {
            const std::string subject = subject_of(id);
            if (const auto picture = read_picture(sources, tile.about(subject), key))
                file.entries[id].picture = cut_part(sources, tile.about(subject), *picture);
        }
    }
    const std::optional<IVec2> diamond = diamond_of(tileset);
    for (const auto& [id, written] : tiles) {
        const auto picture = file.picture(id);
        if (!picture) continue;
        const std::string subject = subject_of(id);
        const Node tile = written.about(subject);
        TileEntry& entry = file.entries[id];
        entry.note = {std::string(tile.class_name()), read_properties(sources, tile)};
        entry.frames = read_frames(sources, tile, file);
        if (const auto group = tile.object("objectgroup"))
            read_collision(sources, *group, projection_onto(diamond, picture->region.size), entry);
    }
    const std::map<int, Node> types = tiles_by_id(tileset.object("tilepropertytypes"));
    for (const auto& [id, values] : tiles_by_id(tileset.object("tileproperties"))) {
        if (!file.picture(id)) continue;
        const std::string subject = subject_of(id);
        const auto type = types.contains(id) ? std::optional(types.at(id)) : std::nullopt;
        Properties& properties = file.entries[id].note.properties;
        properties = merged(std::move(properties), read_dictionary(sources, values.about(subject), type));
    }
}

} // namespace

std::optional<Picture> read_picture(Sources& sources, const Node& owner, std::optional<Color> key) {
    const bool named = !owner.text("image").empty();
    const auto source = owner.find(named ? "image" : "imagedata");
    if (!source) return {};
    AssetId image;
    IVec2 size;
    if (named) {
        image = beside(owner.file(), source->as_text());
        const Result<IVec2> measured = sources.image_size(image);
        if (!measured) source->fail(concat("cannot use its image: ", measured.error().what()));
        size = *measured;
    } else {
        const std::vector<std::byte> bytes = from_base64(*source);
        const auto measured = image_size(bytes);
        if (!measured) source->fail("has an embedded image that is not a PNG, a JPEG or a BMP");
        image = embedded_image(bytes);
        size = *measured;
    }
    if (math::min(size.x, size.y) < 1 || math::max(size.x, size.y) > max_pixels)
        source->fail(concat("has an image of ", size.x, " x ", size.y, " pixels; a side is from 1 to ", max_pixels));
    if (const auto own = owner.color("transparentcolor")) key = own;
    return Picture{key ? with_color_key(image, *key) : image, {{}, to_vec2(size)}};
}

TilesetFile::TilesetFile(Sources& sources, const Node& tileset) : name(tileset.text("name")) {
    const std::string subject = concat("tileset ", in_quotes(name));
    const Node node = tileset.about(subject);
    if (const auto whole_image = read_picture(sources, node)) sheet = cut_sheet(sources, node, *whole_image);
    if (const auto by = node.object("tileoffset")) offset = by->point("x", "y");
    const std::size_t place =
        node.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                        "bottomleft", "bottom", "bottomright"});
    if (const int index = static_cast<int>(place) - 1; index >= 0) alignment = to_vec2(IVec2{index % 3, index / 3}) / 2;
    grid_sized = node.choice("tilerendersize", {"tile", "grid"}) == 1;
    keeps_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    read_entries(sources, node, *this);
}

std::optional<Picture> TilesetFile::picture(int id) const {
    if (sheet) return id < sheet->count ? std::optional(Picture{sheet->image, sheet->region(id)}) : std::nullopt;
    const TileEntry* found = entry(id);
    return found != nullptr ? found->picture : std::nullopt;
}

const TileEntry* TilesetFile::entry(int id) const {
    const auto found = entries.find(id);
    return found != entries.end() ? &found->second : nullptr;
}

int TilesetFile::end_id() const {
    if (sheet) return sheet->count;
    return entries.empty() ? 0 : entries.rbegin()->first + 1;
}

Vec2 TilesetFile::scale(Vec2 size, Vec2 box) const {
    const Vec2 stretch = box / size;
    const float least = math::min(stretch.x, stretch.y);
    return keeps_aspect ? Vec2{least, least} : stretch;
}

} // namespace weft::detail::tilemap::tiled

#include "tiled_objects.hpp"

#include "tiled_figures.hpp"
#include "tiled_properties.hpp"

#include <algorithm>

namespace weft::detail::tilemap::tiled {
namespace {

Caption read_caption(Sources& sources, const Node& text) {
    const std::size_t across = text.choice("halign", {"left", "center", "right", "justify"});
    std::string lost;
    for (const std::string_view style : {"italic", "underline", "strikeout"})
        if (text.flag(style)) lost += concat(", ", style);
    if (across == 3) lost += ", justify";
    if (const std::string_view family = text.text("fontfamily"); !family.empty() && family != "sans-serif")
        lost += concat(", the font ", in_quotes(family));
    if (!lost.empty()) sources.warn(text.message(concat("is drawn without some of its style: ", lost.substr(2))));
    return {.text = std::string(text.text("text")),
            .color = text.color("color").value_or(colors::black),
            .size = static_cast<float>(text.whole("pixelsize", 1, max_pixels, 16)),
            .bold = text.flag("bold"),
            .align = static_cast<Align>(across % 3),
            .vertical_align = static_cast<Align>(text.choice("valign", {"top", "center", "bottom"})),
            .wrap = text.flag("wrap")};
}

} // namespace

Draft ObjectReader::overlaid(Draft draft, const Node& object, const Palette& palette) const {
    Sources& sources = library_.sources();
    if (!object.text("name").empty()) draft.name = object.text("name");
    if (!object.class_name().empty()) draft.type = object.class_name();
    const Vec2 size = object.point("width", "height");
    if (draft.size == Vec2{} || (size.x != 0 && size.y != 0)) draft.size = size;
    draft.degrees = object.number("rotation", draft.degrees);
    draft.opacity = math::clamp(object.number("opacity", draft.opacity), 0, 1);
    draft.visible = object.flag("visible", draft.visible);
    if (auto figure = read_figure(object)) draft.figure = std::move(*figure);
    if (const auto text = object.object("text")) draft.caption = read_caption(sources, *text);
    if (const auto gid = object.find("gid")) {
        if (const Tile tile = geometry_.tile(gid->as_gid())) {
            draft.tile = palette.find(*gid, tile.id);
            draft.flips = tile;
        }
    }
    draft.properties = merged(std::move(draft.properties), read_properties(sources, object));
    return draft;
}

Draft ObjectReader::template_of(const Node& object) {
    if (object.text("template").empty()) return {};
    const AssetId file = beside(object.file(), object.text("template"));
    if (!templates_.contains(file)) {
        library_.open("template", *object.find("template"), [&](const Node& root) {
            std::vector<Node> tilesets;
            if (const auto tileset = root.object("tileset")) tilesets.push_back(*tileset);
            const auto original = root.object("object");
            if (!original) root.fail("has no object");
            templates_[file] = overlaid({}, *original, Palette(library_, tilesets));
        });
    }
    const Draft& draft = templates_.at(file);
    library_.charge(object, draft.name.size() + draft.type.size() + 8 * draft.figure.points.size() +
                                (draft.caption ? draft.caption->text.size() : 0) + bytes_in(draft.properties.all));
    return draft;
}

void ObjectReader::place_tile(const Node& node, const Draft& draft, LevelObject& object) const {
    const TilesetFile& tileset = *draft.tile.tileset;
    const Picture picture = *tileset.picture(draft.tile.id);
    const Vec2 native = picture.region.size;
    const Vec2 box{draft.size.x != 0 ? draft.size.x : native.x, draft.size.y != 0 ? draft.size.y : native.y};
    const Vec2 extent{math::abs(box.x), math::abs(box.y)};
    const Vec2 scale = tileset.scale(native, extent);
    const bool isometric = geometry_.orientation == Geometry::Orientation::Isometric;
    const Vec2 alignment = tileset.alignment.value_or(Vec2{isometric ? 0.5F : 0, 1});
    Vec2 middle = (Vec2{0.5F, 0.5F} - alignment) * box + tileset.offset * scale;

    // A sprite has no transposing, but that is a flip and a quarter turn.
    Tile flips = draft.flips;
    float degrees = draft.degrees + 60 * static_cast<float>(flips.sixths);
    if (flips.transpose) {
        flips = {.flip_x = flips.flip_y, .flip_y = !flips.flip_x};
        degrees += 90;
        middle += Vec2{1, 1} * (box.y - box.x) / 2;
    }
    object.transform.position += turned(middle, draft.degrees);
    object.transform.rotation = math::radians(degrees);
    const Sprite sprite{.image = picture.image,
                        .tint = colors::white.with_alpha(draft.opacity),
                        .region = picture.region,
                        .size = tileset.keeps_aspect ? native * scale : extent,
                        .flip_x = flips.flip_x != (box.x < 0),
                        .flip_y = flips.flip_y != (box.y < 0)};
    object.sprite = sprite;

    if (const TileEntry* entry = tileset.entry(draft.tile.id)) {
        library_.charge(node, *entry);
        if (object.type.empty()) object.type = entry->note.type;
        object.properties = merged(entry->note.properties, std::move(object.properties));
        if (!entry->frames.empty()) object.flipbook.frames = entry->frames;
        const Vec2 axes = scale * Vec2{sprite.flip_x ? -1.0F : 1.0F, sprite.flip_y ? -1.0F : 1.0F};
        for (const Figure& figure : entry->figures)
            object.outline.figures.push_back(projected(figure, {-native * axes / 2, {axes.x, 0}, {0, axes.y}}));
    }
    if (object.outline.figures.empty())
        object.outline.figures.push_back({Figure::Kind::Rectangle, Rect::centered({}, sprite.size)});
}

void ObjectReader::place_figure(const Draft& draft, LevelObject& object) const {
    // Tiled projects where a text is, but not its box.
    Projection by = draft.caption ? Projection{} : geometry_.projection;
    const Figure figure = sized(draft.figure, draft.size);
    const Vec2 middle = by.step(figure.box.center());
    by.origin = -middle;
    object.transform.position += turned(middle, draft.degrees);
    object.transform.rotation = math::radians(draft.degrees);
    object.outline.figures.push_back(projected(figure, by));
    if (!draft.caption) return;
    object.caption = draft.caption;
    object.caption->box = object.outline.figures.front().box;
    object.caption->color = draft.caption->color.faded(draft.opacity);
}

void ObjectReader::read(const Node& group, LevelLayer& layer) {
    layer.y_sort = group.choice("draworder", {"topdown", "index"}) == 0;
    std::vector<LevelObject> objects;
    std::vector<std::pair<float, std::size_t>> order;
    for (const Node& written : group.list("objects")) {
        const int id = written.whole("id", 0, INT32_MAX, 0);
        const std::string subject = concat(group.subject(), id != 0 ? concat(", object ", id) : ", an object");
        const Node node = written.about(subject);
        Draft draft = overlaid(template_of(node), node, palette_);
        const Vec2 anchor = geometry_.projection.place(node.point("x", "y"));
        LevelObject object{.id = id != 0 ? std::to_string(id) : "",
                           .name = draft.name,
                           .type = draft.type,
                           .transform = {anchor},
                           .visible = draft.visible,
                           .properties = std::exchange(draft.properties, {}),
                           .line = node.line()};
        if (draft.tile.tileset != nullptr)
            place_tile(node, draft, object);
        else
            place_figure(draft, object);
        // The engine sorts by an entity's y, which is the object's middle.
        const float to_anchor = layer.y_sort ? anchor.y - object.transform.position.y : 0;
        if (object.sprite) object.sprite->order = to_anchor;
        if (object.caption) object.caption->order = to_anchor;
        order.emplace_back(layer.y_sort ? anchor.y : 0, objects.size());
        objects.push_back(std::move(object));
    }
    std::ranges::sort(order);
    layer.objects.reserve(objects.size());
    for (const auto& [y, index] : order) layer.objects.push_back(std::move(objects[index]));
}

} // namespace weft::detail::tilemap::tiled

// A map, and its tree of layers.

#include "tiled_objects.hpp"
#include "tiled_planes.hpp"
#include "tiled_properties.hpp"

#include <set>

namespace weft::detail::tilemap {
namespace tiled {
namespace {

constexpr int max_group_depth = 100;

/// What a group passes down.
struct Inherited {
    std::optional<int> group;
    int depth = 0;
    Vec2 offset;
    Parallax parallax;
    Color tint = colors::white;
    float opacity = 1; ///< Apart from the tint, so that it is rounded once.
    bool visible = true;
    Solidity solidity;
};

/// Old files have no ids, and a merge can leave two things with one. Those get new ones.
template <class Thing>
void number_all(Sources& sources, AssetId file, std::string_view what, const std::vector<Thing*>& things) {
    std::set<std::string> taken;
    for (Thing* thing : things) {
        if (thing->id.empty() || taken.insert(thing->id).second) continue;
        sources.warn(concat(file.path(), ":", thing->line, ": a second ", what, " has the id ", thing->id,
                            ", and is given another"));
        thing->id.clear();
    }
    // Counting on from the highest keeps a reference to something deleted from finding one of these.
    std::int64_t next = 0;
    for (const std::string& id : taken) next = math::max(next, std::int64_t{*parse_gid(id)});
    for (Thing* thing : things)
        if (thing->id.empty()) thing->id = std::to_string(++next);
}

class MapReader {
public:
    MapReader(Sources& sources, const Node& map)
        : sources_(sources), map_(map), geometry_(map), library_(sources), palette_(library_, map.list("tilesets")),
          planes_(library_, map, geometry_, palette_), objects_(library_, geometry_, palette_) {}

    Level read() && {
        const std::string_view path = map_.file().path();
        const std::string_view name = path.substr(path.rfind('/') + 1);
        level_.name = name.substr(0, name.rfind('.'));
        level_.type = map_.text("class");
        level_.file = map_.file();
        level_.background = color_of(map_, "backgroundcolor").value_or(colors::transparent);
        level_.properties = read_properties(sources_, map_);
        read_layers(map_, {.parallax = {.origin = map_.point("parallaxoriginx", "parallaxoriginy")}});
        level_.bounds = geometry_.bounds(geometry_.infinite ? planes_.used().value_or(CellRange{{0, 0}, {0, 0}})
                                                            : CellRange{{0, 0}, geometry_.size - IVec2{1, 1}});
        std::vector<LevelLayer*> layers;
        std::vector<LevelObject*> objects;
        for (LevelLayer& layer : level_.layers) {
            layers.push_back(&layer);
            for (LevelObject& object : layer.objects) objects.push_back(&object);
        }
        number_all(sources_, level_.file, "layer", layers);
        number_all(sources_, level_.file, "object", objects);
        return std::move(level_);
    }

private:
    void read_layers(const Node& holder, const Inherited& above) {
        for (const Node& layer : holder.list("layers")) {
            const std::string subject = concat("layer ", in_quotes(layer.text("name")));
            read_layer(layer.about(subject), above);
        }
    }

    void read_layer(const Node& node, Inherited state) {
        using Kind = LevelLayer::Kind;
        const auto kind = static_cast<Kind>(node.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"}));
        const int id = node.whole("id", 0, INT32_MAX, 0);
        Properties properties = read_properties(sources_, node);
        // Before 0.15, an image layer's x and y were its offset.
        const bool old_image = kind == Kind::Image && !node.has("offsetx") && !node.has("offsety");
        state.offset += old_image ? node.point("x", "y") : node.point("offsetx", "offsety");
        state.parallax.factor = state.parallax.factor * node.point("parallaxx", "parallaxy", 1);
        if (length_squared(state.parallax.factor) > 1e18F) node.fail("has a parallax factor of over a billion");
        state.tint = state.tint * color_of(node, "tintcolor").value_or(colors::white);
        state.opacity *= math::clamp(node.number("opacity", 1), 0, 1);
        state.visible &= node.flag("visible", true);
        state.solidity = state.solidity.under(properties);

        LevelLayer layer{.kind = kind,
                         .id = id != 0 ? std::to_string(id) : "",
                         .name = std::string(node.text("name")),
                         .type = std::string(node.text("class")),
                         .group = state.group,
                         .offset = state.offset,
                         .parallax = state.parallax,
                         .tint = state.tint.faded(state.opacity),
                         .blend = blend_of(node),
                         .visible = state.visible,
                         .properties = std::move(properties),
                         .line = node.line()};
        if (kind == Kind::Tiles) layer.planes.push_back(planes_.read(node, state.solidity));
        if (kind == Kind::Objects) objects_.read(node, layer);
        if (kind == Kind::Image) layer.image = backdrop_of(node);
        state.group = static_cast<int>(level_.layers.size());
        level_.layers.push_back(std::move(layer));
        if (kind != Kind::Group) return;
        if (++state.depth > max_group_depth) node.fail(concat("is a group more than ", max_group_depth, " deep"));
        read_layers(node, state);
    }

    /// Only a colour key may lack its '#'.
    [[nodiscard]] std::optional<Color> color_of(const Node& node, std::string_view key) const {
        const std::string_view text = node.text(key);
        if (text.empty() || text.starts_with('#')) return node.color(key);
        sources_.warn(node.message(concat("has ", key, " ", in_quotes(text), ", which is ignored; write #RRGGBB")));
        return {};
    }

    [[nodiscard]] Blend blend_of(const Node& layer) const {
        const std::string_view mode = layer.text("mode");
        if (mode == "add") return Blend::Additive;
        if (mode == "multiply") return Blend::Multiply;
        if (!mode.empty() && mode != "normal") {
            sources_.warn(layer.message(concat("is drawn without its blend mode, ", in_quotes(mode),
                                               "; the modes are normal, add and multiply")));
        }
        return Blend::Alpha;
    }

    [[nodiscard]] std::optional<Backdrop> backdrop_of(const Node& layer) const {
        const auto picture = read_picture(sources_, layer);
        if (!picture) return {};
        return Backdrop{.image = picture->image,
                        .size = picture->region.size,
                        .repeat_x = layer.flag("repeatx"),
                        .repeat_y = layer.flag("repeaty")};
    }

    Sources& sources_;
    Node map_;
    Geometry geometry_;
    Library library_;
    Palette palette_;
    PlaneReader planes_;
    ObjectReader objects_;
    Level level_;
};

} // namespace
} // namespace tiled

LevelFile read_tiled_json(Sources& sources, AssetId file, JsonNode root) {
    const tiled::Node map(file, root, "the map");
    tiled::require_file_of("map", map);
    LevelFile read{.editor = LevelFile::Editor::Tiled, .version = std::string(map.text("version"))};
    read.levels.push_back(tiled::MapReader(sources, map).read());
    return read;
}

LevelFile read_tiled_xml(Sources& sources, AssetId file, std::span<const std::byte> bytes) {
    const JsonTree tree = tiled::parse_file(file, bytes);
    return read_tiled_json(sources, file, tree.root());
}

} // namespace weft::detail::tilemap

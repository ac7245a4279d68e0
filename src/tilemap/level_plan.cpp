#include "level_plan.hpp"

#include "fields.hpp"
#include "level_looks.hpp"
#include "written_text.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/authoring.hpp>
#include <weft/save/detail/suggestion.hpp>

namespace weft::detail::tilemap {
namespace {

PieceKey key_of_object(std::string_view id) {
    return hash_combine(hash_text("object"), hash_text(id));
}

Hash content_of(LevelObject object) {
    object.line = 0;
    return hash_value(value_of(object));
}

/// What `LevelOptions::shapes` may call a tile: its class, and its number if it is an IntGrid value.
std::vector<std::string> names_of_tile(std::uint32_t id, const TileNote& note) {
    std::vector<std::string> names;
    if (id != 0 && note.properties.number("value") == id) names.push_back(concat(id));
    if (id != 0 && !note.type.empty()) names.push_back(note.type);
    return names;
}

// This module cannot include physics, so it knows a collider by its names.
constexpr std::string_view collider_name = "weft::Collider";

/// A layer's collider that has no shape is its tiles, as an object's is its outline.
void shape_as_tiles(Value collider) {
    const Value shape = collider.field("shape");
    const std::span<const TypeInfo* const> shapes = shape.type().elements;
    const auto tiles = std::ranges::find(shapes, "weft::Tiles", &TypeInfo::name);
    if (tiles != shapes.end() && hash_value(shape) == hash_value(OwnedValue(shape.type()).get()))
        shape.set_alternative(static_cast<std::size_t>(tiles - shapes.begin()));
}

/// What the level, a layer and an object have in common.
struct Subject {
    Piece::Role role;
    PieceKey key;
    std::optional<PieceKey> parent;
    const std::string& type;
    const Properties& properties;
    std::string place; ///< Begins an error.
    Transform transform;
    Setting setting;
    bool visible = true;
};

class Planner {
public:
    Planner(const LevelRequest& request, PrefabFolders& folders, Faults faults)
        : request_(request), classes_(folders, request.options.prefabs), faults_(faults) {}

    void add_level(const Level& level) {
        level_ = &level;
        level_key_ = unused(key_of(level));
        origin_ = request_.options.position + (request_.whole_world ? level.world_position : Vec2{});
        plan_.levels.push_back({level, {}});

        const std::int64_t top = request_.options.top_layer;
        add({Piece::Role::Level,
             level_key_,
             {},
             level.type,
             level.properties,
             concat(file_and_line(0), ": level ", in_quotes(level.name)),
             {origin_},
             {.layer = top}},
            [&](ComponentSet& components) {
                components.obtain<LoadedLevel>() = {request_.file, level.name, level.bounds.moved(origin_),
                                                    level.background};
            });

        const auto is_drawn = [](const LevelLayer& layer) { return layer.kind != LevelLayer::Kind::Group; };
        std::int64_t draw_layer = top + 1 - std::ranges::count_if(level.layers, is_drawn);
        for (const LevelLayer& layer : level.layers) {
            add_layer(layer,
                      {draw_layer, layer.tint, layer.blend, {layer.parallax.factor, origin_ + layer.parallax.origin}});
            if (is_drawn(layer)) ++draw_layer;
        }
    }

    Plan finish() && { return std::move(plan_); }

private:
    void add_layer(const LevelLayer& layer, Setting setting) {
        const PieceKey key = unused(hash_combine(level_key_, hash_text(layer.id)));
        const Vec2 shift = layer.planes.empty() ? Vec2{} : layer.planes[0].offset;
        const std::size_t index = pieces().size();
        std::vector<OwnedValue> shared; // What the layer's class says of all its planes.
        add({Piece::Role::Layer,
             key,
             level_key_,
             layer.type,
             layer.properties,
             place_of(layer, layer.line),
             {layer.offset + shift},
             setting,
             layer.visible},
            [&](ComponentSet& components) {
                components.obtain<FromLevel>() = {plan_.stand_in(level_key_), layer.id, layer.name, layer.type};
                if (const OwnedValue* look = std::as_const(components).find(type_of<TileLayer>()))
                    shared.push_back(*look);
                if (!layer.planes.empty())
                    give_plane(components, layer.planes[0]);
                else if (layer.image)
                    give_look(components, value_of(*layer.image));
            });

        for (OwnedValue& value : pieces()[index].components.values) {
            if (value.type().name != collider_name || layer.planes.empty()) continue;
            shape_as_tiles(value.get());
            shared.push_back(value);
        }

        const auto add_child = [&](std::size_t number, Vec2 offset, FunctionRef<void(ComponentSet&)> furnish) {
            Piece child{.key = hash_combine(key, number), .parent = key};
            furnish(child.components);
            child.components.obtain<Transform>().position = offset - shift;
            setting.order = static_cast<float>(number);
            dress(child.components, setting);
            pieces().push_back(std::move(child));
        };
        if (layer.image && !layer.planes.empty())
            add_child(0, {}, [&](ComponentSet& components) { give_look(components, value_of(*layer.image)); });
        for (std::size_t number = 1; number < layer.planes.size(); ++number) {
            add_child(number, layer.planes[number].offset, [&](ComponentSet& components) {
                components.values = shared;
                give_plane(components, layer.planes[number]);
            });
        }

        setting.y_sort = layer.y_sort;
        for (std::size_t number = 0; number < layer.objects.size(); ++number) {
            setting.order = layer.y_sort ? 0 : static_cast<float>(number);
            add_object(layer, layer.objects[number], setting);
        }
    }

    void give_plane(ComponentSet& components, const TilePlane& plane) const {
        TileGrid& grid = components.obtain<TileGrid>() = plane.grid;
        const std::map<std::string, TileShape>& shapes = request_.options.shapes;
        for (const auto& [id, note] : *plane.notes.by_id)
            for (const std::string& name : names_of_tile(id, note))
                if (const auto shape = shapes.find(name); shape != shapes.end()) grid.set_shape(id, shape->second);
        give_look(components, value_of(plane.look));
        components.obtain<TileNotes>() = plane.notes;
    }

    void add_object(const LevelLayer& layer, const LevelObject& object, const Setting& setting) {
        Transform transform = object.transform;
        transform.position += origin_ + layer.offset;
        const std::string& called = object.name.empty() ? object.type : object.name;
        const std::string place = concat(place_of(layer, object.line), ": object ", object.id,
                                         called.empty() ? "" : concat(' ', in_quotes(called)));
        const std::size_t index = pieces().size();
        add({Piece::Role::Object,
             unused(key_of_object(object.id)),
             {},
             object.type,
             object.properties,
             place,
             transform,
             setting,
             object.visible && layer.visible},
            [&](ComponentSet& components) {
                components.obtain<FromLevel>() = {plan_.stand_in(level_key_), object.id, object.name, object.type};
                Outline& outline = components.obtain<Outline>();
                if (!object.outline.figures.empty()) outline = object.outline;
                give_picture(components, object);
            });
        pieces()[index].type = hash_text(object.type);
        pieces()[index].content = content_of(object);
    }

    /// Adds the subject's piece, and then those of its prefab's children.
    void add(const Subject& subject, FunctionRef<void(ComponentSet&)> furnish) {
        const auto fault = [&](const std::string& cause) {
            if (faults_ == Faults::Throw) throw Error(concat(subject.place, ": ", cause));
        };
        std::vector<PrefabPart> parts;
        try {
            parts = parts_of(classes_.prefab_for(subject.type, subject.place));
        } catch (const Error& error) {
            fault(error.what());
            parts = parts_of(Prefab());
        }
        const auto key_of_part = [&, root = parts[0].stand_in](Entity part) {
            return part == root ? subject.key : hash_combine(hash_text(subject.type, subject.key), part.bits());
        };
        const auto refer_to_part = [&](std::uint64_t bits) {
            const Entity part = Entity::from_bits(bits);
            return is_stand_in(part) ? plan_.stand_in(key_of_part(part)).bits() : bits;
        };
        const auto refer_to_object = [&](std::string_view id) {
            return id.empty() ? Entity{} : plan_.stand_in(key_of_object(id));
        };

        for (PrefabPart& part : parts) {
            Piece piece{.key = key_of_part(part.stand_in), .components = {std::move(part.components)}};
            ComponentSet& components = piece.components;
            for (OwnedValue& value : components.values) remap_entities(value.get(), refer_to_part);
            if (part.parent) {
                piece.parent = key_of_part(part.parent);
            } else {
                piece.role = subject.role;
                piece.parent = subject.parent;
                const std::size_t own = components.values.size();
                Transform& transform = components.obtain<Transform>();
                transform.position = subject.transform.position;
                transform.rotation += subject.transform.rotation;
                furnish(components);
                if (!subject.visible) components.obtain(type_of<Hidden>());
                if (!subject.properties.all.empty()) components.obtain<Properties>() = subject.properties;
                fill_fields(components, own, subject.properties, classes_, {origin_, refer_to_object, subject.place},
                            fault);
            }
            dress(components, subject.setting);
            pieces().push_back(std::move(piece));
        }
    }

    /// Levels that are made in code may repeat an id, or leave them all out.
    PieceKey unused(PieceKey key) {
        const std::uint32_t earlier = uses_[key]++;
        return earlier == 0 ? key : hash_combine(hash_text("again", key), earlier);
    }

    [[nodiscard]] std::string file_and_line(int line) const {
        return concat((level_->file ? level_->file : request_.file).path(), line > 0 ? concat(':', line) : "");
    }

    [[nodiscard]] std::string place_of(const LevelLayer& layer, int line) const {
        return concat(file_and_line(line), ": layer ", in_quotes(layer.name));
    }

    std::vector<Piece>& pieces() { return plan_.levels.back().pieces; }

    const LevelRequest& request_;
    Classes classes_;
    Faults faults_;
    Plan plan_;
    std::map<PieceKey, std::uint32_t> uses_;

    const Level* level_ = nullptr;
    PieceKey level_key_ = 0;
    Vec2 origin_;
};

} // namespace

// No entity has generation 0, and a prefab's stand-ins are not the view's.
Entity Plan::stand_in(PieceKey key) {
    referred.push_back(key);
    return Entity::from_parts(static_cast<std::uint32_t>(referred.size() - 1), 0, Role::View);
}

std::optional<PieceKey> Plan::stood_for(Entity entity) const {
    if (entity.generation() != 0 || entity.role() != Role::View || entity.index() >= referred.size()) return {};
    return referred[entity.index()];
}

PieceKey key_of(const Level& level) {
    return hash_combine(hash_text("level"), hash_text(level.id.empty() ? level.name : level.id));
}

Plan plan_levels(std::span<const Level* const> levels, const LevelRequest& request, PrefabFolders& folders,
                 Faults faults) {
    Planner planner(request, folders, faults);
    for (const Level* level : levels) planner.add_level(*level);
    return std::move(planner).finish();
}

void check_shape_names(const LevelFile& levels, const LevelRequest& request) {
    if (request.options.shapes.empty()) return;
    std::set<std::string> names;
    for (const Level& level : levels.levels)
        for (const LevelLayer& layer : level.layers)
            for (const TilePlane& plane : layer.planes)
                for (const auto& [id, note] : *plane.notes.by_id)
                    for (std::string& name : names_of_tile(id, note)) names.insert(std::move(name));
    for (const auto& entry : request.options.shapes) {
        if (names.contains(entry.first)) continue;
        throw Error(concat(request.file.path(), ": LevelOptions::shapes names \"", entry.first,
                           "\", but no tile class or IntGrid value is called that",
                           suggestion(entry.first, std::vector<std::string_view>(names.begin(), names.end()))));
    }
}

} // namespace weft::detail::tilemap

#include "three_way.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/color.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/transform.hpp>
#include <weft/tilemap/properties.hpp>

#include <array>
#include <map>

namespace weft::detail::tilemap {
namespace {

bool alike(ConstValue a, ConstValue b) {
    return hash_value(a) == hash_value(b);
}

void merge_grid(TileGrid& live, const TileGrid& before, const TileGrid& after) {
    if (before.cell_size != after.cell_size) live.cell_size = after.cell_size;
    if (before.layout != after.layout) live.layout = after.layout;

    constexpr IVec2 last{TileGrid::max_cell, TileGrid::max_cell};
    constexpr IVec2 first{-last.x, -last.y};
    before.each(first, last, [&](IVec2 cell, Tile /*tile*/) {
        if (!after.get(cell)) live.set(cell, {});
    });
    after.each(first, last, [&](IVec2 cell, Tile tile) {
        if (before.get(cell) != tile) live.set(cell, tile);
    });

    before.each_shape([&](std::uint32_t id, const TileShape& /*shape*/) {
        if (after.shape(id) == nullptr) live.set_shape(id, {});
    });
    after.each_shape([&](std::uint32_t id, const TileShape& shape) {
        if (const TileShape* old = before.shape(id); old == nullptr || *old != shape) live.set_shape(id, shape);
    });
}

std::map<std::string_view, const Property*> by_name(const Properties& properties) {
    std::map<std::string_view, const Property*> all;
    for (const Property& property : properties.all) all.emplace(property.name, &property);
    return all;
}

void merge_properties(Properties& live, const Properties& before, const Properties& after) {
    const auto old = by_name(before);
    auto changed = by_name(after);
    std::erase_if(live.all, [&](const Property& own) { return old.contains(own.name) && !changed.contains(own.name); });
    std::erase_if(changed, [&](const auto& entry) {
        return old.contains(entry.first) && alike(value_of(*old.at(entry.first)), value_of(*entry.second));
    });
    for (Property& own : live.all)
        if (const auto taken = changed.extract(own.name)) own = *taken.mapped();
    for (const auto& [name, property] : changed) live.all.push_back(*property);
}

std::map<Hash, ConstValue> by_key(ConstValue map) {
    std::map<Hash, ConstValue> values;
    map.each_entry([&](ConstValue key, ConstValue value) { values.emplace(hash_value(key), value); });
    return values;
}

void merge_map(Value live, ConstValue before, ConstValue after) {
    const auto old = by_key(before);
    const auto fresh = by_key(after);
    const OwnedValue own(live);
    live.resize(0);
    own.get().each_entry([&](ConstValue key, ConstValue value) {
        if (!old.contains(hash_value(key)) || fresh.contains(hash_value(key)))
            live.insert(OwnedValue(key).get()).assign(value);
    });
    const auto kept = by_key(own.get());
    after.each_entry([&](ConstValue key, ConstValue value) {
        const auto was = old.find(hash_value(key));
        if (was != old.end() && kept.contains(was->first))
            merge_value(live.insert(OwnedValue(key).get()), was->second, value);
        else if (was == old.end() || !alike(was->second, value))
            live.insert(OwnedValue(key).get()).assign(value);
    });
}

/// Whether all three have the same parts, which can be merged one by one. A list's parts may have moved.
bool is_divisible(ConstValue live, ConstValue before, ConstValue after) {
    const TypeInfo& type = live.type();
    switch (type.kind) {
    // Half of a place from the editor and half from the game would be neither's.
    case TypeKind::Struct: return &type != &type_of<Vec2>() && &type != &type_of<IVec2>() && &type != &type_of<Color>();
    case TypeKind::Array:
    case TypeKind::Map: return true;
    case TypeKind::Optional: return live.count() + before.count() + after.count() == 3;
    case TypeKind::Variant:
        return live.alternative() == before.alternative() && live.alternative() == after.alternative();
    default: return false;
    }
}

/// The editor's last property takes the component with it, unless the game has added its own.
void withdraw(World& world, Entity entity, ConstValue old) {
    if (&old.type() == &type_of<Properties>() && world.has<Properties>(entity)) {
        Properties rest = std::as_const(world).get<Properties>(entity);
        merge_properties(rest, old.as<Properties>(), {});
        if (!rest.all.empty()) {
            add_values(world, entity, std::array{value_of(std::as_const(rest))});
            return;
        }
    }
    remove_component(world, entity, old.type());
}

} // namespace

void merge_value(Value live, ConstValue before, ConstValue after) {
    if (alike(before, after)) return;
    const TypeInfo& type = live.type();
    if (!is_divisible(live, before, after) || alike(live, before)) {
        live.assign(after);
    } else if (&type == &type_of<TileGrid>()) {
        merge_grid(live.as<TileGrid>(), before.as<TileGrid>(), after.as<TileGrid>());
    } else if (&type == &type_of<Properties>()) {
        merge_properties(live.as<Properties>(), before.as<Properties>(), after.as<Properties>());
    } else if (type.kind == TypeKind::Map) {
        merge_map(live, before, after);
    } else if (type.kind == TypeKind::Struct) {
        for (const Field& field : type.fields) merge_value(live.field(field), before.field(field), after.field(field));
    } else {
        for (std::size_t index = 0; index < live.count(); ++index)
            merge_value(live.element(index), before.element(index), after.element(index));
    }
}

void merge_components(World& world, Entity entity, const ComponentSet& before, const ComponentSet& after) {
    std::vector<OwnedValue> changed;
    for (const OwnedValue& value : after.values) {
        const TypeInfo& type = value.type();
        const OwnedValue* old = before.find(type);
        const std::optional<ConstValue> live = read_component(world, entity, type);
        if (old == nullptr && (!live || !type.reflected)) {
            changed.push_back(value);
        } else if (old == nullptr) {
            merge_value(changed.emplace_back(*live).get(), OwnedValue(type).get(), value.get());
        } else if (live && type.reflected && !alike(old->get(), value.get())) {
            const Value merged = changed.emplace_back(*live).get();
            merge_value(merged, old->get(), value.get());
            if (&type == &type_of<Transform>()) merged.as<Transform>().teleports = live->as<Transform>().teleports + 1;
        }
    }
    // Replaced, not written, so that observers hear of it.
    std::vector<ConstValue> values;
    values.reserve(changed.size());
    for (const OwnedValue& value : changed) values.push_back(value.get());
    if (!values.empty()) add_values(world, entity, values);
    for (const OwnedValue& old : before.values)
        if (after.find(old.type()) == nullptr) withdraw(world, entity, old.get());
}

} // namespace weft::detail::tilemap

#include "three_way.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/color.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/transform.hpp>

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

} // namespace

void merge_value(Value live, ConstValue before, ConstValue after) {
    if (alike(before, after)) return;
    const TypeInfo& type = live.type();
    // Half of a place from the editor and half from the game would be neither's.
    const bool indivisible = &type == &type_of<Vec2>() || &type == &type_of<Color>();
    if (type.kind != TypeKind::Struct || indivisible || alike(live, before))
        live.assign(after);
    else if (&type == &type_of<TileGrid>())
        merge_grid(live.as<TileGrid>(), before.as<TileGrid>(), after.as<TileGrid>());
    else
        for (const Field& field : type.fields) merge_value(live.field(field), before.field(field), after.field(field));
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
        if (after.find(old.type()) == nullptr) remove_component(world, entity, old.type());
}

} // namespace weft::detail::tilemap

#include "brain_search.hpp"

#include <weft/ecs/detail/tables.hpp>

#include <algorithm>
#include <set>

namespace weft::detail {
namespace {

/// `seen` ends the search of a type that holds a container of itself.
bool leads_to_brain(const TypeInfo* type, std::set<const TypeInfo*>& seen) {
    if (type == &type_of<MachineProgress>() || type == &type_of<TreeProgress>()) return true;
    if (!seen.insert(type).second) return false;
    const auto leads = [&](const TypeInfo* part) { return leads_to_brain(part, seen); };
    return std::ranges::any_of(type->fields, leads, &Field::type) || std::ranges::any_of(type->elements, leads);
}

} // namespace

bool BrainSearch::can_hold(const TypeInfo& type) {
    const auto [entry, is_new] = can_hold_.try_emplace(&type);
    if (is_new) {
        std::set<const TypeInfo*> seen;
        entry->second = leads_to_brain(&type, seen);
    }
    return entry->second;
}

void BrainSearch::collect(ConstValue value, std::vector<FoundBrain>& found) {
    const TypeInfo& type = value.type();
    if (!can_hold(type)) return;
    if (&type == &type_of<MachineProgress>()) {
        found.emplace_back(&value.as<MachineProgress>());
    } else if (&type == &type_of<TreeProgress>()) {
        found.emplace_back(&value.as<TreeProgress>());
    } else if (type.kind == TypeKind::Struct) {
        for (const Field& field : type.fields) collect(value.field(field), found);
    } else if (type.kind == TypeKind::Map) {
        value.each_entry([&](ConstValue /*key*/, ConstValue entry) { collect(entry, found); });
    } else {
        for (std::size_t index = 0; index < value.count(); ++index) collect(value.element(index), found);
    }
}

std::vector<FoundBrain> BrainSearch::of(const World& world, Entity entity) {
    std::vector<FoundBrain> found;
    for (const TypeInfo* type : component_types(world, entity))
        if (can_hold(*type)) collect(*read_component(world, entity, *type), found);
    return found;
}

std::vector<Entity> BrainSearch::owners(const World& world) {
    std::vector<Entity> entities;
    for (const TableView& table : tables_of(world)) {
        if (std::ranges::any_of(table.columns, [&](ConstValue column) { return can_hold(column.type()); }))
            entities.insert(entities.end(), table.entities.begin(), table.entities.end());
    }
    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
    return entities;
}

} // namespace weft::detail

#pragma once

// For modules that build entities from what a person wrote, by the same rules as prefab files.

#include <weft/core/function_ref.hpp>
#include <weft/save/detail/json_tree.hpp>
#include <weft/save/prefab.hpp>

namespace weft::detail {

/// Overwrites the parts of `target` that `node` gives. Throws, with the path and the cause, for what does not fit.
void place_authored(JsonNode node, Value target, FunctionRef<Entity(std::string_view text)> find_entity);

struct PrefabPart {
    Entity stand_in; ///< What refers to it in the components of any part.
    Entity parent;   ///< Its stand-in. None for the root.
    std::vector<OwnedValue> components;
};

/// Copies, with the root first and each parent before its children.
[[nodiscard]] std::vector<PrefabPart> parts_of(const Prefab& prefab);
/// Whether it stands for some prefab's part, even one that was removed.
[[nodiscard]] bool is_stand_in(Entity entity);

/// Letters added, dropped, changed or swapped with a neighbour, whatever their case.
[[nodiscard]] std::size_t edit_distance(std::string_view from, std::string_view to);

} // namespace weft::detail

#include <weft/save/detail/authoring.hpp>

#include "placer.hpp"
#include "prefab_parts.hpp"

namespace weft::detail {

void place_authored(JsonNode node, Value target, FunctionRef<Entity(std::string_view)> find_entity) {
    Losses losses;
    Placer(losses, {.authored = true,
                    .find_entity = [&](std::string_view text) -> Result<Entity> { return find_entity(text); },
                    .allowance = allowance_for_text(node.end_index() - node.index())})
        .place(node, target);
    if (!losses.entries().empty()) throw Error(to_string(losses.entries().front()));
}

std::vector<PrefabPart> parts_of(const Prefab& prefab) {
    const std::vector<PrefabParts::Part>& all = PrefabParts::of(prefab).parts;
    std::vector<PrefabPart> parts{{PrefabParts::stand_in(0), {}, all[0].components}};
    std::vector<bool> gone(all.size());
    for (std::uint32_t place = 1; place < all.size(); ++place) {
        const PrefabParts::Part& part = all[place];
        gone[place] = part.removed || gone[part.parent];
        if (!gone[place])
            parts.push_back({PrefabParts::stand_in(place), PrefabParts::stand_in(part.parent), part.components});
    }
    return parts;
}

bool is_stand_in(Entity entity) {
    return entity && entity.bits() <= PrefabParts::max_parts;
}

} // namespace weft::detail

#include "copy_entities.hpp"

#include <weft/ecs/dynamic.hpp>

#include <unordered_map>

namespace weft::detail {

std::vector<Entity> copy_entities(const World& from, std::span<const Entity> chosen, World& to,
                                  std::vector<Entity>& roots) {
    std::vector<Entity> originals;
    std::unordered_map<Entity, Entity> copy_of;
    copy_of.reserve(chosen.size());
    const auto include = [&](Entity entity) {
        if (copy_of.try_emplace(entity).second) originals.push_back(entity);
    };
    for (const Entity entity : chosen) include(entity);
    for (std::size_t next = 0; next < originals.size();)
        for (const Entity child : from.children(originals[next++])) include(child);

    const auto remap = [&](std::uint64_t bits) {
        const auto found = copy_of.find(Entity::from_bits(bits));
        return found == copy_of.end() ? 0 : found->second.bits();
    };
    std::vector<Entity> copies;
    to.as_one([&] {
        std::vector<ConstValue> values;
        std::vector<std::pair<Entity, const TypeInfo*>> referring;
        std::vector<Entity> parents;
        for (const Entity original : originals) {
            values.clear();
            for (const TypeInfo* type : component_types(from, original))
                if (type != &type_of<Parent>() && type != &type_of<Children>())
                    values.push_back(*read_component(from, original, *type));
            const Entity copy = copies.emplace_back(copy_of[original] = spawn_values(to, values));
            for (const ConstValue value : values)
                if (value.type().has_entities) referring.emplace_back(copy, &value.type());
            if (copy_of.contains(from.parent(original))) continue;
            parents.push_back(original);
            roots.push_back(copy);
        }
        for (const auto& [copy, type] : referring) remap_entities(*write_component(to, copy, *type), remap);
        // From the top down, so that each child is still a leaf and joins in constant time.
        for (std::size_t next = 0; next < parents.size(); ++next) {
            for (const Entity child : from.children(parents[next])) {
                to.set_parent(copy_of[child], copy_of[parents[next]]);
                parents.push_back(child);
            }
        }
    });
    return copies;
}

} // namespace weft::detail

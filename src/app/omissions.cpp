#include "omissions.hpp"

#include <weft/core/log.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/scene/appearance.hpp>
#include <weft/scene/transform.hpp>

namespace weft::detail {
namespace {

template <class Look>
void warn_if_placeless(World& world) {
    if (const Entity entity = world.query<With<Look>, Without<Transform>>().first())
        log::warning("entity ", entity, " has a ", Look::type_name, " but no weft::Transform, so it is not drawn");
}

// By name, so that a game without physics links none of it.
void warn_if_unsimulated(World& world, std::string_view component) {
    const TypeInfo* const settings = find_type(world, "weft::PhysicsSettings");
    const TypeInfo* const type = find_type(world, component);
    if (type == nullptr || (settings != nullptr && read_resource(world, *settings))) return;
    Entity found;
    each_with(world, {&type, 1}, [&](Entity entity, std::span<const Value> /*components*/) { found = entity; });
    if (found)
        log::warning("entity ", found, " has a ", component, ", which does nothing until weft::add_physics is called");
}

} // namespace

void warn_of_omissions(World& world) {
    warn_if_placeless<Sprite>(world);
    warn_if_placeless<Shape>(world);
    warn_if_unsimulated(world, "weft::Body");
    warn_if_unsimulated(world, "weft::Character");
}

} // namespace weft::detail

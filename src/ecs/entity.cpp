#include <weft/ecs/entity.hpp>

#include <weft/core/reflect.hpp>
#include <weft/core/text.hpp>

namespace weft {

void Entity::describe_to(detail::TypeBuilder& builder) {
    detail::describe_kind(builder, TypeKind::Entity, {.to_text = [](const std::byte* self) {
                              return to_string(detail::object_at<Entity>(self));
                          }});
}

std::string to_string(Entity entity) {
    if (!entity) return "none";
    return concat(entity.role() == Role::View ? "view " : "", entity.index(), 'v', entity.generation());
}

} // namespace weft

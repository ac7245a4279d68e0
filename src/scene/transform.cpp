#include <weft/scene/transform.hpp>

#include "hierarchy.hpp"

namespace weft {

Transform combine(const Transform& parent, const Transform& child) {
    // In a mirror, clockwise is anticlockwise.
    const bool mirrored = (parent.scale.x < 0) != (parent.scale.y < 0);
    return {parent.apply(child.position), parent.rotation + (mirrored ? -child.rotation : child.rotation),
            parent.scale * child.scale, parent.teleports + child.teleports};
}

Transform world_transform(const World& world, Entity entity) {
    return detail::place_in_world<Transform>(world, entity);
}

void update_world_transforms(World& world) {
    detail::place_children<Transform, WorldTransform>(world);
}

} // namespace weft

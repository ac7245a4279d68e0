#include <weft/scene/transform3.hpp>

#include "hierarchy.hpp"

namespace weft {

Transform3 combine(const Transform3& parent, const Transform3& child) {
    // A mirror reverses the turns about the two axes that lie in it.
    const Vec3 flip{parent.scale.x < 0 ? -1.0F : 1.0F, parent.scale.y < 0 ? -1.0F : 1.0F,
                    parent.scale.z < 0 ? -1.0F : 1.0F};
    const Quat own = child.rotation;
    const Quat seen{own.x * flip.y * flip.z, own.y * flip.x * flip.z, own.z * flip.x * flip.y, own.w};

    // In doubles, since a parent may hold a whole level, with children far from it.
    const DVec3 axis = to_dvec3(Vec3{parent.rotation.x, parent.rotation.y, parent.rotation.z});
    const DVec3 offset = child.position * to_dvec3(parent.scale);
    const DVec3 sideways = cross(axis, offset) * 2;
    const DVec3 turned = offset + sideways * static_cast<double>(parent.rotation.w) + cross(axis, sideways);
    return {parent.position + turned, parent.rotation * seen, parent.scale * child.scale,
            parent.teleports + child.teleports};
}

Transform3 world_transform3(const World& world, Entity entity) {
    return detail::place_in_world<Transform3>(world, entity);
}

void update_world_transforms3(World& world) {
    detail::place_children<Transform3, WorldTransform3>(world);
}

} // namespace weft

#include <weft/physics/joints.hpp>

#include <weft/ecs/world.hpp>
#include <weft/scene/transform.hpp>

namespace weft {
namespace {

Transform place_of(const World& world, Entity entity) {
    return entity ? world_transform(world, entity) : Transform{};
}

Vec2 anchor_on(const Transform& place, Vec2 point) {
    return rotate(point - place.position, -place.rotation);
}

} // namespace

JointEnds join_at(const World& world, Entity a, Entity b, Vec2 point) {
    return join_at(world, a, b, point, point);
}

JointEnds join_at(const World& world, Entity a, Entity b, Vec2 point_a, Vec2 point_b) {
    const Transform place_a = place_of(world, a);
    const Transform place_b = place_of(world, b);
    return {a, b, anchor_on(place_a, point_a), anchor_on(place_b, point_b), place_b.rotation - place_a.rotation};
}

DragJoint drag_at(const World& world, Entity body, Vec2 point) {
    return {.body = body, .anchor = anchor_on(world_transform(world, body), point), .target = point};
}

} // namespace weft

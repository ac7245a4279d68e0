#include "site.hpp"

#include <weft/scene/tween.hpp>

namespace physics_scenes {

Entity Site::fixture(Vec2 at, Collider collider) const {
    return world->spawn(Transform{origin + at}, std::move(collider));
}

Entity Site::body(Transform place, Collider collider, Velocity velocity, Body body) const {
    place.position += origin;
    return world->spawn(place, velocity, body, std::move(collider));
}

Entity Site::shuttle(Vec2 from, Vec2 to, float seconds, Collider collider) const {
    const weft::PositionTween path{origin + from, origin + to, seconds, weft::Ease::InOutSine, weft::Repeat::PingPong};
    return world->spawn(Transform{path.from}, Body{weft::BodyType::Kinematic}, std::move(collider), path);
}

void Site::pit(float half_width, float height) const {
    fixture({0, 0.5F}, {Box{{2 * half_width + 2, 1}}});
    for (const float side : {-1.0F, 1.0F}) fixture({side * (half_width + 0.5F), -height / 2}, {Box{{1, height}}});
}

weft::JointEnds Site::ends(Entity a, Entity b, Vec2 point) const {
    return weft::join_at(*world, a, b, origin + point);
}

weft::JointEnds Site::ends(Entity a, Entity b, Vec2 point_a, Vec2 point_b) const {
    return weft::join_at(*world, a, b, origin + point_a, origin + point_b);
}

} // namespace physics_scenes

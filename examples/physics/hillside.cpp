// Every kind of shape.

#include "site.hpp"

#include <weft/core/random.hpp>

namespace physics_scenes {
namespace {

weft::Chain hills() {
    weft::Chain chain{{{-20, -20}}};
    for (int step = -20; step <= 20; ++step) {
        const auto x = static_cast<float>(step);
        chain.points.push_back({x, -1 - x * x / 55 - weft::math::cos(x * 0.55F)});
    }
    chain.points.push_back({20, -20});
    return chain;
}

weft::Polygon regular_polygon(int sides, float radius, float rounding = 0) {
    weft::Polygon polygon{.rounding = rounding};
    for (int side = 0; side < sides; ++side)
        polygon.points.push_back(
            weft::direction(weft::math::tau * static_cast<float>(side) / static_cast<float>(sides)) * radius);
    return polygon;
}

Entity spawn_shape(const Site& site, int kind, const Transform& place, float size) {
    switch (kind % 8) {
    case 0: return site.body(place, {.shape = Circle{size * 0.8F}, .restitution = 0.5F});
    case 1: return site.body(place, {Box{{size * 1.6F, size * 1.2F}}});
    case 2: return site.body(place, {Capsule{{-size * 0.6F, 0}, {size * 0.6F, 0}, size * 0.45F}});
    case 3: return site.body(place, {regular_polygon(3, size)});
    case 4: return site.body(place, {Box{.size = {size * 1.5F, size * 1.5F}, .rounding = size * 0.4F}});
    case 5: return site.body(place, {.shape = regular_polygon(6, size * 0.9F), .friction = 0.1F});
    case 6: return site.body(place, {regular_polygon(5, size * 0.7F, size * 0.25F)});
    default: break;
    }
    const Entity dumbbell = site.body(place, {Box{{size * 1.2F, size * 0.3F}}});
    site.world->add(
        dumbbell, weft::Compound{{{Circle{size * 0.4F, {-size * 0.7F, 0}}}, {Circle{size * 0.4F, {size * 0.7F, 0}}}}});
    return dumbbell;
}

} // namespace

std::vector<Entity> hillside(World& world, int count, Vec2 origin) {
    constexpr int columns = 17;
    const Site site{&world, origin};
    site.fixture({}, {hills()});
    site.fixture({-11, -9}, {weft::Segment{{-3, -0.6F}, {3, 0.6F}}});
    site.fixture({11, -6}, {.shape = Circle{2.5F}, .trigger = true});
    site.body({{0, -7}}, {Capsule{{-3, 0}, {3, 0}, 0.3F}}, {.angular = 1}, {weft::BodyType::Kinematic});

    auto random = weft::Random::seeded(3);
    std::vector<Entity> bodies;
    for (int index = 0; index < count; ++index) {
        const Vec2 at = Vec2{-17.6F, -12} + weft::to_vec2({index % columns, -(index / columns)}) * 2.2F;
        const float rotation = random.range(0.0F, weft::math::tau);
        const float size = random.range(0.55F, 0.95F);
        bodies.push_back(spawn_shape(site, index, {at, rotation}, size));
    }
    return bodies;
}

} // namespace physics_scenes

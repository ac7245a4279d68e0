// Many loose bodies.

#include "site.hpp"

#include <weft/core/random.hpp>

namespace physics_scenes {

std::vector<Entity> build(World& world, const Plan& plan, Vec2 origin) {
    const Site site{&world, origin};
    const auto solid = [](weft::Geometry shape) {
        return Collider{.shape = std::move(shape), .density = Plan::density, .friction = Plan::friction};
    };
    const Circle circle{Plan::width / 2};
    for (const weft::Rect& wall : plan.walls) site.fixture(wall.center(), solid(Box{wall.size}));

    std::vector<Entity> moving;
    moving.reserve(plan.boxes.size() + plan.circles.size() + plan.triggers.size());
    for (const Vec2 at : plan.boxes) moving.push_back(site.body({at}, solid(Box{{Plan::width, Plan::width}})));
    for (const Vec2 at : plan.circles) moving.push_back(site.body({at}, solid(circle)));
    for (const auto& [at, velocity] : plan.triggers)
        moving.push_back(
            world.spawn(Transform{origin + at}, Velocity{velocity}, Collider{.shape = circle, .trigger = true}));
    return moving;
}

std::vector<Entity> crate_pile(World& world, int count, std::uint64_t seed, Vec2 origin) {
    const Site site{&world, origin};
    constexpr float spacing = 2;
    const int columns = 2 + weft::math::floor_to_int(weft::math::sqrt(static_cast<float>(count)));
    const float half = static_cast<float>(columns) * spacing / 2 + 3;
    site.pit(half, half);

    auto random = weft::Random::seeded(seed);
    std::vector<Entity> crates;
    for (int index = 0; index < count; ++index) {
        const Vec2 at = Vec2{4 - half, -1.5F} + weft::to_vec2({index % columns, -(index / columns)}) * spacing;
        const float width = random.range(0.7F, 1.4F);
        const float height = random.range(0.7F, 1.4F);
        const float rotation = random.range(0.0F, weft::math::pi);
        const Vec2 drift = random.in_circle(2);
        const float spin = random.range(-3.0F, 3.0F);
        crates.push_back(site.body({at, rotation}, {Box{{width, height}}}, {drift - Vec2{at.x / 3, 0}, spin}));
    }
    return crates;
}

} // namespace physics_scenes

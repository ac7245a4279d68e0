// Things so fast, and things so thin, that they would pass through each other between two steps.

#include "site.hpp"

#include <weft/sim/simulation.hpp>

namespace physics_scenes {
namespace {

void fire(weft::Query<Gun, const Transform> guns, const weft::Time& time, weft::Commands commands) {
    for (auto [entity, gun, place] : guns) {
        if (gun.reload.advance(time) == 0) continue;
        commands.spawn(Transform{place.apply({1.4F, 0})}, Velocity{weft::direction(place.rotation) * gun.speed},
                       Body{.mass = 0.02F, .bullet = true}, Collider{.shape = Circle{0.12F}, .restitution = 0.1F},
                       weft::Lifetime{6});
    }
}

} // namespace

void add_guns(weft::Simulation& simulation) {
    simulation.add_system<fire>(weft::Phase::Update);
}

std::vector<Entity> shooting_range(World& world, float speed, Vec2 origin) {
    const Site site{&world, origin};
    site.fixture({}, {weft::Chain{{{-20, 0}, {-20, -20}, {20, -20}, {20, 0}}, true}});
    site.fixture({-8, -10}, {.shape = Box{{0.05F, 18}}, .trigger = true});

    // The top gun has a wall, the middle one a swinging target, and the lowest a house of planks.
    site.fixture({10, -17}, {Box{.size = {0.02F, 4}, .rotation = -0.5F}});
    const Entity target =
        site.body({{4, -11}}, {.shape = Box{{0.08F, 5}}, .density = 4}, {}, {.angular_damping = 0.5F});
    world.spawn(weft::RevoluteJoint{site.ends({}, target, {4, -13.5F})});
    for (int storey = 0; storey < 3; ++storey) {
        const float floor = static_cast<float>(storey) * -2.2F;
        for (int room = storey; room < 4; ++room) {
            const float x = 5 + static_cast<float>(room) * 3 - static_cast<float>(storey) * 1.5F;
            for (const float side : {-1.0F, 1.0F})
                site.body({{x + side, floor - 1}}, {.shape = Box{{0.15F, 2}}, .density = 4});
            site.body({{x, floor - 2.1F}}, {.shape = Box{{2.9F, 0.2F}}, .density = 4});
        }
    }

    std::vector<Entity> guns;
    for (const auto& [height, seconds] : {std::pair(17.0F, 0.2F), std::pair(10.0F, 0.7F), std::pair(3.5F, 0.45F)}) {
        guns.push_back(site.fixture({-18, -height}, {Capsule{{-1, 0}, {0.8F, 0}, 0.3F}}));
        world.add(guns.back(), Gun{speed, weft::Timer::every(seconds)});
    }
    return guns;
}

} // namespace physics_scenes

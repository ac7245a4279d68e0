// Ropes and cloth.

#include "site.hpp"

namespace physics_scenes {
namespace {

using weft::Verlet;

/// A weight on a rod, with a tail.
Verlet swing(const Site& site) {
    const Vec2 at{4, -1.5F};
    const Entity weight = site.body({at}, {Circle{0.5F}});
    site.world->spawn(weft::DistanceJoint{site.ends({}, weight, {0, -3}, at)});
    const Vec2 knot{0, 0.6F};
    const Vec2 from = site.origin + at + knot;
    Verlet tail = weft::make_rope({.from = from, .to = from + Vec2{0, 4}, .links = 12, .pin_from = false});
    tail.pins.push_back({0, knot, weight});
    return tail;
}

Verlet flag(const Site& site, int columns) {
    constexpr std::uint32_t rows = 7;
    site.fixture({-0.25F, -9.5F}, {Capsule{{0, -9.5F}, {0, 9.5F}, 0.12F}});
    Verlet cloth = weft::make_cloth({site.origin + Vec2{0, -18.8F}, {5.5F, 3.3F}, columns, rows, 0});
    for (std::uint32_t row = 0; row < rows; ++row) cloth.pin(row * static_cast<std::uint32_t>(columns));
    cloth.wind = {16, -2};
    cloth.damping = 2;
    return cloth;
}

} // namespace

std::vector<Entity> drapes(World& world, int columns, Vec2 origin) {
    const Site site{&world, origin};
    site.fixture({0, 0.5F}, {Box{{40, 1}}});
    std::vector<Entity> webs;
    const auto add = [&](Verlet web) {
        web.radius = 0.08F;
        webs.push_back(world.spawn(std::move(web)));
    };

    add(weft::make_cloth({origin + Vec2{-7, -19}, {14, 11}, columns, columns * 3 / 4 + 1, 4}));
    site.shuttle({-10, -7.6F}, {10, -7.6F}, 5, {.shape = Circle{1.6F}, .friction = 0.05F});

    add(flag(site.moved({-18.5F, 0}), columns / 2 + 2));
    add(swing(site.moved({14, -16})));

    site.body({{-13, -1}}, {Box{{2, 2}}});
    site.body({{-9, -1.2F}}, {Circle{1.2F}});
    add(weft::make_rope({.from = origin + Vec2{-18.2F, -6}, .to = origin + Vec2{-5, -5}, .links = 48}));
    add(weft::make_rope({origin + Vec2{-3, -4.5F}, origin + Vec2{7, -4.5F}, 24, 12.0F, true, true}));

    Verlet frail = weft::make_cloth({origin + Vec2{12, -10}, {6, 5}, columns / 2 + 2, columns / 2 + 1});
    frail.tear_ratio = 1.1F;
    frail.damping = 4;
    const Vec2 grip{0, -0.6F};
    const Entity tug = site.shuttle(Vec2{18, -5} - grip, {19, -0.8F}, 1.5F, {Circle{0.5F}});
    frail.pins.push_back({static_cast<std::uint32_t>(frail.particles.size() - 1), grip, tug});
    add(std::move(frail));
    return webs;
}

} // namespace physics_scenes

// Every kind of joint.

#include "site.hpp"

namespace physics_scenes {
namespace {

using weft::DistanceJoint, weft::RevoluteJoint;

/// From the site's origin to the right.
std::vector<Entity> build_bridge(const Site& site, float span, int count) {
    const float length = span / static_cast<float>(count);
    Entity last = site.fixture({-1, 0}, {Box{{2, 0.8F}}});
    std::vector<Entity> planks;
    for (int index = 0; index < count; ++index) {
        const float left = static_cast<float>(index) * length;
        planks.push_back(site.body({{left + length / 2, 0}},
                                   {.shape = Box{.size = {length, 0.35F}, .rounding = 0.1F}, .density = 4}, {},
                                   {.linear_damping = 0.3F}));
        site.world->spawn(RevoluteJoint{site.ends(last, planks.back(), {left, 0})});
        last = planks.back();
    }
    // The far end hangs from a rope, which gives the bridge some slack.
    const Entity post = site.fixture({span + 1.6F, 0}, {Box{{2, 0.8F}}});
    site.world->spawn(
        DistanceJoint{.ends = site.ends(last, post, {span, 0}, {span + 0.6F, 0}), .limits = {.upper = 0.9F}});
    return planks;
}

/// With its hips at the site's origin.
std::vector<Entity> build_ragdoll(const Site& site) {
    std::vector<Entity> parts;
    const auto bone = [&](Vec2 from, Vec2 to, float radius) {
        const Vec2 half = (to - from) / 2;
        return parts.emplace_back(site.body({from + half}, {Capsule{-half, half, radius}}));
    };
    const auto hinge = [&](Entity a, Entity b, Vec2 at, float reach) {
        site.world->spawn(
            RevoluteJoint{.ends = site.ends(a, b, at), .limits = {-reach, reach}, .motor = {.max_force = 0.2F}});
    };
    const auto limb = [&](Entity from, Vec2 root, Vec2 step, float radius) {
        const Entity upper = bone(root, root + step, radius);
        hinge(from, upper, root, 1.1F);
        const Entity lower = bone(root + step, root + step * 2, radius * 0.85F);
        hinge(upper, lower, root + step, 1.3F);
    };

    const Entity trunk = bone({0, -0.2F}, {0, -1.3F}, 0.36F);
    const Entity head = parts.emplace_back(site.body({{0, -2.1F}}, {Circle{0.42F}}));
    hinge(trunk, head, {0, -1.7F}, 0.5F);
    for (const float side : {-1.0F, 1.0F}) {
        limb(trunk, {side * 0.4F, -1.35F}, {side * 0.7F, 0.2F}, 0.15F);
        limb(trunk, {side * 0.22F, 0.1F}, {side * 0.25F, 0.85F}, 0.19F);
    }
    return parts;
}

/// Standing on the site's origin.
Entity build_car(const Site& site) {
    const weft::Polygon outline{{{-2, 0.3F}, {-2, -0.4F}, {-1.2F, -1.1F}, {0.3F, -1.1F}, {2, -0.2F}, {2, 0.3F}}, 0.05F};
    const Entity car = site.body({{0, -1.3F}}, {outline});
    for (const float x : {-1.3F, 1.3F}) {
        const Entity wheel = site.body({{x, -0.6F}}, {.shape = Circle{0.6F}, .friction = 1.2F});
        site.world->spawn(
            weft::WheelJoint{.ends = site.ends(car, wheel, {x, -0.6F}), .limits = {-0.3F, 0.3F}, .motor = {6, 14}});
    }
    return car;
}

/// A crank about the site's origin, with a piston above it that tosses balls.
void build_engine(const Site& site, Machines& made) {
    const Vec2 pin{0, 1.2F};
    const Vec2 head{0, -3.4F};
    made.crank = site.body({}, {Circle{1.6F}});
    made.piston = site.body({head}, {Box{{3, 0.8F}}});
    site.world->spawn(RevoluteJoint{.ends = site.ends({}, made.crank, {}), .motor = {3, 2000}});
    site.world->spawn(DistanceJoint{site.ends(made.crank, made.piston, pin, head)});
    site.world->spawn(weft::PrismaticJoint{.ends = site.ends({}, made.piston, head), .axis = {0, 1}});
    for (const float side : {-1.0F, 1.0F}) site.fixture({side * 1.75F, -6.5F}, {Box{{0.3F, 7.5F}}});
    for (int ball = 0; ball < 6; ++ball) {
        const Vec2 at = Vec2{-0.9F, -4.4F} + weft::to_vec2({ball % 3, -(ball / 3)}) * 0.9F;
        site.body({at}, {.shape = Circle{0.4F}, .restitution = 0.3F});
    }
}

/// Sticks out to the left of the site's origin, with a weight on a spring at its tip.
void build_beam(const Site& site) {
    constexpr float length = 1.6F;
    Entity last;
    Vec2 tip;
    for (int index = 0; index < 4; ++index) {
        const Entity next = site.body({tip - Vec2{length / 2, 0}}, {.shape = Box{{length, 0.4F}}, .density = 4});
        site.world->spawn(weft::WeldJoint{.ends = site.ends(last, next, tip), .angular_spring = {20, 0.5F}});
        last = next;
        tip.x -= length;
    }
    const Vec2 hook = tip + Vec2{-2, 1};
    const Entity weight = site.body({hook}, {Box{{1, 1}, {0, 0.5F}}});
    site.world->spawn(DistanceJoint{.ends = site.ends(last, weight, tip, hook), .spring = {1, 0.05F}});
}

} // namespace

Machines machines(World& world, int planks, Vec2 origin) {
    const Site site{&world, origin};
    site.pit(19, 20);
    Machines made;
    made.planks = build_bridge(site.moved({-17, -10}), 19, planks);
    made.ragdoll = build_ragdoll(site.moved({-10, -17}));
    for (int crate = 0; crate < 3; ++crate)
        site.body({Vec2{-5, -12} + Vec2{0.5F, -1.6F} * static_cast<float>(crate)}, {Box{{1.2F, 1.2F}}});

    made.car = build_car(site.moved({-16, 0}));
    site.fixture({-8, 0}, {weft::Polygon{{{-3.5F, 0}, {0, -0.9F}, {3.5F, 0}}}});
    for (const float x : {0.0F, 1.5F, 3.0F, 4.5F}) site.body({{x, -1}}, {.shape = Box{{0.3F, 2}}, .density = 0.3F});

    build_engine(site.moved({14.5F, -2.2F}), made);
    build_beam(site.moved({19, -18.5F}));
    return made;
}

} // namespace physics_scenes

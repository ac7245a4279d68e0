#pragma once

// Polygons as people draw them, and the slow and plain way to tell what they cover.

#include "lab.hpp"

#include <weft/core/random.hpp>

#include <algorithm>

namespace physics_test {

struct DrawnPolygon {
    std::vector<weft::Vec2> points;
    std::optional<weft::IVec2> cell;

    template <class Visit>
    void each_edge(const Visit& visit) const {
        for (std::size_t i = 0; i < points.size(); ++i) visit(points[i], points[(i + 1) % points.size()]);
    }
    [[nodiscard]] bool holds(weft::Vec2 point) const {
        bool inside = false;
        each_edge([&](weft::Vec2 a, weft::Vec2 b) {
            if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
                inside = !inside;
        });
        return inside;
    }
    [[nodiscard]] bool has_edge_near(weft::Vec2 point, float reach) const {
        bool found = false;
        each_edge([&](weft::Vec2 a, weft::Vec2 b) {
            const float part = a == b ? 0 : weft::math::clamp(dot(point - a, b - a) / distance_squared(a, b), 0, 1);
            found = found || distance(point, lerp(a, b, part)) < reach;
        });
        return found;
    }
};

struct Drawing {
    std::vector<DrawnPolygon> polygons;

    [[nodiscard]] bool holds(weft::Vec2 point) const {
        return std::ranges::any_of(polygons, [&](const DrawnPolygon& each) { return each.holds(point); });
    }

    /// How far a ray goes before it is inside.
    [[nodiscard]] std::optional<float> entry(weft::Vec2 from, weft::Vec2 to) const {
        std::vector<float> parts{0, 1};
        for (const DrawnPolygon& polygon : polygons) {
            polygon.each_edge([&](weft::Vec2 a, weft::Vec2 b) {
                if ((cross(to - from, a - from) > 0) == (cross(to - from, b - from) > 0)) return;
                const float part = cross(a - from, b - a) / cross(to - from, b - a);
                if (part > 0 && part < 1) parts.push_back(part);
            });
        }
        std::ranges::sort(parts);
        for (std::size_t i = 1; i < parts.size(); ++i)
            if (parts[i] - parts[i - 1] > 1e-5F && holds(lerp(from, to, (parts[i - 1] + parts[i]) / 2)))
                return parts[i - 1] * distance(from, to);
        return {};
    }

    /// Tries random points and rays in a circle. Returns how many of the rays hit.
    int expect_alike(const weft::Colliders& colliders, weft::Random& random, weft::Vec2 center, float radius,
                     int tries) const {
        constexpr float close = 0.03F;
        int hits = 0;
        for (int attempt = 0; attempt < tries; ++attempt) {
            const weft::Vec2 from = center + random.in_circle(radius);
            const weft::Vec2 to = center + random.in_circle(radius);
            if (std::ranges::any_of(polygons, [&](const auto& each) { return each.has_edge_near(from, close); }))
                continue;
            std::vector<std::optional<weft::IVec2>> holders;
            for (const DrawnPolygon& polygon : polygons)
                if (polygon.holds(from) && (holders.empty() || holders.back() != polygon.cell))
                    holders.push_back(polygon.cell);
            std::vector<std::optional<weft::IVec2>> found;
            for (const weft::Overlap& overlap : colliders.at(from)) found.push_back(overlap.cell);
            EXPECT_EQ(found, holders) << "at " << from.x << ", " << from.y;
            if (!holders.empty()) continue;

            const std::optional<weft::RayHit> hit = colliders.cast_ray(from, to);
            EXPECT_NEAR(hit ? hit->distance : -1, entry(from, to).value_or(-1), close) << "attempt " << attempt;
            if (!hit) continue;
            ++hits;
            EXPECT_TRUE(std::ranges::any_of(polygons, [&](const DrawnPolygon& each) {
                return each.cell == hit->cell && each.has_edge_near(hit->point, close);
            }));
        }
        return hits;
    }
};

/// Between (0, 0) and (1, 1). With its points on a coarse grid it repeats them, folds back, and touches itself.
inline std::vector<weft::Vec2> scribble(weft::Random& random, bool on_grid) {
    std::vector<weft::Vec2> points{{0, 0}, {1, 0.25F}};
    for (int count = random.range(2, 11); count > 0; --count) {
        points.push_back(on_grid ? to_vec2(weft::IVec2{random.range(0, 5), random.range(0, 5)}) / 4
                                 : weft::Vec2{random.unit(), random.unit()});
    }
    points.push_back({0.125F, 1});
    if (random.chance(0.5F)) std::ranges::reverse(points);
    return points;
}

/// Sends a box, a ball and a character along straight ground that starts at the origin and is 600 long.
template <class Build>
void expect_nothing_to_catch(const Build& build_ground, weft::Vec2 along = {1, 0}) {
    const weft::Vec2 up = -perpendicular(along);
    for (const weft::Geometry& shape : {weft::Geometry(weft::Box{{20, 20}}), weft::Geometry(weft::Circle{10})}) {
        Lab lab({.gravity = up * -980});
        build_ground(lab);
        const weft::Entity body =
            lab.world.spawn(weft::Transform{along * 40 + up * 10, angle_of(along)}, weft::Body{.can_sleep = false},
                            weft::Collider{.shape = shape, .friction = 0});
        lab.run(10);
        lab.world.get<weft::Velocity>(body).linear = along * 430;
        for (int tick = 0; tick < 70; ++tick) {
            lab.run();
            ASSERT_NEAR(dot(lab.velocity(body), along), 430, 0.1) << tick;
            ASSERT_NEAR(dot(lab.position(body), up), 10, 0.2) << tick;
        }
        EXPECT_EQ(lab.began.size(), 1U);
        EXPECT_TRUE(lab.ended.empty() && lab.faults.empty());
    }

    Lab lab;
    build_ground(lab);
    const weft::Entity hero = lab.spawn(along * 30 - weft::Vec2{0, 16}, weft::Collider{weft::Box{{12, 16}}},
                                        weft::Character{.move = {300, 0}, .step_height = 0});
    lab.run(20);
    for (int tick = 0; tick < 70; ++tick) {
        lab.run();
        const weft::CharacterState& state = lab.world.get<const weft::Character>(hero).state;
        ASSERT_TRUE(state.grounded && !state.wall) << tick;
        ASSERT_LT(distance(state.ground_normal, up), 1e-3F) << tick;
        ASSERT_NEAR(lab.velocity(hero).x, 300, 0.01) << tick;
    }
}

} // namespace physics_test

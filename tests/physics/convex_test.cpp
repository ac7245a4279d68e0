// Convex forms against brute force. The solver hides small errors in these, so they are tested from the inside.

#include "../../src/physics/manifold.hpp"
#include "../../src/physics/sweep.hpp"

#include <weft/core/random.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

namespace {

using namespace weft;
using namespace weft::detail::physics;
using testing::HasSubstr;

constexpr float margin = 2;
constexpr float slop = 0.5F;

std::vector<Vec2> corners_of(const Form& form, Vec2 origin) {
    const Vec2 half = form.half;
    std::vector<Vec2> corners{-half, {half.x, -half.y}, half, {-half.x, half.y}};
    if (form.kind == FormKind::Polygon) corners = form.data->points;
    for (Vec2& corner : corners) corner = (form.pose.position - origin) + turned(corner, form.pose.turn);
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    return corners;
}

float gap_along(Vec2 axis, const std::vector<Vec2>& first, const std::vector<Vec2>& second) {
    float end = -math::infinity;
    float start = math::infinity;
    for (const Vec2 corner : first) end = math::max(end, dot(corner, axis));
    for (const Vec2 corner : second) start = math::min(start, dot(corner, axis));
    return start - end;
}

/// The distance or depth is the greatest gap along any axis. This tries every axis that two corners suggest.
float true_gap(const Form& first, const Form& second) {
    const std::vector<Vec2> one = corners_of(first, first.pose.position);
    const std::vector<Vec2> other = corners_of(second, first.pose.position);
    float gap = gap_along({1, 0}, one, other);
    const auto try_axis = [&](Vec2 axis) {
        if (length_squared(axis) > 1e-20F) gap = math::max(gap, gap_along(axis / length(axis), one, other));
    };
    for (const Vec2 a : one)
        for (const Vec2 b : other) try_axis(b - a);
    for (const auto& corners : {one, other}) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
            try_axis(perpendicular(edge));
            try_axis(-perpendicular(edge));
        }
    }
    return gap - first.radius - second.radius;
}

Form dot_at(Vec2 point) {
    return {.pose = {point}};
}

class Convex : public testing::Test {
protected:
    Form place(const Geometry& shape, Vec2 position = {}, float rotation = 0) {
        Form form;
        EXPECT_EQ(make_form(shape, {position, turn_of(rotation)}, nullptr, &data_.emplace_back(), form), "");
        return form;
    }

    std::string problem_with(const Geometry& shape, const Pose& pose = {}) {
        Form form;
        return make_form(shape, pose, nullptr, &reused_, form);
    }

    /// Tidy forms have whole sizes and stand upright on a grid, where faces are parallel and corners coincide.
    Form any_form(float spread, bool tidy) {
        const auto number = [&](float low, float high) {
            const float value = random.range(low, high);
            return tidy ? math::round(value / 4) * 4 : value;
        };
        const Vec2 size{number(4, 40), number(4, 40)};
        const float rounding =
            random.chance(0.6F) ? 0 : math::min(size.x, size.y) / (random.chance(0.8F) ? 4.0F : 2.0F);
        Polygon polygon{.rounding = rounding};
        for (float angle = 0; angle < 6; angle += random.range(0.5F, 2.5F))
            polygon.points.push_back(direction(angle) * size);
        const std::array<Geometry, 6> shapes{Circle{size.x / 2},
                                             Box{size},
                                             Box{.size = size, .rounding = rounding},
                                             Capsule{{0, 0}, {size.x, 0}, size.y / 4},
                                             Segment{{0, 0}, {0, size.y}},
                                             polygon};
        const Vec2 position{number(-spread, spread), number(-spread, spread)};
        const float rotation = tidy ? 0 : random.range(-4.0F, 4.0F);
        const float nudge = random.chance(0.3F) ? random.range(-0.002F, 0.002F) : 0;
        return place(random.pick(shapes), position, rotation + nudge);
    }

    Random random = Random::seeded(6);

private:
    std::deque<FormData> data_;
    FormData reused_;
};

TEST_F(Convex, UnsoundShapesSayWhatIsWrong) {
    const float nan = math::sqrt(-1.0F);
    for (const Geometry& shape :
         std::vector<Geometry>{Circle{0}, Circle{-1}, Box{{10, 0}}, Box{{-1, -1}}, Capsule{{0, 0}, {5, 5}, 0},
                               Segment{{3, 3}, {3, 3}}, Polygon{}, Polygon{{{0, 0}, {1, 1}}},
                               Polygon{{{0, 0}, {1, 1}, {3, 3}}}, Polygon{{{2, 2}, {2, 2}, {2, 2}}}})
        EXPECT_THAT(problem_with(shape), HasSubstr("no size"));
    for (const float bad : {nan, math::infinity, 2e9F}) {
        for (const Geometry& shape : std::vector<Geometry>{
                 Circle{bad}, Circle{1, {0, bad}}, Box{{bad, 1}}, Box{{1, 1}, {bad, 0}}, Box{{1, 1}, {}, bad},
                 Box{{1, 1}, {}, 0, bad}, Capsule{{bad, 0}, {}, 1}, Capsule{{}, {1, 0}, bad}, Segment{{}, {0, bad}},
                 Polygon{{{0, 0}, {1, 0}, {0, bad}}}, Polygon{{{0, 0}, {1, 0}, {0, 1}}, bad}})
            EXPECT_THAT(problem_with(shape), HasSubstr("NaN, infinite or beyond"));
        EXPECT_THAT(problem_with(Circle{1}, {{bad, 0}}), HasSubstr("position"));
    }
    EXPECT_THAT(problem_with(Circle{1}, {{}, turn_of(nan)}), HasSubstr("rotation"));
    EXPECT_THAT(problem_with(Box{.size = {10, 4}, .rounding = 3}), HasSubstr("rounding"));
    EXPECT_THAT(problem_with(Polygon{{{0, 0}, {1, 0}, {0, 1}}, -1}), HasSubstr("rounding"));
}

TEST_F(Convex, DentsBowTiesSpikesAndStarsAreRefusedEveryTime) {
    const Polygon sound{{{0, 0}, {9, 0}, {0, 9}}};
    Polygon star;
    for (const float i : {0.0F, 2.0F, 4.0F, 1.0F, 3.0F}) star.points.push_back(direction(i * math::tau / 5) * 10);
    for (const Polygon& polygon : {Polygon{{{0, 0}, {9, 0}, {4, 4}, {0, 9}}}, Polygon{{{0, 0}, {9, 9}, {9, 0}, {0, 9}}},
                                   Polygon{{{0, 0}, {20, 0}, {9, 0}, {9, 9}}}, star}) {
        EXPECT_EQ(problem_with(sound), "");
        EXPECT_THAT(problem_with(polygon), HasSubstr("concave"));
        EXPECT_THAT(problem_with(polygon), HasSubstr("concave"));
    }
}

TEST_F(Convex, OnlyTrueCornersCountTowardsAPolygonsLimit) {
    Polygon round;
    for (int i = 0; i < 65; ++i) round.points.push_back(direction(static_cast<float>(i) * math::tau / 65) * 50);
    EXPECT_THAT(problem_with(round), HasSubstr("more than 64"));
    round.points.pop_back();
    EXPECT_EQ(problem_with(round), "");

    const std::array<Vec2, 3> corners{{{0.3F, 0.1F}, {1.7F, 70.9F}, {90.1F, 33.3F}}};
    Polygon triangle;
    for (std::size_t side = 0; side < 3; ++side) {
        for (int i = 0; i <= 40; ++i)
            triangle.points.push_back(lerp(corners[side], corners[(side + 1) % 3], static_cast<float>(i) / 40));
    }
    std::ranges::rotate(triangle.points, triangle.points.begin() + 17);
    EXPECT_THAT(place(triangle).data->points, testing::UnorderedElementsAreArray(corners));
}

TEST_F(Convex, BulkAndBoundsAgreeWithSampling) {
    for (int trial = 0; trial < 24; ++trial) {
        SCOPED_TRACE(trial);
        const Form form = any_form(20, false);
        const Bulk bulk = bulk_of(form);
        if (form.kind == FormKind::Capsule && form.radius == 0) {
            EXPECT_EQ(bulk.area, 0);
            continue;
        }
        // Thin slices about the centre, each as long as a ray from outside finds it.
        constexpr int slices = 2000;
        constexpr float slice = math::tau / slices;
        const Vec2 center = form.pose.position + bulk.center;
        Bulk sum{.inner = math::infinity};
        Bounds bounds = Bounds::around(center);
        for (int i = 0; i < slices; ++i) {
            const Vec2 out = direction(static_cast<float>(i) * slice) * 100;
            const Vec2 edge = sweep(form, dot_at(center + out), -out, 0).value().point;
            const float reach = distance(center, edge);
            const float area = reach * reach * slice / 2;
            sum = {sum.area + area, sum.center + (edge - center) * (area * 2 / 3),
                   sum.moment + area * reach * reach / 2, math::min(sum.inner, reach), math::max(sum.outer, reach)};
            bounds = bounds.joined(Bounds::around(edge));
        }
        EXPECT_NEAR(bulk.area, sum.area, sum.area * 1e-3F);
        EXPECT_NEAR(bulk.moment, sum.moment, sum.moment * 2e-3F);
        EXPECT_LT(length(sum.center / sum.area), 0.01F);
        EXPECT_NEAR(bulk.inner, sum.inner, 0.01F);
        EXPECT_NEAR(bulk.outer, sum.outer, 0.3F);
        EXPECT_TRUE(bounds_of(form).grown(1e-3F).encloses(bounds));
        EXPECT_TRUE(bounds.grown(0.3F).encloses(bounds_of(form)));
    }
}

TEST_F(Convex, ManifoldsAgreeWithBruteForce) {
    int touching = 0;
    for (int trial = 0; trial < 6000; ++trial) {
        const Form first = any_form(20, trial % 2 == 0);
        const Form second = any_form(20, trial % 2 == 0);
        const float ahead = trial % 3 == 0 ? 0 : margin;
        const float tolerance = ahead / 40 + 2e-4F;
        const float gap = true_gap(first, second);
        const Manifold manifold = collide(first, second, ahead);
        if (manifold.count == 0) {
            if (gap > ahead - tolerance) continue;
            // Only sharp corners that graze are let by.
            ASSERT_TRUE(ahead > 0 && first.radius + second.radius == 0 && gap > -ahead / 4) << trial;
            continue;
        }
        ++touching;
        const Vec2 normal = manifold.normal;
        ASSERT_NEAR(length(normal), 1, 1e-5F) << trial;
        ASSERT_NEAR(manifold.gaps[manifold.deepest()], gap, tolerance) << trial;
        ASSERT_NEAR(gap_along(normal, corners_of(first, {}), corners_of(second, {})) - first.radius - second.radius,
                    gap, tolerance)
            << trial;
        for (std::size_t i = 0; i < static_cast<std::size_t>(manifold.count); ++i) {
            ASSERT_LE(manifold.gaps[i], ahead) << trial;
            const Vec2 half_gap = normal * (manifold.gaps[i] / 2);
            ASSERT_LT(true_gap(first, dot_at(manifold.points[i] - half_gap)), 1e-3F) << trial;
            ASSERT_LT(true_gap(second, dot_at(manifold.points[i] + half_gap)), 1e-3F) << trial;
        }
        if (manifold.count == 2) {
            ASSERT_GE(cross(normal, manifold.points[1] - manifold.points[0]), -1e-4F) << trial;
        }
    }
    EXPECT_GT(touching, 2000);
}

TEST_F(Convex, APairHasTheSameManifoldInAnyCompany) {
    std::vector<Form> forms;
    forms.reserve(50);
    for (int i = 0; i < 50; ++i) forms.push_back(any_form(20, i % 2 == 0));
    forms.push_back(place(Box{{100'000, 20}}, {40'000, 0}));
    std::vector<FormPair> pairs;
    for (const Form& first : forms)
        for (const Form& second : forms) pairs.push_back({&first, &second});
    std::vector<Manifold> manifolds(pairs.size());
    collide_all(pairs, margin, manifolds);
    const auto all_of = [](const Manifold& each) { return std::tie(each.count, each.normal, each.points, each.gaps); };
    for (std::size_t i = 0; i < pairs.size(); ++i)
        ASSERT_EQ(all_of(manifolds[i]), all_of(collide(*pairs[i].first, *pairs[i].second, margin))) << i;
}

TEST_F(Convex, FlatSidesRestOnTwoPointsHoweverTheyJitter) {
    const std::vector<std::pair<Geometry, float>> shapes{{Box{{40, 20}}, 10},
                                                         {Box{.size = {40, 20}, .rounding = 4}, 10},
                                                         {Capsule{{-20, 0}, {20, 0}, 10}, 10},
                                                         {Polygon{{{-20, -10}, {20, -10}, {20, 10}, {-20, 10}}}, 10},
                                                         {Segment{{-20, 0}, {20, 0}}, 0.2F}};
    for (const auto& [lower, below] : shapes) {
        for (const auto& [upper, above] : shapes) {
            for (int trial = 0; trial < 40; ++trial) {
                const float jitter = trial == 0 ? 0 : 0.002F;
                const Vec2 position = Vec2{0, -below - above} + random.in_circle(jitter * 50);
                const Manifold manifold =
                    collide(place(lower), place(upper, position, random.range(-jitter, jitter)), margin);
                ASSERT_EQ(manifold.count, 2) << lower.index() << " " << upper.index() << " " << trial;
                ASSERT_EQ(manifold.normal, (Vec2{0, -1})) << lower.index() << " " << upper.index() << " " << trial;
                ASSERT_GT(manifold.points[1].x - manifold.points[0].x, 31);
            }
        }
    }
}

TEST_F(Convex, CoresThatTouchAtACornerPartTheShortWay) {
    for (int trial = 0; trial < 3000; ++trial) {
        const Vec2 size{random.range(2.0F, 9.0F), random.range(20.0F, 50.0F)};
        const Form polygon = place(Polygon{{{0, 0}, {-size.x, size.y}, {-9, -size.y}}, 1});
        const Form capsule = place(Capsule{{0, 0}, {12, 0}, 6}, {}, random.range(-0.01F, 0.01F));
        const Vec2 normal = collide(polygon, capsule, 0).normal;
        ASSERT_NEAR(gap_along(normal, corners_of(polygon, {}), corners_of(capsule, {})), 0, 1e-3F) << trial;
    }
}

TEST_F(Convex, ATinyShapeKeepsItsPrecisionOnAHugeFloor) {
    const Form floor = place(Box{{100'000, 100}}, {-45'000, 50});
    for (const Geometry& shape : std::vector<Geometry>{Box{{0.02F, 0.02F}}, Capsule{{-0.01F, 0}, {0.01F, 0}, 0.01F}}) {
        const Form tiny = place(shape, {0.123F, -0.009F}, 0.01F);
        for (const Manifold& manifold : {collide(floor, tiny, 0.02F), collide(tiny, floor, 0.02F)}) {
            ASSERT_EQ(manifold.count, 2);
            EXPECT_EQ(math::abs(manifold.normal.y), 1);
            EXPECT_NEAR(manifold.gaps[manifold.deepest()], -0.0011F, 1e-6F);
            EXPECT_NEAR(manifold.points[manifold.deepest()].x, 0.133F, 2e-4F);
        }
    }
}

TEST_F(Convex, ABoxSlidesOnToTheNextSlabWithoutMeetingItsSide) {
    for (const Geometry& shape :
         std::vector<Geometry>{Box{{40, 40}}, Polygon{{{-20, -20}, {20, -20}, {20, 20}, {-20, 20}}}}) {
        const Form slab = place(shape, {20, 20});
        for (const float sunk : {-0.3F, 0.0F, 0.01F, 0.3F}) {
            for (int step = -60; step < 60; ++step) {
                const Form box = place(shape, {-20 + static_cast<float>(step) / 20, sunk - 20}, 0.001F);
                for (const Manifold& manifold : {collide(slab, box, margin), collide(box, slab, margin)}) {
                    ASSERT_TRUE(manifold.count == 0 || math::abs(manifold.normal.y) > 0.99F) << sunk << " " << step;
                    ASSERT_TRUE(manifold.count > 0 || step < 12) << sunk << " " << step;
                }
            }
            EXPECT_FALSE(time_of_impact(slab, place(shape, {-50, sunk - 20}), {{-50, sunk - 20}, {100, 0}}, slop));
        }
    }
}

TEST_F(Convex, SweepsAgreeWithBruteForce) {
    int hits = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const bool tidy = trial % 2 == 0;
        const Form target = any_form(10, tidy);
        const Form start = any_form(60, tidy);
        const Form mover = trial % 5 == 0 ? dot_at(start.pose.position) : start;
        Vec2 motion = random.in_circle(60) - mover.pose.position;
        if (tidy) motion = to_vec2(floor_to_int(motion / 32)) * 32;
        const float skin = trial % 3 == 0 ? 0.5F : 0;
        if (true_gap(target, mover) < skin + 1e-3F) continue;
        const std::optional<Hit> hit = sweep(target, mover, motion, skin);
        const Vec2 way = motion * (hit ? hit->fraction : 1);
        for (int i = 1; i <= 12; ++i)
            ASSERT_GT(true_gap(target, mover.moved(way * (static_cast<float>(i) / 12))), skin - 1e-3F) << trial;
        if (!hit) continue;
        ++hits;
        const Form there = mover.moved(way);
        ASSERT_NEAR(true_gap(target, there), skin, 1e-3F) << trial;
        ASSERT_LE(dot(hit->normal, motion), 0) << trial;
        ASSERT_NEAR(gap_along(hit->normal, corners_of(target, {}), corners_of(there, {})),
                    skin + target.radius + mover.radius, 2e-3F)
            << trial;
        ASSERT_NEAR(true_gap(target, dot_at(hit->point)), 0, 1e-3F) << trial;
        ASSERT_NEAR(true_gap(there, dot_at(hit->point)), skin, 1e-3F) << trial;
    }
    EXPECT_GT(hits, 400);
}

TEST_F(Convex, WithinTheSkinOnlyClosingInIsAHit) {
    for (int trial = 0; trial < 300; ++trial) {
        const float slope = random.range(-3.0F, 3.0F);
        const Vec2 along = direction(slope);
        const Vec2 up = -perpendicular(along);
        const Form ground = place(Box{{2000, 100}}, up * -50, slope);
        const Geometry shape = trial % 2 == 0 ? Geometry{Circle{10}} : Geometry{Box{{20, 20}}};
        const Form mover = place(shape, up * random.range(9.0F, 10.49F), slope);
        EXPECT_FALSE(sweep(ground, mover, along * 300, 0.5F));
        EXPECT_FALSE(sweep(ground, place(shape, up * 10.5F, slope), along * 300, 0.5F));
        EXPECT_FALSE(sweep(ground, mover, along * 30 + up, 0.5F));
        EXPECT_EQ(sweep(ground, mover, along * 30 - up, 0.5F).value().fraction, 0);
    }
}

TEST_F(Convex, NoRaySlipsBetweenSegmentsThatShareAnEnd) {
    for (int trial = 0; trial < 3000; ++trial) {
        const Vec2 joint = random.in_circle(5000);
        const Vec2 along = random.direction();
        const Form one = place(Segment{joint - rotate(along, random.range(-0.3F, 0.3F)) * 70, joint});
        const Form other = place(Segment{joint, joint + along * 300});
        const Vec2 from = joint + rotate(along, random.range(0.6F, 2.5F)) * 100;
        const Vec2 motion = (joint - from) * 2;
        ASSERT_TRUE(sweep(one, dot_at(from), motion, 0) || sweep(other, dot_at(from), motion, 0)) << trial;
    }
}

TEST_F(Convex, ASpinningFormStopsJustShortOfItsTarget) {
    int hits = 0;
    for (int trial = 0; trial < 700; ++trial) {
        const Form target = any_form(10, false);
        const Form mover = any_form(60, false);
        const Vec2 center = mover.pose.position + random.in_circle(10);
        const Vec2 aim = random.in_circle(40) - center;
        const Path path{center, aim * random.range(0.0F, 3.0F), random.range(-6.0F, 6.0F)};
        if (true_gap(target, mover) < slop + 1e-3F) continue;
        const std::optional<Hit> hit = time_of_impact(target, mover, path, slop);
        const float end = hit ? hit->fraction : 1;
        for (int i = 1; i <= 30; ++i)
            ASSERT_GT(true_gap(target, path.at(mover, end * static_cast<float>(i) / 30)), hit ? 0 : -slop) << trial;
        if (!hit) continue;
        ++hits;
        ASSERT_LT(true_gap(target, path.at(mover, end)), slop) << trial;
        ASSERT_LT(true_gap(target, dot_at(hit->point)), 1e-3F) << trial;
    }
    EXPECT_GT(hits, 200);
}

TEST_F(Convex, EveryResultIsFiniteAtTheLimitsOfSizeAndPlace) {
    const auto extreme = [&] { return random.pick(std::array{2e-6F, 1e-3F, 1.0F, 1e4F, 9e8F}); };
    const auto anywhere = [&] {
        const float reach = random.chance(0.3F) ? 0 : extreme();
        return random.direction() * reach;
    };
    const auto any_extreme_form = [&] {
        const Vec2 size{extreme(), extreme()};
        const std::array<Geometry, 5> shapes{Circle{size.x}, Box{size}, Capsule{{}, {size.x, 0}, size.y},
                                             Segment{{}, size},
                                             Polygon{{{-size.x, 0}, {size.x, 0}, {0, size.x}}, size.y}};
        const Vec2 position = anywhere();
        const float rotation = random.chance(0.5F) ? 0 : random.unit();
        return place(random.pick(shapes), position, rotation);
    };
    for (int trial = 0; trial < 4000; ++trial) {
        const Form first = any_extreme_form();
        const Form second = any_extreme_form();
        const Bulk bulk = bulk_of(first);
        ASSERT_TRUE(math::is_finite(bulk.moment) && bulk.moment >= 0 && is_finite(bulk.center)) << trial;
        if (const Manifold manifold = collide(first, second, margin); manifold.count > 0) {
            ASSERT_NEAR(length(manifold.normal), 1, 1e-4F) << trial;
            ASSERT_TRUE(is_finite(manifold.points[0]) && math::is_finite(manifold.gaps[0])) << trial;
        }
        const Path path{second.pose.position, anywhere(), random.range(-1.0F, 1.0F)};
        for (const auto& hit : {sweep(first, second, path.motion, 0), time_of_impact(first, second, path, slop)}) {
            if (!hit) continue;
            ASSERT_NEAR(length(hit->normal), 1, 1e-4F) << trial;
            ASSERT_TRUE(hit->fraction >= 0 && hit->fraction <= 1 && is_finite(hit->point)) << trial;
        }
    }
}

TEST_F(Convex, AFormThatAlreadyTouchesMayRollButNotPassThrough) {
    const Form wall = place(Segment{{-5000, 0}, {5000, 0}});
    for (const float height : {10.2F, 9.0F, 2.0F, 0.3F}) {
        const Form box = place(Box{{20, 20}}, {0, -height});
        EXPECT_FALSE(time_of_impact(wall, box, {{0, -height}, {500, 0}, 1}, slop));
        const Path through{{0, -height}, {100, 500}, 1};
        EXPECT_LT(through.at(box, time_of_impact(wall, box, through, slop).value().fraction).pose.position.y, 0);
    }
}

} // namespace

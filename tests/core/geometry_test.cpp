#include <weft/core/mat.hpp>
#include <weft/core/quat.hpp>
#include <weft/core/random.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/vec.hpp>

#include <gtest/gtest.h>

using weft::Affine2, weft::DVec3, weft::Mat4, weft::Quat, weft::Rect, weft::Vec2, weft::Vec3, weft::Vec4;
namespace math = weft::math;

namespace {

constexpr float quarter_turn = math::pi / 2;

template <class Vector>
testing::AssertionResult close_to(Vector actual, Vector expected) {
    const auto gap = weft::length(actual - expected);
    return gap < 1e-4 ? testing::AssertionSuccess() : testing::AssertionFailure() << "off by " << gap;
}

Quat random_rotation(weft::Random& random) {
    const Vec3 axis = random.direction3();
    return Quat::from_axis_angle(axis, random.range(-7.0F, 7.0F));
}

} // namespace

TEST(Vec, ArithmeticWorksByComponent) {
    static_assert(Vec2{1, 2} + Vec2{3, 4} * 2 == Vec2{7, 10});
    static_assert(Vec3{1, 2, 3} * Vec3{2, 3, 4} - Vec3{2, 4, 6} / 2 == Vec3{1, 4, 9});
    static_assert(-weft::IVec3{1, 2, 3} * 2 == weft::IVec3{-2, -4, -6});
    EXPECT_EQ(weft::dot(Vec4{1, 2, 3, 4}, Vec4{5, 6, 7, 8}), 70);
    EXPECT_EQ(weft::cross(Vec3{1, 2, 3}, Vec3{4, 5, 6}), (Vec3{-3, 6, -3}));
    EXPECT_EQ(weft::distance(Vec2{1, 1}, Vec2{4, 5}), 5);
    EXPECT_EQ(weft::distance(DVec3{1e12, 0, 0}, DVec3{1e12 + 0.25, 0, 0}), 0.25);
    EXPECT_EQ(weft::floor_to_int(Vec2{-0.5F, 1.5F}), (weft::IVec2{-1, 1}));
}

TEST(Vec, NormalizeIsSafeAtEverySize) {
    EXPECT_EQ(weft::normalize(Vec2{}), Vec2{});
    EXPECT_EQ(weft::normalize(DVec3{}), DVec3{});
    EXPECT_EQ(weft::normalize(Vec2{math::infinity, 1}), Vec2{});
    EXPECT_EQ(weft::normalize(Vec3{math::log(-1), 1, 0}), Vec3{});
    EXPECT_TRUE(close_to(weft::normalize(Vec2{3e-30F, 4e-30F}), {0.6F, 0.8F}));
    EXPECT_TRUE(close_to(weft::normalize(Vec3{3e30F, 0, 4e30F}), {0.6F, 0, 0.8F}));
    EXPECT_TRUE(close_to(weft::normalize(DVec3{0, 3e200, 4e200}), {0, 0.6, 0.8}));
}

TEST(Vec, PositiveAnglesTurnClockwiseOnScreen) {
    EXPECT_TRUE(close_to(weft::rotate(Vec2{2, 1}, quarter_turn), {-1, 2}));
    EXPECT_GT(weft::cross(Vec2{1, 0}, weft::direction(1)), 0);
    EXPECT_FLOAT_EQ(weft::angle_of(weft::direction(-2)), -2);
}

TEST(Vec, LimitsNeverOvershoot) {
    EXPECT_TRUE(close_to(weft::clamp_length(Vec2{30, 40}, 5), {3, 4}));
    EXPECT_EQ(weft::clamp_length(Vec2{1, 1}, 5), (Vec2{1, 1}));
    EXPECT_TRUE(close_to(weft::move_towards({}, {30, 40}, 5), {3, 4}));
    EXPECT_EQ(weft::move_towards({}, {3, 4}, 50), (Vec2{3, 4}));
    EXPECT_EQ(weft::bounce(Vec2{1, 2}, Vec2{0, -1}), (Vec2{1, -2}));
}

TEST(Rect, NeighboursShareNoPoint) {
    const Rect left{{0, 0}, {10, 10}};
    const Rect right = left.moved({10, 0});
    EXPECT_FALSE(left.contains({10, 5}));
    EXPECT_TRUE(right.contains({10, 5}));
    EXPECT_FALSE(left.overlaps(right));
    EXPECT_TRUE(left.overlaps(right.grown(1)));
    EXPECT_FALSE(left.overlaps({{5, 5}, {0, 0}}));
    EXPECT_TRUE(weft::intersection(left, right.moved({5, 20})).empty());
}

TEST(Rect, CombinesAndShrinks) {
    const Rect a = Rect::from_corners({10, 0}, {0, 10});
    const Rect b = Rect::centered({10, 10}, {4, 6});
    EXPECT_EQ(weft::intersection(a, b), (Rect{{8, 7}, {2, 3}}));
    EXPECT_EQ(weft::enclosing(a, b), (Rect{{0, 0}, {12, 13}}));
    EXPECT_EQ(weft::enclosing({}, b), b);
    EXPECT_TRUE(a.encloses(a) && !a.encloses(b));
    EXPECT_EQ(a.grown(-20), (Rect{{5, 5}, {0, 0}}));
    EXPECT_EQ(a.clamp({-5, 20}), (Vec2{0, 10}));
}

TEST(Quat, IsRightHandedAndAppliesItsRightSideFirst) {
    const Quat about_y = Quat::from_axis_angle({0, 5, 0}, quarter_turn);
    const Quat about_z = Quat::from_axis_angle({0, 0, 1}, quarter_turn);
    EXPECT_TRUE(close_to(weft::rotate({1, 0, 0}, about_y), {0, 0, -1}));
    EXPECT_TRUE(close_to(weft::rotate({1, 0, 0}, about_y * about_z), {0, 1, 0}));
    EXPECT_TRUE(close_to(weft::rotate({0, 0, -1}, Quat::from_euler(quarter_turn, math::pi / 6)), {-0.86603F, 0.5F, 0}));
    EXPECT_EQ(Quat::from_axis_angle({}, 1), Quat{});
}

TEST(Quat, BetweenAndLookingReachAnyDirection) {
    auto random = weft::Random::seeded(1);
    for (int i = 0; i < 500; ++i) {
        const Vec3 from = random.direction3();
        const Vec3 other = random.direction3();
        for (const Vec3 to : {other, from, -from, weft::normalize(other * 1e-5F - from), Vec3{0, -1, 0}}) {
            ASSERT_TRUE(close_to(weft::rotate(from, Quat::between(from, to)), to));
            ASSERT_TRUE(close_to(weft::rotate({0, 0, -1}, Quat::looking(to)), to));
            ASSERT_NEAR(weft::rotate({1, 0, 0}, Quat::looking(to)).y, 0, 1e-4);
            ASSERT_GT(weft::rotate({0, 1, 0}, Quat::looking(to)).y, -1e-4);
        }
    }
}

TEST(Quat, SlerpTurnsTheShortWayAtASteadyRate) {
    const Quat to = Quat::from_axis_angle({0, 0, 1}, math::tau - 2);
    EXPECT_TRUE(close_to(weft::rotate({1, 0, 0}, weft::slerp({}, to, 0.25F)), {math::cos(0.5F), -math::sin(0.5F), 0}));
    EXPECT_EQ(weft::slerp(to, to, 0.3F), to);
}

TEST(Affine2, ScalesThenRotatesThenMoves) {
    const Affine2 m = Affine2::from_parts({10, 20}, quarter_turn, {2, 3});
    const Affine2 product = Affine2::translation({10, 20}) * Affine2::rotation(quarter_turn) * Affine2::scaling({2, 3});
    EXPECT_TRUE(close_to(m.transform_point({1, 1}), {7, 22}));
    EXPECT_TRUE(close_to(product.transform_point({1, 1}), {7, 22}));
    EXPECT_TRUE(close_to(weft::inverse(m).transform_point({7, 22}), {1, 1}));
    EXPECT_TRUE(close_to(Mat4::from_affine(m).transform_point({1, 1, 5}), {7, 22, 5}));
    EXPECT_TRUE(close_to(m.transform_bounds({{0, 0}, {1, 1}}).position, {7, 20}));
    EXPECT_TRUE(close_to(m.transform_bounds({{0, 0}, {1, 1}}).size, {3, 2}));
}

TEST(Mat4, AgreesWithQuaternionsAndUndoesItself) {
    auto random = weft::Random::seeded(2);
    for (int i = 0; i < 200; ++i) {
        const Quat turn = random_rotation(random);
        const Vec3 offset = random.direction3() * 5;
        const Vec3 point = random.direction3();
        const Mat4 model = Mat4::from_parts(offset, turn, {2, 3, -1});
        ASSERT_TRUE(close_to(model.transform_point(point), weft::rotate(point * Vec3{2, 3, -1}, turn) + offset));
        ASSERT_NEAR(weft::determinant(model), -6, 1e-4);
        const Mat4 m = Mat4::perspective(1, 1.5F, 1, 10) * model;
        ASSERT_TRUE(close_to(weft::inverse(m) * (m * Vec4{1, 2, 3, 4}), {1, 2, 3, 4}));
    }
}

TEST(Mat4, WhatHasNoInverseGivesZeroes) {
    EXPECT_EQ(weft::inverse(Mat4::scaling({1, 0, 1})), (Mat4{{}, {}, {}, {}}));
    EXPECT_EQ(weft::inverse(Affine2::scaling({0, 1})).transform_point({1, 2}), Vec2{});
}

TEST(Mat4, ProjectionsMapTheirVolumeToTheUnitCube) {
    const Mat4 lens = Mat4::perspective(quarter_turn, 2, 1, 100);
    EXPECT_TRUE(close_to(lens.transform_point({2, 1, -1}), {1, 1, -1}));
    EXPECT_TRUE(close_to(lens.transform_point({-200, 0, -100}), {-1, 0, 1}));
    EXPECT_TRUE(close_to(Mat4::perspective(1, 1, 1, math::infinity).transform_point({0, 0, -1e6F}), {0, 0, 1}));
    EXPECT_TRUE(close_to(Mat4::orthographic(0, 800, 600, 0, 2, 6).transform_point({0, 0, -2}), {-1, 1, -1}));
    EXPECT_TRUE(close_to(Mat4::look_at({5, 1, 0}, {0, 1, 0}).transform_point({0, 2, -1}), {1, 1, -5}));
}

#include <weft/core/color.hpp>

#include <gtest/gtest.h>

using weft::Color;
namespace colors = weft::colors;

TEST(Color, IsOpaqueWhiteUnlessToldOtherwise) {
    EXPECT_EQ(Color{}, colors::white);
    EXPECT_EQ(Color::from_hex(0x102030), (Color{16, 32, 48, 255}));
}

TEST(Color, FloatsAreRoundedAndClamped) {
    EXPECT_EQ(Color::from_floats(-1, 0.5F, 1e30F, weft::math::log(-1)), (Color{0, 128, 255, 0}));
    EXPECT_EQ(colors::black.with_alpha(0.2F), (Color{0, 0, 0, 51}));
    EXPECT_EQ(colors::black.with_alpha(0.2F).faded(2).a, 102);
}

TEST(Color, LerpStopsAtItsEnds) {
    EXPECT_EQ(weft::lerp(Color{0, 100, 200, 0}, Color{100, 100, 0, 200}, 0.25F), (Color{25, 100, 150, 50}));
    EXPECT_EQ(weft::lerp(colors::red, colors::blue, 7), colors::blue);
    EXPECT_EQ(weft::lerp(colors::red, colors::blue, -7), colors::red);
}

TEST(Color, TintingByWhiteChangesNothing) {
    EXPECT_EQ(colors::orange * colors::white, colors::orange);
    EXPECT_EQ((Color{128, 128, 0} * Color{128, 255, 9}), (Color{64, 128, 0}));
}

TEST(Color, HueGoesRoundThePrimaries) {
    EXPECT_EQ(Color::from_hsv(0, 1, 1), Color::from_hex(0xff0000));
    EXPECT_EQ(Color::from_hsv(1.0F / 6, 1, 1), Color::from_hex(0xffff00));
    EXPECT_EQ(Color::from_hsv(-1.0F / 3, 1, 0.2F), Color::from_hex(0x000033));
    EXPECT_EQ(Color::from_hsv(0.4F, 0, 1), colors::white);
}

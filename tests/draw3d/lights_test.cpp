#include "stage.hpp"

namespace stage {
namespace {

class Lights : public Stage {
protected:
    Lights() {
        look_down();
        add_floor();
    }
};

TEST_F(Lights, TheBrightestSunLightsBySlant) {
    canvas.light(SunLight{red, 0.1F}, {0, -1, 0});
    canvas.light(SunLight{colors::white, 0.8F}, {math::sqrt(3.0F), -1, 0});
    canvas.light(SunLight{blue, 0.9F}, {0, -1, 0});
    const Color floor = middle();
    EXPECT_NEAR(floor.r, shown(0.4), 2);
    EXPECT_NEAR(floor.b, shown(0.4), 2);
}

TEST_F(Lights, APointLightFadesWithTheSquareOfDistanceAndEndsAtItsRange) {
    canvas.light(PointLight{green, 2, 100}, {0, 2, 0});
    const Image image = picture();
    EXPECT_NEAR(at(image, {0, 0, 0}).g, shown(0.5), 2);
    EXPECT_NEAR(at(image, {2, 0, 0}).g, shown(0.25 * std::sqrt(0.5)), 4);
    EXPECT_EQ(at(image, {0, 0, 0}).r, 0);

    add_floor();
    canvas.light(PointLight{green, 20, 3}, {0, 2, 0});
    const Image short_range = picture();
    EXPECT_GT(at(short_range, {1.8, 0, 0}).g, 50);
    EXPECT_EQ(at(short_range, {2.3, 0, 0}), colors::black);
}

TEST_F(Lights, ASpotLightIsAPointLightWithinItsCone) {
    canvas.light(PointLight{colors::white, 8, 50}, {1, 4, 0});
    const Image point = picture();
    add_floor();
    canvas.light(SpotLight{colors::white, 8, 50, math::atan(0.5F), 0.5F}, {1, 4, 0}, {0, -3, 0});
    const Image spot = picture();
    EXPECT_THAT(at(spot, {1.5, 0, 0}), is_close_to(at(point, {1.5, 0, 0})));
    EXPECT_GT(at(spot, {2.5, 0, 0}).r, 20);
    EXPECT_LT(at(spot, {2.5, 0, 0}).r, at(point, {2.5, 0, 0}).r - 20);
    EXPECT_EQ(at(spot, {3.1, 0, 0}), colors::black);
}

TEST_F(Lights, TooManyLeaveOutTheFarthestAndAreReportedOnce) {
    const auto with = [&](int fillers) {
        add_floor();
        canvas.light(PointLight{red, 0.5F, 2}, {3, 1, 3});
        for (int index = 0; index < 200; ++index) canvas.light(PointLight{}, {500, 9, 0});
        for (int index = 0; index < fillers; ++index) canvas.light(PointLight{green, 0.01F, 2}, {0, 1, 0});
        return picture();
    };
    EXPECT_GT(at(with(63), {3, 0, 3}).r, 100);
    EXPECT_THAT(warnings.take(), IsEmpty());
    with(64);
    const Image crowded = with(64);
    EXPECT_EQ(at(crowded, {3, 0, 3}).r, 0);
    EXPECT_GT(at(crowded, {0, 0, 0}).g, 100);
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("the limit is 64")));
}

TEST_F(Lights, TheSkyLightsTopsAndTheGroundLightsUndersides) {
    const Sky sky{.zenith = colors::white, .horizon = colors::white, .ground = red, .ambient = 0.5F};
    canvas.sky(sky);
    EXPECT_NEAR(middle().g, shown(0.5), 1);
    canvas.set_camera({Transform3::looking({0, -3, 0}, {}), {}});
    canvas.sky(sky);
    canvas.mesh(cube, {}, {.roughness = 1});
    const Color underside = middle();
    EXPECT_NEAR(underside.r, shown(0.5), 1);
    EXPECT_LT(underside.g, 5);
}

TEST_F(Lights, LightBrighterThanWhiteSurvivesToBeExposed) {
    for (const float strength : {8.0F, 32.0F}) {
        canvas.set_camera({{.position = {0, 3, 5}}, {.exposure = 1.0F / 64}});
        canvas.mesh(cube, {.position = {0, 3, 0}}, {.glow = colors::white, .glow_strength = strength});
        EXPECT_NEAR(middle().r, shown(static_cast<double>(strength) / 64), 1);
    }
}

TEST_F(Lights, OnlyWhatIsBrighterThanWhiteBlooms) {
    const auto beside = [&](float strength, bool bloom) {
        canvas.quality.bloom = bloom;
        canvas.mesh(cube, {}, {.glow = colors::white, .glow_strength = strength});
        return at(picture(), {0.9, 0, 0}).r;
    };
    EXPECT_GT(beside(20, true), 40);
    EXPECT_EQ(beside(20, false), 0);
    EXPECT_EQ(beside(0.4F, true), 0);
}

} // namespace
} // namespace stage

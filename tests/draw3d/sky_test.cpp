#include "stage.hpp"

namespace stage {
namespace {

class Skies : public Stage {
protected:
    Image towards(Vec3 direction, const Sky& sky, float field_of_view = 1.1F) {
        canvas.set_camera({{.rotation = Quat::looking(direction)}, {.field_of_view = field_of_view}});
        canvas.sky(sky);
        return picture();
    }
};

TEST_F(Skies, RunFromTheGroundThroughTheHorizonToTheZenith) {
    const Sky sky{.zenith = {20, 60, 200}, .horizon = {180, 200, 220}, .ground = {90, 70, 30}};
    EXPECT_THAT(towards({0, 1, 0}, sky).at(32, 32), is_close_to(sky.zenith));
    EXPECT_THAT(towards({1, 0, 0}, sky, 0.01F).at(32, 32), is_close_to(sky.horizon));
    EXPECT_THAT(towards({0, -1, 0}, sky).at(32, 32), is_close_to(sky.ground));
}

TEST_F(Skies, ShowTheSunsDiscAtItsSizeUnlessSomethingIsInFront) {
    const Sky space{colors::black, colors::black, colors::black, 0, 0.1F};
    canvas.light(SunLight{}, {0, -1, 1});
    const Rect disc = support::ink_bounds(towards({0, 1, -1}, space, 0.4F), colors::black);
    EXPECT_NEAR(disc.size.x, 32, 2);
    EXPECT_NEAR(disc.center().y, 32, 1);
    canvas.light(SunLight{}, {0, -1, 1});
    canvas.mesh(ball, {.position = {0, 600, -600}, .scale = {50, 50, 50}}, unlit(middle_gray));
    EXPECT_THAT(towards({0, 1, -1}, space, 0.4F).at(32, 32), is_close_to(middle_gray));
}

TEST_F(Skies, ALowSunReddensItsSideAndAMoonDoesNot) {
    const auto warmth = [&](const SunLight& sun, float side) {
        canvas.light(sun, {0, -0.05F, 1});
        const Color low = towards({0.4F, 0.05F, side}, {}).at(32, 32);
        return low.r - low.b;
    };
    EXPECT_GT(warmth({}, -1), 30);
    EXPECT_LT(warmth({}, 1), 0);
    EXPECT_LT(warmth({Color::from_hex(0xa8c0ff), 0.2F}, -1), 0);
}

TEST_F(Skies, AMoonIsPaleAndMottledWhereASunIsBlinding) {
    const auto range = [&](const SunLight& sun) {
        canvas.light(sun, {0, -1, 1});
        const Image disc = towards({0, 1, -1}, {colors::black, colors::black}, 0.035F);
        const auto [darkest, brightest] = std::ranges::minmax(disc.pixels(), {}, &Color::g);
        EXPECT_GT(darkest.g, 130);
        return brightest.g - darkest.g;
    };
    EXPECT_GT(range({Color::from_hex(0xa8c0ff), 0.2F}), 30);
    EXPECT_LT(range({}), 8);
}

TEST_F(Skies, StarsAreScatteredPoints) {
    canvas.set_size({128, 128});
    const Image night = towards({0, 1, 0}, {.zenith = colors::black, .horizon = colors::black, .stars = 1}, 0.3F);
    const auto lit = std::ranges::count_if(night.pixels(), [](Color pixel) { return pixel.g > 40; });
    EXPECT_GT(lit, 15);
    EXPECT_LT(lit, 400);
}

TEST_F(Skies, CloudsCoverAsMuchAsIsAskedAndDrift) {
    const auto with = [&](float clouds) { return towards({0, 1, 0}, {.clouds = clouds}, 2.2F); };
    const Image clear = with(0);
    const Image some = with(0.4F);
    EXPECT_GT(differences(clear, some, 10), 4096 / 6);
    EXPECT_LT(differences(clear, some, 10), 4096 * 2 / 3);
    EXPECT_GT(differences(clear, with(1), 10), 4096 * 9 / 10);
    canvas.seconds = 20;
    EXPECT_GT(differences(some, with(0.4F), 10), 400);
}

TEST_F(Skies, FogBeginsAtItsStartAndLeavesOnlyTheSkyAtItsEnd) {
    const auto wall_at = [&](double away) {
        canvas.light(SunLight{}, {0, -0.3F, 1});
        canvas.fog({.start = 10, .end = 30});
        if (away > 0) canvas.mesh(plane, upright({0, 0, -away}, 200), unlit({200, 0, 0}));
        return towards({0, 0, -1}, {.stars = 1, .clouds = 0.5F});
    };
    EXPECT_THAT(wall_at(9.9).at(32, 32), is_close_to({200, 0, 0}));
    const Image sky = wall_at(0);
    EXPECT_GT(wall_at(20).at(32, 32).b, 100);
    EXPECT_LT(wall_at(20).at(32, 32).b, sky.at(32, 32).b - 30);
    EXPECT_EQ(differences(wall_at(29.99), sky), 0);
    EXPECT_EQ(stats.meshes_culled, 0U);
}

TEST_F(Skies, FogOfAColourTakesTheSkysPlace) {
    canvas.fog({.start = 0, .end = 5, .color = {10, 60, 120}});
    canvas.mesh(plane, {.position = {0, -4, 0}, .scale = {99, 1, 99}});
    EXPECT_EQ(differences(towards({0, 0, -1}, {}), Image({64, 64}, {10, 60, 120})), 0);
}

} // namespace
} // namespace stage

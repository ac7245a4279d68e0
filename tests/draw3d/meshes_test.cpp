#include "stage.hpp"

namespace stage {
namespace {

using Meshes = Stage;

TEST_F(Meshes, TheNearerHidesTheFartherInEitherOrder) {
    for (const double side : {1.0, -1.0}) {
        canvas.mesh(cube, {.position = {0, 0, side}}, unlit(side > 0 ? Color{200, 0, 0} : Color{0, 200, 0}));
        canvas.mesh(ball, {.position = {0, 0, -side}}, unlit(side > 0 ? Color{0, 200, 0} : Color{200, 0, 0}));
        EXPECT_THAT(middle(), is_close_to({200, 0, 0}));
    }
}

TEST_F(Meshes, AreUprightInTheWindowAsInATarget) {
    canvas.mesh(cube, {.position = {1.5, 1.5, 0}}, unlit(middle_gray));
    canvas.line({-2, -2, 0}, {-1, -2, 0}, {.color = green});
    renderer.draw(canvas, {.viewport = {{}, {64, 64}}});
    const Image in_window = device.read(nullptr);
    const Image in_target = picture();
    EXPECT_THAT(in_target.at(48, 16), is_close_to(middle_gray));
    EXPECT_EQ(differences(in_window, in_target), 0);
}

TEST_F(Meshes, KeepTheirSizeAtAnyDistanceWithNoPerspective) {
    canvas.set_camera({{}, {.orthographic_height = 8}});
    for (const double z : {-2.0, -500.0}) {
        canvas.mesh(cube, {.position = {1, 2, z}, .scale = {2, 1, 1}}, unlit(middle_gray));
        EXPECT_EQ(support::ink_bounds(picture(), colors::black), (Rect{{32, 12}, {16, 8}}));
    }
}

TEST_F(Meshes, EachViewFillsItsOwnViewportWithItsOwnExposure) {
    const std::array views{
        CameraView3{{.position = {0, 0, 2}}, {.viewport = {{0, 0}, {0.5F, 1}}}},
        CameraView3{{.position = {0, 0, 2}}, {.exposure = 2, .viewport = {{0.5F, 0}, {0.5F, 0.5F}}}}};
    canvas.set_cameras(views);
    canvas.mesh(cube, {}, unlit(middle_gray));
    const Image image = picture();
    EXPECT_THAT(image.at(16, 32), is_close_to(middle_gray));
    EXPECT_NEAR(image.at(48, 16).r, shown(2 * 0.2159), 1);
    EXPECT_EQ(image.at(48, 48), colors::transparent);
}

TEST_F(Meshes, ThatDifferOnlyInTheirNumbersAreOneDrawCall) {
    picture();
    const std::size_t when_empty = stats.draw_calls;
    for (int index = 0; index < 100; ++index) {
        const float share = static_cast<float>(index) / 100;
        const int row = index / 10;
        canvas.mesh(cube, {.position = {index % 10 * 0.5 - 2.25, row * 0.5 - 2.25, 0}, .scale = {0.4F, 0.4F, 0.1F}},
                    {.color = Color::from_hsv(share, 1, 1),
                     .roughness = share,
                     .metalness = share,
                     .glow = {0, static_cast<std::uint8_t>(2 * index), 0},
                     .parameters = {share, 0, 0, 0}});
    }
    const Image image = picture();
    EXPECT_EQ(stats.draw_calls, when_empty + 1);
    EXPECT_EQ(stats.triangles, 1200U);
    EXPECT_NEAR(at(image, {-0.25, -0.25, 0}).g, 88, 1);
    EXPECT_NEAR(at(image, {2.25, 2.25, 0}).g, 198, 1);
}

TEST_F(Meshes, OutOfSightAreCulled) {
    canvas.fog({.start = 10, .end = 50});
    for (const DVec3 place : {DVec3{0, 0, 9}, DVec3{30, 0, 0}, DVec3{0, -30, 0}, DVec3{0, 0, -60}})
        canvas.mesh(cube, {.position = place});
    canvas.mesh(cube, {{30, 0, 0}, Quat::from_euler(0, 0, math::pi / 2), {1, 70, 1}}, unlit(middle_gray));
    EXPECT_THAT(middle(), is_close_to(middle_gray));
    EXPECT_EQ(stats.meshes_drawn, 1U);
    EXPECT_EQ(stats.meshes_culled, 4U);
    EXPECT_EQ(stats.triangles, 12U);
}

TEST_F(Meshes, MirroredLookAsTheyDoUnmirrored) {
    for (const bool double_sided : {false, true}) {
        const auto with_scale = [&](Vec3 scale) {
            canvas.light(SunLight{}, {-1, -2, -3});
            canvas.mesh(cube, {{}, Quat::from_euler(0.6F, 0.5F), scale}, {.double_sided = double_sided});
            return picture();
        };
        const Image plain = with_scale({2, 1, 3});
        EXPECT_GT(plain.at(32, 32).r, 50);
        EXPECT_EQ(differences(plain, with_scale({-2, 1, 3})), 0);
    }
}

TEST_F(Meshes, SquashedHaveTheNormalsOfTheirNewShape) {
    look_down();
    canvas.quality.simple_shading = true;
    canvas.light(SunLight{colors::white, 0.5F, false}, {0, -1, 0});
    canvas.mesh(ball, {.scale = {8, 0.05F, 8}});
    EXPECT_NEAR(at(picture(), {3, 0, 0}).r, shown(0.5), 1);
}

TEST_F(Meshes, ShowTheirBacksOnlyIfDoubleSided) {
    const Transform3 away{{}, Quat::from_euler(0, -math::pi / 2), {3, 1, 3}};
    canvas.quality.simple_shading = true;
    for (const bool double_sided : {false, true}) {
        canvas.light(SunLight{colors::white, 0.5F}, {0, 0, -1});
        canvas.mesh(plane, away, {.double_sided = double_sided});
        EXPECT_NEAR(middle().r, double_sided ? shown(0.5) : 0, 1);
    }
}

TEST_F(Meshes, SeenThroughAreDrawnFromFarToNearWhateverTheirOrder) {
    for (const double side : {1.0, -1.0}) {
        canvas.mesh(plane, upright({0, 0, side}, 2), unlit((side > 0 ? red : green).with_alpha(0.5F)));
        canvas.mesh(cube, {.position = {0, 0, -side}}, unlit((side > 0 ? green : red).with_alpha(0.5F)));
        canvas.mesh(cube, {.position = {0, 0, -4}}, unlit(blue));
        canvas.mesh(cube, {.position = {0, 0, -6}}, unlit(colors::white.with_alpha(0.9F)));
        const Color mixed = middle();
        EXPECT_NEAR(mixed.r, shown(0.5), 2);
        EXPECT_NEAR(mixed.g, shown(0.25), 2);
        EXPECT_NEAR(mixed.b, shown(0.25), 2);
    }
}

TEST_F(Meshes, ThatAreAdditiveAddTheirLight) {
    canvas.mesh(cube, {}, {.color = middle_gray, .transparency = Transparency::Additive, .lit = false});
    canvas.mesh(cube, {.position = {0, 0, -2}}, unlit(middle_gray));
    EXPECT_NEAR(middle().r, shown(2 * 0.2159), 1);
}

TEST_F(Meshes, HaveSmoothEdgesWithSeveralSamples) {
    const auto edge_pixels = [&](int samples) {
        canvas.quality.samples = samples;
        canvas.mesh(cube, {{}, Quat::from_euler(0, 0, 0.3F), {3, 3, 1}}, unlit({200, 200, 200}));
        const Image image = picture();
        return std::ranges::count_if(image.pixels(), [](Color pixel) { return pixel.r > 5 && pixel.r < 195; });
    };
    EXPECT_EQ(edge_pixels(1), 0);
    EXPECT_GT(edge_pixels(4), 60);
}

TEST_F(Meshes, LookTheSameAMillionUnitsOut) {
    const auto around = [&](DVec3 origin) {
        canvas.set_camera({Transform3::looking(origin + DVec3{1.01, 2.02, 3.03}, origin), {}});
        canvas.sky({});
        canvas.light(SunLight{}, {1, -2, -0.5F});
        canvas.light(PointLight{red, 1}, origin + DVec3{1, 0.3, 1});
        canvas.mesh(plane, {.position = origin, .scale = {9, 1, 9}});
        canvas.mesh(ball, {.position = origin + DVec3{0.013, 0.5, 0.027}});
        canvas.wire_box({.position = origin + DVec3{0.013, 0.5, 0.027}});
        return picture();
    };
    EXPECT_EQ(differences(around({}), around({1e6, -1e6, 1e9})), 0);
}

TEST_F(Meshes, WhatIsNoNumberDrawsNothingAndHarmsNothing) {
    const auto with = [&](bool faults) {
        canvas.quality.bloom = true;
        canvas.light(SunLight{}, {-1, -1, -1});
        canvas.mesh(ball, {});
        if (!faults) return picture();
        for (const float bad : {NAN, INFINITY}) {
            const DVec3 nowhere = to_dvec3(Vec3{bad, 0, 0});
            for (const Color color : {red, red.with_alpha(0.5F)}) {
                canvas.mesh(cube, {.position = nowhere}, unlit(color));
                canvas.mesh(cube, {.rotation = {bad, 0, 0, 1}}, unlit(color));
                canvas.mesh(cube, {.scale = {1, bad, 1}}, unlit(color));
            }
            canvas.light(PointLight{}, nowhere);
            canvas.light(PointLight{.intensity = bad}, {0, 0, 2});
            canvas.light(SunLight{.intensity = 9}, {bad, 0, 0});
            canvas.line({}, nowhere);
            canvas.fog({bad, bad});
        }
        return picture();
    };
    const Image plain = with(false);
    EXPECT_EQ(differences(plain, with(true), 0), 0);
    canvas.set_camera({{.position = {std::nan(""), 0, 0}}, {}});
    EXPECT_EQ(middle(), colors::transparent);
}

TEST_F(Meshes, SeenEdgeOnDoNotSparkleWithWhatLiesBeyondThem) {
    canvas.quality.samples = 4;
    int sparkles = 0;
    for (int step = 0; step < 16; ++step) {
        // All is black and short of the fog, so any light is from a point that is not on a mesh.
        canvas.set_camera({{{0, 0.02, 5}, Quat::from_euler(0, 0.001F * static_cast<float>(step), 0.05F)}, {}});
        canvas.fog({8, 9, colors::white});
        canvas.mesh(plane, {.position = {0, 0, 2}, .scale = {4, 1, 4}}, unlit(colors::black));
        canvas.mesh(plane, upright({0, 0, -0.5}, 20), unlit(colors::black));
        sparkles += differences(picture(), Image({64, 64}, colors::black));
    }
    EXPECT_EQ(sparkles, 0);
}

TEST_F(Meshes, SeenEdgeOnAreNoBrighterThanTheirColour) {
    canvas.quality.samples = 4;
    canvas.set_camera({{{0, 0.02, 5}, Quat::from_euler(0, 0, 0.05F)}, {}});
    canvas.mesh(plane, {.position = {0, 0, 2}, .scale = {4, 1, 4}}, unlit(middle_gray));
    const Image image = picture();
    const int brightest = std::ranges::max(image.pixels(), {}, &Color::r).r;
    EXPECT_GT(brightest, 40);
    EXPECT_LE(brightest, 129);
}

TEST_F(Meshes, ShowWhereTheCanvasSaysInAViewThatOverhangsTheScreen) {
    canvas.set_camera({{.position = {0, 0, 5}}, {.viewport = {{-0.5F, 0}, {1, 1}}}});
    canvas.mesh(cube, {.position = {0.7, 1, 0}, .scale = {0.5F, 0.5F, 0.1F}}, unlit(middle_gray));
    EXPECT_THAT(at(picture(), {0.7, 1, 0}), is_close_to(middle_gray));
}

} // namespace
} // namespace stage

#include "drawing.hpp"

#include <weft/gpu/device.hpp>

#include <numbers>

namespace {

namespace colors = weft::colors;
using support::is_close_to, support::red, weft::Color, weft::Image, weft::IVec2, weft::Rect, weft::Space, weft::Vec2;
using Shapes = Drawing;
using View = Drawing;

using std::numbers::pi;

TEST_F(Shapes, ATranslucentCircleIsOneEvenColour) {
    canvas.circle({32, 32}, 25, {.color = {255, 255, 255, 128}});
    const Image image = picture();
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            if (distance(weft::to_vec2({x, y}), {31.5F, 31.5F}) > 24) continue;
            ASSERT_EQ(image.at(x, y), (Color{128, 128, 128, 255})) << x << ", " << y;
        }
    }
}

TEST_F(Shapes, EachCoversItsTrueAreaHoweverThin) {
    canvas.circle({31.3F, 32.1F}, 20);
    EXPECT_NEAR(area(picture()), pi * 400, 2);
    canvas.circle({32, 32}, 20, {.outline = 3});
    EXPECT_NEAR(area(picture()), pi * (400 - 289), 2);
    canvas.rect({{12, 17}, {40, 30}}, {.corner_radius = 10, .rotation = 0.5F});
    EXPECT_NEAR(area(picture()), 1200 - (4 - pi) * 100, 2);
    canvas.line({10, 10}, {40, 50}, {.width = 6, .round_ends = true});
    EXPECT_NEAR(area(picture()), 300 + pi * 9, 2);
    canvas.line({10, 10}, {40, 50}, {.width = 0.25F});
    EXPECT_NEAR(area(picture()), 12.5, 0.5);
}

TEST_F(Shapes, RectanglesOnWholePixelsAreSharpWithTheirOutlineInside) {
    canvas.rect({{10, 20}, {30, 8}}, {.outline = 2});
    const Image image = picture();
    EXPECT_EQ(support::ink_bounds(image, colors::black), (Rect{{10, 20}, {30, 8}}));
    EXPECT_EQ(area(image), 30 * 8 - 26 * 4);
}

TEST_F(Shapes, AdditiveAddsLightInTheSameDrawCall) {
    canvas.rect({{0, 0}, {9, 9}}, {.color = {100, 200, 0, 255}});
    canvas.rect({{0, 0}, {9, 9}}, {.color = {100, 200, 60, 128}, .blend = weft::Blend::Additive});
    EXPECT_THAT(picture().at(4, 4), is_close_to({150, 255, 30, 255}));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Shapes, APictureOnATransparentBackgroundHasStraightAlpha) {
    canvas.set_clear_color(colors::transparent);
    canvas.rect({{0, 0}, {9, 9}}, {.color = {200, 100, 50, 128}});
    const Image image = picture();
    EXPECT_THAT(image.at(4, 4), is_close_to({200, 100, 50, 128}));
    EXPECT_EQ(image.at(20, 20), colors::transparent);
}

TEST_F(Shapes, ThousandsOfDifferentOnesKeepTheirOwnSizes) {
    for (int i = 0; i < 3000; ++i) canvas.circle({8, 8}, 1 + static_cast<float>(i) / 1000, {.color = colors::black});
    canvas.circle({40, 40}, 10);
    EXPECT_NEAR(area(picture()), pi * 100, 2);
}

TEST_F(View, TheWindowShowsWhatACaptureDoes) {
    canvas.set_size({32, 20});
    canvas.set_window_size({64, 63});
    canvas.set_clear_color(red);
    canvas.rect({{1, 2}, {10, 5}});
    renderer.draw(canvas);
    weft::gpu::Device device(window);
    device.set_window_size({64, 63});
    const Image shown = device.read(nullptr);
    EXPECT_EQ(shown, picture());
}

TEST_F(View, ScaledAndLetterboxedThePointerAndTheClippingAgreeWithThePicture) {
    canvas.set_size({64, 48});
    canvas.set_clear_color(red);
    const std::array<std::pair<IVec2, Rect>, 4> cases{{{{80, 60}, {{0, 0}, {80, 60}}},
                                                       {{128, 96}, {{0, 0}, {128, 96}}},
                                                       {{120, 60}, {{20, 0}, {80, 60}}},
                                                       {{128, 200}, {{0, 52}, {128, 96}}}}};
    for (const auto& [size, screen] : cases) {
        canvas.set_window_size(size);
        canvas.circle({32, 24}, 500);
        EXPECT_EQ(support::ink_bounds(picture(), colors::black), screen);

        canvas.rect({{8, 12}, {16, 4}}, {.color = colors::black});
        Image image = picture();
        std::ranges::replace(image.pixels(), red, colors::white);
        const Vec2 corner = canvas.screen_to_window({8, 12});
        const IVec2 pixel = floor_to_int(corner);
        EXPECT_EQ(image.at(pixel.x, pixel.y), colors::black);
        EXPECT_EQ(image.at(pixel.x - 1, pixel.y), colors::white);
        EXPECT_EQ(image.at(pixel.x, pixel.y - 1), colors::white);
        EXPECT_EQ(canvas.window_to_screen(corner), (Vec2{8, 12}));
    }
}

TEST_F(View, TheCameraMovesTheWorldAndNotTheScreen) {
    canvas.rect(Rect::centered({1010, 500}, {4, 2}));
    canvas.set_camera({.center = {1000, 500}, .zoom = 2, .rotation = static_cast<float>(pi / 2)});
    EXPECT_EQ(ink(), Rect::centered({32, 12}, {4, 8}));
    EXPECT_LT(distance(canvas.world_to_screen({1010, 500}), {32, 12}), 1e-3F);
    EXPECT_LT(distance(canvas.screen_to_world({32, 12}), {1010, 500}), 1e-3F);

    canvas.rect({{3, 4}, {5, 6}}, {.space = Space::Screen});
    EXPECT_EQ(ink(), (Rect{{3, 4}, {5, 6}}));
    canvas.reset_camera();
    canvas.rect({{3, 4}, {5, 6}});
    EXPECT_EQ(ink(), (Rect{{3, 4}, {5, 6}}));
}

TEST(Canvas, RefusesAnImpossibleSizeOrZoomAndSurvivesAMinimisedWindow) {
    weft::Canvas canvas;
    EXPECT_THAT(support::error_from([&] { canvas.set_size({0, 5}); }), support::mentions("0 x 5"));
    EXPECT_THAT(support::error_from([&] { canvas.set_camera({.zoom = 0}); }), support::mentions("zoom"));
    canvas.set_window_size({0, 0});
    EXPECT_GT(canvas.letterbox().scale, 0);
}

} // namespace

#include "drawing.hpp"

#include <weft/core/random.hpp>
#include <weft/gpu/device.hpp>

#include <limits>
#include <numbers>
#include <stdexcept>

namespace {

namespace colors = weft::colors;
using support::blue, support::green, support::is_close_to, support::red;
using weft::CameraView, weft::Color, weft::Image, weft::IVec2, weft::Rect, weft::Space, weft::Vec2;
using Paths = Drawing;
using Cuts = Drawing;
using Blending = Drawing;
using Order = Drawing;
using Clips = Drawing;
using Crowds = Drawing;
using Viewports = Drawing;
using PixelArt = Drawing;

using std::numbers::pi;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr Color half_white{255, 255, 255, 128};
constexpr Color half_gray{128, 128, 128, 255};
constexpr Rect everything{{-5000, -5000}, {10000, 10000}};
constexpr Rect left_half{{0, 0}, {0.5F, 1}};
constexpr Rect right_half{{0.5F, 0}, {0.5F, 1}};

/// The box around the pixels of one colour.
Rect bounds_of(Color color, Image image) {
    for (Color& pixel : image.pixels()) pixel = pixel == color ? colors::white : colors::black;
    return support::ink_bounds(image, colors::black);
}

/// Each pixel has a colour of its own.
Image numbered(IVec2 size) {
    Image image(size);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            image.at(x, y) = {static_cast<std::uint8_t>(20 + x * 20), static_cast<std::uint8_t>(20 + y * 20), 99, 255};
    return image;
}

float distance_to_line(Vec2 point, std::span<const Vec2> points) {
    float nearest = 1e9F;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 along = points[i] - points[i - 1];
        const float share = std::clamp(dot(point - points[i - 1], along) / dot(along, along), 0.0F, 1.0F);
        nearest = std::min(nearest, distance(point, points[i - 1] + along * share));
    }
    return nearest;
}

/// By a ray that goes down, where the renderer's goes right.
bool encloses(std::span<const Vec2> closed, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 1; i < closed.size(); ++i) {
        const Vec2 a = closed[i - 1];
        const Vec2 b = closed[i];
        if ((a.x > point.x) != (b.x > point.x) && a.y + (point.x - a.x) / (b.x - a.x) * (b.y - a.y) > point.y)
            inside = !inside;
    }
    return inside;
}

/// On half pixels, so that corners and edges often lie exactly on a pixel's centre. Some are off the screen.
std::vector<Vec2> scribble(weft::Random& random, int count) {
    std::vector<Vec2> points;
    while (std::ssize(points) < count) {
        const Vec2 point = to_vec2(floor_to_int(Vec2{random.unit(), random.unit()} * 600)) / 2 - Vec2{50, 50};
        if (points.empty() || point != points.back()) points.push_back(point);
    }
    return points;
}

TEST_F(Paths, EachCoversItsTrueArea) {
    canvas.triangle({5.3F, 5}, {55.3F, 9}, {20.3F, 49});
    EXPECT_NEAR(area(picture()), (50 * 44 - 4 * 15) / 2.0, 3);
    canvas.polygon({{10, 10}, {32, 30}, {54, 10}, {54, 50}, {10, 50}});
    EXPECT_NEAR(area(picture()), 44 * 40 - 22 * 20, 3);
    canvas.polygon({{10, 10}, {10, 40}, {50, 40}, {50, 10}, {10, 10}}, {.outline = 3});
    EXPECT_NEAR(area(picture()), 40 * 30 - 34 * 24, 1);
    canvas.polyline({{10, 10}, {50, 10}, {50, 50}}, {.width = 8});
    EXPECT_NEAR(area(picture()), 80 * 8 - 16 + pi * 4, 1);
    canvas.polyline({{10, 10}, {50, 10}, {50, 10}, {50, 50}}, {.width = 8, .round_ends = true});
    EXPECT_NEAR(area(picture()), 80 * 8 - 16 + pi * 20, 2);
    canvas.polyline({{10, 10}, {40, 50}}, {.width = 0.25F});
    EXPECT_NEAR(area(picture()), 12.5, 0.5);
    canvas.polyline({{30, 30}}, {.width = 10, .round_ends = true});
    EXPECT_NEAR(area(picture()), pi * 25, 1);
}

TEST_F(Paths, ATranslucentPolygonIsOneEvenColourWithSmoothEdgesHoweverTangled) {
    canvas.set_size({200, 200});
    auto random = weft::Random::seeded(3);
    for (const int count : {3, 4, 5, 6, 7, 9, 14, 40}) {
        std::vector<Vec2> points = scribble(random, count);
        canvas.polygon(points, {.color = half_white});
        const Image image = picture();
        points.push_back(points.front());
        for (int i = 0; i < 200 * 200; ++i) {
            const Vec2 center = weft::to_vec2({i % 200, i / 200}) + Vec2{0.5F, 0.5F};
            const float depth = distance_to_line(center, points) * (encloses(points, center) ? 1.0F : -1.0F);
            ASSERT_NEAR(image.pixels()[static_cast<std::size_t>(i)].r, 128 * std::clamp(0.5F + depth, 0.0F, 1.0F),
                        1.01F)
                << count << " points, pixel " << i;
        }
    }
}

TEST_F(Paths, ATranslucentPolylineIsOneEvenColourAtItsCornersAndCrossings) {
    canvas.set_size({200, 200});
    auto random = weft::Random::seeded(4);
    for (const int count : {2, 3, 8, 40}) {
        const std::vector<Vec2> points = scribble(random, count);
        canvas.polyline(points, {.color = half_white, .width = 11, .round_ends = true});
        const Image image = picture();
        for (int i = 0; i < 200 * 200; ++i) {
            const float away = distance_to_line(weft::to_vec2({i % 200, i / 200}) + Vec2{0.5F, 0.5F}, points);
            ASSERT_NEAR(image.pixels()[static_cast<std::size_t>(i)].r, 128 * std::clamp(6 - away, 0.0F, 1.0F), 1.01F)
                << count << " points, pixel " << i;
        }
    }
}

TEST_F(Paths, FlatEndsStayFlatWhenThePointsAreCloserThanTheLineIsWide) {
    std::vector<Vec2> points;
    for (int x = 12; x <= 52; ++x) points.push_back(weft::to_vec2({x, 30}));
    canvas.polyline(points, {.width = 12});
    const Image image = picture();
    EXPECT_EQ(support::ink_bounds(image, colors::black), (Rect{{12, 24}, {40, 12}}));
    EXPECT_EQ(area(image), 40 * 12);
}

TEST_F(Paths, TensOfThousandsOfPointsFollowTheCamera) {
    std::vector<Vec2> points;
    points.reserve(50'000);
    for (int i = 0; i < 50'000; ++i)
        points.push_back(Vec2{500, 500} + weft::direction(static_cast<float>(i * 2 * pi / 50'000)) * 100);
    canvas.set_camera({.center = {500, 500}, .zoom = 0.25F, .rotation = 1});
    canvas.polygon(points);
    EXPECT_NEAR(area(picture()), pi * 625, 3);
}

TEST_F(Paths, WhatHasNoAreaOrNoPlaceDrawsNothing) {
    canvas.polygon({{1, 1}, {40, 40}});
    canvas.triangle({1, 1}, {20, 20}, {40, 40});
    canvas.triangle({1, 1}, {not_a_number, 20}, {5, 40});
    canvas.triangle({100, 1}, {120, 20}, {105, 40});
    canvas.polyline({{9, 9}}, {.width = 5});
    canvas.polyline({{9, 9}, {40, 40}}, {.width = 0});
    EXPECT_EQ(area(picture()), 0);
    EXPECT_EQ(renderer.stats().quads, 0U);
}

TEST_F(Cuts, ATrimmedAndTurnedRegionDrawsAsTheWholePictureDoes) {
    const Image kept = numbered({5, 3});
    Image whole({10, 8});
    Image sheet({12, 12}, red);
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 5; ++x) whole.at(1 + x, 2 + y) = sheet.at(4 + 2 - y, 6 + x) = kept.at(x, y);
    renderer.set_image("whole", whole);
    renderer.set_image("sheet", sheet);

    for (weft::SpriteOptions options : {weft::SpriteOptions{},
                                        {.size = {30, 16}, .pivot = {0, 1}},
                                        {.scale = {2, 3}, .rotation = static_cast<float>(pi / 2), .flip_x = true},
                                        {.size = {34, 20}, .nine_slice = {3, 3, 5, 4}}}) {
        options.filter = weft::ImageFilter::Nearest;
        canvas.sprite("whole", {32, 32}, options);
        const Image wanted = picture();
        options.region = {{4, 6}, {3, 5}};
        options.turned = true;
        options.trim = {1, 2, 4, 3};
        canvas.sprite("sheet", {32, 32}, options);
        EXPECT_EQ(picture(), wanted);
        EXPECT_GT(area(wanted), 0);
    }
}

TEST_F(Cuts, NineSliceKeepsItsCornersAndStretchesTheRest) {
    const Image frame = numbered({6, 5});
    renderer.set_image("frame", frame);
    canvas.sprite("frame", {4, 8}, {.size = {50, 30}, .pivot = {0, 0}, .nine_slice = {2, 1, 3, 3}});
    const Image image = picture();
    EXPECT_EQ(support::ink_bounds(image, colors::black), (Rect{{4, 8}, {50, 30}}));
    for (int y = 0; y < 30; ++y)
        for (int x = 0; x < 50; ++x)
            ASSERT_EQ(image.at(4 + x, 8 + y),
                      frame.at(x < 2 ? x : std::max(2, x - 44), y < 1 ? y : std::max(1, y - 25)))
                << x << ", " << y;
}

TEST_F(Cuts, NineSliceBordersShrinkWhenTheyDoNotFitAndLeaveNoHoleWhenTheyMeet) {
    renderer.set_image("frame", Image({8, 8}, half_white));
    for (const Vec2 size : {Vec2{4, 40}, Vec2{40, 40}}) {
        canvas.sprite("frame", {32, 32}, {.size = size, .nine_slice = weft::Insets::all(4)});
        const Image image = picture();
        EXPECT_EQ(bounds_of(half_gray, image), Rect::centered({32, 32}, size));
        EXPECT_EQ(std::ranges::count(image.pixels(), half_gray), static_cast<int>(size.x * size.y));
    }
}

TEST_F(Cuts, NearestFilteringGivesEqualSquaresAtAnyPosition) {
    const Image art = numbered({5, 3});
    renderer.set_image("art", art);
    for (const float offset : {0.0F, 0.3F, 0.5F, 0.8F}) {
        canvas.sprite("art", {30 + offset, 30 + offset}, {.scale = {3, 3}, .filter = weft::ImageFilter::Nearest});
        const Image image = picture();
        for (const Color color : art.pixels()) ASSERT_EQ(bounds_of(color, image).size, (Vec2{3, 3})) << offset;
    }
}

TEST_F(Blending, MultiplyDarkensByItsOpacityAndLeavesTheNextCallAlone) {
    renderer.set_image("shade", Image({8, 8}, {0, 255, 0, 128}));
    canvas.rect(everything, {.color = {200, 100, 50, 255}});
    canvas.rect({{0, 0}, {8, 8}}, {.color = {128, 255, 0, 255}, .blend = weft::Blend::Multiply});
    canvas.sprite("shade", {20, 4}, {.blend = weft::Blend::Multiply});
    canvas.rect({{30, 0}, {8, 8}}, {.color = blue});
    const Image image = picture();
    EXPECT_THAT(image.at(4, 4), is_close_to({100, 100, 0, 255}));
    EXPECT_THAT(image.at(20, 4), is_close_to({100, 100, 25, 255}));
    EXPECT_EQ(image.at(34, 4), blue);
}

TEST_F(Order, LayerComesFirstThenOrderThenTheOrderOfTheCalls) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const std::vector<std::pair<int, float>> rising{{-7, 900},   {0, -infinity}, {0, -2.5F}, {0, -0.001F}, {0, 0},
                                                    {0, 0.001F}, {0, 1e20F},     {1, -900},  {1 << 30, 0}};
    const auto top = [&](std::pair<int, float> first, std::pair<int, float> second) {
        canvas.rect(everything, {.color = red, .layer = first.first, .order = first.second});
        canvas.triangle({0, 0}, {64, 0}, {0, 64}, {.color = green, .layer = second.first, .order = second.second});
        return picture().at(5, 5);
    };
    for (std::size_t i = 0; i < rising.size(); ++i)
        for (std::size_t j = 0; j < rising.size(); ++j) ASSERT_EQ(top(rising[i], rising[j]), i > j ? red : green);
    EXPECT_EQ(top({0, 0}, {0, -0.0F}), green);
    EXPECT_EQ(top({0, not_a_number}, {0, 0}), green);
}

TEST_F(Order, YSortingPutsTheLowerSpriteInFrontWhicheverIsCalledFirst) {
    renderer.set_image("block", Image({8, 8}, colors::white));
    canvas.sprite("block", {32, 34}, {.tint = red, .y_sort = true});
    canvas.sprite("block", {32, 30}, {.tint = green, .y_sort = true});
    EXPECT_EQ(picture().at(32, 32), red);
    canvas.sprite("block", {32, 34}, {.tint = red, .y_sort = true});
    canvas.sprite("block", {32, 30}, {.tint = green, .order = 5, .y_sort = true});
    EXPECT_EQ(picture().at(32, 32), green);
}

TEST_F(Clips, NestAndFollowTheirCallsThroughTheSort) {
    canvas.clipped({{8, 8}, {32, 32}}, [&] {
        canvas.clipped({{24, 0}, {64, 16}}, [&] { canvas.rect(everything, {.color = blue, .layer = 2}); });
        canvas.rect(everything, {.color = green, .layer = 1});
        canvas.clipped({{50, 50}, {9, 9}}, [&] { canvas.rect(everything, {.layer = 3}); });
    });
    canvas.rect(everything, {.color = red});
    const Image image = picture();
    EXPECT_EQ(bounds_of(blue, image), (Rect{{24, 8}, {16, 8}}));
    EXPECT_EQ(bounds_of(green, image), (Rect{{8, 8}, {32, 32}}));
    EXPECT_EQ(bounds_of(red, image), (Rect{{0, 0}, {64, 64}}));
    EXPECT_TRUE(bounds_of(colors::white, image).empty());
}

TEST_F(Clips, ScaledAndLetterboxedHoldExactlyThePixelsThatThePointerFindsInside) {
    constexpr Rect clip{{7, 9}, {21, 14}};
    canvas.set_size({32, 24});
    for (const IVec2 size : {IVec2{40, 30}, IVec2{64, 48}, IVec2{63, 30}, IVec2{40, 61}}) {
        canvas.set_window_size(size);
        canvas.clipped(clip, [&] { canvas.rect(everything); });
        renderer.draw(canvas);
        weft::gpu::Device device(window);
        device.set_window_size(size);
        const Image shown = device.read(nullptr);
        ASSERT_EQ(picture(), shown);
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                ASSERT_EQ(shown.at(x, y) == colors::white,
                          clip.contains(canvas.window_to_screen(weft::to_vec2({x, y}) + Vec2{0.5F, 0.5F})))
                    << x << ", " << y;
    }
}

TEST_F(Clips, NothingOutlastsAnExceptionOrAFrame) {
    renderer.set_image("art", numbered({5, 3}));
    const auto plain = [&] {
        canvas.sprite("art", {40.3F, 40.3F});
        canvas.circle({20, 40}, 9, {.color = half_white});
        return picture();
    };
    const Image wanted = plain();
    EXPECT_THROW(canvas.clipped({{0, 0}, {4, 4}}, [] { throw std::runtime_error("midway"); }), std::runtime_error);
    EXPECT_EQ(plain(), wanted);

    canvas.set_camera({.zoom = 3, .viewport = left_half, .pixel_art = true, .background = red});
    canvas.clipped({{0, 0}, {4, 4}}, [&] { canvas.sprite("art", {}, {.blend = weft::Blend::Multiply}); });
    EXPECT_NE(plain(), wanted);
    canvas.reset_camera();
    EXPECT_EQ(plain(), wanted);
}

TEST_F(Clips, WhatIsOutOfViewMakesNoQuadAndWhatReachesInDoes) {
    renderer.set_image("block", Image({8, 8}, colors::white));
    canvas.sprite("block", {-4.5F, 30});
    canvas.sprite("block", {30, not_a_number});
    canvas.sprite("block", {80, 30}, {.scale = {2, 2}});
    canvas.circle({30, 80}, 10);
    canvas.clipped({{0, 0}, {9, 9}}, [&] { canvas.sprite("block", {30, 30}); });
    canvas.sprite("block", {-3, 30});
    canvas.sprite("block", {69, 30}, {.rotation = 0.785F});
    const Image image = picture();
    EXPECT_EQ(renderer.stats().quads, 2U);
    EXPECT_EQ(image.at(0, 30), colors::white);
}

TEST_F(Crowds, LookAsTheSameCallsMadeOneByOne) {
    renderer.set_image("art", numbered({5, 3}));
    const std::array<float, 3> x{10, 14.5F, 50};
    const std::array<float, 3> y{20, 21, 40.25F};
    const std::array<float, 3> scale{2, 4, 0.5F};
    const std::array<float, 3> rotation{0, 1, -2};
    const std::array tint{red, half_white, green};
    constexpr Color base{255, 128, 255, 255};

    for (std::size_t i = 0; i < 3; ++i)
        canvas.circle({x[i], y[i]}, 3 * scale[i], {.color = tint[i] * base, .outline = scale[i]});
    for (std::size_t i = 0; i < 3; ++i)
        canvas.sprite("art", {x[i], y[i]},
                      {.tint = tint[i] * base, .scale = Vec2{1, 2} * scale[i], .rotation = 0.5F + rotation[i]});
    for (std::size_t i = 0; i < 3; ++i) canvas.sprite("art", {y[i], x[i]});
    const Image wanted = picture();

    canvas.circles(3, {x, y, scale, rotation, tint}, {.color = base, .outline = 1});
    canvas.sprites("art", {x, y, scale, rotation, tint}, {.tint = base, .scale = {1, 2}, .rotation = 0.5F});
    canvas.sprites("art", {.x = y, .y = x});
    EXPECT_EQ(picture(), wanted);
    EXPECT_EQ(renderer.stats().draw_calls, 1U);

    EXPECT_THAT(support::error_from([&] { canvas.circles(1, {x, y, std::span(scale).first(2)}); }),
                support::mentions("scale", "2 values", "3"));
}

TEST_F(Crowds, MoreThanABatchHoldsAreAllDrawn) {
    renderer.set_image("dot", Image({1, 1}, colors::white));
    canvas.set_size({600, 500});
    for (int i = 0; i < 600 * 500; ++i) canvas.sprite("dot", weft::to_vec2({i % 600, i / 600}) + Vec2{0.5F, 0.5F});
    EXPECT_EQ(area(picture()), 600 * 500);
    EXPECT_EQ(renderer.stats().draw_calls, 2U);
}

TEST_F(Viewports, EachHasItsOwnCameraBackgroundAndLayers) {
    const std::array cameras{
        CameraView{.center = {100, 0}, .viewport = left_half, .background = red, .highest_layer = 0},
        CameraView{.center = {100, 4}, .zoom = 2, .viewport = right_half, .background = blue}};
    canvas.set_cameras(cameras);
    canvas.rect({{96, -2}, {60, 4}});
    canvas.rect({{100, 8}, {2, 2}}, {.color = green, .layer = 1});
    const Image image = picture();
    EXPECT_EQ(bounds_of(red, image), (Rect{{0, 0}, {32, 64}}));
    EXPECT_EQ(bounds_of(blue, image), (Rect{{32, 0}, {32, 64}}));
    EXPECT_EQ(bounds_of(green, image), (Rect{{48, 40}, {4, 4}}));
    EXPECT_EQ(std::ranges::count(image.pixels(), colors::white), 20 * 4 + 24 * 8);

    EXPECT_EQ(canvas.screen_to_world({48, 40}), (Vec2{100, 8}));
    EXPECT_EQ(canvas.screen_to_world({16, 40}), (Vec2{100, 8}));
    EXPECT_EQ(canvas.world_to_screen({100, 8}, cameras[1]), (Vec2{48, 40}));
    EXPECT_EQ(canvas.visible_world(cameras[1]), Rect::centered({100, 4}, {16, 32}));
}

TEST_F(Viewports, TheScreenIsDrawnOnceAcrossThemInItsPlaceAmongTheLayers) {
    canvas.set_cameras(std::array{CameraView{.viewport = left_half}, CameraView{.viewport = right_half}});
    canvas.rect(everything, {.color = half_white, .layer = -1, .space = Space::Screen});
    canvas.rect({{-4, -32}, {8, 64}}, {.color = red});
    canvas.rect({{0, 0}, {64, 8}}, {.color = green, .layer = 1, .space = Space::Screen});
    const Image image = picture();
    for (const int middle : {16, 48}) {
        EXPECT_EQ(image.at(middle + 10, 30), half_gray);
        EXPECT_EQ(image.at(middle, 30), red);
        EXPECT_EQ(image.at(middle, 4), green);
    }
}

TEST_F(Viewports, AMinimapCoversEveryLayerOfTheViewBelowAndNotTheHud) {
    canvas.set_cameras(std::array{
        CameraView{}, CameraView{.viewport = {{0.5F, 0}, {0.5F, 0.25F}}, .background = blue, .highest_layer = 0}});
    canvas.rect({{0, 0}, {2, 2}}, {.color = green});
    canvas.rect({{0, 0}, {1, 1}}, {.layer = 1, .space = Space::Screen});
    canvas.rect(everything, {.color = red, .layer = 2});
    canvas.rect({{40, 4}, {2, 2}}, {.layer = 3, .space = Space::Screen});
    const Image image = picture();
    EXPECT_EQ(bounds_of(blue, image), (Rect{{32, 0}, {32, 16}}));
    EXPECT_EQ(bounds_of(green, image), (Rect{{48, 8}, {2, 2}}));
    EXPECT_EQ(bounds_of(colors::white, image), (Rect{{40, 4}, {2, 2}}));
    EXPECT_EQ(canvas.camera_at({40, 4}).background, blue);
}

TEST_F(Viewports, ShareEveryPixelWithNoGapOrOverlapAtAnyScale) {
    constexpr float third = 1.0F / 3;
    canvas.set_cameras(std::array{CameraView{.viewport = {{0, 0}, {third, 1}}, .background = half_white},
                                  CameraView{.viewport = {{third, 0}, {third, 1}}, .background = half_white},
                                  CameraView{.viewport = {{2 * third, 0}, {third, 1}}, .background = half_white}});
    for (const int side : {64, 80, 97, 128}) {
        canvas.set_window_size({side, side});
        EXPECT_EQ(picture(), Image({side, side}, half_gray));
    }
}

TEST_F(PixelArt, EveryWorldUnitIsAnEqualSquareInAnyWindow) {
    const Image art = numbered({5, 3});
    renderer.set_image("art", art);
    canvas.set_size({32, 18});
    for (const auto& [size, zoom, side] :
         {std::tuple{IVec2{136, 76}, 1.0F, 4.0F}, {{96, 200}, 1, 3}, {{48, 27}, 4, 6}}) {
        canvas.set_window_size(size);
        canvas.set_camera({.center = {100.3F, 50.6F}, .zoom = zoom, .pixel_art = true});
        canvas.sprite("art", {100.2F, 50.9F});
        const Image image = picture();
        for (const Color color : art.pixels()) ASSERT_EQ(bounds_of(color, image).size, (Vec2{side, side}));
        const Vec2 corner = canvas.screen_to_world(canvas.window_to_screen(bounds_of(art.at(0, 0), image).position));
        EXPECT_LT(distance(corner, {98, 49}), 0.75F / side);
    }
}

TEST_F(PixelArt, ScrollsAPixelOfTheWindowAtATimeAndLeavesNoBareEdge) {
    canvas.set_size({16, 16});
    canvas.set_window_size({64, 64});
    for (int step = -6; step <= 6; ++step) {
        const float moved = static_cast<float>(step) / 4;
        canvas.set_camera({.center = {moved, -moved}, .pixel_art = true});
        canvas.rect(everything, {.color = blue});
        canvas.rect({{0, 0}, {2, 1}}, {.color = red});
        const Image image = picture();
        EXPECT_EQ(bounds_of(red, image), (Rect{weft::to_vec2({32 - step, 32 + step}), {8, 4}}));
        EXPECT_EQ(std::ranges::count(image.pixels(), blue), 64 * 64 - 32);
    }
}

TEST_F(PixelArt, ShapesAndTurnedSpritesAreMadeOfWholeSquaresAndTheScreenIsNot) {
    renderer.set_image("block", Image({4, 4}, colors::white));
    canvas.set_camera({.zoom = 4, .pixel_art = true});
    canvas.circle({-4, -4}, 3.3F);
    canvas.triangle({0, -7}, {7, -6}, {3, 0});
    canvas.sprite("block", {3, 4}, {.rotation = 0.6F});
    const Image image = picture();
    EXPECT_NEAR(area(image), (pi * 3.3 * 3.3 + 23 + 16) * 16, 6 * 16);
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            ASSERT_THAT(image.at(x, y), testing::AnyOf(colors::white, colors::black));
            ASSERT_EQ(image.at(x, y), image.at(x / 4 * 4, y / 4 * 4));
        }
    }
    canvas.rect({{1, 2}, {3, 1}}, {.space = Space::Screen});
    EXPECT_EQ(ink(), (Rect{{1, 2}, {3, 1}}));
}

TEST_F(PixelArt, TurnsClipsAndBlendsLikeAnyView) {
    canvas.set_clear_color({200, 100, 50, 255});
    const auto scene = [&](bool pixel_art) {
        canvas.set_camera(
            {.center = {9, 9}, .zoom = 4, .rotation = static_cast<float>(pi / 2), .pixel_art = pixel_art});
        canvas.rect({{3, 4}, {9, 2}}, {.color = {128, 255, 0, 255}, .blend = weft::Blend::Multiply});
        canvas.clipped({{5, 41}, {30, 7}}, [&] { canvas.rect(everything, {.color = half_white}); });
        canvas.rect({{10, 10}, {3, 4}}, {.color = {20, 20, 20, 255}, .blend = weft::Blend::Additive});
        return picture();
    };
    const Image smooth = scene(false);
    const Image blocky = scene(true);
    for (std::size_t i = 0; i < smooth.pixels().size(); ++i)
        ASSERT_THAT(blocky.pixels()[i], is_close_to(smooth.pixels()[i])) << i;
}

} // namespace

#include "drawing.hpp"

#include <weft/core/log.hpp>
#include <weft/core/text.hpp>

#include <limits>

namespace {

namespace colors = weft::colors;
using support::blue, support::green, support::is_close_to, support::red;
using weft::Color, weft::Image, weft::Rect, weft::Vec2;
using Sprites = Drawing;

/// 8 x 8: red and green above, blue and white below.
Image quarters() {
    Image image({8, 8});
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 8; ++x) image.at(x, y) = std::array{red, green, blue, colors::white}[y / 4 * 2 + x / 4];
    return image;
}

class LogCapture : public weft::log::Sink {
public:
    LogCapture() : replaced_(weft::log::set_sink(this)) {}
    ~LogCapture() override { weft::log::set_sink(replaced_); }
    void write(weft::log::Level /*level*/, std::string_view message) override { messages.emplace_back(message); }

    std::vector<std::string> messages;

private:
    weft::log::Sink* replaced_;
};

TEST_F(Sprites, AFileDrawsPixelForPixel) {
    ASSERT_TRUE(weft::save_png(quarters(), folder / "quarters.png"));
    canvas.set_size({8, 8});
    canvas.sprite("quarters.png", {4, 4});
    EXPECT_EQ(picture(), quarters());
}

TEST_F(Sprites, PivotSizeAndScalePlaceIt) {
    renderer.set_image("q", quarters());
    canvas.sprite("q", {10, 20}, {.scale = {2, 3}, .pivot = {0, 0}});
    EXPECT_EQ(ink(), (Rect{{10, 20}, {16, 24}}));
    canvas.sprite("q", {40, 40}, {.size = {10, 6}, .scale = {2, 1}, .pivot = {1, 1}});
    EXPECT_EQ(ink(), (Rect{{20, 34}, {20, 6}}));
}

TEST_F(Sprites, TurnClockwiseFlipAndTakeATint) {
    renderer.set_image("q", quarters());
    const auto top_left = [&](const weft::SpriteOptions& options) {
        canvas.sprite("q", {32, 32}, options);
        return picture().at(29, 29);
    };
    EXPECT_EQ(top_left({.rotation = 1.5707963F}), blue);
    EXPECT_EQ(top_left({.flip_x = true}), green);
    EXPECT_EQ(top_left({.flip_y = true}), blue);
    EXPECT_THAT(top_left({.tint = {200, 100, 0, 128}, .flip_x = true, .flip_y = true}), is_close_to({100, 50, 0, 255}));
}

TEST_F(Sprites, NeitherAnAtlasNeighbourNorTheNextCellOfASheetBleedsIn) {
    renderer.set_image("before", Image({8, 8}, red));
    renderer.set_image("middle", Image({8, 8}, green));
    renderer.set_image("q", quarters());
    canvas.sprite("middle", {32.3F, 32.3F}, {.size = {65, 65}});
    EXPECT_EQ(picture(), Image({64, 64}, green));
    canvas.sprite("q", {32.3F, 32.3F}, {.region = {{4, 0}, {4, 4}}, .size = {65, 65}});
    EXPECT_EQ(picture(), Image({64, 64}, green));
}

TEST_F(Sprites, WhiteWithTransparentBlackAroundItHasNoDarkFringeThroughATargetToo) {
    Image spot({8, 8});
    for (int y = 2; y < 6; ++y)
        for (int x = 2; x < 6; ++x) spot.at(x, y) = colors::white;
    renderer.set_image("spot", spot);
    weft::Canvas layer({64, 64});
    layer.set_clear_color(colors::transparent);
    layer.sprite("spot", {32, 32}, {.scale = {5, 5}, .rotation = 0.4F});
    renderer.set_image("layer", layer);

    for (const auto& [name, scale] : {std::pair{"spot", 5.0F}, std::pair{"layer", 1.3F}}) {
        const auto over = [&, name = name, scale = scale](Color background) {
            canvas.set_clear_color(background);
            canvas.sprite(name, {32, 32}, {.scale = {scale, scale}, .rotation = 0.3F});
            return picture();
        };
        EXPECT_EQ(over(colors::white), Image({64, 64}, colors::white)) << name;
        EXPECT_EQ(over(colors::black).at(32, 32), colors::white) << name;
    }
}

TEST_F(Sprites, APictureOfACanvasIsTheRightWayUpAndCanHoldItself) {
    canvas.rect({{0, 0}, {8, 4}});
    renderer.set_image("trail", canvas);
    canvas.clear();
    canvas.sprite("trail", {3, 5}, {.pivot = {0, 0}});
    renderer.set_image("trail", canvas);
    EXPECT_EQ(ink(), (Rect{{6, 10}, {8, 4}}));
}

TEST_F(Sprites, AHundredOnOneLayerKeepTheirOrderWhileOthersComeAndGo) {
    renderer.set_image("white", Image({1, 1}, colors::white));
    canvas.set_size({100, 2});
    for (int frame = 0; frame < 6; ++frame) {
        for (int i = 0; i < 100; ++i) {
            const Color tint{static_cast<std::uint8_t>(i), 0, 0, 255};
            canvas.sprite("white", weft::to_vec2({i, 0}),
                          {.tint = tint, .size = {100, 1}, .pivot = {0, 0}, .layer = 3});
            if (i % (frame + 2) == 0)
                canvas.sprite("white", {5, 1}, {.pivot = {0, 0}, .layer = (50 - i) * frame * 997});
        }
        const Image image = picture();
        for (int x = 0; x < 100; ++x) ASSERT_EQ(image.at(x, 0).r, x) << "frame " << frame;
    }
}

TEST_F(Sprites, LayersSortOverTheWholeRangeOfAnInt) {
    using Limits = std::numeric_limits<int>;
    const std::array layers{Limits::min(), -70'000, -1, 0, 255, 256, 1 << 24, Limits::max()};
    for (const int i : {5, 7, 0, 3, 6, 1, 4, 2})
        canvas.rect({weft::to_vec2({i, 0}), {9, 1}},
                    {.color = {static_cast<std::uint8_t>(i + 1), 0, 0, 255}, .layer = layers[i]});
    const Image image = picture();
    for (int x = 0; x < 8; ++x) EXPECT_EQ(image.at(x, 0).r, x + 1);
}

TEST_F(Sprites, AMissingOrCorruptImageIsLoggedOnceAndDrawsAPlaceholder) {
    folder.put("corrupt.png", "not a picture");
    const LogCapture log;
    for (int frame = 0; frame < 3; ++frame) {
        canvas.sprite("missing.png", {0, 0}, {.pivot = {0, 0}});
        canvas.sprite("corrupt.png", {32, 32}, {.region = {{64, 0}, {32, 32}}, .pivot = {0, 0}});
        const Image image = picture();
        EXPECT_EQ(image.at(2, 2), (Color{255, 0, 255, 255}));
        EXPECT_EQ(image.at(34, 34), (Color{255, 0, 255, 255}));
    }
    EXPECT_THAT(log.messages, testing::ElementsAre(support::mentions("missing.png", "no such file", "placeholder"),
                                                   support::mentions("corrupt.png", "not a PNG", "placeholder")));
}

TEST_F(Sprites, AnImageTooLargeForTheAtlasDrawsInOrderAndCanBeReplaced) {
    renderer.set_image("small", Image({8, 8}, red));
    for (const auto& [width, color] : {std::pair{5000, green}, std::pair{5000, blue}, std::pair{6000, green}}) {
        renderer.set_image("wide", Image({width, 4}, color));
        canvas.sprite("small", {8, 8});
        canvas.sprite("wide", {32, 8});
        canvas.sprite("small", {40, 8});
        const Image image = picture();
        EXPECT_EQ(image.at(8, 8), color);
        EXPECT_EQ(image.at(40, 8), red);
        EXPECT_EQ(renderer.stats().draw_calls, 3U);
    }
}

TEST_F(Sprites, AFullAtlasStartsAnotherPage) {
    // A page holds four of these.
    const std::array shades{red, green, blue, red, green};
    for (int i = 0; i < 5; ++i) {
        renderer.set_image(weft::concat("sheet", i), Image({1400, 1400}, shades[i]));
        canvas.sprite(weft::concat("sheet", i), weft::to_vec2({4 + 8 * i, 32}), {.size = {8, 8}});
    }
    const Image image = picture();
    for (int i = 0; i < 5; ++i) EXPECT_EQ(image.at(4 + 8 * i, 32), shades[i]);
    EXPECT_EQ(renderer.stats().draw_calls, 2U);
}

TEST_F(Sprites, ASheetOf2048TakesNoRoomInTheAtlas) {
    renderer.set_image("sheet", Image({2048, 2}, red));
    renderer.set_image("dot", Image({2, 2}, green));
    canvas.sprite("sheet", {32, 32});
    canvas.sprite("dot", {8, 8});
    EXPECT_EQ(picture().at(32, 32), red);
    EXPECT_EQ(renderer.stats().draw_calls, 2U);
}

TEST_F(Sprites, WhatIsOutOfViewOrNotANumberCostsNoQuad) {
    renderer.set_image("q", quarters());
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const Vec2 position : {Vec2{-40, 5}, Vec2{5, 110}, Vec2{nan, 5}, Vec2{1e38F, 0}}) {
        canvas.sprite("q", position);
        canvas.circle(position, 4);
        canvas.text("A", position);
    }
    canvas.circle({5, 5}, nan);
    canvas.sprite({}, {5, 5});
    canvas.sprite("q", {-3, 10});
    EXPECT_EQ(ink(), (Rect{{0, 6}, {1, 8}}));
    EXPECT_EQ(renderer.stats().quads, 1U);
}

} // namespace

#include "drawing.hpp"

#include <weft/draw/particles.hpp>
#include <weft/scene/scenery.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/tileset.hpp>
#include <weft/scene/transform.hpp>

#include <support/counted_allocations.hpp>
#include <support/fonts.hpp>

namespace {

using Cost = Drawing;
using support::allocations;

TEST_F(Cost, FiftyThousandSpritesFromFourImagesTakeOneDrawCall) {
    const std::array<weft::AssetId, 4> images{"a.png", "b.png", "c.png", "d.png"};
    const std::array shades{support::red, support::green, support::blue, weft::colors::white};
    for (std::size_t i = 0; i < 4; ++i)
        ASSERT_TRUE(save_png(weft::Image({1, 1}, shades[i]), folder / images[i].path()));

    canvas.set_size({250, 200});
    for (int i = 0; i < 50'000; ++i) canvas.sprite(images[i % 4], weft::to_vec2({i % 250, i / 250}), {.pivot = {0, 0}});
    const weft::Image image = picture();
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
    EXPECT_EQ(renderer.stats().quads, 50'000U);
    for (std::size_t i = 0; i < 50'000; ++i) ASSERT_EQ(image.pixels()[i], shades[i % 4]) << i;
}

TEST_F(Cost, EveryQuadOfADrawCallIsDrawnOnceWhateverTheirCount) {
    renderer.set_image("dot", weft::Image({1, 1}, weft::Color{100, 0, 0, 255}));
    const auto place = [](int index) { return weft::IVec2{index % 64, index / 64}; };
    for (const int count : {1, 127, 128, 129, 300}) {
        const auto dots = [&](int first) {
            for (int index = first; index < first + count; ++index)
                canvas.sprite("dot", to_vec2(place(index)) + weft::Vec2{0.5F, 0.5F}, {.blend = weft::Blend::Additive});
        };
        dots(0);
        canvas.clipped({{0, 0}, {64, 32}}, [&] { dots(count); });
        const weft::Image image = picture();
        for (int index = 0; index < 1024; ++index)
            ASSERT_EQ(image.at(place(index).x, place(index).y).r, index < 2 * count ? 100 : 0) << count << " " << index;
    }
}

TEST_F(Cost, ASteadyFrameOfParticlesAllocatesNothing) {
    const weft::ParticleEmitter emitter{.style = {.colors = {support::red, support::blue}}, .rate = 600};
    const weft::ParticleStyle sparks{.lifetime = {0.1F}, .sizes = {4, 0}, .spin = {0, 1}};
    weft::Particles particles;
    const auto allocations_in_five_seconds = [&] {
        const std::size_t before = allocations;
        for (int frame = 0; frame < 300; ++frame) {
            canvas.clear();
            particles.update(1.0F / 60);
            if (frame % 30 == 0) particles.burst(sparks, {}, 50);
            particles.emit(weft::Entity::from_parts(0, 1), emitter, {});
            particles.draw(canvas);
        }
        return allocations - before;
    };
    EXPECT_GT(allocations_in_five_seconds(), 0U);
    EXPECT_EQ(allocations_in_five_seconds(), 0U);
}

TEST_F(Cost, ASteadyFrameOfSpritesShapesAndTextIsOneDrawCallAndAllocatesNothing) {
    renderer.set_image("a sprite with a long name.png", weft::Image({4, 4}, support::red));
    const auto allocations_in_frame = [&] {
        const std::size_t before = allocations;
        canvas.clear();
        for (int i = 0; i < 300; ++i) {
            const weft::Vec2 at = weft::to_vec2({i % 60, i / 6});
            canvas.sprite("a sprite with a long name.png", at, {.layer = i % 7});
            canvas.circle(at, at.x + 1, {.outline = 1, .layer = -i});
            canvas.text("Some text that is not short", at);
        }
        renderer.draw(canvas);
        window.present();
        return allocations - before;
    };
    EXPECT_GT(allocations_in_frame(), 0U);
    allocations_in_frame();
    EXPECT_EQ(allocations_in_frame(), 0U);
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Cost, TilesAndBackdropsJoinTheOneDrawCallAndAllocateNothing) {
    renderer.set_image("sheet", weft::Image({16, 16}, support::red));
    weft::TileLayer layer{
        .tileset = weft::Tileset{.sheets = {{.image = "sheet", .tile_size = {8, 8}, .columns = 2, .count = 4}},
                                 .tiles = {{2, {.frames = {{"sheet"}, {"sheet", {{0, 0}, {8, 8}}}}}}, {3, {}}}}};
    weft::TileGrid grid({8, 8});
    grid.layout.kind = weft::TileLayout::Kind::Isometric;
    for (int i = 0; i < 400; ++i) grid.set({i % 20, i / 20 - 10}, {static_cast<std::uint32_t>(i % 7)});
    const auto allocations_in_frame = [&](double seconds) {
        const std::size_t before = allocations;
        canvas.clear();
        canvas.parallax({.factor = {0.5F, 0}}, [&] { canvas.backdrop({.image = "sheet", .repeat_x = true}, {}); });
        for (const bool y_sort : {false, true}) {
            layer.y_sort = y_sort;
            canvas.tiles(grid, layer, {}, seconds);
            canvas.sprite("sheet", {30, 30}, {.y_sort = y_sort});
        }
        renderer.draw(canvas);
        return allocations - before;
    };
    EXPECT_GT(allocations_in_frame(0), 0U);
    allocations_in_frame(0);
    for (int frame = 0; frame < 70; ++frame) ASSERT_EQ(allocations_in_frame(frame / 60.0), 0U) << frame;
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Cost, ASteadyFrameWithATargetAShaderAndPostProcessingAllocatesNothing) {
    folder.put("a shader with a long name.glsl",
               "uniform float a_uniform_with_a_long_name;\n"
               "vec4 shade(vec4 color, vec2 uv) { return color * a_uniform_with_a_long_name; }");
    const auto allocations_in_frame = [&] {
        const std::size_t before = allocations;
        canvas.clear();
        canvas.target("a target", {16, 16}, {.keep = true}).circle({8, 8}, 4);
        canvas.shaded("a shader with a long name.glsl", {{"a_uniform_with_a_long_name", 1}},
                      [&] { canvas.sprite("a target", {32, 32}); });
        canvas.post(weft::Bloom{});
        canvas.post(weft::Blur{9});
        canvas.post("a shader with a long name.glsl", {{"a_uniform_with_a_long_name", 1}});
        renderer.draw(canvas);
        window.present();
        return allocations - before;
    };
    EXPECT_GT(allocations_in_frame(), 0U);
    for (int frame = 0; frame < 3; ++frame) allocations_in_frame();
    EXPECT_EQ(allocations_in_frame(), 0U);
}

TEST_F(Cost, TextFromFontFilesJoinsTheOneDrawCallAndAllocatesNothingEvenAsItChanges) {
    if (!support::link_fonts(folder.path())) GTEST_SKIP() << support::fonts_needed;
    weft::Fonts fonts(weft::Assets({folder.path()}));
    const weft::TextOptions options{.font = {"sans.ttf", "cjk.ttf"}, .size = 8, .wrap = 60};
    const auto allocations_in_frame = [&](int score) {
        const std::string digits = std::to_string(score);
        const std::size_t before = allocations;
        canvas.clear();
        canvas.text("0123456789 wraps, שלום 日本語", {}, options);
        canvas.circle({9, 9}, 4);
        canvas.text(digits, {fonts.measure(digits, options).x, 40}, options);
        weft::debug::grid(canvas);
        weft::debug::arrow(canvas, {}, {30, 30});
        renderer.draw(canvas);
        return allocations - before;
    };
    EXPECT_GT(allocations_in_frame(1000), 0U);
    allocations_in_frame(1001);
    for (int score = 1002; score < 1100; ++score) ASSERT_EQ(allocations_in_frame(score), 0U) << score;
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

} // namespace

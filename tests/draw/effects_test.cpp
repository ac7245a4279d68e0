// Render targets, shaders and post-processing.

#include "drawing.hpp"

#include <weft/gpu/device.hpp>

#include <support/captured_warnings.hpp>

#include <cmath>

namespace {

namespace colors = weft::colors;
using support::blue, support::green, support::is_close_to, support::mentions, support::red;
using testing::ElementsAre, testing::IsEmpty, weft::Color, weft::Image, weft::Rect, weft::Space;

constexpr Rect everywhere{{0, 0}, {64, 64}};

class Effects : public Drawing {
protected:
    Effects() { renderer = weft::Renderer::create(window, assets).value(); }

    void write_shader(std::string_view name, std::string_view declarations, std::string_view expression) const {
        folder.put(name,
                   weft::concat(declarations, "\nvec4 shade(vec4 color, vec2 uv) {\n    return ", expression, ";\n}"));
        assets.reload_changed();
    }

    /// The middle of a white square.
    Color shaded(weft::AssetId shader, std::initializer_list<weft::Uniform> uniforms = {}) {
        canvas.shaded(shader, uniforms, [&] { canvas.rect(everywhere); });
        return picture().at(32, 32);
    }

    /// Some of everything, much of it translucent.
    void draw_medley(weft::Canvas& into) {
        renderer.set_image("tile", Image({8, 8}, {200, 100, 50, 180}));
        into.circle({20, 20}, 15, {.color = {255, 200, 0, 128}});
        into.sprite("tile", {30, 30}, {.tint = colors::sky, .scale = {3, 3}, .rotation = 0.4F});
        into.triangle({5, 60}, {60, 55}, {40, 35}, {.color = colors::green.faded(0.7F)});
        into.text("Hi", {30, 2}, {.color = colors::pink});
        into.circle({44, 44}, 10, {.color = {40, 60, 90, 200}, .blend = weft::Blend::Additive});
        into.sprite("tile", {10, 44}, {.tint = colors::gray, .blend = weft::Blend::Additive});
    }

    static void expect_alike(const Image& got, const Image& wanted, int tolerance) {
        const auto bytes = std::as_bytes(got.pixels());
        for (std::size_t i = 0; i < bytes.size(); ++i)
            ASSERT_NEAR(int(bytes[i]), int(std::as_bytes(wanted.pixels())[i]), tolerance) << "at pixel " << i / 4;
    }

    support::CapturedWarnings warnings;
    weft::Assets assets{{folder.path()}};
};

using Targets = Effects;
using Shaders = Effects;
using Post = Effects;

TEST_F(Targets, APictureThroughOneIsTheSameAsDrawnDirectly) {
    canvas.set_clear_color(colors::navy);
    draw_medley(canvas);
    const Image direct = picture();
    draw_medley(canvas.target("layer", {64, 64}));
    canvas.sprite("layer", {32, 32});
    expect_alike(picture(), direct, 2);
}

TEST_F(Targets, AWhiteSpriteThroughOneHasNoDarkFringe) {
    Image dot({8, 8}, colors::transparent);
    for (int i = 0; i < 16; ++i) dot.at(2 + i % 4, 2 + i / 4) = colors::white;
    renderer.set_image("dot", dot);
    const auto over = [&](Color background) {
        canvas.set_clear_color(background);
        canvas.target("layer", {32, 32}).sprite("dot", {16, 16}, {.scale = {3, 3}, .rotation = 0.5F});
        canvas.sprite("layer", {32, 32}, {.scale = {1.7F, 1.7F}, .rotation = 0.3F});
        return picture();
    };
    EXPECT_EQ(over(colors::black).at(32, 32), colors::white);
    expect_alike(over(colors::white), Image({64, 64}, colors::white), 1);
}

TEST_F(Targets, OneDrawnOnceLastsCostsNothingAndFollowsItsFiles) {
    ASSERT_TRUE(save_png(Image({4, 4}, red), folder / "a.png"));
    canvas.target("still", {4, 4}).sprite("a.png", {2, 2});
    // No renderer sees that frame, as in a headless run.
    canvas.clear();
    const auto middle = [&] {
        canvas.sprite("still", {32, 32});
        return picture().at(32, 32);
    };
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(middle(), red);
    EXPECT_EQ(renderer.stats().draw_calls, 1U);

    ASSERT_TRUE(save_png(Image({4, 4}, blue), folder / "a.png"));
    assets.reload_changed();
    EXPECT_EQ(middle(), blue);

    canvas.drop_target("still");
    EXPECT_NE(middle(), blue);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("still: no such file")));
}

TEST_F(Targets, CallsInOneFrameAddUpAndTheNextFrameStartsAfresh) {
    canvas.target("t", {64, 64}).rect({{0, 0}, {8, 8}});
    canvas.target("t", {64, 64}).rect({{8, 8}, {8, 8}});
    canvas.sprite("t", {32, 32});
    EXPECT_EQ(ink(), (Rect{{0, 0}, {16, 16}}));
    canvas.target("t", {32, 16}).rect(everywhere);
    canvas.sprite("t", {32, 32});
    EXPECT_EQ(ink(), (Rect{{16, 24}, {32, 16}}));
}

TEST_F(Targets, OneThatKeepsTakesEachFramesCallsOnceEvenIfTheFrameIsNotShown) {
    for (const float x : {0.0F, 8.0F, 16.0F}) {
        canvas.clear();
        canvas.target("paint", {64, 64}, {.keep = true}).rect({{x, 0}, {8, 8}}, {.color = red.faded(0.5F)});
        renderer.skip(canvas);
    }
    canvas.sprite("paint", {32, 32});
    const Image image = picture();
    for (const int x : {4, 12, 20}) EXPECT_THAT(image.at(x, 4), is_close_to({128, 0, 0}));
    EXPECT_EQ(image.at(28, 4), colors::black);
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(Targets, OneWithMorePixelsThanUnitsIsSharpAndKeepsItsStrokesInPlace) {
    canvas.set_window_size({128, 128});
    Image image;
    for (const float x : {4.5F, 12.5F, 20.5F}) {
        weft::Canvas& paint = canvas.target("paint", {64, 64}, {.keep = true});
        paint.set_window_size(canvas.letterbox().size);
        paint.rect({{x, 4.5F}, {4, 4}});
        canvas.sprite("paint", {32, 32}, {.size = {64, 64}});
        image = picture();
    }
    for (const float x : {4.5F, 12.5F, 20.5F}) canvas.rect({{x, 4.5F}, {4, 4}});
    expect_alike(image, picture(), 1);
}

TEST_F(Targets, TheNameOfOneThatWasDroppedCanBeGivenAnImage) {
    const auto shown_after = [&](const auto& replacement) {
        canvas.target("t", {8, 8}).set_clear_color(red);
        picture();
        canvas.drop_target("t");
        renderer.set_image("t", replacement);
        canvas.sprite("t", {32, 32});
        return picture().at(32, 32);
    };
    weft::Canvas other({8, 8});
    other.set_clear_color(blue);
    EXPECT_EQ(shown_after(Image({8, 8}, green)), green);
    EXPECT_EQ(shown_after(other), blue);
}

TEST_F(Targets, OneShowsAnotherAndHasEffectsOfItsOwn) {
    for (const Color color : {red, green}) {
        canvas.target("inner", {8, 8}).set_clear_color(color);
        weft::Canvas& outer = canvas.target("outer", {16, 16});
        outer.sprite("inner", {8, 8});
        outer.post(weft::ColorGrade{.brightness = 0.5F});
        canvas.rect(everywhere, {.color = blue});
        canvas.sprite("outer", {32, 32});
        const Image image = picture();
        EXPECT_THAT(image.at(32, 32), is_close_to(color * Color{128, 128, 128}));
        EXPECT_EQ(image.at(25, 25), blue);
    }
    EXPECT_THAT(support::error_from([&] { (void)canvas.target("t", {0, 5}); }), mentions("'t'", "0 x 5"));
}

TEST_F(Targets, OneThatShowsALaterOneGetsItsPreviousPicture) {
    for (const Color seen : {colors::black, red}) {
        canvas.target("first", {8, 8}).sprite("second", {4, 4});
        canvas.target("second", {8, 8}).set_clear_color(red);
        canvas.sprite("first", {32, 32});
        EXPECT_EQ(picture().at(32, 32), seen);
    }
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(Shaders, OneThatReturnsItsColourChangesNothing) {
    canvas.set_clear_color(colors::navy);
    draw_medley(canvas);
    const Image plain = picture();
    for (const char* expression : {"color", "image(uv)"}) {
        write_shader("same.glsl", "", expression);
        canvas.shaded("same.glsl", {}, [&] { draw_medley(canvas); });
        canvas.post("same.glsl");
        expect_alike(picture(), plain, 1);
    }
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(Shaders, UniformsOfEachTypeArriveEvenWithNamesThatTheEngineUses) {
    write_shader("s.glsl",
                 "uniform vec3 tint; uniform int at; uniform bool style; uniform vec2 to_clip[2]; uniform uint n;",
                 "vec4(tint.r, float(at) / 255.0 + float(n) / 255.0, style ? to_clip[1].y : 0.0, 1.0)");
    EXPECT_THAT(
        shaded(
            "s.glsl",
            {{"tint", Color{10, 0, 0}}, {"at", 20}, {"n", 3U}, {"style", true}, {"to_clip[1]", weft::Vec2{0, 0.4F}}}),
        is_close_to({10, 23, 102}));
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(Shaders, NeitherAShaderNorAUniformReachesAnotherCall) {
    write_shader("s.glsl", "uniform float r, g;", "vec4(r, g, 0.0, 1.0)");
    const auto square = [&](float x) { canvas.rect({{x, 0}, {8, 8}}, {.color = blue}); };
    canvas.shaded("s.glsl", {{"r", 1}}, [&] {
        canvas.shaded("s.glsl", {{"g", 1}}, [&] { square(8); });
        canvas.shaded({}, {}, [&] { square(16); });
        square(0);
    });
    square(24);
    const Image image = picture();
    EXPECT_THAT((std::array{image.at(4, 4), image.at(12, 4), image.at(20, 4), image.at(28, 4)}),
                ElementsAre(red, green, blue, blue));
}

TEST_F(Shaders, ASpriteSeesOnlyItsRegionAndAShapeKeepsItsOutline) {
    Image sheet({4, 1}, green);
    sheet.at(1, 0) = red;
    sheet.at(2, 0) = blue;
    renderer.set_image("sheet", sheet);
    write_shader("shift.glsl", "", "image(uv + vec2(1.0 / image_size().x, 0.0))");
    canvas.shaded("shift.glsl", {}, [&] { canvas.sprite("sheet", {0, 0}, {.region = {{1, 0}, {2, 1}}, .pivot = {}}); });
    write_shader("uv.glsl", "", "vec4(uv, 0.0, 1.0)");
    canvas.shaded("uv.glsl", {}, [&] { canvas.circle({32.5F, 32.5F}, 20); });
    const Image image = picture();
    EXPECT_EQ(image.at(0, 0), blue);
    EXPECT_EQ(image.at(1, 0), colors::black);
    EXPECT_THAT(image.at(42, 22), is_close_to({191, 64, 0}));
    EXPECT_EQ(image.at(50, 50), colors::black);
}

TEST_F(Shaders, UvRunsAcrossAWholePolygonOrPolylineHoweverItIsTiledOrClipped) {
    write_shader("uv.glsl", "", "vec4(uv, 1.0, 1.0)");
    canvas.set_size({200, 200});
    const auto expect_uv_across_256 = [&](const auto& draw) {
        canvas.shaded("uv.glsl", {}, draw);
        const Image image = picture();
        int covered = 0;
        for (int i = 0; i < 200 * 200; ++i) {
            const Color pixel = image.pixels()[i];
            if (pixel.b != 255) continue;
            ++covered;
            const weft::IVec2 at{i % 200, i / 200};
            ASSERT_NEAR(pixel.r, at.x, 1) << i;
            ASSERT_NEAR(pixel.g, at.y, 1) << i;
        }
        EXPECT_GT(covered, 2000);
    };
    expect_uv_across_256([&] { canvas.triangle({0, 0}, {256, 0}, {0, 256}); });
    expect_uv_across_256([&] { canvas.polyline({{8, 248}, {8, 8}, {248, 248}}, {.width = 16}); });
}

TEST_F(Shaders, OnePastedFromAWebPageWorksAndACommentMayMentionTheVersion) {
    folder.put("a.glsl", "/* It has no #version */\n #version 300 es\n"
                         "vec4 shade(vec4 c, vec2 p) {\n\u00a0\u00a0return vec4(1, 0, 0, 1);\n}");
    EXPECT_EQ(shaded("a.glsl"), red);
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(Shaders, SampleOtherImagesAndTargets) {
    write_shader("s.glsl", "uniform sampler2D a, b;", "texture(a, uv) + texture(b, uv)");
    canvas.target("t", {4, 4}).set_clear_color(blue);
    for (const Color color : {red, green}) {
        ASSERT_TRUE(save_png(Image({2, 2}, color), folder / "a.png"));
        assets.reload_changed();
        EXPECT_EQ(shaded("s.glsl", {{"a", "a.png"}, {"b", "t"}}), (Color{color.r, color.g, 255}));
    }
    canvas.post("s.glsl", {{"a", "a.png"}, {"b", "t"}});
    EXPECT_EQ(picture().at(1, 1), (Color{0, 255, 255}));
}

TEST_F(Shaders, ReloadAndKeepTheLastGoodVersionNamingTheFileAndLine) {
    write_shader("s.glsl", "", "oops");
    EXPECT_EQ(shaded("s.glsl"), colors::white);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("s.glsl:3: error", "oops", "drawing without it")));
    write_shader("s.glsl", "", "vec4(1, 0, 0, 1)");
    EXPECT_EQ(shaded("s.glsl"), red);
    write_shader("s.glsl", "// one\n// two\n", "tint");
    for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(shaded("s.glsl"), red);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("s.glsl:5: error: `tint' undeclared", "last good version")));
    write_shader("s.glsl", "", "vec4(0, 1, 0, 1)");
    EXPECT_EQ(shaded("s.glsl"), green);
}

TEST_F(Shaders, AFileAsWindowsSavesItWorksAndOneOfAnotherKindSaysWhatIsNeeded) {
    folder.put("a.glsl", "\xef\xbb\xbf#version 330 core\r\n// Rouge foncé\r\nvec4 shade(vec4 c, vec2 p) { return "
                         "vec4(1, 0, 0, 1); } // end");
    EXPECT_EQ(shaded("a.glsl"), red);
    folder.put("b.glsl", "// My shader\nout vec4 c; void main() { c = vec4(1); }");
    EXPECT_EQ(shaded("b.glsl"), colors::white);
    EXPECT_EQ(shaded("A.glsl"), colors::white);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("b.glsl:1:", "vec4 shade(vec4 color, vec2 uv)"),
                                             mentions("A.glsl: no such file", "letter case")));
}

TEST_F(Shaders, AMisspeltOrMistypedUniformIsLoggedOnceAndAnUnusedOneNever) {
    write_shader("s.glsl", "uniform vec2 center; uniform float unused;", "vec4(center, 1.0, 1.0)");
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_EQ(shaded("s.glsl", {{"centre", weft::Vec2{1, 1}}, {"center", 1}, {"unused", 1}}), blue);
    EXPECT_THAT(warnings.take(),
                ElementsAre(mentions("s.glsl", "'centre' is not declared"), mentions("'center' takes a Vec2")));
}

TEST_F(Post, BloomSpreadsABrightColourEvenlyAndLeavesADimOneAlone) {
    canvas.set_size({128, 128});
    const auto bloomed = [&](Color color, const weft::Bloom& bloom) {
        canvas.circle({64, 64}, 8, {.color = color});
        canvas.post(bloom);
        return picture();
    };
    const Image glow = bloomed(red, {});
    EXPECT_EQ(glow.at(64, 64), red);
    EXPECT_GT(glow.at(74, 64).r, 40);
    EXPECT_GT(glow.at(88, 64).r, 0);
    for (int x = 72; x < 127; ++x) {
        const Color here = glow.at(x, 64);
        EXPECT_EQ(here.g, 0);
        EXPECT_GE(here.r, glow.at(x + 1, 64).r);
        EXPECT_THAT(glow.at(127 - x, 64), is_close_to(here, 3));
        EXPECT_THAT(glow.at(64, x), is_close_to(here, 3));
    }
    EXPECT_GT(bloomed(red, {.intensity = 2}).at(76, 64).r, glow.at(76, 64).r);
    EXPECT_LT(bloomed(red, {.spread = 0.2F}).at(84, 64).r, glow.at(84, 64).r);
    EXPECT_EQ(bloomed({150, 0, 0}, {}).at(74, 64), colors::black);
}

TEST_F(Post, BloomIsAsWideOnALargerWindow) {
    canvas.set_size({720, 720});
    const auto glow_at = [&](int scale) {
        canvas.set_window_size({720 * scale, 720 * scale});
        canvas.circle({360, 360}, 40);
        canvas.post(weft::Bloom{});
        const Image image = picture();
        return std::array<int, 2>{image.at(410 * scale, 360 * scale).r, image.at(450 * scale, 360 * scale).r};
    };
    const auto small = glow_at(1);
    const auto large = glow_at(2);
    EXPECT_GT(small[1], 10);
    for (std::size_t i = 0; i < 2; ++i) EXPECT_NEAR(large[i], small[i], 4);
}

TEST_F(Post, BlurTurnsAnEdgeIntoAGaussiansSlope) {
    canvas.set_window_size({256, 256});
    for (const float radius : {0.5F, 1.5F, 6.0F}) {
        canvas.rect({{32, 0}, {32, 64}});
        canvas.post(weft::Blur{radius});
        const Image image = picture();
        for (int x = 0; x < 256; ++x)
            ASSERT_NEAR(image.at(x, 99).r, 127.5 * std::erfc((127.5 - x) / (4 * radius * std::sqrt(2))), 5) << radius;
    }
}

TEST_F(Post, EffectsApplyInOrderForOneFrame) {
    const weft::Vignette red_corners{.strength = 1, .color = red};
    const weft::ColorGrade grey{.saturation = 0};
    canvas.set_clear_color(green);
    canvas.post(grey);
    canvas.post(red_corners);
    const Image image = picture();
    EXPECT_THAT(image.at(32, 32), is_close_to({182, 182, 182}));
    EXPECT_THAT(image.at(0, 63), is_close_to(red));

    canvas.post(red_corners);
    canvas.post("missing.glsl");
    canvas.post(weft::Blur{NAN});
    canvas.post(grey);
    EXPECT_THAT(picture().at(0, 63), is_close_to({54, 54, 54}));
    EXPECT_EQ(picture(), Image({64, 64}, green));
}

TEST_F(Post, TheHudAndTheBarsAreExemptAndTheWindowShowsTheSame) {
    write_shader("s.glsl", "", "vec4(1.0 - color.rg, step(0.5, uv.y), 1.0)");
    canvas.set_size({64, 32});
    canvas.set_window_size({64, 64});
    canvas.rect({{0, 0}, {8, 8}}, {.color = red, .space = Space::Screen});
    canvas.rect({{0, 0}, {16, 8}}, {.color = red, .layer = 5});
    canvas.rect({{16, 0}, {8, 8}}, {.color = red, .layer = -1, .space = Space::Screen});
    canvas.post("s.glsl");
    renderer.draw(canvas);
    const Image shown = weft::gpu::Device(window).read(nullptr);
    EXPECT_THAT((std::array{shown.at(4, 20), shown.at(12, 20), shown.at(20, 20), shown.at(4, 44), shown.at(4, 4)}),
                ElementsAre(red, green, green, colors::white, colors::black));
    EXPECT_EQ(picture(), shown);
}

} // namespace

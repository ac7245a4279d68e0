#include "drawing.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/random.hpp>
#include <weft/core/text.hpp>

#include <support/captured_warnings.hpp>
#include <support/fonts.hpp>

#include <cmath>
#include <limits>

namespace {

using support::mentions, testing::ElementsAre;
using weft::Align, weft::Image, weft::Rect, weft::Space, weft::TextDirection, weft::TextOptions, weft::Vec2;

std::string utf8(char32_t code) {
    return {static_cast<char>(0xe0 | code >> 12U), static_cast<char>(0x80 | (code >> 6U & 0x3fU)),
            static_cast<char>(0x80 | (code & 0x3fU))};
}

std::string contents_of(const char* path) {
    const std::vector<std::byte> bytes = weft::read_file(path).value();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

int blurred_pixels_in_row(const Image& image, int y) {
    int count = 0;
    for (int x = 0; x < image.size().x; ++x) count += image.at(x, y).r > 8 && image.at(x, y).r < 247 ? 1 : 0;
    return count;
}

/// Needs no window.
class Measuring : public testing::Test {
protected:
    void SetUp() override {
        if (!support::link_fonts(folder.path())) GTEST_SKIP() << support::fonts_needed;
    }

    float width(std::string_view text) { return fonts.measure(text, {.font = "sans.ttf", .size = 2048}).x; }

    support::ScratchFolder folder;
    weft::Fonts fonts{weft::Assets({folder.path()})};
};

// At a size of 2048, lengths are in DejaVu's own units, as its hmtx and hhea tables give them.
TEST_F(Measuring, GivesTheFontsOwnAdvancesAndLineHeight) {
    EXPECT_EQ(fonts.measure("H", {.font = "sans.ttf", .size = 2048}), (Vec2{1540, 1901 + 483}));
    EXPECT_EQ(fonts.measure("", {.font = "sans.ttf", .size = 2048}), (Vec2{0, 2384}));
    EXPECT_EQ(fonts.measure("H\nHH\n", {.font = "sans.ttf", .size = 2048, .line_spacing = 1.5F}),
              (Vec2{3080, 2384 * 4}));
    EXPECT_EQ(width("H\tH"), 4096 + 1540);
}

TEST_F(Measuring, PairsAreKerned) {
    EXPECT_LT(width("AV"), width("A") + width("V") - 100);
    EXPECT_EQ(width("HH"), 2 * width("H"));
}

TEST_F(Measuring, TextComesOutTheSameAfterTheCacheHasFilledManyTimes) {
    const float digit = width("0");
    for (int i = 100'000; i < 120'000; ++i) ASSERT_EQ(width(weft::concat(i)), 6 * digit) << i;
    EXPECT_EQ(width(std::string(300'000, '\n') + "0"), digit);
    EXPECT_EQ(width("0"), digit);
}

TEST_F(Measuring, NoLineOfAnyMixOfScriptsAndBrokenBytesIsWiderThanTheWrap) {
    const std::array<std::string_view, 24> pieces{
        " ",      " ",      "\t",     "\n",      "AV",           "office",       "-",      "\u00ad",
        "\u00a0", "\u200b", "\u200d", "e\u0301", "\u05e9\u05dc", "\u0644\u0627", "12",     "(",
        ")",      "日本",   "。",     "\xff",    "\xe2\x82",     "\u200f",       "\u0634", "\u2028"};
    weft::Random random(7);
    for (int trial = 0; trial < 1500; ++trial) {
        std::string text;
        for (int i = 0; i < 14; ++i) text += pieces[static_cast<std::size_t>(random.range(0, 24))];
        TextOptions options{.font = trial % 3 == 0 ? weft::Font() : weft::Font("serif.ttf", "sans.ttf", "cjk.ttf"),
                            .bold = trial % 2 == 0,
                            .wrap = static_cast<float>(random.range(70, 200))};
        ASSERT_LE(fonts.measure(text, options).x, options.wrap + 0.03F) << text;
        options.wrap = 0.01F;
        ASSERT_LE(fonts.measure(text, options).y, 40 * 30.0F) << text;
    }
}

TEST_F(Measuring, TextThatWrapsAtItsOwnWidthStaysOnOneLine) {
    for (float size = 7; size < 60; size += 1.3F) {
        TextOptions options{.font = "sans.ttf", .size = size};
        const Vec2 whole = fonts.measure("To a fine AVATAR, wavy.", options);
        options.wrap = whole.x;
        EXPECT_EQ(fonts.measure("To a fine AVATAR, wavy.", options), whole) << size;
    }
}

TEST_F(Measuring, ABadFileIsNamedWithItsCause) {
    const support::CapturedWarnings quiet;
    const std::string good = contents_of(support::serif_file);
    auto error_for = [&, count = 0](std::string_view contents) mutable {
        const std::string name = weft::concat("bad", ++count, ".ttf");
        folder.put(name, contents);
        return support::error_from([&] { fonts.load({"sans.ttf", name}).value(); });
    };
    EXPECT_THAT(error_for(""), mentions("bad1.ttf", "is empty"));
    EXPECT_THAT(error_for("<!DOCTYPE html>"), mentions("bad2.ttf", "not a TrueType"));
    EXPECT_THAT(error_for("version https://git-lfs.github.com/spec/v1\n"), mentions("git lfs pull"));
    EXPECT_THAT(error_for("PK\3\4..."), mentions("zip"));
    for (const std::size_t size : {4UL, 40UL, 5000UL, good.size() - 100})
        EXPECT_THAT(error_for(good.substr(0, size)), mentions("cut short", weft::concat("has ", size, " bytes")));
    EXPECT_THAT(error_for(good.substr(0, 4) + std::string(4000, '\0')), mentions("corrupt"));
    EXPECT_TRUE(fonts.load({"sans.ttf", "cjk.ttf"}));
}

TEST_F(Measuring, AFontThatLoadsInTheBackgroundIsWaitedFor) {
    weft::Assets assets({folder.path()});
    assets.set_live_options({.background = true});
    EXPECT_EQ(weft::Fonts(assets).measure("H", {.font = "sans.ttf", .size = 2048}).x, 1540);
}

class FontFiles : public Drawing {
protected:
    void SetUp() override {
        if (!support::link_fonts(folder.path())) GTEST_SKIP() << support::fonts_needed;
        canvas.set_size({240, 120});
    }

    Image picture_of(std::string_view text, const TextOptions& options) {
        canvas.text(text, {4, 4}, options);
        return picture();
    }
    Image picture_of(std::string_view text) { return picture_of(text, plain); }

    /// As if each character were placed by hand, from left to right.
    Image picture_in_order(const std::string& text) { return picture_of("\u202d" + text + "\u202c"); }

    /// With just room for `widest`.
    Image wrapped(std::string_view text, std::string_view widest) {
        TextOptions options = plain;
        options.wrap = fonts.measure(widest, plain).x + 1;
        return picture_of(text, options);
    }

    weft::Fonts fonts{weft::Assets({folder.path()})};
    TextOptions plain{.font = {"sans.ttf", "cjk.ttf"}, .space = Space::Screen};
};

TEST_F(FontFiles, WhatIsMeasuredIsWhatIsDrawn) {
    canvas.set_size({400, 300});
    const Vec2 at{200, 150};
    int trial = 0;
    for (const float scale : {1.0F, 1.25F, 2.0F}) {
        canvas.set_window_size(floor_to_int(canvas.size() * scale));
        for (const char* text : {"ÅVAST, wavy office gypsy", "Å שלום سلام 日本語 yg"}) {
            for (const Align align : {Align::Start, Align::Center, Align::End}) {
                const float size = 11.0F + static_cast<float>(++trial);
                const TextOptions options{.font = plain.font,
                                          .size = size,
                                          .bold = trial % 4 == 0,
                                          .align = align,
                                          .vertical_align = align,
                                          .wrap = size * 6.5F,
                                          .line_spacing = 1.2F,
                                          .space = trial % 2 == 0 ? Space::World : Space::Screen};
                const Vec2 measured = fonts.measure(text, options);
                const Rect box{(at - measured * static_cast<float>(align) / 2) * scale, measured * scale};
                canvas.text(text, at, options);
                const Rect drawn = ink();
                EXPECT_TRUE(box.grown(2).encloses(drawn)) << trial;
                EXPECT_TRUE(drawn.grown(size * scale * 0.15F + 1).encloses(box)) << trial;
            }
        }
    }
}

TEST_F(FontFiles, BrokenUtf8AndACharacterThatNoFontHasDrawAReplacementMark) {
    const Image one = picture_of("a\ufffdz");
    EXPECT_NE(one, picture_of("a z"));
    for (const char* text : {"a\xffz", "a\xe2\x82z", "a\U00013000z", "a\x01z"})
        EXPECT_EQ(picture_of(text), one) << text;
    EXPECT_EQ(picture_of("\ufeffa\r\nb"), picture_of("a\nb"));
}

TEST_F(FontFiles, LettersJoinIntoLigatures) {
    EXPECT_EQ(picture_of("fi"), picture_of("\ufb01"));
    EXPECT_EQ(renderer.stats().quads, 1U);
    picture_of("f\u200ci");
    EXPECT_EQ(renderer.stats().quads, 2U);
}

TEST_F(FontFiles, AnAccentThatIsTypedApartJoinsItsLetter) {
    EXPECT_EQ(picture_of("e\u0301"), picture_of("é"));
    EXPECT_EQ(picture_of("e\u0301", {}), picture_of("é", {}));
    EXPECT_EQ(fonts.measure("q\u0301", plain), fonts.measure("q", plain));
    EXPECT_NE(picture_of("q\u0301"), picture_of("q"));
}

TEST_F(FontFiles, ArabicLettersTakeTheirJoinedFormsFromRightToLeft) {
    // Beh three times: its final, medial and initial forms.
    EXPECT_EQ(picture_of("\u0628\u0628\u0628"), picture_in_order("\ufe90\ufe92\ufe91"));
}

TEST_F(FontFiles, MixedDirectionsComeOutInReadingOrder) {
    const std::string alef = "\u05d0";
    const std::string bet = "\u05d1";
    EXPECT_NE(picture_in_order(alef + bet), picture_in_order(bet + alef));
    EXPECT_EQ(picture_of("x " + alef + bet + " 12 z"), picture_in_order("x 12 " + bet + alef + " z"));
    EXPECT_EQ(picture_of(alef + bet + " (xz) 12!"), picture_in_order("!12 (xz) " + bet + alef));

    TextOptions forced = plain;
    forced.direction = TextDirection::RightToLeft;
    EXPECT_EQ(picture_of("xz!", forced), picture_of("!xz"));
    forced.direction = TextDirection::LeftToRight;
    EXPECT_EQ(picture_of(alef + bet + "!", forced), picture_in_order(bet + alef + "!"));
}

TEST_F(FontFiles, RightToLeftTextWrapsWithItsFirstWordsOnTheFirstLine) {
    EXPECT_EQ(wrapped("אב גד הו", "אב גד"), picture_of("אב גד\nהו"));
}

TEST_F(FontFiles, EachCharacterComesFromTheFirstFontThatHasItAndLastFromTheBuiltInOne) {
    const auto ink_of = [&](const char* text, const weft::Font& font) {
        // The line's height goes by the first font, so only the glyph is compared.
        const Image image = picture_of(text, {.font = font, .size = 40, .space = Space::Screen});
        const Rect box = support::ink_bounds(image, weft::colors::black);
        const weft::IVec2 corner = floor_to_int(box.position);
        Image cut(floor_to_int(box.size));
        for (int y = 0; y < cut.size().y; ++y)
            for (int x = 0; x < cut.size().x; ++x) cut.at(x, y) = image.at(corner.x + x, corner.y + y);
        return cut;
    };
    const weft::Font all{"serif.ttf", "sans.ttf", "cjk.ttf"};
    EXPECT_EQ(ink_of("a", all), ink_of("a", "serif.ttf"));
    EXPECT_NE(ink_of("a", all), ink_of("a", "sans.ttf"));
    EXPECT_EQ(ink_of("ש", all), ink_of("ש", "sans.ttf"));
    EXPECT_EQ(ink_of("語", all), ink_of("語", "cjk.ttf"));
    EXPECT_NE(ink_of("語", all), ink_of("\ufffd", all));
    EXPECT_EQ(ink_of("a", "cjk.ttf"), ink_of("a", {}));
}

TEST_F(FontFiles, LinesBreakAtSpacesAndHyphensAndOnlyThenInsideAWord) {
    for (const weft::Font& font : {plain.font, weft::Font()}) {
        plain.font = font;
        EXPECT_EQ(wrapped("one two   three four", "three four"), picture_of("one two\nthree four"));
        EXPECT_EQ(wrapped("a well-known", "well-known"), picture_of("a well-\nknown"));
        EXPECT_EQ(wrapped("to 10\u00a0km", "to 10 k"), picture_of("to\n10\u00a0km"));
        EXPECT_EQ(wrapped("hy\u00adphen\u00adation", "hyphena"), picture_of("hyphen-\nation"));
        EXPECT_EQ(wrapped("0123456789", "0123"), picture_of("0123\n4567\n89"));
        EXPECT_EQ(wrapped("  in\n\nout", "  out"), picture_of("  in\n\nout"));
        EXPECT_EQ(wrapped("\t\tin", "out"), picture_of("\nin"));
        EXPECT_EQ(wrapped("ab c", ""), picture_of("a\nb\nc"));
    }
}

TEST_F(FontFiles, JapaneseBreaksBetweenCharactersButNotBeforeAStopOrAfterAnOpeningBracket) {
    EXPECT_EQ(wrapped("日本語の文章", "日本語の"), picture_of("日本語の\n文章"));
    EXPECT_EQ(wrapped("日本語だ。次", "日本語の"), picture_of("日本語\nだ。次"));
    EXPECT_EQ(wrapped("日本語「文」", "日本語の"), picture_of("日本語\n「文」"));
    EXPECT_EQ(wrapped("日本語キャラ", "日本語の"), picture_of("日本語\nキャラ"));
    EXPECT_EQ(wrapped("日本語Weft", "日本語の"), picture_of("日本語\nWeft"));
}

TEST_F(FontFiles, EachLineIsAlignedOnItsOwn) {
    plain.align = Align::End;
    canvas.text("HHHH\nH", {200, 0}, plain);
    const Image together = picture();
    canvas.text("HHHH", {200, 0}, plain);
    canvas.text("H", {200, fonts.measure("H", plain).y}, plain);
    EXPECT_EQ(picture(), together);
}

TEST_F(FontFiles, AnEdgeIsSharpAtAnyZoomAndDisplayScale) {
    // The left edge of an H's stem, which is 201 units from its origin, low enough to miss the bar.
    const Vec2 edge = Vec2{201, 1901 - 300} * (20.0F / 2048);
    for (const int scale : {1, 2}) {
        canvas.set_window_size(weft::IVec2{240, 120} * scale);
        for (const float zoom : {3.0F, 11.7F, 100.0F, 400.0F}) {
            canvas.set_camera({.center = edge, .zoom = zoom});
            canvas.text("H", {}, {.font = "sans.ttf"});
            const Image image = picture();
            const weft::IVec2 middle = image.size() / 2;
            EXPECT_EQ(image.at(middle.x - 3, middle.y), weft::colors::black) << zoom;
            EXPECT_EQ(image.at(middle.x + 2, middle.y), weft::colors::white) << zoom;
            EXPECT_LE(blurred_pixels_in_row(image, middle.y), 2 * 4) << zoom;
        }
    }
}

TEST_F(FontFiles, AHugeGlyphShowsNoSeamsHoweverItIsTurned) {
    for (const float rotation : {0.0F, 0.4F, 2.0F}) {
        canvas.set_size({600, 600});
        canvas.set_camera({.rotation = rotation});
        canvas.text("█", {},
                    {.color = weft::colors::white.with_alpha(0.5F),
                     .font = "sans.ttf",
                     .size = 1500,
                     .align = Align::Center,
                     .vertical_align = Align::Center});
        const Image image = picture();
        EXPECT_THAT(image.at(0, 0), support::is_close_to({128, 128, 128, 255}));
        EXPECT_EQ(std::ranges::count(image.pixels(), image.at(0, 0)), 600 * 600) << rotation;
    }
}

TEST_F(FontFiles, SmallTextOnTheScreenHasItsTopAndBottomOnWholeRows) {
    canvas.text("H", {4.3F, 4.6F}, {.font = "sans.ttf", .size = 17, .space = Space::Screen});
    const Image image = picture();
    const Rect box = support::ink_bounds(image, weft::colors::black);
    const auto brightest = [&](float y) {
        int most = 0;
        for (int x = 0; x < 30; ++x) most = std::max<int>(most, image.at(x, static_cast<int>(y)).r);
        return most;
    };
    EXPECT_GT(brightest(box.top()), 240);
    EXPECT_GT(brightest(box.bottom() - 1), 240);
}

TEST_F(FontFiles, AnAtlasThatFillsInMidFrameChangesNothingInThePicture) {
    renderer.set_image("dot", Image({4, 4}, support::red));
    const auto draw = [&](char32_t fillers) {
        canvas.sprite("dot", {200, 60});
        canvas.text("Before", {2, 2}, plain);
        for (char32_t code = 0x4e00; code < 0x4e00 + fillers; ++code)
            canvas.text(utf8(code), {}, {.color = weft::colors::transparent, .font = "cjk.ttf", .size = 120});
        canvas.text("Before, after", {2, 40}, plain);
        canvas.sprite("dot", {220, 60});
        return picture();
    };
    const Image before = draw(0);
    EXPECT_EQ(draw(400), before);
    EXPECT_GT(renderer.stats().draw_calls, 2U) << "it did not fill";
    EXPECT_EQ(draw(0), before);
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(FontFiles, GlyphsOfEverMoreSizesStayOnOnePageOfTheAtlas) {
    // Over two pages' worth in all. A second page would show as a draw call at each change of texture.
    renderer.set_image("dot", Image({4, 4}, support::red));
    for (int frame = 0; frame < 480; ++frame) {
        const float size = 128 - static_cast<float>(frame) / 8;
        for (char32_t code = 0x6000; code < 0x600a; ++code) {
            canvas.text(utf8(code), {}, {.font = "cjk.ttf", .size = size, .space = Space::Screen});
            canvas.sprite("dot", {200, 60});
        }
        renderer.draw(canvas);
        canvas.clear();
        ASSERT_LE(renderer.stats().draw_calls, 2U) << frame;
    }
}

TEST_F(FontFiles, AMissingOrCorruptFontIsReportedOnceAndTheNextOneIsUsed) {
    folder.put("broken.ttf", "not a font");
    const Image built_in = picture_of("Hi", {});
    const Image sans = picture_of("Hi", {.font = "sans.ttf"});
    support::CapturedWarnings warnings;
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_EQ(picture_of("Hi", {.font = "gone.ttf"}), built_in);
        EXPECT_EQ(picture_of("Hi", {.font = {"broken.ttf", "gone.ttf", "sans.ttf"}}), sans);
    }
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("gone.ttf", "no such file", "using the next font"),
                                             mentions("broken.ttf", "not a TrueType", "using the next font")));
}

TEST_F(FontFiles, AFontThatChangesOnDiskIsReloadedUnlessItIsBroken) {
    const support::CapturedWarnings quiet;
    const weft::Assets assets({folder.path()});
    renderer = weft::Renderer::create(window, assets).value();
    fonts = weft::Fonts(assets);
    const auto expect_after = [&](std::string_view contents, const char* look) {
        folder.put("mine.ttf", contents);
        assets.reload_changed();
        EXPECT_EQ(picture_of("Hi", {.font = "mine.ttf"}), picture_of("Hi", {.font = look}));
        EXPECT_EQ(fonts.measure("Hi", {.font = "mine.ttf"}), fonts.measure("Hi", {.font = look}));
    };
    expect_after("nothing yet", "");
    expect_after(contents_of(support::sans_file), "sans.ttf");
    expect_after(contents_of(support::serif_file), "serif.ttf");
    expect_after("half saved", "serif.ttf");
    assets.unload("mine.ttf");
    expect_after(contents_of(support::sans_file), "sans.ttf");
}

TEST_F(FontFiles, UnderAShaderAGlyphKeepsItsOutlineAndHasOneUvAcrossItsTiles) {
    folder.put("uv.glsl", "vec4 shade(vec4 color, vec2 uv) { return vec4(uv, 1.0, 1.0); }");
    canvas.set_size({600, 800});
    const TextOptions options{.font = "sans.ttf", .size = 700};
    const Image plain = picture_of("H", options);
    const Rect ink = support::ink_bounds(plain, weft::colors::black);
    canvas.shaded("uv.glsl", {}, [&] { canvas.text("H", {4, 4}, options); });
    const Image shaded = picture();
    for (int y = 0; y < 800; y += 7) {
        for (int x = 0; x < 600; x += 7) {
            const Vec2 wanted = (weft::to_vec2({x, y}) - ink.position) / ink.size * plain.at(x, y).b;
            ASSERT_NEAR(shaded.at(x, y).b, plain.at(x, y).b, 1) << x << ", " << y;
            ASSERT_NEAR(shaded.at(x, y).r, wanted.x, 3) << x << ", " << y;
            ASSERT_NEAR(shaded.at(x, y).g, wanted.y, 3) << x << ", " << y;
        }
    }
}

TEST_F(FontFiles, SizesAndPlacesThatMakeNoSenseDrawNothing) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    for (const Space space : {Space::World, Space::Screen}) {
        for (const float size : {0.0F, -5.0F, std::nanf(""), infinity, 1e30F})
            canvas.text("Hi", {}, {.font = "sans.ttf", .size = size, .space = space});
        for (const float x : {std::nanf(""), infinity, -1e30F})
            canvas.text("Hi", {x, 0}, {.font = "sans.ttf", .space = space});
    }
    EXPECT_TRUE(ink().empty());
}

} // namespace

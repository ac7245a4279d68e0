#include "drawing.hpp"

#include <weft/core/text.hpp>

namespace {

using weft::Align, weft::Rect, weft::Vec2;

class Text : public Drawing {
protected:
    weft::Image picture_of(std::string_view text) {
        canvas.text(text, {2, 2});
        return picture();
    }

    weft::Fonts fonts;
};

TEST_F(Text, WhatIsMeasuredIsWhatIsDrawn) {
    canvas.set_size({360, 240});
    const Vec2 at{180, 120};
    for (const float size : {11.0F, 24.0F, 70.0F}) {
        for (const Align align : {Align::Start, Align::Center, Align::End}) {
            const weft::TextOptions options{
                .size = size, .bold = align == Align::End, .align = align, .vertical_align = align};
            const char* text = size > 50 ? "ÅVg" : "Å\nAVAST, gypsy";
            const Vec2 measured = fonts.measure(text, options);
            const Rect box{at - measured * static_cast<float>(align) / 2, measured};
            canvas.text(text, at, options);
            const Rect drawn = ink();
            EXPECT_TRUE(box.grown(1).encloses(drawn)) << size;
            EXPECT_TRUE(drawn.grown(size * 0.1F + 1).encloses(box)) << size;
        }
    }
}

TEST_F(Text, ASecondPieceCanStartWhereTheFirstIsMeasuredToEnd) {
    canvas.text("Hi ", {2, 2});
    canvas.text("me", Vec2{2 + fonts.measure("Hi ").x, 2});
    const Rect pieces = ink();
    canvas.text("Hi me", {2, 2});
    EXPECT_EQ(ink(), pieces);
}

TEST_F(Text, BrokenUtf8DrawsOneReplacementMarkForEachBrokenPiece) {
    const weft::Image one = picture_of("a\ufffdz");
    EXPECT_NE(one, picture_of("a z"));
    for (const char* text :
         {"a\xffz", "a\x80z", "a\xe9z", "a\xe2\x82z", "a\xf0\x9f\x98z", "a\u4e2dz", "a\U0001f600z", "a\x01z"})
        EXPECT_EQ(picture_of(text), one) << text;
    EXPECT_EQ(picture_of("\xc0\xaf"), picture_of("\ufffd\ufffd")) << "overlong";
    EXPECT_EQ(picture_of("\xed\xa0\x80"), picture_of("\ufffd\ufffd\ufffd")) << "surrogate";
    EXPECT_EQ(picture_of("a\xe2\x82"), picture_of("a\ufffd")) << "cut short";
}

TEST_F(Text, AWindowsFilesMarksAreInvisible) {
    EXPECT_EQ(picture_of("\ufeffa\r\nb"), picture_of("a\nb"));
}

TEST_F(Text, EveryAsciiCharacterAndLatin1LetterHasAPictureOfItsOwn) {
    canvas.set_size({26, 28});
    std::vector<weft::Image> seen{picture_of(" "), picture_of("\ufffd")};
    for (int code = '!'; code <= 0xff; code = code == '~' ? 0xc0 : code + 1) {
        const std::string text =
            code < 0x80 ? std::string{static_cast<char>(code)} : std::string{'\xc3', static_cast<char>(code - 0x40)};
        seen.push_back(picture_of(text));
        EXPECT_EQ(std::ranges::count(seen, seen.back()), 1) << text;
    }
}

TEST_F(Text, DigitsAreEquallyWideSoThatAScoreStaysStill) {
    for (int digit = 1; digit < 10; ++digit)
        EXPECT_NEAR(fonts.measure(weft::concat(digit)).x, fonts.measure("0").x, 0.01) << digit;
}

TEST_F(Text, AnAtlasThatGrowsInMidFrameChangesNothingInThePicture) {
    renderer.set_image("dot", weft::Image({4, 4}, support::red));
    const auto draw = [&](bool with_filler) {
        canvas.sprite("dot", {60, 60});
        canvas.text("Ab", {2, 2});
        // Large glyphs are large in the atlas: these are several times its first size.
        for (char letter = '!'; with_filler && letter <= '~'; ++letter)
            canvas.text({&letter, 1}, {0, -20}, {.color = weft::colors::transparent, .size = 80});
        canvas.text("Cd", {2, 30});
        return picture();
    };
    const weft::Image before = draw(false);
    const weft::Image during = draw(true);
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
    EXPECT_GT(renderer.stats().quads, 90U);
    EXPECT_EQ(during, before);
}

} // namespace

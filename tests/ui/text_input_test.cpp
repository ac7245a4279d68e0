#include "field_fixture.hpp"

#include <weft/core/random.hpp>
#include <weft/draw/fonts.hpp>

#include <support/fonts.hpp>
#include <support/scratch_folder.hpp>

namespace {

using weft::CompositionEvent, weft::Vec2;

const std::vector<std::string> whole_characters{
    "a", " ", "é", "e\u0323\u0302", "語", "👍🏽", "🇳🇴", "👨\u200d👩\u200d👧", "1\ufe0f\u20e3", "\u1112\u1161\u11ab"};

class TextInput : public FieldTest {
protected:
    void show_text(std::string initial, const weft::TextInputOptions& options = {}) {
        text = std::move(initial);
        show([this, options] { result = ui.text_input("Field", text, options); });
    }

    /// With the caret at the end.
    void edit(std::string initial, const weft::TextInputOptions& options = {}) {
        if (ui.wants_text()) tap(Key::Escape);
        show_text(std::move(initial), options);
        tap(Key::Enter);
        tap(Key::LeftCtrl, Key::End);
    }

    std::string selected() {
        clipboard.set_text("");
        tap(Key::LeftCtrl, Key::C);
        return clipboard.text();
    }

    void paste(std::string_view pasted) {
        clipboard.set_text(pasted);
        tap(Key::LeftCtrl, Key::V);
    }

    float width_of(std::string_view shown) { return fonts.measure(shown, {.font = ui.theme().font}).x; }
    Vec2 after(std::string_view shown) { return at(0) + Vec2{ui.theme().field_padding.x + width_of(shown), 0}; }
    Vec2 caret() { return ui.typing_area().value().center(); }

    bool use_real_font() {
        if (!support::link_fonts(folder.path())) return false;
        const weft::Assets assets({folder.path()});
        fonts = weft::Fonts(assets);
        ui = weft::Ui(assets);
        ui.set_clipboard(clipboard);
        ui.theme().font = "sans.ttf";
        return true;
    }

    support::ScratchFolder folder;
    weft::Fonts fonts;
    std::string text;
    weft::TextInputResult result;
};

TEST_F(TextInput, TakesTextAndKeysOnlyWhileItIsEdited) {
    show_text("");
    EXPECT_FALSE(send(weft::TextEvent{"x"}));
    EXPECT_FALSE(ui.typing_area());
    click(at(0.5F));
    EXPECT_TRUE(send(weft::KeyEvent{Key::W}));
    EXPECT_TRUE(send(weft::TextEvent{"w"}));
    frame();
    EXPECT_TRUE(result.changed && result.editing);
    frame();
    EXPECT_FALSE(result.changed);
    click({700, 600});
    EXPECT_FALSE(result.editing || ui.wants_text() || ui.typing_area());
    EXPECT_EQ(text, "w");
}

TEST_F(TextInput, EnterSubmitsTabFinishesAndEscapeRestores) {
    edit("one");
    type("!");
    tap(Key::Escape);
    EXPECT_TRUE(result.canceled && result.changed && !status.finished);
    EXPECT_EQ(text, "one");

    tap(Key::Enter);
    send(weft::TextEvent{"two"});
    tap(Key::Enter);
    EXPECT_TRUE(result.submitted && status.finished && !ui.wants_text());
    EXPECT_EQ(text, "two");

    hold(Key::Space);
    type(" ");
    hold(Key::Space, false);
    EXPECT_EQ(text, "two");
    send(weft::TextEvent{"three"});
    tap(Key::Tab);
    EXPECT_TRUE(status.finished && !result.submitted);
    EXPECT_EQ(text, "three");
    EXPECT_EQ(ui.focused_text(), "After");
}

TEST_F(TextInput, MovesAndErasesByWholeCharacters) {
    for (const std::string& character : whole_characters) {
        edit(std::string(character).append(character).append(character));
        tap(Key::LeftShift, Key::Left);
        EXPECT_EQ(selected(), character);
        tap(Key::Left);
        tap(Key::Backspace);
        EXPECT_EQ(text, character + character);
        tap(Key::Delete);
        EXPECT_EQ(text, character);
    }
}

TEST_F(TextInput, MovesAndErasesByWords) {
    edit("naïve snake_case, 42  end");
    tap(Key::LeftCtrl, Key::Backspace);
    tap(Key::LeftCtrl, Key::LeftShift, Key::Left);
    EXPECT_EQ(selected(), "42  ");
    tap(Key::Home);
    tap(Key::LeftCtrl, Key::Right);
    tap(Key::LeftCtrl, Key::Delete);
    EXPECT_EQ(text, "naïve, 42  ");
}

TEST_F(TextInput, ThePointerSelectsCharactersWordsAndEverything) {
    show_text("one two three");
    drag(after("on"), after("one two t"));
    EXPECT_EQ(selected(), "e two t");
    click(after("one tw"), 2);
    EXPECT_EQ(selected(), "two");
    click(after("one tw"), 3);
    EXPECT_EQ(selected(), text);
    click(after("one "));
    hold(Key::LeftShift);
    click(after("o"));
    hold(Key::LeftShift, false);
    EXPECT_EQ(selected(), "ne ");

    click(after("one tw"));
    button(after("one tw"), true);
    move(after("one two th"));
    EXPECT_EQ(selected(), "two three");
}

TEST_F(TextInput, ShortcutsFollowTheLayoutsLetters) {
    edit("");
    type("typed");
    hold(Key::LeftCtrl);
    send(weft::KeyEvent{.key = Key::W, .letter = 'z'});
    frame();
    EXPECT_EQ(text, "");
}

TEST_F(TextInput, CutsAndPastesAndMendsWhatIsPasted) {
    edit("left right");
    tap(Key::LeftCtrl, Key::LeftShift, Key::Left);
    tap(Key::LeftCtrl, Key::X);
    tap(Key::Home);
    tap(Key::LeftShift, Key::Insert);
    EXPECT_EQ(text, "rightleft ");

    edit("");
    paste("a\xff"
          "b\xe2\x82"
          "c\r\nd\te\x01\n");
    EXPECT_EQ(text, "a\ufffdb\ufffdc d e");
    edit("", {.lines = 3});
    paste("a\r\nb\rc\td\n");
    EXPECT_EQ(text, "a\nb\nc\td\n");
}

TEST_F(TextInput, BrokenTextThatItIsGivenIsKeptAndCanBeErased) {
    edit("a\n\xff\x80z");
    EXPECT_EQ(text, "a\n\xff\x80z");
    for (int i = 0; i < 3; ++i) tap(Key::Backspace);
    EXPECT_EQ(text, "a\n");
}

TEST_F(TextInput, AMegabyteIsEditedWithItsCaretInView) {
    for (const int lines : {1, 4}) {
        edit("", {.lines = lines});
        paste(std::string(1 << 20, 'm'));
        type("!");
        EXPECT_TRUE(text.size() == (1 << 20) + 1 && text.ends_with("m!"));
        EXPECT_TRUE(status.rect.contains(caret()));
        tap(Key::LeftCtrl, Key::Home);
        EXPECT_NEAR(caret().x, after("").x, 1);
        tap(Key::LeftCtrl, Key::Z);
        tap(Key::LeftCtrl, Key::Z);
        EXPECT_TRUE(text.empty());
    }
}

TEST_F(TextInput, ALongLineScrollsOnlyWhenTheCaretReachesAnEdge) {
    edit(std::string(2050, 'm'));
    const float edge = caret().x;
    EXPECT_NEAR(edge, at(1).x - ui.theme().field_padding.x, 1);
    for (int i = 0; i < 4; ++i) tap(Key::Left);
    EXPECT_NEAR(caret().x, edge - width_of("mmmm"), 1);
    click({edge, at(0).y});
    type("!");
    EXPECT_TRUE(text.ends_with("!"));
}

TEST_F(TextInput, UndoesAWordAtATimeAndForgetsRedoAfterAnEdit) {
    edit("");
    for (const char letter : std::string("one two")) type({letter});
    tap(Key::Backspace);
    tap(Key::Backspace);
    for (const char* expected : {"one two", "one ", "", ""}) {
        tap(Key::LeftCtrl, Key::Z);
        EXPECT_EQ(text, expected);
    }
    tap(Key::LeftCtrl, Key::Y);
    type("x");
    tap(Key::LeftCtrl, Key::LeftShift, Key::Z);
    EXPECT_EQ(text, "one x");
}

TEST_F(TextInput, TheProgramMayFilterTheTextAsItIsTyped) {
    edit("19");
    tap(Key::Left);
    type("x");
    std::erase(text, 'x');
    type("5");
    EXPECT_EQ(text, "159");
}

TEST_F(TextInput, TheLimitCountsCharactersAndCutsNone) {
    edit("a", {.max_length = 3});
    paste("🇳🇴e👍🏽");
    EXPECT_EQ(text, "a🇳🇴e");
    type("b");
    type("\u0301");
    EXPECT_EQ(text, "a🇳🇴e\u0301");
    tap(Key::LeftShift, Key::Left);
    type("xy");
    EXPECT_EQ(text, "a🇳🇴x");
}

TEST_F(TextInput, APasswordShowsBulletsAndGivesNothingAway) {
    edit("WW 👍🏽", {.password = true});
    EXPECT_NEAR(caret().x, after("••••").x, 1);
    click(after("•"));
    type("x");
    EXPECT_EQ(text, "WxW 👍🏽");
    tap(Key::LeftCtrl, Key::A);
    EXPECT_EQ(selected(), "");
    tap(Key::End);
    tap(Key::LeftCtrl, Key::Backspace);
    EXPECT_EQ(text, "");
}

TEST_F(TextInput, ReadOnlyTextCanBeCopiedAndNotChanged) {
    edit("fixed", {.read_only = true});
    type("x");
    tap(Key::Backspace);
    paste("y");
    tap(Key::LeftCtrl, Key::A);
    tap(Key::LeftCtrl, Key::X);
    EXPECT_EQ(clipboard.text(), "fixed");
    EXPECT_EQ(text, "fixed");
}

TEST_F(TextInput, UnfinishedTextShowsInlineAndOwnsTheKeysUntilItIsCommitted) {
    edit("ab");
    tap(Key::Left);
    send(CompositionEvent{"nihon", 2});
    tap(Key::Enter);
    EXPECT_TRUE(result.editing && text == "ab");
    EXPECT_NEAR(caret().x, after("ani").x, 1);
    type("日本");
    EXPECT_EQ(text, "a日本b");

    send(CompositionEvent{"go", 99});
    send(CompositionEvent{});
    tap(Key::Enter);
    EXPECT_TRUE(result.submitted && text == "a日本b");
}

TEST_F(TextInput, SeveralLinesKeepTheirColumnAndSubmitWithCtrl) {
    edit("mmmm\r\nm\nmmm", {.lines = 2});
    tap(Key::Up);
    tap(Key::Up);
    EXPECT_TRUE(status.rect.contains(caret()));
    tap(Key::Enter);
    tap(Key::LeftShift, Key::End);
    EXPECT_EQ(selected(), "m");
    tap(Key::LeftCtrl, Key::Enter);
    EXPECT_TRUE(result.submitted);
    EXPECT_EQ(text, "mmm\nm\r\nm\nmmm");
}

TEST_F(TextInput, LinesWrapBetweenWordsAndTheWheelScrollsThem) {
    edit("mmmm nnnn oooo pppp qqqq", {.lines = 2, .width = 110});
    tap(Key::Up);
    tap(Key::Home);
    tap(Key::LeftShift, Key::End);
    EXPECT_EQ(selected(), "pppp ");
    move(at(0.5F));
    send(weft::WheelEvent{{0, 5}});
    click(at(0.2F, 0.25F), 2);
    EXPECT_EQ(selected(), "mmmm");
}

TEST_F(TextInput, TheRowsOfLongParagraphsHoldEachCharacterOnce) {
    std::string rows;
    std::string given(4096, 'i');
    given += '\n';
    while (given.size() < 13'000) given += "i 👨\u200d👩\u200d👧 ";
    edit(given, {.lines = 2});
    tap(Key::LeftCtrl, Key::Home);
    for (int row = 0; row < 200 && rows.size() < given.size() - 1; ++row) {
        strike({Key::LeftShift, Key::End});
        rows += selected();
        strike({Key::Home});
        strike({Key::Down});
    }
    std::erase(given, '\n');
    EXPECT_TRUE(rows == given);
}

TEST_F(TextInput, TheCaretFollowsKerningAndSplitsLigatures) {
    if (!use_real_font()) GTEST_SKIP() << support::fonts_needed;
    edit("AVAVAVAVfi");
    EXPECT_NEAR(caret().x, after(text).x, 0.6F);
    tap(Key::Left);
    EXPECT_NEAR(caret().x, after(text).x - width_of("fi") / 2, 0.6F);
}

TEST_F(TextInput, RightToLeftTextStartsAtTheRightAndArrowsGoTheWayTheyPoint) {
    if (!use_real_font()) GTEST_SKIP() << support::fonts_needed;
    edit("שלום");
    const float edge = at(1).x - ui.theme().field_padding.x;
    EXPECT_NEAR(caret().x, edge - width_of(text), 1);
    tap(Key::Home);
    tap(Key::Left);
    EXPECT_NEAR(caret().x, edge - width_of("ש"), 1);

    edit("ab שלום cd");
    click(after("ab שלום") - Vec2{width_of("ש"), 0});
    tap(Key::Backspace);
    EXPECT_EQ(text, "ab לום cd");
}

TEST_F(TextInput, APadTypesWithAKeyboardOnTheScreen) {
    using enum PadButton;
    show_text("I");
    pad({South});
    EXPECT_TRUE(ui.find("On-screen keyboard"));
    pad({North, LeftStick, South, Right, South, South, West, LeftShoulder, Up, South});
    EXPECT_EQ(text, "I Q2w");
    pad({Up, Left, Left, South});
    EXPECT_TRUE(result.submitted);
    EXPECT_FALSE(ui.find("On-screen keyboard"));

    pad({South, Up, Up, Right, South, Down, South});
    EXPECT_EQ(text, "I Q2w\"");
    pad({East});
    EXPECT_EQ(text, "I Q2w");
    EXPECT_EQ(ui.focused_text(), "Field");
}

TEST_F(TextInput, AMonkeysEditsAgreeWithAListOfCharacters) {
    weft::Random random = weft::Random::seeded(8);
    constexpr std::ptrdiff_t limit = 12;
    edit("", {.max_length = limit});
    std::vector<std::string> model;
    std::ptrdiff_t cursor = 0;
    std::ptrdiff_t anchor = 0;
    const auto erase_selection = [&] {
        model.erase(model.begin() + std::min(cursor, anchor), model.begin() + std::max(cursor, anchor));
        cursor = anchor = std::min(cursor, anchor);
    };
    for (int turn = 0; turn < 1500; ++turn) {
        const int action = random.range(0, 6);
        const int side = random.chance(0.5F) ? 1 : -1;
        const std::ptrdiff_t beside = std::clamp<std::ptrdiff_t>(cursor + side, 0, std::ssize(model));
        if (action < 3) {
            const std::string& character = random.pick(whole_characters);
            type(character);
            erase_selection();
            if (std::ssize(model) < limit) model.insert(model.begin() + cursor++, character);
            anchor = cursor;
        } else if (action == 3) {
            tap(side > 0 ? Key::Delete : Key::Backspace);
            if (cursor == anchor) cursor = beside;
            erase_selection();
        } else if (action == 4) {
            tap(side > 0 ? Key::Right : Key::Left);
            const std::ptrdiff_t end = side > 0 ? std::max(cursor, anchor) : std::min(cursor, anchor);
            cursor = anchor = cursor == anchor ? beside : end;
        } else {
            tap(Key::LeftShift, side > 0 ? Key::Right : Key::Left);
            cursor = beside;
        }
        std::string expected;
        for (const std::string& character : model) expected += character;
        ASSERT_EQ(text, expected) << "turn " << turn;
    }
}

TEST_F(TextInput, WhateverAMonkeyDoesCanBeUndoneAndRedone) {
    const std::vector<std::string> scraps{"word ", "\u0301", "\u200d", "🇳",        "👩",
                                          "\n",    "שלום ",  "\u202e", "\xf0\x9f", "\t"};
    const std::vector<Key> keys{Key::Left,     Key::Right,     Key::Up,     Key::Down, Key::Home, Key::End, Key::PageUp,
                                Key::PageDown, Key::Backspace, Key::Delete, Key::X,    Key::V,    Key::Z,   Key::Y};
    for (const int lines : {1, 3}) {
        weft::Random random = weft::Random::seeded(static_cast<std::uint64_t>(lines));
        const std::string original = "\u0301start\r\n\xe2\x82 🇳🇴🇳\u2028";
        edit(original, {.max_length = 150, .lines = lines});
        for (int turn = 0; turn < 500; ++turn) {
            const int action = random.range(0, 10);
            const Key shift = random.chance(0.3F) ? Key::LeftShift : Key::F5;
            const Key ctrl = random.chance(0.4F) ? Key::LeftCtrl : Key::F6;
            const float across = random.range(0.05F, 0.95F);
            if (action < 4) type(random.pick(scraps));
            if (action == 4) drag(at(across), Vec2{400, 100} + random.in_circle(300));
            if (action == 5) click(at(across), 2);
            if (action > 5) tap(shift, ctrl, random.pick(keys));
            ASSERT_TRUE(result.editing && status.rect.contains(caret())) << "turn " << turn;
        }
        type("end");
        const std::string last = text;
        for (const auto& [key, expected] : {std::pair{Key::Z, original}, std::pair{Key::Y, last}}) {
            for (int i = 0; i < 501; ++i) strike({Key::LeftCtrl, key});
            frame();
            EXPECT_EQ(text, expected);
        }
    }
}

} // namespace

// Layout, windows, scrolling, the focus, and the widgets that choose.

#include "gui_fixture.hpp"

#include <weft/core/random.hpp>

#include <support/counted_allocations.hpp>

namespace gui_test {
namespace {

using testing::ElementsAre, testing::IsEmpty;
using weft::grow;

// Layout.

TEST_F(Gui, ARowSharesWhatFixedWidthsLeaveByWeightFromItsFirstFrame) {
    show([&] {
        const auto panel = ui.panel("panel", {.background = false, .rect = Rect{{0, 0}, {380, 100}}});
        const auto row = ui.row();
        button("a", {.width = 60});
        button("b", {.width = grow()});
        button("c", {.width = grow(2)});
    });
    EXPECT_EQ(rect("a").size.x, 60);
    EXPECT_EQ(rect("b").left(), 70);
    EXPECT_EQ(rect("b").size.x, 100);
    EXPECT_EQ(rect("c").right(), 380);
}

TEST_F(Gui, ValuesLineUpAfterTheLongestLabelAtAnyIndent) {
    show([&] {
        const auto panel = ui.panel("panel");
        ui.progress_bar("a", 0.5F);
        const auto inner = ui.column({.indent = 20});
        const auto field = ui.field("Longer");
        ui.label("value");
    });
    EXPECT_EQ(rect("a").left(), rect("value").left());
    EXPECT_GT(rect("a").left(), 16 + 28 + 20 + 50);
}

TEST_F(Gui, LongLabelsAreCutOrWrappedToTheirRoom) {
    const std::string cut(200, 'x');
    const std::string words = "one two three four five six seven eight nine ten";
    show([&] {
        const auto column = ui.column({.width = 150});
        ui.label(cut, {.overflow = weft::Overflow::Cut});
        ui.label(words, {.overflow = weft::Overflow::Wrap});
        button("After");
    });
    EXPECT_EQ(rect(cut).size.x, 150);
    EXPECT_GT(rect(words).size.y, 2.5F * rect(cut).size.y);
    EXPECT_EQ(rect("After").top(), rect(words).bottom() + 10);
}

TEST_F(Gui, APlacedWidgetFillsItsRectangleAndTakesNoRoom) {
    const Rect where{{200, 300}, {120, 50}};
    show([&] {
        if (const auto place = ui.place(where)) button("Placed");
        button("Flowing");
    });
    EXPECT_EQ(rect("Placed"), where);
    EXPECT_EQ(rect("Flowing").position, (Vec2{16, 16}));
    EXPECT_THAT(click("Placed"), ElementsAre("Placed"));
}

// Windows and modals.

TEST_F(Gui, AWindowMovesResizesAndStaysOnTheScreen) {
    show([&] {
        const auto window = ui.window("Tools", {.rect = {{50, 50}, {200, 150}}});
        button("Go");
    });
    drag(rect("Tools").center(), {30, 20});
    EXPECT_EQ(rect("Tools").position, (Vec2{80, 70}));
    drag({280, 150}, {40, 0});
    EXPECT_EQ(rect("Tools").size.x, 240);
    drag({79, 150}, {300, 0});
    EXPECT_EQ(rect("Tools").left(), 200) << "it stops at its least size, with its other edge where it was";
    drag(rect("Tools").center(), {900, -900});
    EXPECT_EQ(rect("Tools").position, (Vec2{280, 0}));
    canvas.set_size({300, 300});
    frame();
    EXPECT_EQ(rect("Tools").right(), 300);
    ui.reset_windows();
    frame();
    EXPECT_EQ(rect("Tools").position, (Vec2{50, 50}));
}

TEST_F(Gui, AClickDoesNotReachAWindowBehindButRaisesTheOneItLandsOn) {
    show([&] {
        if (const auto window = ui.window("Back", {.rect = {{10, 10}, {200, 200}}})) button("Behind");
        const auto window = ui.window("Front", {.rect = {{60, 20}, {200, 200}}});
    });
    EXPECT_TRUE(press(rect("Behind").center()));
    release(rect("Behind").center());
    EXPECT_THAT(frame(), IsEmpty());
    click(Vec2{30, 180});
    EXPECT_THAT(click("Behind"), ElementsAre("Behind"));
}

TEST_F(Gui, AClosedWindowShowsNothingAndOpensWhereItWas) {
    bool open = true;
    show([&] {
        const auto window = ui.window("Tools", {.open = &open});
        button("Go");
    });
    drag(rect("Tools").center(), {30, 0});
    click("Close window");
    EXPECT_FALSE(open);
    EXPECT_FALSE(ui.find("Go"));
    EXPECT_FALSE(ui.wants_pointer());
    open = true;
    frame();
    EXPECT_EQ(rect("Tools").position, (Vec2{70, 40}));
}

TEST_F(Gui, TheSmallestWindowStillScrollsToItsEnd) {
    show([&] {
        const auto window = ui.window("Tiny", {.rect = {{0, 0}, {120, 80}}});
        for (int index = 0; index < 9; ++index) ui.label("Line " + std::to_string(index));
    });
    hover({60, 60});
    send(weft::WheelEvent{{0, -100}});
    frame();
    EXPECT_EQ(rect("Line 8").bottom(), 80 - ui.theme().window_padding.y);
}

TEST_F(Gui, APopupBesideAWidgetThatFillsTheScreenCoversIt) {
    bool open = true;
    show([&] {
        const auto place = ui.place({{0, 0}, {400, 400}});
        ui.area("map", {}, [](const weft::Brush&) {});
        if (const auto popup = ui.popup("menu", open)) button("Travel");
    });
    EXPECT_THAT(click("Travel"), ElementsAre("Travel"));
}

TEST_F(Gui, APadSwitchesMovesResizesAndClosesWindows) {
    bool open = true;
    show([&] {
        if (const auto window = ui.window("One", {.rect = {{20, 20}, {200, 150}}, .open = &open})) button("First");
        if (const auto window = ui.window("Two")) button("Second");
    });
    EXPECT_EQ(ui.focused_text(), "Second");
    tap({PadButton::Back});
    EXPECT_EQ(ui.focused_text(), "First");
    const float width = rect("One").size.x;
    tap({PadButton::Up, PadButton::South, PadButton::Down, PadButton::South, PadButton::Right, PadButton::East});
    EXPECT_EQ(rect("One").position, (Vec2{20, 36}));
    EXPECT_EQ(rect("One").size.x, width + 16);
    tap({PadButton::Right, PadButton::South});
    EXPECT_FALSE(open);
    EXPECT_EQ(ui.focused_text(), "Second");
}

TEST_F(Gui, AModalTakesEveryPressAndHandsTheFocusBack) {
    bool asking = false;
    show([&] {
        if (const auto modal = ui.modal("Sure?", {.open = &asking})) button("Yes");
        const auto menu = ui.panel("menu", {.background = false, .navigable = true});
        button("Play");
        button("Quit");
    });
    type({Key::Down});
    asking = true;
    frame();
    EXPECT_THAT(click("Play"), IsEmpty());
    EXPECT_THAT(type({Key::W, Key::Enter}), ElementsAre("Yes"));
    type({Key::Escape});
    EXPECT_FALSE(asking);
    EXPECT_EQ(ui.focused_text(), "Quit");
    EXPECT_FALSE(send(KeyEvent{Key::W}));
}

TEST_F(Gui, ACoveredGuiIgnoresThePointerAndOneWithoutNavigationTheKeys) {
    std::string name;
    show([&] {
        const auto window = ui.window("Tools");
        button("Go");
        ui.text_input("Name", name);
    });
    ui.set_covered(true);
    EXPECT_THAT(click("Go"), IsEmpty());
    ui.set_covered(false);
    ui.set_navigation(false);
    EXPECT_FALSE(send(KeyEvent{Key::Space}));
    click("Name");
    EXPECT_TRUE(send(weft::TextEvent{"w"}));
    frame();
    EXPECT_EQ(name, "w");
}

// Scrolling.

TEST_F(Gui, AScrollAreaFollowsTheWheelItsBarAndTheFocus) {
    show([&] {
        const auto panel = ui.panel("panel", {.navigable = true});
        const auto area = ui.scroll_area("area", {.width = 200, .height = 100});
        for (int index = 0; index < 20; ++index) button("Row " + std::to_string(index));
    });
    const Rect area = rect("area");
    const float whole = rect("Row 0").size.y;
    EXPECT_THAT(click(Vec2{area.center().x, area.bottom() + 12}), IsEmpty()) << "what is cut off takes no click";
    hover(area.center());
    EXPECT_TRUE(send(weft::WheelEvent{{0, -1}}));
    frame();
    EXPECT_FALSE(ui.find("Row 0"));
    drag({area.right() - 6, area.center().y}, {0, 300});
    EXPECT_EQ(rect("Row 19").bottom(), area.bottom());
    type({Key::Home});
    EXPECT_EQ(rect("Row 0").top(), area.top());
    type({Key::Down, Key::Down, Key::Down, Key::Down, Key::Down});
    EXPECT_EQ(rect("Row 5").size.y, whole);
}

TEST_F(Gui, KeysAndTheRightStickScrollTextThatHasNoWidgets) {
    show([&] {
        const auto window = ui.window("Story", {.rect = {{0, 0}, {200, 150}}, .movable = false, .resizable = false});
        for (int index = 0; index < 30; ++index) ui.label("Line " + std::to_string(index));
    });
    type({Key::Down});
    EXPECT_FALSE(ui.find("Line 0"));
    type({Key::End});
    EXPECT_TRUE(ui.find("Line 29"));
    send(weft::PadAxisEvent{0, weft::PadAxis::RightY, -1});
    wait(90);
    EXPECT_TRUE(ui.find("Line 0"));
}

class LongList : public Gui {
protected:
    void show_list(std::size_t rows) {
        count = rows;
        show([&] {
            const auto window = ui.window("Window", {.rect = {{0, 0}, {300, 300}}});
            built = 0;
            ui.list(
                "list", count,
                [&](std::size_t row) {
                    ++built;
                    if (ui.selectable(std::to_string(row), false)) clicked = row;
                },
                options);
            button("After");
        });
    }

    weft::ListOptions options;
    std::size_t count = 0;
    std::size_t built = 0;
    std::size_t clicked = 0;
};

TEST_F(LongList, AHundredThousandRowsCostWhatAHundredDo) {
    show_list(100);
    const std::size_t few_built = built;
    const std::size_t few_drawn = canvas.command_count();
    show_list(100'000);
    EXPECT_EQ(built, few_built);
    EXPECT_EQ(canvas.command_count(), few_drawn);
    EXPECT_EQ(built, 10);

    options.scroll_to = 99'999;
    frame();
    EXPECT_LE(built, 11);
    EXPECT_EQ(rect("99999").top(), rect("99998").bottom());
    EXPECT_EQ(rect("99999").bottom(), rect("list").bottom() - 3);
}

TEST_F(LongList, KeysReachAnyRowHoweverFastTheyCome) {
    show_list(100'000);
    for (int presses = 0; presses < 40; ++presses) {
        send(KeyEvent{Key::Down});
        send(KeyEvent{Key::Down, false});
    }
    type({Key::Enter});
    frame();
    EXPECT_EQ(clicked, 40);
    type({Key::End});
    type({Key::PageUp});
    EXPECT_EQ(ui.focused_text(), "99995");
    EXPECT_TRUE(ui.find("99995"));
    EXPECT_LE(built, 12);
    type({Key::Tab});
    EXPECT_EQ(ui.focused_text(), "After");
    type({Key::Up, Key::Home});
    EXPECT_EQ(ui.focused_text(), "0");
}

TEST_F(LongList, TheFocusedRowKeepsTheFocusOutOfView) {
    show_list(1000);
    click("2");
    send(weft::WheelEvent{{0, -100}});
    wait(2);
    EXPECT_FALSE(ui.find("2"));
    type({Key::Down});
    EXPECT_EQ(ui.focused_text(), "3");
    EXPECT_TRUE(ui.find("3"));
}

TEST_F(LongList, ItSticksToTheBottomUntilTheUserScrollsAwayAndSurvivesEmptying) {
    options.stick_to_bottom = true;
    show_list(50);
    show_list(80);
    hover(rect("79").center());
    send(weft::WheelEvent{{0, 3}});
    show_list(90);
    EXPECT_FALSE(ui.find("89"));
    send(weft::WheelEvent{{0, -100}});
    show_list(95);
    EXPECT_TRUE(ui.find("94"));
    show_list(0);
    show_list(2);
    EXPECT_TRUE(ui.find("0"));
}

// The focus.

TEST_F(Gui, ArrowsMoveByWhereWidgetsAreAndAHeldDirectionRepeats) {
    show([&] {
        const auto panel = ui.panel("grid", {.navigable = true});
        for (const char* const line : {"a", "b", "c", "d"}) {
            const auto row = ui.row();
            for (const char* const column : {"1", "2", "3"}) button(std::string(line) + column, {.width = 70});
        }
    });
    EXPECT_THAT(type({Key::Right, Key::Down, Key::Right, Key::Right, Key::Enter}), ElementsAre("b3"));
    tap({PadButton::Left, PadButton::Up});
    send(weft::PadButtonEvent{0, PadButton::Down});
    wait(20);
    EXPECT_EQ(ui.focused_text(), "b2");
    wait(6);
    EXPECT_EQ(ui.focused_text(), "c2");
    send(weft::PadButtonEvent{0, PadButton::Down, false});
    wait(60);
    EXPECT_EQ(ui.focused_text(), "c2");
}

TEST_F(Gui, EscapeIsTheGamesUnlessAPanelAsksForIt) {
    int backs = 0;
    show([&] {
        const auto menu = ui.panel("menu", {.navigable = true});
        button("Play");
        backs += ui.back() ? 1 : 0;
    });
    tap({PadButton::East});
    EXPECT_TRUE(send(KeyEvent{Key::Escape}));
    frame();
    send(KeyEvent{.key = Key::Escape, .repeat = true});
    frame();
    EXPECT_EQ(backs, 2);
    show_menu();
    EXPECT_FALSE(send(KeyEvent{Key::Escape}));
}

// Widgets.

TEST_F(Gui, CheckboxesAndRadioButtonsChangeTheirValuesUnlessDisabled) {
    bool on = false;
    bool locked = false;
    Anchor side = Anchor::Left;
    show([&] {
        const auto disabled = ui.disabled(locked);
        ui.checkbox("Sound", on);
        ui.radio("Left", side, Anchor::Left);
        ui.radio("Right", side, Anchor::Right);
    });
    click("Sound");
    click("Right");
    locked = true;
    frame();
    click("Sound");
    click("Left");
    EXPECT_TRUE(on);
    EXPECT_EQ(side, Anchor::Right);
}

TEST_F(Gui, ADropDownChoosesByPointerOrKeysAndAPressElsewhereOnlyClosesIt) {
    int chosen = 1;
    show([&] {
        const auto panel = ui.panel("panel", {.navigable = true});
        button("Other");
        ui.drop_down("Size", chosen, {"Small", "Medium", "Large"});
    });
    click("Size");
    click("Small");
    EXPECT_EQ(chosen, 0);
    EXPECT_FALSE(ui.find("Large"));

    type({Key::Enter});
    type({Key::Up, Key::Enter});
    EXPECT_EQ(chosen, 2) << "the focus starts on the choice, and wraps";
    click("Size");
    EXPECT_EQ(ui.focused_text(), "Large");
    EXPECT_THAT(click("Other"), IsEmpty());
    EXPECT_FALSE(ui.find("Small"));
    EXPECT_THAT(click("Other"), ElementsAre("Other"));
}

TEST_F(Gui, AListBoxShowsItsChoiceAndSurvivesOneOutOfRange) {
    std::vector<std::string> names;
    names.reserve(500);
    for (int index = 0; index < 500; ++index) names.push_back("Name " + std::to_string(index));
    int chosen = 300;
    show([&] { ui.list_box("Who", chosen, names); });
    click("Name 299");
    EXPECT_EQ(chosen, 299);
    chosen = -1;
    wait(2);
    EXPECT_EQ(chosen, -1);
    EXPECT_TRUE(ui.find("Name 299"));
}

TEST_F(Gui, TabsSwitchByClickAndByShoulderButtons) {
    std::size_t tab = 0;
    show([&] {
        const auto panel = ui.panel("panel", {.navigable = true});
        ui.tabs("pages", tab, {"Video", "Audio", "Keys"});
        button("Apply");
    });
    click("Keys");
    EXPECT_EQ(tab, 2);
    tap({PadButton::Down, PadButton::RightShoulder});
    EXPECT_EQ(tab, 0);
    EXPECT_EQ(ui.focused_text(), "Video");
}

TEST_F(Gui, HidingATreeNodeDoesNotHandOnItsStateNorLoseIt) {
    bool first = true;
    show([&] {
        if (first)
            if (const auto node = ui.tree("Player")) ui.label("Health");
        const auto node = ui.tree("Enemy");
        ui.label("Damage");
    });
    click("Player");
    EXPECT_EQ(rect("Health").left(), 16 + 20);
    first = false;
    frame();
    EXPECT_FALSE(ui.find("Damage"));
    first = true;
    frame();
    EXPECT_TRUE(ui.find("Health"));
}

TEST_F(Gui, ASelectableNodeOpensOnlyByItsArrowAndByKeys) {
    bool open = false;
    int choices = 0;
    show([&] {
        const auto panel = ui.panel("panel", {.navigable = true});
        const auto node = ui.tree("Player", {.open = &open, .selected = false, .depth = 2});
        choices += ui.last().clicked ? 1 : 0;
    });
    click(rect("Player").position + Vec2{90, 10});
    EXPECT_FALSE(open);
    click(rect("Player").position + Vec2{50, 10});
    EXPECT_TRUE(open);
    EXPECT_EQ(choices, 1);
    type({Key::Left});
    EXPECT_FALSE(open);
}

TEST_F(Gui, ATooltipWaitsStaysOnTheScreenAndTakesNoClick) {
    show([&] {
        const auto panel = ui.panel("panel", {.anchor = Anchor::BottomRight, .background = false});
        button("Go");
        ui.tooltip("Starts the whole thing again");
    });
    hover(rect("Go").center());
    wait(25);
    EXPECT_FALSE(ui.find("Starts the whole thing again"));
    wait(10);
    EXPECT_TRUE((Rect{{}, canvas.size()}.encloses(rect("Starts the whole thing again"))));
    EXPECT_THAT(click("Go"), ElementsAre("Go"));
}

TEST_F(Gui, AnAreaHearsADragThatBeganOnItAndNoOther) {
    weft::WidgetStatus status;
    show([&] { status = ui.area("pad", {.width = 100, .height = 50}, [](const weft::Brush&) {}); });
    drag({300, 300}, Vec2{26, 36} - Vec2{300, 300});
    EXPECT_FALSE(status.finished);
    press({26, 36});
    hover({226, 36});
    frame();
    EXPECT_TRUE(status.pressed && status.active);
    EXPECT_EQ(status.pointer, (Vec2{210, 20}));
    EXPECT_EQ(status.drag, (Vec2{200, 0}));
    release({226, 36});
    frame();
    EXPECT_TRUE(status.finished && !status.clicked && !status.active);
}

TEST_F(Gui, FindTellsNamesakesApartByTheirContainers) {
    show([&] {
        const auto panel = ui.panel("shop");
        for (const char* const item : {"sword", "bow"}) {
            const auto scope = ui.scope(item);
            button("Buy");
        }
    });
    EXPECT_EQ(ui.find({"shop", "bow", "Buy"}).value().top(), rect("Buy").bottom() + 10);
    EXPECT_FALSE(ui.find({"bow", "shop", "Buy"}));
}

TEST_F(Gui, RandomInputAsWidgetsComeAndGoKeepsWindowsOnTheScreenAndListsCheap) {
    auto random = weft::Random::seeded(8);
    const auto pick = [&](std::size_t count) { return static_cast<std::size_t>(random.below(count)); };
    bool open = true;
    bool asking = false;
    bool popped = false;
    int chosen = 0;
    std::size_t count = 100'000;
    std::size_t most_built = 0;
    std::string name;
    show([&] {
        if (const auto window = ui.window("Rows", {.rect = {{0, 0}, {250, 300}}})) {
            std::size_t built = 0;
            ui.list("list", count, [&](std::size_t row) {
                most_built = std::max(most_built, ++built);
                if (row % 5 == 0) ui.drop_down("", chosen, {"a", "b", "c"});
                if (row % 5 == 1) ui.text_input("", name);
                if (row % 5 == 2) ui.label("text");
                if (row % 5 == 3) popped = ui.button("Pop") || popped;
            });
            if (const auto popup = ui.popup("popup", popped)) asking = ui.button("Ask") || asking;
        }
        if (const auto modal = ui.modal("Sure?", {.open = &asking})) ui.list_box("Which", chosen, {"a", "b"});
        const auto window = ui.window("Tree", {.rect = {{150, 150}, {}}, .open = &open});
        ui.tabs("tabs", chosen, {"One", "Two", "Three"});
        ui.tooltip("tip");
        const auto disabled = ui.disabled(chosen == 1);
        const auto node = ui.tree("Node");
        const auto area = ui.scroll_area("area", {.height = 60});
        for (int index = 0; index <= chosen; ++index) ui.slider("Slider", chosen, 0, 2);
    });

    constexpr std::array keys{Key::Up,  Key::Down,   Key::Left,     Key::Right, Key::Tab,  Key::Enter,
                              Key::End, Key::Escape, Key::PageDown, Key::Home,  Key::Space};
    for (int step = 0; step < 3000; ++step) {
        const Vec2 point{static_cast<float>(pick(420)), static_cast<float>(pick(420))};
        switch (pick(9)) {
        case 0: press(point); break;
        case 1: release(point); break;
        case 2: click(point); break;
        case 3: send(weft::WheelEvent{point / 40 - Vec2{5, 5}}); break;
        case 4: send(weft::PadButtonEvent{0, static_cast<PadButton>(pick(weft::pad_button_count))}); break;
        case 5:
            if (pick(8) == 0) count = std::array<std::size_t, 4>{0, 1, 7, 100'000}[pick(4)];
            open = true;
            frame();
            break;
        default: send(KeyEvent{keys[pick(keys.size())]});
        }
        ASSERT_TRUE((Rect{{}, canvas.size()}.encloses(rect("Rows")))) << step;
    }
    EXPECT_LE(most_built, 16);
}

TEST_F(Gui, ASteadyFrameAllocatesNothing) {
    int chosen = 0;
    bool on = true;
    show([&] {
        const auto window = ui.window("Everything", {.rect = {{0, 0}, {400, 400}}, .open = &on});
        ui.tabs("tabs", chosen, {"One", "Two"});
        ui.tooltip("A tooltip that is too long for a small string");
        ui.label("A label that is far too long to fit in the window", {.overflow = weft::Overflow::Cut});
        ui.checkbox("On", on);
        ui.slider("Slider", chosen, 0, 1);
        ui.drop_down("Drop", chosen, {"a", "b"});
        ui.progress_bar("Bar", 0.5F, {.text = "half"});
        const auto node = ui.tree("Node", {.start_open = true});
        ui.list("list", 100'000, [&](std::size_t) { ui.selectable("row", false); });
    });
    hover(rect("Two").center());
    wait(40);
    const std::size_t before = support::allocations;
    wait(5);
    EXPECT_EQ(support::allocations, before);
}

} // namespace
} // namespace gui_test

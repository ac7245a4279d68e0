#include "gui_fixture.hpp"

#include <weft/draw.hpp>

#include <support/errors.hpp>
#include <support/fonts.hpp>
#include <support/scratch_folder.hpp>

namespace gui_test {
namespace {

using testing::ElementsAre, testing::IsEmpty;

TEST_F(Gui, WidgetsFormAColumnFromTheTopLeft) {
    show([&] {
        ui.label("Score: 1234567890");
        ui.space(7);
        button("Go");
    });
    const Rect label = rect("Score: 1234567890");
    EXPECT_EQ(label.position, (Vec2{16, 16}));
    EXPECT_EQ(rect("Go").position, (Vec2{16, label.bottom() + 10 + 7 + 10}));
    EXPECT_LT(rect("Go").size.x, label.size.x);
}

TEST_F(Gui, PanelsKeepToTheirAnchorsFromTheirFirstFrame) {
    show([&] {
        const auto corner = ui.panel("corner", {.anchor = Anchor::BottomRight, .offset = {-4, 0}, .background = false});
        ui.label("Lives");
        const auto middle = ui.panel("middle", {.anchor = Anchor::Center, .width = 200});
        button("Play");
    });
    EXPECT_EQ(rect("Lives").bottom_right(), (Vec2{380, 384}));
    EXPECT_LT(distance(rect("Play").center(), {200, 200}), 1);
    EXPECT_EQ(rect("Play").size.x, 200);
}

TEST_F(Gui, AClickIsAPressAndAReleaseOnOneButtonAndCountsOnce) {
    show_menu();
    const Vec2 quit = rect("Quit").center();
    press(quit);
    EXPECT_THAT(frame(), IsEmpty());
    release(quit);
    EXPECT_THAT(frame(), ElementsAre("Quit"));
    EXPECT_THAT(frame(), IsEmpty());

    for (const auto& [from, to] : {std::pair{quit, rect("Resume").center()}, {quit, Vec2{}}, {Vec2{}, quit}}) {
        press(from);
        release(to);
        EXPECT_THAT(frame(), IsEmpty());
    }
    EXPECT_THAT(click(rect("Load").center()), IsEmpty());
}

TEST_F(Gui, LosingFocusCancelsAPress) {
    show_menu();
    press(rect("Quit").center());
    send(weft::FocusLostEvent{});
    EXPECT_FALSE(ui.wants_pointer());
    release(rect("Quit").center());
    EXPECT_THAT(frame(), IsEmpty());
}

TEST_F(Gui, AClickOnItDoesNotAlsoFireTheGun) {
    show([&] {
        ui.label("Score");
        button("Restart");
    });
    EXPECT_TRUE(press(rect("Restart").center()));
    hover({300, 300});
    EXPECT_TRUE(ui.wants_pointer());
    release({300, 300});
    EXPECT_FALSE(ui.wants_pointer());

    EXPECT_FALSE(press(rect("Score").center()));
    EXPECT_FALSE(release(rect("Restart").center())) << "the gun must hear that it was let go";
}

TEST_F(Gui, AClickOnAPanelDoesNotReachAButtonBehindIt) {
    show([&] {
        button("Behind");
        const auto cover = ui.panel("cover");
        ui.label("In front");
    });
    EXPECT_THAT(click(rect("Behind").center()), IsEmpty());
    EXPECT_TRUE(ui.wants_pointer());
}

TEST_F(Gui, HidingOneWidgetDoesNotHandItsPressToTheNext) {
    bool first = true;
    show([&] {
        if (first) button("Save");
        button("Wipe");
    });
    const Vec2 place = rect("Save").center();
    press(place);
    first = false;
    frame();
    ASSERT_TRUE(rect("Wipe").contains(place));
    release(place);
    EXPECT_THAT(frame(), IsEmpty());
}

TEST_F(Gui, ScopesAndOrderTellNamesakesApart) {
    std::vector<std::string> rows{"sword", "bow", "bow"};
    std::vector<std::size_t> bought;
    show([&] {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto scope = ui.scope(rows[row]);
            if (ui.button("Buy")) bought.push_back(row);
        }
    });
    const Vec2 top = rect("Buy").center();
    click(top + Vec2{0, 2 * (rect("Buy").size.y + 10)});
    press(top);
    rows.erase(rows.begin());
    frame();
    release(top);
    frame();
    EXPECT_THAT(bought, ElementsAre(2));
}

TEST_F(Gui, AButtonWithAnIdKeepsItsPressWhenItsTextChanges) {
    int seconds = 9;
    show([&] { button("Retry in " + std::to_string(seconds--), {.id = "retry"}); });
    const Vec2 place = rect("Retry in 9").center();
    EXPECT_THAT(click(place), ElementsAre("Retry in 8"));
}

TEST_F(Gui, ThePointerIsPlacedThroughTheLetterbox) {
    canvas.set_window_size({1200, 800});
    show([&] { button("Go"); });
    const auto takes = [&](Vec2 pixel) { return send(weft::MouseButtonEvent{.position = pixel}); };
    EXPECT_TRUE(takes({232, 32}));
    EXPECT_FALSE(takes({231, 32}));
    EXPECT_FALSE(takes({232, 31}));
}

TEST_F(Gui, AHudButtonLeavesTheKeysAndPadsToTheGame) {
    show([&] { button("Restart"); });
    click(rect("Restart").center());
    EXPECT_FALSE(send(KeyEvent{Key::Down}));
    EXPECT_FALSE(send(KeyEvent{Key::Space}));
    EXPECT_FALSE(send(weft::PadButtonEvent{}));
    EXPECT_THAT(frame(), IsEmpty());
}

TEST_F(Gui, KeysWalkAMenuSkippingWhatIsDisabledAndWrapping) {
    show_menu();
    EXPECT_THAT(type({Key::Enter}), ElementsAre("Resume"));
    EXPECT_THAT(type({Key::Down, Key::Space}), ElementsAre("Options"));
    EXPECT_THAT(type({Key::Up, Key::Up, Key::Enter}), ElementsAre("Quit"));
    send(KeyEvent{Key::LeftShift});
    EXPECT_THAT(type({Key::Tab, Key::Enter}), ElementsAre("Options"));
    hover(rect("Resume").center());
    EXPECT_THAT(type({Key::Enter}), ElementsAre("Resume"));
    EXPECT_FALSE(send(KeyEvent{Key::Escape}));
    send(KeyEvent{Key::LeftAlt});
    EXPECT_FALSE(send(KeyEvent{Key::Enter}));
}

TEST_F(Gui, KeysHeldWhenAMenuOpensDoNotWorkIt) {
    show([] {});
    send(KeyEvent{Key::Down});
    send(KeyEvent{Key::Space});
    show_menu();
    send(KeyEvent{.key = Key::Down, .repeat = true});
    send(KeyEvent{.key = Key::Space, .repeat = true});
    EXPECT_THAT(frame(), IsEmpty());
    EXPECT_THAT(type({Key::Enter}), ElementsAre("Resume"));
}

TEST_F(Gui, APadWalksAMenuAndATremblingStickMovesOnce) {
    show_menu();
    for (const float lean : {0.3F, 0.7F, 0.55F, 0.9F, 0.0F}) send(weft::PadAxisEvent{1, weft::PadAxis::LeftY, lean});
    EXPECT_TRUE(send(weft::PadButtonEvent{1, PadButton::South}));
    EXPECT_THAT(frame(), ElementsAre("Options"));
    send(weft::PadButtonEvent{0, PadButton::Down});
    send(weft::PadButtonEvent{0, PadButton::South});
    EXPECT_THAT(frame(), ElementsAre("Quit"));
}

TEST_F(Gui, AButtonShowsHoverAndPressOverTheWorldWhateverTheCamera) {
    const auto window = weft::Window::open({.size = {8, 8}, .hidden = true}).value();
    auto renderer = weft::Renderer::create(window).value();
    canvas.set_camera({.center = {900, 900}, .zoom = 3});
    show([&] { button("Go"); });
    const auto fill = [&] {
        frame();
        canvas.circle({900, 900}, 500, {.layer = 1000});
        return renderer.capture(canvas)->at(22, 36);
    };
    EXPECT_EQ(fill(), ui.theme().button);
    hover({22, 36});
    EXPECT_EQ(fill(), ui.theme().button_hovered);
    press({22, 36});
    EXPECT_EQ(fill(), ui.theme().button_pressed);
}

TEST_F(Gui, AMenuThatOpensUnderARestingPointerLightsOnlyItsFocus) {
    const auto window = weft::Window::open({.size = {8, 8}, .hidden = true}).value();
    auto renderer = weft::Renderer::create(window).value();
    show_menu();
    const weft::Image untouched = renderer.capture(canvas).value();
    const Vec2 quit = rect("Quit").center();
    show([] {});
    hover(quit);
    show_menu();
    EXPECT_EQ(renderer.capture(canvas).value(), untouched);
}

TEST_F(Gui, EndingAFrameInsideAPanelThrows) {
    const auto open = ui.panel("open");
    EXPECT_THAT(support::error_from([&] { ui.end_frame(canvas); }), support::mentions("inside a panel"));
}

TEST_F(Gui, WidgetsAreSizedAndDrawnInTheThemesFont) {
    const support::ScratchFolder folder;
    if (!support::link_fonts(folder.path())) GTEST_SKIP() << support::fonts_needed;
    const weft::Assets assets({folder.path()});
    ui = weft::Ui(assets);
    ui.theme().font = "serif.ttf";
    ui.theme().text_shadow = weft::colors::transparent;
    const weft::TextOptions serif{.color = ui.theme().text, .font = "serif.ttf", .space = weft::Space::Screen};
    weft::Fonts fonts(assets);

    show([&] {
        button("Resume");
        ui.label("one two", {.font = "sans.ttf", .wrap = 50});
    });
    EXPECT_NEAR(rect("Resume").size.x, fonts.measure("Resume", serif).x + 2 * ui.theme().button_padding.x, 1);
    EXPECT_NEAR(rect("one two").size.x, fonts.measure("one\ntwo", {.font = "sans.ttf"}).x, 1);

    show([&] { ui.label("Paused"); });
    const weft::Window window = weft::Window::open({.size = {64, 64}, .hidden = true}).value();
    weft::Renderer renderer = weft::Renderer::create(window, assets).value();
    const weft::Image shown = renderer.capture(canvas).value();
    canvas.clear();
    canvas.text("Paused", rect("Paused").position, serif);
    EXPECT_EQ(renderer.capture(canvas).value(), shown);
}

TEST_F(Gui, SkinsKeepTheirBordersAndAreasAreClippedAtAnyScale) {
    const support::ScratchFolder folder;
    weft::Image skin({3, 3}, weft::colors::red);
    skin.at(1, 1) = weft::colors::green;
    ASSERT_TRUE(weft::save_png(skin, folder.path() / "skin.png"));
    const weft::Assets assets({folder.path()});
    ui.set_scale(2);
    ui.theme().skins.button = {
        .image = "skin.png", .borders = weft::Insets::all(1), .scale = 3, .filter = weft::ImageFilter::Nearest};
    show([&] {
        button("Go");
        ui.area("flood", {.width = 30, .height = 20},
                [](const weft::Brush& brush) { brush.rect(brush.bounds().grown(500), {.color = weft::colors::blue}); });
    });

    const weft::Window window = weft::Window::open({.size = {8, 8}, .hidden = true}).value();
    const weft::Image shown = weft::Renderer::create(window, assets).value().capture(canvas).value();
    const auto at = [&](Vec2 point) { return shown.at(static_cast<int>(point.x), static_cast<int>(point.y)); };
    EXPECT_EQ(rect("Go").position, (Vec2{32, 32}));
    EXPECT_EQ(at(rect("Go").position + Vec2{5, 30}), weft::colors::red);
    EXPECT_EQ(at(rect("Go").position + Vec2{7, 30}), weft::colors::green);
    EXPECT_EQ(rect("flood").size, (Vec2{60, 40}));
    EXPECT_EQ(at(rect("flood").bottom_right() - Vec2{1, 1}), weft::colors::blue);
    EXPECT_EQ(at(rect("flood").bottom_right()), canvas.clear_color());
    EXPECT_THAT(click("Go"), ElementsAre("Go"));
    EXPECT_THAT(support::error_from([&] { ui.set_scale(0); }), support::mentions("above zero"));
}

TEST_F(Gui, ASkinnedSliderShowsItsFocusAroundItsWholeTrack) {
    const support::ScratchFolder folder;
    ASSERT_TRUE(weft::save_png(weft::Image({3, 3}, weft::colors::red), folder.path() / "thumb.png"));
    const weft::Assets assets({folder.path()});
    ui.theme().skins.thumb = {.image = "thumb.png"};
    ui.theme().focus = weft::colors::red;
    int volume = 100;
    show([&] {
        const auto menu = ui.panel("menu", {.width = 300, .navigable = true});
        ui.slider("", volume, 0, 100, {.id = "Volume"});
    });
    type({Key::Right});

    const weft::Window window = weft::Window::open({.size = {8, 8}, .hidden = true}).value();
    const weft::Image shown = weft::Renderer::create(window, assets).value().capture(canvas).value();
    const Vec2 far_from_the_thumb = rect("Volume").position + Vec2{50, 0};
    EXPECT_EQ(shown.at(static_cast<int>(far_from_the_thumb.x), static_cast<int>(far_from_the_thumb.y)),
              weft::colors::red);
}

} // namespace
} // namespace gui_test

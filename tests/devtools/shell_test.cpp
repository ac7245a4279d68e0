// The bar, the keys, the overlays and the console.

#include "rig.hpp"

#include "support/captured_warnings.hpp"

#include <weft/ai/flow_field.hpp>
#include <weft/ai/path.hpp>
#include <weft/ai/senses.hpp>
#include <weft/draw/overlay.hpp>
#include <weft/platform/image.hpp>

#include <thread>

namespace rig {
namespace {

using weft::Key, weft::PadButton;

TEST(Devtools, F1OpensAndClosesThemAndTheGameDoesNotHearIt) {
    Game game;
    game.app.step();
    EXPECT_FALSE(game.shows({"Inspector"}));
    game.press(Key::F1);
    EXPECT_TRUE(game.shows({"bar", "Inspector"}));
    game.press(Key::F1);
    EXPECT_FALSE(game.shows({"Inspector"}));
    EXPECT_EQ(game.shots(), 0);
}

TEST(Devtools, TheFlagOpensThemAndTheirButtonClosesThem) {
    Game game({"--headless", "--devtools"});
    game.app.step();
    game.click({"bar", "Close"});
    EXPECT_FALSE(game.control().devtools.open);
}

TEST(Devtools, AGameCanKeepF1OrTurnThemOff) {
    Game other_key({"--headless"}, {.key = Key::F9});
    other_key.press(Key::F1);
    EXPECT_EQ(other_key.shots(), 1);
    EXPECT_FALSE(other_key.tools().is_open());
    other_key.press(Key::F9);
    EXPECT_TRUE(other_key.tools().is_open());
    other_key.control().devtools.enabled = false;
    other_key.press(Key::F9);
    EXPECT_FALSE(other_key.tools().is_open());

    support::CapturedWarnings warnings;
    EXPECT_EQ(Game({"--headless", "--devtools"}, {.enabled = false}).app.run(), 2);
    EXPECT_THAT(warnings.take(), testing::ElementsAre("--devtools: this game has turned the tools off"));
}

TEST(Devtools, TheGameIsPlayableButHearsNothingThatTheyTake) {
    Game game;
    game.inspect(game.hero);
    game.click({"Inspector", "Resources"});
    game.click({"Inspector", "resource search"});
    game.press(Key::Space);
    EXPECT_EQ(game.shots(), 0);

    game.press(Key::Escape);
    game.press(Key::Space);
    game.press(PadButton::South);
    game.click_at({640, 300});
    EXPECT_EQ(game.shots(), 3);
}

TEST(Devtools, TheyCoverTheGamesGui) {
    Game game;
    int clicks = 0;
    game.app.add_system(weft::Phase::Draw, [&](weft::Ui& ui) {
        const auto panel = ui.panel("menu", {.anchor = weft::Anchor::Right});
        clicks += ui.button("Quit") ? 1 : 0;
    });
    game.app.step();
    const weft::Vec2 quit = game.app.view().resource<weft::Ui>().find("Quit")->center();
    game.press(Key::F1);
    game.click_at(quit);
    EXPECT_EQ(clicks, 0);
    game.press(Key::F1);
    game.click_at(quit);
    EXPECT_EQ(clicks, 1);
}

TEST(Devtools, APadAloneOpensAndWorksThem) {
    Game game;
    game.app.inject(weft::PadConnectionEvent{});
    game.app.inject(weft::PadButtonEvent{0, PadButton::LeftStick});
    game.press(PadButton::RightStick);
    game.app.inject(weft::PadButtonEvent{0, PadButton::LeftStick, false});
    ASSERT_TRUE(game.tools().is_open());
    for (int presses = 0; game.tools().ui().focused_text() != "Console"; ++presses) {
        ASSERT_LT(presses, 8) << game.tools().ui().focused_text();
        game.press(PadButton::Right);
    }
    game.press(PadButton::South);
    EXPECT_TRUE(game.tools().shown("Console"));
    EXPECT_EQ(game.shots(), 0);
    game.press(PadButton::RightStick);
    game.press(PadButton::South);
    EXPECT_EQ(game.shots(), 1);
}

TEST(Devtools, TheKeyboardAloneEditsAField) {
    Game game;
    game.inspect(game.hero);
    game.press(Key::F2);
    game.app.inject(weft::KeyEvent{Key::LeftCtrl});
    game.press(Key::Tab);
    game.app.inject(weft::KeyEvent{Key::LeftCtrl, false});
    for (int presses = 0; game.tools().ui().focused_text() != "Health"; ++presses) {
        ASSERT_LT(presses, 60);
        game.press(Key::Tab);
    }
    // Past the heading's two buttons.
    for (int presses = 0; presses < 3; ++presses) game.press(Key::Tab);
    game.app.inject(weft::TextEvent{"25"});
    game.press(Key::Enter);
    EXPECT_EQ(game.health(), 25);
}

TEST(Devtools, UsingAllButTheEditingOnesChangesNoHash) {
    Game game;
    Game plain;
    for (Game* each : {&game, &plain})
        each->world.spawn(weft::Transform{{600, 300}}, weft::Velocity{{6, 0}}, weft::Collider{weft::Circle{40}});
    game.press(Key::F1);
    game.click({"Inspector", "Pick"});
    game.click_at({500, 300});
    game.click_at({610, 300});
    game.click({"Inspector", "Collider", "weft::Collider"});
    game.click({"Inspector", "Transform", "position", "history"});
    game.type({"Inspector", "search"}, "hero");
    game.click({"Inspector", "Resources"});
    for (const char* tool : {"Overlays", "Console", "Profiler"}) game.click({"bar", tool});
    for (const char* overlay :
         {"Colliders", "Contacts", "Velocities", "Paths", "View cones", "Flow fields", "Blocked cells", "Grid"})
        game.click({"Overlays", overlay});
    game.press(Key::F1);

    plain.app.step(static_cast<int>(game.app.simulation().ticks()));
    EXPECT_EQ(game.world.hash(), plain.world.hash());
}

TEST(Devtools, EachOverlayDrawsWhileTheyAreOpen) {
    Game game;
    game.world.spawn(weft::Transform{{600, 300}}, weft::Velocity{{60, 0}}, weft::Collider{weft::Circle{40}});
    game.world.spawn(weft::Transform{{8, 8}}, weft::ViewCone{}, weft::Path{.goal = weft::Vec2{24, 8}});
    const weft::PathGrid& cells = game.world.insert_resource(weft::PathGrid::from_rows({"..#"}));
    game.world.insert_resource(weft::FlowField{.goals = {{8, 8}}}).finish(cells);
    game.tools().show("Overlays");
    game.inspect({});
    const weft::Canvas& canvas = game.app.view().resource<weft::Canvas>();
    const std::size_t bare = canvas.command_count();
    for (const char* overlay : {"Colliders", "Velocities", "Grid"}) {
        const std::size_t before = canvas.command_count();
        game.click({"Overlays", overlay});
        EXPECT_GT(canvas.command_count(), before) << overlay;
    }
    game.press(Key::F1);
    EXPECT_EQ(canvas.command_count(), bare);
}

TEST(Devtools, TheyGrowWithTheWindowAndLeaveItsMiddleToTheGame) {
    std::vector<float> heights;
    Game game;
    for (const weft::IVec2 size : {weft::IVec2{960, 540}, weft::IVec2{3840, 2160}}) {
        game.app.inject(weft::ResizeEvent{size});
        game.inspect(game.hero);
        heights.push_back(game.tools().ui().find({"Inspector", "Pick"})->size.y);
        game.click_at(weft::to_vec2(size) / 2);
        EXPECT_EQ(game.shots(), std::ssize(heights));
        EXPECT_GT(game.middle_of({"Inspector", "Pick"}).x, static_cast<float>(size.x) * 0.9F);
    }
    EXPECT_GT(heights[1], 2 * heights[0]);
}

TEST(Devtools, AnOverlayCoversTheBlackBarsAndEscapesPostProcessing) {
    Game game;
    bool wanted = true;
    game.app.add_system(weft::Phase::Draw, [&](weft::Canvas& canvas) {
        canvas.post(weft::Blur{20});
        if (wanted) weft::overlay(canvas).rect({{0, 0}, {100, 4}}, {.color = {255, 0, 0, 255}});
    });
    game.app.inject(weft::ResizeEvent{{100, 36}});
    game.app.step();
    const weft::Image picture = game.app.screenshot().value();
    for (const int x : {2, 50}) EXPECT_EQ(picture.at(x, 2), (weft::Color{255, 0, 0, 255}));
    wanted = false;
    game.app.step();
    EXPECT_EQ(game.app.screenshot().value().at(2, 2), weft::colors::black);
}

TEST(Devtools, ABannerShowsWhileTheyAreClosedUntilItsTimeOrItsDismissal) {
    Game game;
    game.tools().show_banner("build", {"It failed", weft::log::Level::Error, 0});
    game.tools().show_banner("news", {"Reloaded", weft::log::Level::Info, 0.1F});
    game.app.step();
    EXPECT_TRUE(game.shows({"Reloaded"}));
    game.app.step(10);
    EXPECT_FALSE(game.shows({"Reloaded"}));
    game.click({"Dismiss"});
    EXPECT_FALSE(game.shows({"It failed"}));
}

TEST(Devtools, AToolThatThrowsIsClosedAndTheGameGoesOn) {
    struct Broken : weft::Tool {
        void show(weft::ToolContext& /*context*/) override { throw weft::Error("no luck"); }
    };
    Game game;
    game.tools().add({"Mine", weft::Dock::Left, true}, std::make_unique<Broken>());
    EXPECT_THROW(game.tools().add({"Mine"}, std::make_unique<Broken>()), weft::Error);
    game.inspect({});
    EXPECT_TRUE(game.shows({"Mine: no luck"}));
    EXPECT_FALSE(game.tools().shown("Mine"));
}

TEST(Console, FiltersByLevelAndWordsAndCountsRepeatsOnce) {
    const support::CapturedWarnings quiet;
    Game game;
    for (int time = 0; time < 3; ++time) weft::log::warning("low on ink");
    weft::log::error("out of paper");
    game.tools().show("Console");
    game.inspect({});
    EXPECT_TRUE(game.shows({"Console", "Warnings 1"}));
    game.click({"Console", "Errors"});
    EXPECT_FALSE(game.shows({"out of paper"}));
    EXPECT_TRUE(game.shows({"low on ink"}));
    game.click({"Console", "Errors"});
    game.type({"Console", "search"}, "PAPER");
    EXPECT_TRUE(game.shows({"out of paper"}));
    EXPECT_FALSE(game.shows({"low on ink"}));
    game.click({"Console", "Clear"});
    EXPECT_FALSE(game.shows({"out of paper"}));
}

TEST(Console, KeepsItsLastThousandLinesFromAnyThreadWhileAppsComeAndGo) {
    support::CapturedWarnings sink;
    auto first = std::make_unique<Game>();
    Game game;
    game.tools().show("Console");
    std::thread writer([] {
        for (int line = 0; line < 1200; ++line) weft::log::warning("line ", line);
    });
    first.reset();
    game.inspect({});
    writer.join();
    game.app.step(2);
    EXPECT_TRUE(game.shows({"Console", "line 1199"}));
    EXPECT_TRUE(game.shows({"Console", "Older lines dropped: 200"}));
    EXPECT_EQ(sink.take().size(), 1200U);
}

} // namespace
} // namespace rig

#include "game_test.hpp"

#include <shooter/collision.hpp>
#include <shooter/controls.hpp>

#include <weft/app/settings.hpp>

namespace shooter {
namespace {

using ShooterMenus = GameTest;

TEST_F(ShooterMenus, TheTitleWaitsForAChoice) {
    wait(5);
    EXPECT_EQ(screen(), Screen::Title);
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(ShooterMenus, TheTitleAlsoStartsOnAnAction) {
    app.view().resource<weft::Actions>().tap(Action::Fire);
    app.step(2);
    EXPECT_EQ(screen(), Screen::Playing);
    EXPECT_EQ(count<Ship>(), 1U);
}

TEST_F(ShooterMenus, TheTitleMenuWorksByKeyboard) {
    tap(Key::Down);
    tap(Key::Enter);
    EXPECT_EQ(count<Ship>(), 2U);
}

TEST_F(ShooterMenus, TwoPadsWorkTheMenuAndAShipEach) {
    app.inject(weft::PadConnectionEvent{.pad = 0});
    app.inject(weft::PadConnectionEvent{.pad = 1});
    tap(weft::PadButton::South, 0);
    EXPECT_EQ(count<Ship>(), 1U);
    tap(weft::PadButton::South, 1);
    ASSERT_EQ(count<Ship>(), 2U);

    const Vec2 first = position(0);
    const Vec2 second = position(1);
    app.inject(weft::PadAxisEvent{.pad = 1, .axis = weft::PadAxis::LeftY, .value = -1});
    wait(0.5F);
    EXPECT_EQ(position(0), first);
    EXPECT_LT(position(1).y, second.y - 100);
}

TEST_F(ShooterMenus, TheOnlyPadCanBeHandedToTheSecondPlayer) {
    app.inject(weft::PadConnectionEvent{.pad = 0});
    begin_in_peace();
    tap(weft::PadButton::Start);
    click("Swap gamepads");
    tap(weft::PadButton::Start);
    tap(weft::PadButton::South);
    EXPECT_EQ(count<Ship>(), 2U);
}

TEST_F(ShooterMenus, TheTitleStartsNoGameBehindTheSettings) {
    click("Settings");
    tap(Key::RightCtrl);
    EXPECT_EQ(screen(), Screen::Title);
}

TEST_F(ShooterMenus, ALonePlayerBorrowsTheSecondPlayersReboundKeys) {
    begin_in_peace();
    tap(Key::Escape);
    click("Settings");
    click("Player 2");
    click("Left");
    tap(Key::J);
    tap(Key::Escape);
    EXPECT_TRUE(app.view().resource<weft::AppControl>().paused);
    click("Resume");

    const Vec2 before = position();
    hold(Key::J);
    wait(0.5F);
    EXPECT_LT(position().x, before.x - 100);
    EXPECT_EQ(app.view().resource<weft::UserSettings>().controls(Action::Move).size(), 3U);
}

TEST_F(ShooterMenus, APauseLeavesTheWorldUntouched) {
    click("One player");
    wait(4);
    const weft::Hash before = world.hash();
    tap(Key::Escape);
    tap(Key::RightCtrl);
    wait(1);
    EXPECT_EQ(world.hash(), before);
    click("Resume");
    EXPECT_NE(world.hash(), before);
    EXPECT_FALSE(pilot(1).joined);
}

TEST_F(ShooterMenus, LosingFocusPauses) {
    click("One player");
    app.inject(weft::FocusLostEvent{});
    app.step();
    EXPECT_TRUE(app.view().resource<weft::AppControl>().paused);
}

TEST_F(ShooterMenus, RestartingFromThePauseMenuLeavesOneWaveAndOneShip) {
    click("One player");
    wait(5);
    pilot().score = 700;
    tap(Key::Escape);
    click("Restart");
    EXPECT_EQ(pilot().score, 0);
    EXPECT_EQ(count<Wave>(), 1U);
    EXPECT_EQ(count<Collider>(), 1U);
}

TEST_F(ShooterMenus, GoingBackToTheTitleLeavesNothingBehind) {
    click("Two players");
    wait(8);
    tap(Key::Escape);
    click("Main menu");
    EXPECT_EQ(screen(), Screen::Title);
    EXPECT_EQ(world.size(), 0U);
    click("Quit");
    EXPECT_TRUE(app.view().resource<weft::AppControl>().quit);
}

TEST_F(ShooterMenus, PlayAgainKeepsBothPlayers) {
    begin_in_peace("Two players");
    lose_every_life(0);
    lose_every_life(1);
    wait(2.5F);
    click("Play again");
    EXPECT_EQ(count<Ship>(), 2U);
}

} // namespace
} // namespace shooter

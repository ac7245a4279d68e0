#include "game.hpp"

#include <weft/ui/ui.hpp>

namespace settings_test {
namespace {

using testing::ElementsAre;
using weft::Analog, weft::ButtonCross, weft::no_key;
using Controls = std::vector<Control>;

class SettingsScreen : public testing::Test {
protected:
    SettingsScreen() {
        open() = true;
        game.app.step(2);
    }

    bool& open() { return game.view<weft::SettingsScreen>().open; }
    bool waiting() { return game.view<weft::Bindings>().capturing(); }
    weft::Ui& ui() { return game.view<weft::Ui>(); }

    void send(const weft::DeviceEvent& down, const weft::DeviceEvent& up) {
        game.app.inject(down);
        game.app.step();
        game.app.inject(up);
        game.app.step(2);
    }
    void tap(Key key) { send(weft::KeyEvent{.key = key}, weft::KeyEvent{.key = key, .down = false}); }
    void tap(PadButton button) {
        send(weft::PadButtonEvent{.button = button}, weft::PadButtonEvent{.button = button, .down = false});
    }
    void push(PadAxis axis, float value) {
        send(weft::PadAxisEvent{.axis = axis, .value = value}, weft::PadAxisEvent{.axis = axis});
    }
    void click(std::initializer_list<std::string_view> path) {
        const weft::Vec2 where = ui().find(path).value().center();
        game.app.inject(weft::MouseMoveEvent{.position = where});
        send(weft::MouseButtonEvent{.position = where}, weft::MouseButtonEvent{.down = false, .position = where});
    }
    void choose(std::string_view row, std::string_view cell) {
        click({"Player 1"});
        click({row, cell});
    }

    support::ScratchFolder folder;
    Game game{folder.path()};
};

TEST_F(SettingsScreen, AKeyThatIsReboundWorksOnceItClosesAndInTheNextRun) {
    choose("Jump", "key 1");
    tap(Key::K);
    click({"Back"});
    EXPECT_TRUE(game.works(Key::K, Action::Jump));
    EXPECT_FALSE(game.works(Key::Space, Action::Jump));
    game.app.step(30);
    EXPECT_TRUE(Game(folder.path()).works(Key::K, Action::Jump));
}

TEST_F(SettingsScreen, EachDirectionIsReboundAlone) {
    choose("Move up", "key 1");
    tap(Key::I);
    choose("Move down", "key 2");
    tap(Key::Down);
    choose("Turn left", "key 1");
    tap(Key::Z);
    EXPECT_EQ(game.bound(Action::Move), (Controls{ButtonCross{Key::A, Key::D, Key::I, Key::S}, weft::left_stick,
                                                  ButtonCross{no_key, no_key, no_key, Key::Down}}));
    EXPECT_EQ(game.bound(Action::Turn).front(), Control(weft::ButtonPair{Key::Z, Key::E}));
}

TEST_F(SettingsScreen, AKeyInUseChangesPlacesEvenWithAnotherPlayer) {
    choose("Jump", "key 1");
    tap(Key::W);
    EXPECT_EQ(game.bound(Action::Move).front(), Control(ButtonCross{Key::A, Key::D, Key::Space, Key::S}));
    EXPECT_TRUE(ui().find("Move up had W, and now has Space."));
    choose("Move left", "key 1");
    tap(Key::D);
    EXPECT_EQ(game.bound(Action::Move).front(), Control(ButtonCross{Key::D, Key::A, Key::Space, Key::S}));
    choose("Fire", "key 2");
    tap(Key::Enter);
    EXPECT_EQ(game.bound(Action::Jump, 1), Controls{PadButton::South});
    EXPECT_TRUE(ui().find("Player 2's Jump no longer has Enter."));
}

TEST_F(SettingsScreen, PadButtonsConflictOnlyWithinOnePlayer) {
    choose("Fire", "pad 1");
    tap(PadButton::South);
    EXPECT_EQ(game.bound(Action::Fire), (Controls{Key::F, PadButton::South}));
    EXPECT_EQ(game.bound(Action::Jump), (Controls{Key::Space, weft::right_trigger}));
    EXPECT_EQ(game.bound(Action::Jump, 1), (Controls{Key::Enter, PadButton::South}));
}

TEST_F(SettingsScreen, OnePushBindsAWholeStickAndCanInvertAnAxis) {
    choose("Turn left", "pad 1");
    push(PadAxis::RightX, 1);
    EXPECT_EQ(game.bound(Action::Turn).back(), Control(Analog{PadAxis::RightX, Analog::Range::Inverted}));

    choose("Move up", "pad 1");
    push(PadAxis::LeftTrigger, 1);
    EXPECT_TRUE(waiting());
    push(PadAxis::RightY, -1);
    EXPECT_EQ(game.bound(Action::Move).back(), Control(weft::right_stick));
    EXPECT_EQ(game.bound(Action::Turn).back(), Control(Analog{PadAxis::LeftX, Analog::Range::Inverted}));
}

TEST_F(SettingsScreen, ThePromptCanBeLeftByKeyPadMouseOrWaiting) {
    const std::array<std::function<void()>, 4> ways{[&] { tap(Key::Escape); }, [&] { tap(PadButton::Start); },
                                                    [&] { click({"cancel capture"}); },
                                                    [&] {
                                                        for (int frame = 0; frame < 25; ++frame)
                                                            game.app.step_seconds(0.25);
                                                    }};
    for (const auto& leave : ways) {
        choose("Jump", "key 1");
        ASSERT_TRUE(waiting());
        leave();
        EXPECT_FALSE(waiting());
        EXPECT_TRUE(open());
        EXPECT_EQ(game.bound(Action::Jump), (Controls{Key::Space, PadButton::South}));
    }
}

TEST_F(SettingsScreen, ClosingItGivesTheKeysBackToTheGame) {
    choose("Jump", "key 1");
    open() = false;
    game.app.step(2);
    EXPECT_TRUE(game.works(Key::Space, Action::Jump));
}

TEST_F(SettingsScreen, ReservedKeysAndTheOtherDeviceAreRefused) {
    choose("Jump", "key 1");
    tap(Key::M);
    EXPECT_TRUE(ui().find("The game needs M for something else."));
    tap(Key::F11);
    tap(PadButton::North);
    EXPECT_TRUE(waiting());
    EXPECT_FALSE(game.fullscreen());
    tap(Key::Delete);
    EXPECT_EQ(game.bound(Action::Jump), Controls{PadButton::South});
}

TEST_F(SettingsScreen, ResetAsksFirstAndRestoresEveryPlayer) {
    choose("Jump", "key 1");
    tap(Key::Enter);
    click({"Reset to defaults"});
    tap(Key::Escape);
    EXPECT_EQ(game.bound(Action::Jump).front(), Control(Key::Enter));
    click({"Reset to defaults"});
    click({"Reset"});
    EXPECT_EQ(game.bound(Action::Jump).front(), Control(Key::Space));
    EXPECT_EQ(game.bound(Action::Jump, 1).front(), Control(Key::Enter));
}

TEST_F(SettingsScreen, KeysAloneSetTheVolumeAndFullScreen) {
    tap(Key::Down);
    tap(Key::Left);
    tap(Key::Left);
    EXPECT_EQ(game.settings().volume(Bus::Master), 0.9F);
    for (int row = 0; row < 3; ++row) tap(Key::Down);
    tap(Key::Enter);
    EXPECT_TRUE(game.fullscreen());
    tap(Key::Escape);
    EXPECT_FALSE(open());
}

TEST_F(SettingsScreen, ASecondIsRefused) {
    EXPECT_THAT([&] { weft::add_settings_screen(game.app); },
                testing::ThrowsMessage<weft::Error>(testing::HasSubstr("already")));
    EXPECT_TRUE(open());
}

TEST_F(SettingsScreen, APadAloneRebindsEvenWithNothingBound) {
    for (const Action action : {Action::Move, Action::Jump, Action::Fire, Action::Turn})
        game.settings().rebind(action, {});
    tap(PadButton::RightShoulder);
    tap(PadButton::Down);
    for (int column = 0; column < 3; ++column) tap(PadButton::Right);
    tap(PadButton::South);
    tap(PadButton::East);
    EXPECT_THAT(game.bound(Action::Move), ElementsAre(Control(ButtonCross{PadButton::East, no_key, no_key, no_key})));
    EXPECT_TRUE(open());
    tap(PadButton::East);
    EXPECT_FALSE(open());
}

} // namespace
} // namespace settings_test

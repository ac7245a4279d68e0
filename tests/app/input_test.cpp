#include <weft/platform/clipboard.hpp>
#include <weft/weft.hpp>

#include "support/errors.hpp"

namespace {

using support::error_from, support::mentions;
using testing::ElementsAre;
using weft::Key, weft::KeyEvent, weft::PadAxis, weft::PadAxisEvent, weft::PadButton, weft::PadButtonEvent;
using weft::PadConnectionEvent, weft::Phase, weft::Vec2;

enum class Action { Move, Fire, Aim, Look, Throttle };

class AppInput : public testing::Test {
protected:
    AppInput() {
        app.bind(Action::Move, weft::arrow_keys, weft::wasd_keys, weft::left_stick);
        app.bind(Action::Fire, Key::Space, weft::MouseButton::Left, PadButton::South);
        app.add_system(Phase::Update, [this](const weft::Input& now) {
            presses += now.pressed(Action::Fire) ? 1 : 0;
            looked += now.axis2(Action::Look);
        });
    }

    const weft::Input& after(std::initializer_list<weft::DeviceEvent> events) {
        for (const weft::DeviceEvent& event : events) app.inject(event);
        app.step();
        return app.world().resource<weft::Input>();
    }

    weft::App app{{.size = {800, 600}, .tick_rate = 100, .headless = true, .threads = 1}};
    weft::Bindings& bindings = app.view().resource<weft::Bindings>();
    int presses = 0;
    Vec2 looked;
};

TEST_F(AppInput, AKeyPressedInAFrameWithNoTickIsPressedInExactlyOneTick) {
    app.inject(KeyEvent{Key::Space});
    app.step_seconds(0.001);
    ASSERT_EQ(app.simulation().ticks(), 0);
    app.step(5);
    EXPECT_EQ(presses, 1);
}

TEST_F(AppInput, TheGameDoesNotHearWhatIsTypedIntoAField) {
    std::string name;
    std::string heard;
    app.add_system(Phase::Frame, [&](weft::Ui& ui, const weft::Devices& devices) {
        ui.text_input("Name", name);
        heard += devices.text();
    });
    app.view().resource<weft::Clipboard>().set_text("pasted");
    after({weft::TextEvent{"before"}});
    const Vec2 field = app.view().resource<weft::Ui>().find("Name").value().center();
    after({weft::MouseButtonEvent{.position = field}, weft::MouseButtonEvent{.down = false, .position = field}});
    EXPECT_EQ(after({KeyEvent{Key::W}, weft::TextEvent{"w"}, KeyEvent{Key::Space}}).axis2(Action::Move), Vec2{});
    after({KeyEvent{Key::LeftCtrl}, KeyEvent{Key::V}});
    EXPECT_EQ(name, "wpasted");
    EXPECT_EQ(heard, "before");
    EXPECT_EQ(presses, 0);
}

TEST_F(AppInput, AKeyPressedInAFrameWithThreeTicksIsPressedInExactlyOne) {
    app.inject(KeyEvent{Key::Space});
    app.step_seconds(0.03);
    ASSERT_EQ(app.simulation().ticks(), 3);
    after({KeyEvent{Key::Space, true, true}});
    EXPECT_EQ(presses, 1);
}

TEST_F(AppInput, AKeyPressedAndReleasedBetweenTwoTicksIsPressedInExactlyOne) {
    app.inject(KeyEvent{Key::Space});
    app.step_seconds(0.001);
    app.inject(KeyEvent{Key::Space, false});
    app.step_seconds(0.001);
    app.step(5);
    EXPECT_EQ(presses, 1);
    EXPECT_FALSE(after({}).held(Action::Fire));
}

TEST_F(AppInput, MouseMovementSummedOverTicksEqualsTheDevicesTotal) {
    app.bind(Action::Look, weft::Mouse::Motion);
    weft::Random random = weft::Random::seeded(2);
    Vec2 total;
    for (int frame = 0; frame < 500; ++frame) {
        const Vec2 delta = weft::to_vec2({random.range(-200, 200), random.range(-9, 9)}) / 4;
        total += delta;
        app.inject(weft::MouseMoveEvent{.delta = delta});
        app.step_seconds(random.range(0.0, 0.035));
    }
    app.step();
    EXPECT_EQ(looked, total);
}

TEST_F(AppInput, ThePointerIsInScreenUnitsWhateverTheWindowsSize) {
    app.bind(Action::Aim, weft::Mouse::Position);
    after({weft::ResizeEvent{{2000, 1200}}, weft::MouseMoveEvent{{400, 100}}});
    EXPECT_EQ(after({}).axis2(Action::Aim), (Vec2{100, 50}));
}

TEST_F(AppInput, AControlsSystemSetsAnActionInTheSameFrame) {
    app.world().spawn(weft::Transform{{1000, 1000}}, weft::Camera{});
    app.add_system(Phase::Controls,
                   [](const weft::Devices& devices, const weft::Canvas& canvas, weft::Actions& actions) {
                       actions.set(Action::Aim, canvas.screen_to_world(devices.pointer()));
                   });
    app.step();
    EXPECT_EQ(after({weft::MouseMoveEvent{{410, 300}}}).axis2(Action::Aim), (Vec2{1010, 1000}));
}

TEST_F(AppInput, LosingFocusReleasesWhatWasHeld) {
    ASSERT_TRUE(after({KeyEvent{Key::Space}, KeyEvent{Key::Left}}).held(Action::Move));
    const weft::Input& input = after({weft::FocusLostEvent{}});
    EXPECT_TRUE(input.released(Action::Fire));
    EXPECT_EQ(input.axis2(Action::Move), Vec2{});
}

TEST_F(AppInput, UnpluggingAPadReleasesWhatItHeld) {
    ASSERT_TRUE(after({PadConnectionEvent{}, PadButtonEvent{}, PadAxisEvent{0, PadAxis::LeftX, 1}}).held(Action::Fire));
    const weft::Input& input = after({PadConnectionEvent{0, false}});
    EXPECT_TRUE(input.released(Action::Fire));
    EXPECT_EQ(input.axis2(Action::Move), Vec2{});
}

TEST_F(AppInput, DiagonalsAndDoubledControlsAreNoFasterThanStraights) {
    EXPECT_EQ(after({KeyEvent{Key::Right}, KeyEvent{Key::D}}).axis2(Action::Move), (Vec2{1, 0}));
    const Vec2 keys = after({KeyEvent{Key::D, false}, KeyEvent{Key::Up}}).axis2(Action::Move);
    const Vec2 stick =
        after({weft::FocusLostEvent{}, PadAxisEvent{0, PadAxis::LeftX, 1}, PadAxisEvent{0, PadAxis::LeftY, -1}})
            .axis2(Action::Move);
    EXPECT_EQ(keys, stick);
    EXPECT_EQ(keys.x, -keys.y);
    EXPECT_THAT(weft::length(keys), testing::AllOf(testing::Le(1), testing::Gt(0.998F)));
}

TEST_F(AppInput, TheDeadZoneIsRoundAndTheValueRisesFromItsEdge) {
    const auto lean = [&](float x, float y) {
        return after({PadAxisEvent{0, PadAxis::LeftX, x}, PadAxisEvent{0, PadAxis::LeftY, y}}).axis2(Action::Move);
    };
    after({PadConnectionEvent{}});
    EXPECT_EQ(lean(0.13F, 0.13F), Vec2{});
    EXPECT_NEAR(weft::length(lean(0.18F, 0.18F)), 0.068, 0.002);
    EXPECT_NEAR(lean(0.6F, 0).x, 0.5, 0.002);
    EXPECT_GT(lean(0.9F, 0.1F).y, 0.09F);
}

TEST_F(AppInput, ATremblingTriggerIsPressedOnce) {
    app.bind(Action::Fire, weft::right_trigger);
    for (const float pull : {0.2F, 0.55F, 0.5F, 0.55F, 0.45F, 0.6F})
        after({PadAxisEvent{0, PadAxis::RightTrigger, pull}});
    EXPECT_EQ(presses, 1);
}

TEST_F(AppInput, APairOfKeysOrAnInvertedStickIsAnAxis) {
    app.bind(Action::Throttle, weft::ButtonPair{Key::Q, Key::E},
             weft::Analog{PadAxis::RightY, weft::Analog::Range::Inverted});
    EXPECT_EQ(after({KeyEvent{Key::Q}}).axis(Action::Throttle), -1);
    EXPECT_EQ(after({KeyEvent{Key::E}}).axis(Action::Throttle), 0);
    EXPECT_EQ(after({PadAxisEvent{0, PadAxis::RightY, -1}}).axis(Action::Throttle), 1);
}

TEST_F(AppInput, PadsGoToPlayersInTurnAndAReplacementTakesTheEmptySeat) {
    app.bind(1, Action::Fire, PadButton::South);
    const weft::Input& input =
        after({PadConnectionEvent{0}, PadConnectionEvent{1}, PadConnectionEvent{2}, PadButtonEvent{1}});
    EXPECT_FALSE(input.held(Action::Fire));
    EXPECT_TRUE(input.player(1).held(Action::Fire));

    EXPECT_FALSE(after({PadConnectionEvent{0, false}}).held(Action::Fire));
    EXPECT_EQ(bindings.pad_of(1), 1);
    EXPECT_TRUE(after({PadButtonEvent{2}}).held(Action::Fire));

    bindings.assign_pad(1, 0);
    EXPECT_EQ(bindings.pad_of(0), 1);
    EXPECT_EQ(bindings.pad_of(1), 2);
}

TEST_F(AppInput, RebindingToACapturedKeyLetsGoOfTheOldOne) {
    after({KeyEvent{Key::Space}});
    bindings.start_capture();
    EXPECT_EQ(after({KeyEvent{Key::Left}}).axis2(Action::Move), Vec2{});
    EXPECT_FALSE(bindings.capturing());
    bindings.rebind(Action::Fire, {bindings.take_captured().value()});
    EXPECT_FALSE(bindings.take_captured());
    EXPECT_THAT(bindings.controls(Action::Fire), ElementsAre(weft::Control(Key::Left)));

    EXPECT_TRUE(after({KeyEvent{Key::Left, false}}).released(Action::Fire));
    EXPECT_TRUE(after({KeyEvent{Key::Left}}).pressed(Action::Fire));
}

TEST_F(AppInput, CaptureTakesAFreshPushOfAStickButNotOneAlreadyLeaning) {
    after({PadAxisEvent{0, PadAxis::LeftY, 0.9F}});
    bindings.start_capture();
    after({PadAxisEvent{0, PadAxis::LeftY, 1}, PadAxisEvent{0, PadAxis::RightX, -0.8F}});
    EXPECT_EQ(weft::label_of(bindings.take_captured().value()), "Pad RightX-");
    EXPECT_THAT(error_from([&] { app.bind(Action::Aim, weft::Stick{.dead_zone = 1}); }), mentions("Aim", "dead zone"));
}

TEST_F(AppInput, AClickOnTheGuiDoesNotReachActions) {
    int clicks = 0;
    app.add_system(Phase::Draw, [&](weft::Ui& ui) { clicks += ui.button("Go") ? 1 : 0; });
    app.step();
    const auto click = [&](Vec2 at) {
        after({weft::MouseButtonEvent{.position = at}});
        after({weft::MouseButtonEvent{.down = false, .position = at}});
    };
    click(app.view().resource<weft::Ui>().find("Go").value().center());
    EXPECT_EQ(clicks, 1);
    EXPECT_EQ(presses, 0);
    click({700, 500});
    EXPECT_EQ(presses, 1);
}

TEST_F(AppInput, APauseKeyIsLocalAndWhatIsTappedInAPauseIsForgotten) {
    app.add_system(Phase::Controls, [](const weft::Devices& devices, weft::AppControl& control) {
        if (devices.pressed(Key::Escape)) control.paused = !control.paused;
    });
    after({KeyEvent{Key::Escape}, KeyEvent{Key::Escape, false}});
    after({KeyEvent{Key::Space}, KeyEvent{Key::Space, false}});
    EXPECT_EQ(app.simulation().ticks(), 0);
    after({KeyEvent{Key::Escape}});
    after({});
    EXPECT_EQ(app.simulation().ticks(), 2);
    EXPECT_EQ(presses, 0);
}

TEST_F(AppInput, F11AndAltEnterFlipFullScreenAndReachNoAction) {
    app.bind(Action::Fire, Key::Enter);
    const auto& control = app.view().resource<weft::AppControl>();
    after({KeyEvent{Key::F11}});
    EXPECT_TRUE(control.fullscreen);
    after({KeyEvent{Key::LeftAlt}, KeyEvent{Key::Enter}});
    EXPECT_FALSE(control.fullscreen);
    EXPECT_EQ(presses, 0);
}

} // namespace

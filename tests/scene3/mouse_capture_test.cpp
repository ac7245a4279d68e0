#include "stage.hpp"

namespace scene3 {
namespace {

class CapturedMouse : public StageTest {
protected:
    CapturedMouse() {
        app.add_system(Phase::Draw, [this](weft::Ui& ui, const weft::Devices& devices) {
            gui_clicks += ui.button("Quit") ? 1 : 0;
            game_clicks += devices.pressed(MouseButton::Left) ? 1 : 0;
        });
        app.step(2);
    }

    weft::Ui& gui() { return view.resource<weft::Ui>(); }
    void click_the_button() {
        const Vec2 button = gui().find("Quit").value().center();
        for (const bool down : {true, false}) {
            hold(MouseButton::Left, down, button);
            app.step(2);
        }
    }

    int gui_clicks = 0;
    int game_clicks = 0;
};

TEST_F(CapturedMouse, IsTheGamesAloneAndPointsAtTheMiddle) {
    click_the_button();
    EXPECT_EQ(gui_clicks, 1);
    EXPECT_TRUE(gui().wants_pointer());

    control().capture_mouse = true;
    click_the_button();
    EXPECT_EQ(gui_clicks, 1);
    EXPECT_EQ(game_clicks, 1);
    EXPECT_FALSE(gui().wants_pointer());
    EXPECT_EQ(view.resource<weft::Devices>().pointer(), (Vec2{80, 45}));

    control().capture_mouse = false;
    click_the_button();
    EXPECT_EQ(gui_clicks, 2);
}

TEST_F(CapturedMouse, IsLetGoWithTheFocusUntilAClickThatNothingElseHears) {
    control().capture_mouse = true;
    app.inject(weft::FocusLostEvent{});
    app.step(3);
    EXPECT_FALSE(control().mouse_captured);
    click_the_button();
    EXPECT_TRUE(control().mouse_captured);
    EXPECT_EQ(game_clicks + gui_clicks, 0);
}

TEST_F(CapturedMouse, IsLetGoWhileTheToolsAreOpen) {
    if (app.devtools() == nullptr) GTEST_SKIP() << "this build has no tools";
    control().capture_mouse = true;
    for (const bool open : {true, false}) {
        hold(Key::F1);
        hold(Key::F1, false);
        app.step(2);
        EXPECT_EQ(control().mouse_captured, !open);
    }
}

} // namespace
} // namespace scene3

// A real window on an X server of the test's own, and a real pointer.

#include "scene3/stage.hpp"

#include "support/desktop.hpp"

namespace scene3 {
namespace {

TEST(CaptureWindow, TheMouseTurnsTheHeadFarPastTheWindowsEdgeAndThePictureFollows) {
    const support::Desktop desktop;
    unsetenv("WAYLAND_DISPLAY");
    for (const std::string& word : desktop.command({}))
        if (const std::size_t equals = word.find('='); equals != std::string::npos)
            setenv(word.substr(0, equals).c_str(), word.substr(equals + 1).c_str(), 1);

    Stage stage(std::vector<const char*>{});
    weft::add_first_person(stage.app, Act::Look);
    stage.world.spawn(Transform3{}, FirstPerson{.eye = {}}, Camera3{});
    stage.world.spawn(Transform3{{4, 0, 0}}, weft::Mesh{}, weft::Material{.color = {255, 0, 0}, .lit = false});
    const auto until = [&](weft::FunctionRef<bool()> condition) {
        return support::eventually([&] {
            stage.app.step();
            return condition();
        });
    };
    const auto faces_the_cube = [&] {
        const weft::Color middle = desktop.picture().at(640, 360);
        return middle.r > 150 && middle.b < 80;
    };

    stage.app.step();
    desktop.xdotool({"search", "--sync", "--name", "^Stage$", "windowfocus", "--sync"});
    desktop.xdotool({"mousemove", "620", "350"});
    ASSERT_TRUE(until([&] { return stage.view.resource<weft::Devices>().pointer() == Vec2{60, 35}; }));
    stage.control().capture_mouse = true;
    stage.app.step(3);
    ASSERT_TRUE(stage.control().mouse_captured);
    EXPECT_EQ(yaw_of(stage.seen()), 0);
    EXPECT_FALSE(faces_the_cube());

    for (int moves = 1; moves <= 10; ++moves) {
        desktop.xdotool({"mousemove_relative", "60", "0"});
        const float wanted = static_cast<float>(moves) * -60 * FirstPerson::radians_per_unit;
        ASSERT_TRUE(until([&] { return weft::math::abs(yaw_of(stage.seen()) - wanted) < 1e-4F; }))
            << moves << ' ' << yaw_of(stage.seen());
    }
    EXPECT_TRUE(until(faces_the_cube));

    stage.control().capture_mouse = false;
    stage.app.step();
    desktop.xdotool({"mousemove", "570", "320"});
    EXPECT_TRUE(until([&] { return stage.view.resource<weft::Devices>().pointer() == Vec2{10, 5}; }));
    EXPECT_NEAR(yaw_of(stage.seen()), -1.5, 1e-4);
}

} // namespace
} // namespace scene3

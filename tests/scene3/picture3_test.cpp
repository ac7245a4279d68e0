#include "stage.hpp"

#include "support/captured_warnings.hpp"
#include "support/pixels.hpp"
#include "support/scratch_folder.hpp"

namespace scene3 {
namespace {

using testing::HasSubstr, weft::Color, weft::Material, weft::Mesh;
using Picture3 = StageTest;

/// Tone mapping changes a colour, but not which channel it is of.
testing::Matcher<Color> is_mostly(std::uint8_t Color::* channel) {
    return testing::Truly([channel](Color color) {
        return color.*channel > 150 && color.*channel * 3 > (color.r + color.g + color.b) * 2;
    });
}

Entity put_cube(weft::World& world, DVec3 at, Color color) {
    return world.spawn(Transform3{at}, Mesh{}, Material{.color = color, .lit = false});
}

TEST_F(Picture3, BothWorldsShowByDepthBeneathTheCanvasAndTheGuiAndBetweenTheBars) {
    view.spawn(Transform3{}, Camera3{});
    put_cube(world, {0, 0, -4}, support::red);
    view.get<Transform3>(put_cube(view, {0, 0, -9}, support::green)).scale = {40, 40, 1};
    world.spawn(weft::Transform{{85, 45}}, weft::Shape::rectangle({4, 4}, support::blue));
    app.add_system(Phase::Draw,
                   [](weft::Ui& ui) { const auto panel = ui.panel("p", {.rect = weft::Rect{{}, {40, 40}}}); });
    app.inject(weft::ResizeEvent{{200, 90}});
    app.step(2);

    const weft::Image picture = app.screenshot().value();
    EXPECT_THAT(picture.at(96, 45), is_mostly(&Color::r));
    EXPECT_THAT(picture.at(175, 45), is_mostly(&Color::g));
    EXPECT_THAT(picture.at(105, 45), support::is_close_to(support::blue));
    EXPECT_LT(picture.at(40, 20).g, 100);
    EXPECT_EQ(picture.at(185, 45), weft::colors::black);
    EXPECT_EQ(canvas3().stats.meshes_drawn, 2U);
}

TEST_F(Picture3, WhatIsHiddenOrDisabledIsLeftOut) {
    const Entity parent = put_cube(world, {}, support::red);
    const Entity lamp = world.spawn(Transform3{}, weft::PointLight{});
    world.set_parent(lamp, parent);
    const Entity weather = view.spawn(Transform3{}, weft::SunLight{}, weft::Sky{}, weft::Fog{});
    app.step(2);
    EXPECT_EQ(canvas3().command_count(), 5U);
    world.add(parent, weft::Hidden{});
    app.step();
    EXPECT_EQ(canvas3().command_count(), 3U);
    view.add(weather, weft::Disabled{});
    app.step();
    EXPECT_EQ(canvas3().command_count(), 0U);
}

TEST_F(Picture3, OfCamerasThatShareAViewportTheHighestIsUsedAndAnInsetCoversIt) {
    world.spawn(Transform3{{1, 0, 0}}, Camera3{.viewport = {{0, 0}, {0.2F, 0.2F}}});
    const Entity own = world.spawn(Transform3{{2, 0, 0}}, Camera3{});
    view.spawn(Transform3{{3, 0, 0}}, Camera3{});
    view.spawn(Transform3{{4, 0, 0}}, Camera3{.priority = 9, .active = false});
    const auto in_use = [&] {
        app.step();
        std::vector<double> places;
        for (const weft::CameraView3& shown : canvas3().cameras()) places.push_back(shown.place.position.x);
        return places;
    };
    EXPECT_THAT(in_use(), testing::ElementsAre(3, 1));
    world.get<Camera3>(own).priority = 1;
    EXPECT_THAT(in_use(), testing::ElementsAre(1, 2));
}

TEST_F(Picture3, AGameWithNoCameraKeepsItsOwnViewAndOneThatLosesItsCameraHasNone) {
    canvas3().set_camera({Transform3{{7, 0, 0}}, {}});
    app.step();
    EXPECT_EQ(seen().position.x, 7);
    const Entity camera = view.spawn(Transform3{}, Camera3{});
    app.step();
    view.destroy(camera);
    app.step();
    EXPECT_THAT(canvas3().cameras(), testing::IsEmpty());
    EXPECT_EQ(app.screenshot().value().at(80, 45), view.resource<weft::Canvas>().clear_color());
}

TEST(Run3, StatsCountThePictureOfAScreenshotAndWithoutOneNothingIsDrawn) {
    const support::ScratchFolder folder;
    const std::string file = folder / "last.png";
    const auto report = [](std::vector<const char*> flags) {
        flags.insert(flags.end(), {"--headless", "--ticks", "2", "--stats"});
        Stage stage(flags);
        stage.view.spawn(Transform3{}, Camera3{});
        put_cube(stage.world, {0, 0, -4}, support::red);
        put_cube(stage.world, {0, 0, 4}, support::red);
        testing::internal::CaptureStdout();
        EXPECT_EQ(stage.app.run(), 0);
        return testing::internal::GetCapturedStdout();
    };
    EXPECT_THAT(report({}), HasSubstr("3D: nothing was drawn; the last frame made 2 canvas calls"));
    EXPECT_THAT(report({"--screenshot", file.c_str()}), HasSubstr("in 1 meshes and 0 chunks; 1 meshes were culled"));
    EXPECT_THAT(weft::load_image(file).value().at(80, 45), is_mostly(&Color::r));
}

TEST(Run3, ACameraWithoutAdd3dIsWarnedOfOnceAndItIsTooLateOnceRunning) {
    support::CapturedWarnings warnings;
    weft::App app({.headless = true, .threads = 1});
    app.step(2);
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
    app.view().spawn(Transform3{}, Camera3{});
    app.step(3);
    EXPECT_THAT(warnings.take(), testing::ElementsAre(HasSubstr("call weft::add_3d(app)")));
    EXPECT_THAT([&] { weft::add_3d(app); }, testing::ThrowsMessage<weft::Error>(HasSubstr("running already")));
}

} // namespace
} // namespace scene3

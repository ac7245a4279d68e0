#include "stage.hpp"

namespace stage {
namespace {

using Lines = Stage;

TEST_F(Lines, KeepTheirColourAndWidthWhateverTheExposureAndTheFog) {
    for (const int samples : {1, 4}) {
        canvas.quality = {.samples = samples};
        canvas.set_camera({{.position = {0, 0, 5}}, {.exposure = 9}});
        canvas.fog({0, 1});
        canvas.line({-9, 0, 0}, {90, 0, -50}, {.color = colors::orange, .width = 4});
        const Image image = picture();
        EXPECT_EQ(support::ink_bounds(image, colors::black), (Rect{{0, 30}, {64, 4}}));
        for (int y = 30; y < 34; ++y) EXPECT_EQ(image.at(40, y), colors::orange);
    }
}

TEST_F(Lines, AreHiddenByWhatIsNearerUnlessOnTop) {
    canvas.mesh(cube, {.scale = {2, 3, 1}}, unlit(middle_gray));
    canvas.line({-3, 1, -2}, {3, 1, -2}, {.color = red, .width = 3});
    canvas.line({-3, -1, -2}, {3, -1, -2}, {.color = green, .width = 3, .on_top = true});
    const Image image = picture();
    EXPECT_EQ(at(image, {-2.5, 1, -2}), red);
    EXPECT_THAT(at(image, {0, 1, -2}), is_close_to(middle_gray));
    EXPECT_EQ(at(image, {0, -1, -2}), green);
}

TEST_F(Lines, OnASurfaceDoNotSinkIntoIt) {
    canvas.set_size({128, 128});
    canvas.set_camera({Transform3::looking({0, 2, 5}, {}), {}});
    add_floor();
    canvas.line({-9, 0, 0}, {9, 0, 0}, {.color = red, .width = 4});
    const Image image = picture();
    for (int y = 62; y < 66; ++y) EXPECT_EQ(image.at(50, y), red);
}

TEST_F(Lines, ThatPassBehindTheCameraAreCutAndNotTurnedOver) {
    canvas.line({0, -1, -1e12}, {0, -1, 1e12}, {.color = red});
    canvas.line({-1, 1, 6}, {1, 1, 9}, {.color = green});
    const Rect ink = support::ink_bounds(picture(), colors::black);
    EXPECT_EQ(ink.left(), 31);
    EXPECT_EQ(ink.size.x, 2);
    EXPECT_NEAR(ink.top(), 31, 1);
    EXPECT_EQ(ink.bottom(), 64);
}

TEST_F(Lines, AreAsWideInScreenUnitsAtAnyResolution) {
    canvas.quality.resolution = 0.5F;
    canvas.line({-1, 0, 0}, {1, 0, 0}, {.color = red, .width = 4});
    const Image image = renderer.capture(canvas, {256, 256}).value();
    EXPECT_EQ(image.at(128, 122), red);
    EXPECT_EQ(image.at(128, 133), red);
    EXPECT_NEAR(support::ink_bounds(image, colors::black).size.y, 17, 1);
}

TEST_F(Lines, OutlineBoxesSpheresAndGrids) {
    look_down();
    canvas.wire_box({.scale = {4, 1, 2}});
    EXPECT_EQ(support::ink_bounds(picture(), colors::black), (Rect{{15, 23}, {34, 18}}));
    canvas.wire_sphere({1, 0, 0}, 2);
    EXPECT_EQ(support::ink_bounds(picture(), colors::black), (Rect{{23, 15}, {34, 34}}));
    canvas.grid({}, 2, 3);
    canvas.axes({.position = {1, 0, 1}});
    const Image image = picture();
    EXPECT_EQ(at(image, {0, 0, -2}), colors::white);
    EXPECT_EQ(at(image, {-1.5, 0, -1.5}), colors::black);
    EXPECT_EQ(at(image, {1.5, 0, 1}), colors::red);
    EXPECT_EQ(at(image, {1, 0, 1.5}), colors::blue);
}

} // namespace
} // namespace stage

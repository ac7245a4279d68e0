#include "drawing.hpp"

namespace {

namespace debug = weft::debug;
using weft::CameraView, weft::Image, weft::Rect, weft::Vec2;

class DebugDrawing : public Drawing {
protected:
    /// How many pixels' worth of ink a column holds.
    static float ink_in_column(const Image& image, int x) {
        float sum = 0;
        for (int y = 0; y < image.size().y; ++y) sum += static_cast<float>(image.at(x, y).r) / 255;
        return sum;
    }

    /// Where a row is not black.
    static std::vector<int> marks_in_row(const Image& image, int y) {
        std::vector<int> marks;
        for (int x = 0; x < image.size().x; ++x)
            if (image.at(x, y) != weft::colors::black) marks.push_back(x);
        return marks;
    }

    static constexpr debug::MarkOptions white{.color = weft::colors::white};
};

TEST_F(DebugDrawing, MarksLookTheSameAtAnyZoom) {
    const auto draw = [&](float zoom) {
        canvas.set_camera({.zoom = zoom});
        debug::grid(canvas, {.cell = Vec2{16, 16} / zoom});
        debug::arrow(canvas, Vec2{-28, -20} / zoom, Vec2{20, -12} / zoom);
        debug::line(canvas, Vec2{-28, 28} / zoom, Vec2{0, 20} / zoom);
        debug::rect(canvas, {Vec2{8, 12} / zoom, Vec2{16, 12} / zoom});
        debug::circle(canvas, Vec2{-16, 8} / zoom, 6 / zoom);
        debug::label(canvas, "Hi", Vec2{8, 0} / zoom);
        return picture();
    };
    const Image wanted = draw(1);
    EXPECT_GT(renderer.stats().quads, 14U);
    for (const float zoom : {1 / 64.0F, 0.5F, 4.0F, 1024.0F}) EXPECT_EQ(draw(zoom), wanted) << zoom;
}

TEST_F(DebugDrawing, AnArrowEndsAtItsTipAndIsOneEvenColour) {
    canvas.set_camera({.zoom = 10});
    debug::arrow(canvas, {-2, 0}, {2, 0}, {.color = weft::colors::white.with_alpha(0.5F)});
    const Image image = picture();
    const Rect box = support::ink_bounds(image, weft::colors::black);
    EXPECT_NEAR(box.left(), 12, 1);
    EXPECT_NEAR(box.right(), 52, 1);
    EXPECT_NEAR(ink_in_column(image, 20), 1, 0.05);
    EXPECT_GT(ink_in_column(image, 42), 3);
    EXPECT_EQ(std::ranges::max(image.pixels(), {}, &weft::Color::r).r, image.at(20, 32).r);

    debug::arrow(canvas, {1, 1}, {1, 1});
    EXPECT_EQ(ink().center(), (Vec2{42, 42}));
}

TEST_F(DebugDrawing, GridLinesLieOnTheWorldsCellsAndThinOutWhenCrowded) {
    canvas.set_camera({.center = {5, 0}, .zoom = 2});
    debug::grid(canvas, {.cell = {10, 10}});
    const Image image = picture();
    EXPECT_THAT(marks_in_row(image, 3), testing::ElementsAre(2, 22, 42, 62));
    EXPECT_GT(image.at(22, 3).r, image.at(42, 3).r) << "the axis";

    canvas.set_camera({.zoom = 1e-6F});
    debug::grid(canvas, {.cell = {1, 1}});
    EXPECT_THAT(marks_in_row(picture(), 3), testing::SizeIs(testing::AllOf(testing::Ge(4U), testing::Le(8U))));

    EXPECT_THAT(support::error_from([&] { debug::grid(canvas, {.cell = {0, 8}}); }), support::mentions("0 x 8"));
}

TEST_F(DebugDrawing, EachViewShowsAMarkAtTheSameThicknessAndOnlyWithinItself) {
    canvas.set_window_size({128, 128});
    const std::array cameras{CameraView{.zoom = 0.37F, .viewport = {{0, 0}, {0.5F, 1}}},
                             CameraView{.center = {0, 1}, .zoom = 9, .viewport = {{0.5F, 0}, {0.5F, 1}}}};
    canvas.set_cameras(cameras);
    debug::line(canvas, {-500, 0}, {500, 0}, white);
    const Image image = picture();
    EXPECT_NEAR(ink_in_column(image, 30), 4, 0.05);
    EXPECT_NEAR(ink_in_column(image, 100), 4, 0.05);
    EXPECT_EQ(image.at(30, 64), weft::colors::white);
    EXPECT_EQ(image.at(100, 46), weft::colors::white);
}

TEST_F(DebugDrawing, AnOutlineTurnsWithTheCameraAndALabelStaysUpright) {
    debug::label(canvas, "Up", {32, 32});
    const Image upright = picture();

    canvas.set_camera({.center = {100, 50}, .zoom = 3, .rotation = 0.5F});
    debug::label(canvas, "Up", {100, 50});
    EXPECT_EQ(picture(), upright);

    const Rect box{{94, 47}, {14, 4}};
    canvas.rect(box, {.outline = 2.0F / 3});
    const Image wanted = picture();
    debug::rect(canvas, box, white);
    const Image drawn = picture();
    for (std::size_t i = 0; i < drawn.pixels().size(); ++i) ASSERT_NEAR(drawn.pixels()[i].r, wanted.pixels()[i].r, 2);
}

} // namespace

#include "drawing.hpp"

namespace {

class Underlays : public Drawing {
protected:
    /// Over an underlay that is red on the left and leaves the right alone.
    weft::Image over_red() {
        const auto half = [&](const weft::gpu::Target* target, weft::gpu::Region region) {
            renderer.device().clear(target, {region.position, {region.size.x / 2, region.size.y}}, support::red);
        };
        return renderer.capture(canvas, half).value();
    }
};

TEST_F(Underlays, LieOverTheClearColourAndBeneathTheCallsWithinTheLetterbox) {
    canvas.set_window_size({128, 64});
    canvas.set_clear_color(support::blue);
    canvas.rect({{0, 0}, {8, 8}}, {.color = support::green, .space = weft::Space::Screen});
    const weft::Image image = over_red();
    EXPECT_EQ(image.at(10, 30), weft::colors::black);
    EXPECT_EQ(image.at(34, 2), support::green);
    EXPECT_EQ(image.at(50, 30), support::red);
    EXPECT_EQ(image.at(70, 30), support::blue);
}

TEST_F(Underlays, GoThroughPostProcessing) {
    canvas.post(weft::ColorGrade{.saturation = 0});
    EXPECT_THAT(over_red().at(10, 30), support::is_close_to({54, 54, 54, 255}));
}

TEST_F(Underlays, ShowThroughAPixelArtCamera) {
    canvas.set_camera({.zoom = 4, .pixel_art = true});
    canvas.rect({{-8, -8}, {1, 1}}, {.color = support::green});
    canvas.rect({{7, 7}, {1, 1}}, {.color = support::green});
    const weft::Image image = over_red();
    EXPECT_EQ(image.at(1, 1), support::green);
    EXPECT_EQ(image.at(10, 30), support::red);
}

} // namespace

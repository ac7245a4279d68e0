#include "stage.hpp"

#include <support/counted_allocations.hpp>

namespace stage {
namespace {

using Cost3 = Stage;

TEST_F(Cost3, AFrameLikeTheLastAllocatesNothing) {
    save_png(Image({2, 2}, red), folder / "red.png").value();
    folder.put("sway.glsl", "void displace(inout Vertex v) { v.position.x += sin(seconds); }");
    const Material fancy{.texture = "red.png", .shader = "sway.glsl"};
    const Mesh made{.model = "made"};
    canvas.set_model(made.model, make_model(Primitive::Cone));
    canvas.quality = {.shadow_size = 64};
    const gpu::Target target(device, {64, 64});
    const auto frame = [&] {
        canvas.clear();
        canvas.seconds += 0.01;
        canvas.set_camera({{.position = {0, 1, 5 + canvas.seconds}}, {}});
        canvas.light(SunLight{}, {1, -1, 0});
        canvas.light(PointLight{}, {0, 2, 0});
        for (int index = 0; index < 20; ++index) canvas.mesh(cube, {.position = {0, 0, -2.0 * index}});
        canvas.mesh(made, {}, fancy);
        canvas.mesh(ball, {}, {.color = red.with_alpha(0.5F)});
        canvas.wire_sphere({}, 1);
        stats = renderer.draw(canvas, {.target = &target, .viewport = {{}, {64, 64}}});
    };
    for (int warm = 0; warm < 3; ++warm) frame();
    const std::size_t before = support::allocations;
    for (int steady = 0; steady < 3; ++steady) frame();
    EXPECT_EQ(support::allocations, before);
    EXPECT_EQ(stats.meshes_drawn, 22U);
}

TEST_F(Cost3, LowQualityDrawsTheMeshesAndTheSkyAndThenOnlyMapsAndStretches) {
    canvas.quality = Quality3::low();
    canvas.light(SunLight{}, {1, -1, 0});
    canvas.mesh(cube, {.position = {1, 2, 0}}, unlit(middle_gray));
    EXPECT_THAT(at(picture(), {1, 2, 0}), is_close_to(middle_gray));
    EXPECT_EQ(stats.draw_calls, stats.software ? 4U : 3U);
}

TEST_F(Cost3, AModelThatIsLongUnusedIsLetGo) {
    canvas.set_model("made", make_model(Primitive::Cube));
    const std::weak_ptr<const Model> model = canvas.calls().models.at("made");
    canvas.mesh({.model = "made"}, {});
    picture();
    canvas.drop_model("made");
    canvas.set_cameras({});
    EXPECT_FALSE(model.expired());
    for (int frame = 0; frame < 300; ++frame) renderer.draw(canvas, {});
    EXPECT_TRUE(model.expired());
}

TEST_F(Cost3, SettingsOutOfRangeAreHeldToWhatWorks) {
    canvas.quality = {.resolution = NAN, .shadow_cascades = 99, .shadow_size = -1, .samples = 1000};
    canvas.light(SunLight{}, {1, -1, 0});
    canvas.mesh(cube, {}, unlit(middle_gray));
    EXPECT_THAT(middle(), is_close_to(middle_gray));
    EXPECT_THAT(renderer.capture(canvas, {0, 9}).error().what(), HasSubstr("cannot take a picture of 0 x 9"));
}

} // namespace
} // namespace stage

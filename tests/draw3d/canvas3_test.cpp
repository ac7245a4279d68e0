#include "stage.hpp"

namespace stage {
namespace {

TEST(Canvas3, ARayThroughAPointOfTheScreenLeadsBackToIt) {
    for (const float height : {0.0F, 12.0F}) {
        Canvas3 canvas;
        canvas.set_size({800, 450});
        canvas.set_camera({Transform3::looking({1e6, 4, -9}, {1e6 + 3, 0, 2}),
                           {.orthographic_height = height, .viewport = {{0.5F, 0}, {0.5F, 1}}}});
        const Ray3 ray = canvas.ray_at({700, 100});
        EXPECT_NEAR(length(ray.direction), 1, 1e-5);
        EXPECT_LT(distance(canvas.world_to_screen(ray.origin + to_dvec3(ray.direction) * 20).value(), {700, 100}),
                  0.01F);
        EXPECT_FALSE(canvas.world_to_screen(ray.origin - to_dvec3(ray.direction)));
    }
}

TEST(Canvas3, ARayGoesThroughTheUppermostViewThatHoldsItsPoint) {
    Canvas3 canvas;
    canvas.set_size({100, 100});
    const std::array views{CameraView3{{.position = {1, 0, 0}}, {}},
                           CameraView3{{.position = {2, 0, 0}}, {.viewport = {{0, 0}, {0.5F, 0.5F}}}}};
    canvas.set_cameras(views);
    EXPECT_EQ(canvas.ray_at({25, 25}).origin.x, 2);
    EXPECT_EQ(canvas.ray_at({25, 25}).direction, (Vec3{0, 0, -1}));
    EXPECT_EQ(canvas.ray_at({75, 25}).origin.x, 1);
}

TEST(Canvas3, RefusesACameraThatCanShowNothingAndKeepsItsViews) {
    Canvas3 canvas;
    canvas.set_camera({});
    const auto refused = [&](const Camera3& camera, const char* cause) {
        EXPECT_THAT([&] { canvas.set_camera({{}, camera}); }, testing::ThrowsMessage<Error>(HasSubstr(cause)));
    };
    refused({.field_of_view = 60}, "field_of_view is 60");
    refused({.near_plane = 0}, "near_plane is 0");
    refused({.near_plane = 5, .far_plane = 5}, "far_plane is 5");
    refused({.orthographic_height = -1}, "orthographic_height is -1");
    refused({.orthographic_height = 1, .far_plane = math::infinity}, "must be finite");
    EXPECT_EQ(canvas.cameras().size(), 1U);
}

TEST(Canvas3, RefusesAModelWhoseIndicesLeadNowhere) {
    Canvas3 canvas;
    Model model = make_model(Primitive::Plane);
    model.parts[0].indices[2] = 4;
    EXPECT_THAT([&] { canvas.set_model("bent", model); },
                testing::ThrowsMessage<Error>(HasSubstr("part 0 of model 'bent' uses vertex 4, but has 4")));
    model = make_model(Primitive::Plane);
    model.parts[0].normal_texture.emplace();
    EXPECT_THAT([&] { canvas.set_model("bare", model); }, testing::ThrowsMessage<Error>(HasSubstr("uses image 0")));
}

TEST(Canvas3, ClearingForgetsTheCallsAndKeepsTheViews) {
    Canvas3 canvas;
    canvas.set_camera({});
    canvas.mesh(cube, {});
    canvas.mesh({.visible = false}, {});
    canvas.light(PointLight{}, {});
    canvas.fog({});
    canvas.wire_box({});
    EXPECT_EQ(canvas.command_count(), 15U);
    canvas.clear();
    EXPECT_EQ(canvas.command_count(), 0U);
    EXPECT_EQ(canvas.cameras().size(), 1U);
}

} // namespace
} // namespace stage

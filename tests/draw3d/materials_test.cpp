#include "stage.hpp"

#include <weft/scene/image_ids.hpp>

namespace stage {
namespace {

using Materials = Stage;

/// A square in the middle of which there is one texel of `color`.
Model square_with(std::optional<ModelTexture> ModelPart::* map, Color color, const Material& material = {}) {
    Model model = make_model(Primitive::Plane);
    model.images.emplace_back(IVec2{1, 1}, color);
    (model.parts[0].*map).emplace();
    model.parts[0].material = material;
    return model;
}

TEST_F(Materials, ATextureShowsUprightInItsOwnColoursAndRepeats) {
    Image image({2, 2}, {200, 100, 50, 255});
    image.at(0, 0) = {20, 60, 180, 255};
    save_png(image, folder / "tile.png").value();
    canvas.mesh(plane, upright({}, 4),
                {.texture = "tile.png", .texture_scale = {2, 1}, .filter = ImageFilter::Nearest, .lit = false});
    const Image seen = picture();
    EXPECT_THAT(at(seen, {-1.5, 1, 0}), is_close_to({20, 60, 180}));
    EXPECT_THAT(at(seen, {0.5, 1, 0}), is_close_to({20, 60, 180}));
    EXPECT_THAT(at(seen, {-0.5, 1, 0}), is_close_to({200, 100, 50}));
    EXPECT_THAT(at(seen, {-1.5, -1, 0}), is_close_to({200, 100, 50}));
}

TEST_F(Materials, AFarTextureIsTheMeanOfItsLight) {
    Image image({2, 2}, colors::black);
    image.at(0, 0) = image.at(1, 1) = colors::white;
    save_png(image, folder / "fine.png").value();
    canvas.mesh(plane, upright({}, 4), {.texture = "fine.png", .texture_scale = {333, 333}, .lit = false});
    const Image seen = picture();
    for (int x = 20; x < 40; ++x) EXPECT_NEAR(seen.at(x, 32).r, shown(0.5), 2);
}

TEST_F(Materials, ACutOutHasHolesAndNoDarkFringe) {
    Image image({2, 1}, colors::black);
    image.at(0, 0) = {200, 200, 200, 255};
    save_png(image, folder / "half.png").value();
    canvas.mesh(
        plane, upright({}, 4),
        {.texture = with_color_key("half.png", colors::black), .transparency = Transparency::Cutout, .lit = false});
    canvas.mesh(plane, upright({0, 0, -1}, 9), unlit({0, 0, 200}));
    const Image seen = picture();
    EXPECT_THAT(at(seen, {-0.2, 0, 0}), is_close_to({200, 200, 200}, 3));
    EXPECT_THAT(at(seen, {0.2, 0, 0}), is_close_to({0, 0, 200}));
}

TEST_F(Materials, ATextureFollowsItsFileFromMissingToGoodToBroken) {
    const auto seen = [&] {
        assets.reload_changed();
        canvas.mesh(plane, upright({}, 4), {.texture = "late.png", .lit = false});
        return at(picture(), {0.5, -0.5, 0});
    };
    const Color placeholder = seen();
    EXPECT_GT(placeholder.r, placeholder.g + 150);
    EXPECT_EQ(seen(), placeholder);
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("late.png")));

    save_png(Image({1, 1}, {0, 150, 0, 255}), folder / "late.png").value();
    EXPECT_THAT(seen(), is_close_to({0, 150, 0}));
    save_png(Image({9, 9}, {0, 0, 150, 255}), folder / "late.png").value();
    EXPECT_THAT(seen(), is_close_to({0, 0, 150}));
    folder.put("late.png", "no image");
    EXPECT_THAT(seen(), is_close_to({0, 0, 150}));
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("late.png")));
}

TEST_F(Materials, ABrokenModelIsAChequeredCubeAndIsReportedOnce) {
    folder.put("ship.gltf", "{ nonsense");
    for (int frame = 0; frame < 2; ++frame) {
        canvas.mesh({.model = "ship.gltf"}, {.scale = {4, 4, 0.01F}}, {.lit = false});
        const Image seen = picture();
        EXPECT_GT(at(seen, {0.5, -0.5, 0}).b, 200);
        EXPECT_EQ(at(seen, {0.5, 0.5, 0}), colors::black);
    }
    EXPECT_THAT(warnings.take(), ElementsAre(HasSubstr("ship.gltf")));
}

TEST_F(Materials, AModelsColoursMultiplyAndItCanBeReplaced) {
    Model model =
        square_with(&ModelPart::color_texture, {128, 255, 255, 255}, {.color = {255, 128, 255}, .lit = false});
    for (Vertex3& vertex : model.parts[0].vertices) vertex.color = {255, 255, 128};
    canvas.set_model("made", model);
    canvas.mesh({.model = "made"}, upright({}, 2));
    EXPECT_THAT(middle(), is_close_to(middle_gray));
    canvas.mesh({.model = "made"}, upright({}, 2), {.color = green});
    EXPECT_THAT(middle(), is_close_to({0, 128, 0}));

    canvas.set_model("made", square_with(&ModelPart::glow_texture, {0, 0, 128, 255}, {.glow = colors::white}));
    canvas.mesh({.model = "made"}, upright({}, 2), {.glow = {100, 0, 0}});
    EXPECT_THAT(middle(), is_close_to({100, 0, 128}));
}

TEST_F(Materials, ANormalTexturesRedLeansRightAndItsGreenUp) {
    const auto lit_from = [&](Color texel, Vec3 to_sun) {
        canvas.set_model("bumpy", square_with(&ModelPart::normal_texture, texel, {.roughness = 1}));
        canvas.light(SunLight{colors::white, 0.5F}, -to_sun);
        canvas.mesh({.model = "bumpy"}, upright({}, 2));
        return middle().r;
    };
    EXPECT_NEAR(lit_from({218, 128, 218, 255}, {1, 0, 1}), shown(0.5), 3);
    EXPECT_LT(lit_from({218, 128, 218, 255}, {-1, 0, 1}), 20);
    EXPECT_NEAR(lit_from({128, 218, 218, 255}, {0, 1, 1}), shown(0.5), 3);
    EXPECT_LT(lit_from({128, 218, 218, 255}, {0, -1, 1}), 20);
}

TEST_F(Materials, AFinishTextureMultipliesRoughnessAndMetalness) {
    const auto seen = [&](Model model) {
        canvas.set_model("plate", std::move(model));
        canvas.light(SunLight{colors::white, 0.3F}, {0, 0, -1});
        canvas.mesh({.model = "plate"}, upright({}, 5));
        return picture();
    };
    const auto finished = [](Color texel, float roughness, float metalness) {
        return square_with(&ModelPart::finish_texture, texel, {.roughness = roughness, .metalness = metalness});
    };
    const Image mapped = seen(finished({0, 102, 204, 255}, 1, 1));
    EXPECT_EQ(differences(mapped, seen(finished(colors::white, 0.4F, 0.8F))), 0);
    EXPECT_GT(differences(mapped, seen(finished(colors::white, 1, 1))), 1000);
}

TEST_F(Materials, ASmoothMetalMirrorsTheSkyInItsOwnTint) {
    canvas.sky({.zenith = {200, 200, 0}, .horizon = {200, 200, 0}, .ground = {0, 200, 200}});
    canvas.mesh(ball, {.scale = {4, 4, 4}}, {.color = {255, 0, 255}, .roughness = 0, .metalness = 1});
    const Image seen = picture();
    EXPECT_THAT(seen.at(32, 22), is_close_to({200, 0, 0}, 22));
    EXPECT_THAT(seen.at(32, 42), is_close_to({0, 0, 200}, 22));
}

} // namespace
} // namespace stage

#include "blocks_in_view.hpp"

namespace {

using weft::Color, weft::DVec3, weft::Image, weft::Vec3;

INSTANTIATE_TEST_SUITE_P(, BlocksShaded, testing::Bool(),
                         [](const auto& run) { return run.param ? "Simple" : "Full"; });

TEST_P(BlocksShaded, EverySideShowsItsTileUprightAndUnmirroredOnceABlock) {
    fill({-1, 4, -1}, {0, 5, 0}, "sign");
    for (const Vec3 out : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
        const DVec3 middle = DVec3{0, 5, 0} + weft::to_dvec3(out);
        const DVec3 right = weft::to_dvec3(cross(Vec3{0, 1, 0}, out));
        look(middle + weft::to_dvec3(out) * 2, middle);
        const Image image = picture();
        for (const DVec3 corner : {DVec3{}, right * -1 - DVec3{0, 1, 0}}) {
            EXPECT_PRED1(looks_red, at(image, middle + corner + right * 0.25 + DVec3{0, 0.75, 0}));
            EXPECT_PRED1(looks_green, at(image, middle + corner + right * 0.75 + DVec3{0, 0.75, 0}));
            EXPECT_PRED1(looks_blue, at(image, middle + corner + right * 0.25 + DVec3{0, 0.25, 0}));
        }
    }
    look({0, 2.5, 0.5}, {0, 4, 0});
    EXPECT_GT(count(picture(), looks_red), 100);
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
}

TEST_P(BlocksShaded, WhatIsBehindACutoutShowsThroughItsHoles) {
    fill({-2, 2, -2}, {2, 5, -2}, "brick");
    put({0, 3, 0}, "fence");
    look({0.125, 3.875, 2.5}, {0.125, 3.875, 0});
    EXPECT_PRED1(looks_green, at(picture(), {0.125, 3.875, 1}));
    look({0.375, 3.875, 2.5}, {0.375, 3.875, 0});
    put({0, 3, 0}, "air");
    put({0, 3, -2}, "fence");
    put({0, 3, -3}, "brick");
    EXPECT_PRED1(looks_red, at(picture(), {0.375, 3.875, -1}));
}

TEST_P(BlocksShaded, LeavesThatAreTooFarToShowTheirHolesDoNotVanish) {
    fill({-8, 2, -3}, {8, 14, -3}, "brick");
    fill({-8, 2, -2}, {8, 14, -2}, "fence");
    look({0, 8, 8}, {0, 8, 0}, {.field_of_view = 2.6F});
    const Image image = picture();
    int green = 0;
    for (int x = -4; x < 4; ++x) green += at(image, {x + 0.5, 8, -1}).g > at(image, {x + 0.5, 8, -1}).r ? 1 : 0;
    EXPECT_GE(green, 4);
}

TEST_P(BlocksShaded, WaterTintsItsBedAndLiesLowAndShowsFromBelow) {
    fill({-4, 2, -4}, {4, 4, 4}, "water");
    put({0, 1, 0}, "brick");
    look({0.5, 8, 1}, {0.5, 2, 0.5});
    const Image above = picture();
    EXPECT_PRED1(looks_blue, at(above, {2.5, 2, 0.5}));
    EXPECT_GT(at(above, {0.5, 2, 0.5}).r, at(above, {2.5, 2, 0.5}).r + 10);

    look({0.5, 4.94, 6}, {0.5, 4.94, 0});
    const Image beside = picture();
    EXPECT_PRED1(looks_blue, at(beside, {0.5, 4.8, 5}));
    EXPECT_FALSE(looks_blue(at(beside, {0.5, 4.97, 5})));

    look({0.5, 3, 0.5}, {0.5, 8, 0});
    EXPECT_PRED1(looks_blue, at(picture(), {0.5, 8, 0}));
}

TEST_P(BlocksShaded, ATorchLightsADarkRoomWarmlyUntilItIsRemoved) {
    fill({-4, 2, -4}, {4, 7, 4}, "stone");
    fill({-3, 2, -3}, {3, 6, 3}, "air");
    look({0.5, 4, 3.5}, {0.5, 2, 0});
    const DVec3 floor{1.5, 2, 0.5};
    const Image dark = picture();
    EXPECT_LT(brightness(at(dark, floor)), 70);

    put({0, 2, 0}, "torch");
    const Image lit = picture(false);
    EXPECT_GT(at(lit, floor).r, 120);
    EXPECT_GT(at(lit, floor).r, at(lit, floor).b + 40);
    EXPECT_GT(brightness(at(lit, floor)), brightness(at(lit, {3.5, 2, -2.5})) + 60);
    EXPECT_GT(at(lit, {0.5, 2.3, 0.5}).r, 240);

    put({0, 2, 0}, "air");
    EXPECT_EQ(picture(false), dark);
}

TEST_P(BlocksShaded, TheFourCornersOfABlocksFootAreShadedAlike) {
    sunlight = {0, 1, 0};
    put({0, 2, 0}, "stone");
    canvas.set_camera({{weft::to_dvec3(origin) + DVec3{0.5, 9, 0.5}, weft::Quat::looking({0, -1, 0}, {0, 0, -1})},
                       {.orthographic_height = 4}});
    const Image image = picture();
    const Color first = at(image, {-0.22, 2, -0.22});
    EXPECT_LT(brightness(first), brightness(at(image, {-1.4, 2, -1.4})) - 9);
    for (const DVec3 corner : {DVec3{1.22, 2, -0.22}, DVec3{-0.22, 2, 1.22}, DVec3{1.22, 2, 1.22}})
        EXPECT_THAT(at(image, corner), support::is_close_to(first, 1));
}

TEST_P(BlocksShaded, ThePictureIsTheSameAMillionBlocksOut) {
    canvas.quality.shadow_cascades = GetParam() ? 0 : 2;
    canvas.seconds = 12.3;
    const auto scene_at = [&](weft::IVec3 place) {
        origin = place;
        fill({-4, 1, -3}, {-1, 1, 1}, "water");
        fill({1, 2, -2}, {2, 3, -1}, "leaves");
        put({0, 2, 0}, "sign");
        put({1, 2, 1}, "plant");
        put({0, 3, 0}, "torch");
        look({1.25, 4.5, 4.75}, {0, 2, 0});
        return picture();
    };
    const Image home = scene_at({0, 0, 0});
    EXPECT_GT(count(home, looks_blue), 50);
    EXPECT_GT(count(home, looks_green), 50);
    EXPECT_EQ(scene_at({1'000'000, 0, -1'000'000}), home);
}

using BlockLooks = BlocksInView;

TEST_F(BlockLooks, ABlockCastsAShadowAndACutoutCastsItsHoles) {
    canvas.quality.shadow_cascades = 1;
    canvas.quality.shadow_distance = 8;
    canvas.quality.shadow_size = 512;
    sunlight = {0, -1, 1};
    put({-2, 5, -4}, "stone");
    look({0, 5, 0.5}, {0, 2, 0});
    const Image solid = picture();
    const int sunny = brightness(at(solid, {1.5, 2, 0}));
    EXPECT_LT(brightness(at(solid, {-1.5, 2, 0})), sunny - 80);

    put({-2, 5, -4}, "fence");
    const Image holed = picture();
    std::vector<int> along;
    for (const double x : {-1.875, -1.625, -1.375, -1.125}) along.push_back(brightness(at(holed, {x, 2, 0.375})));
    EXPECT_THAT(along, testing::Contains(testing::Lt(sunny - 60)).Times(2));
    EXPECT_THAT(along, testing::Contains(testing::Gt(sunny - 20)).Times(2));
}

TEST_F(BlockLooks, AMeshTakesTheLightOfThePlaceWhereItStands) {
    look({0.5, 3.5, 3.5}, {0.5, 3, 0.5});
    const auto creature = [&] {
        canvas.mesh({}, {weft::to_dvec3(origin) + DVec3{0.5, 2.5, 0.5}});
        return at(picture(), {0.5, 2.5, 1});
    };
    EXPECT_GT(brightness(creature()), 400);
    fill({-4, 2, -4}, {4, 7, 4}, "stone");
    fill({-3, 2, -3}, {3, 6, 3}, "air");
    EXPECT_LT(brightness(creature()), 130);
    put({2, 2, 0}, "torch");
    const Color by_torch = creature();
    EXPECT_GT(by_torch.r, 180);
    EXPECT_GT(by_torch.r, by_torch.b + 40);
}

TEST_F(BlockLooks, AGlowingBlockBloomsAndAPlainOneDoesNot) {
    canvas.quality.bloom = true;
    look({0.5, 9.5, 4}, {0.5, 9.5, 0}, {.bloom = 1});
    const auto sky_beside = [&](std::string_view block) {
        put({0, 9, 0}, block);
        const Color color = at(picture(), {1.2, 9.9, 1});
        return color.r - color.b;
    };
    EXPECT_EQ(sky_beside("brick"), 0);
    EXPECT_GT(sky_beside("lamp"), 8);
}

TEST_F(BlockLooks, OnlyWhatSwaysMovesInTheWind) {
    canvas.quality.simple_shading = false;
    look({0.5, 3, 2}, {0.5, 2.5, 0.5});
    const auto moves = [&](std::string_view block) {
        put({0, 2, 0}, block);
        canvas.seconds = 0;
        const Image before = picture();
        canvas.seconds = 1;
        return picture() != before;
    };
    EXPECT_FALSE(moves("fence"));
    EXPECT_TRUE(moves("leaves"));
    EXPECT_TRUE(moves("plant"));
}

TEST_F(BlockLooks, NoSkyShowsBetweenQuadsOfDifferentSizes) {
    fill({-14, 0, -14}, {14, 20, 14}, "stone");
    fill({-13, 1, -13}, {13, 19, 13}, "air");
    for (int i = 0; i < 160; ++i) put({i * 7 % 27 - 13, 0, i * i % 23 - 11}, "brick");
    const weft::IVec2 large{400, 300};
    for (const double x : {-3.37, 1.91, 6.53}) {
        look({x, 4.21, 9.13}, {0.3, 0, 0.7});
        canvas.voxels(voxels, options);
        const Image image = renderer.capture(canvas, large).value();
        EXPECT_EQ(count(image, [](Color color) { return color.b > 70; }), 0);
    }
}

TEST_F(BlockLooks, APlantIsLeftOutFarAwayAndATorchIsNot) {
    options.radius = 4;
    const auto shows = [&](std::string_view block, double distance) {
        look({0.5, 3, distance}, {0.5, 2.5, 0.5}, {.field_of_view = 0.05F});
        put({0, 2, 0}, "air");
        const Image bare = picture();
        put({0, 2, 0}, block);
        return at(picture(), {0.5, 2.3, 0.5}) != at(bare, {0.5, 2.3, 0.5}) || count(picture(), looks_green) > 0;
    };
    EXPECT_TRUE(shows("plant", 20));
    EXPECT_FALSE(shows("plant", 60));
    EXPECT_TRUE(shows("torch", 60));
}

TEST_F(BlockLooks, FogIsDarkInACaveUnlessItHasAColourOfItsOwn) {
    fill({-4, 2, -12}, {4, 7, 4}, "stone");
    fill({-3, 2, -11}, {3, 6, 3}, "air");
    look({0.5, 4, 3}, {0.5, 4, -11});
    canvas.fog({.start = 0, .end = 16});
    EXPECT_LT(brightness(at(picture(), {0.5, 4, -11})), 70);
    canvas.fog({.start = 0, .end = 16, .color = support::green});
    EXPECT_PRED1(looks_green, at(picture(), {0.5, 4, -11}));
}

TEST_F(BlockLooks, AShaderFileChangesEveryBlock) {
    folder.put("tint.glsl", "void surface(inout Surface s) { if (block_tile == 0) s.color.rgb = parameters.rgb; }");
    options.shader = "tint.glsl";
    options.parameters = {0, 1, 0, 0};
    put({0, 2, 0}, "brick");
    look({0.5, 4, 4}, {0.5, 2, 0.5});
    const Image image = picture();
    EXPECT_PRED1(looks_green, at(image, {2, 2, 1}));
    EXPECT_PRED1(looks_red, at(image, {0.5, 2.5, 1}));
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
}

} // namespace

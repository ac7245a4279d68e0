#include "on_gpu.hpp"

#include <algorithm>

namespace {

namespace gpu = weft::gpu;
namespace colors = weft::colors;
using support::blue, support::error_from, support::green, support::is_close_to, support::mentions, support::red;
using weft::Color, weft::Vec4;

using Targets = OnGpu;

TEST_F(Targets, TheNearerOfTwoShowsWhicheverIsDrawnFirstUntilDepthIsCleared) {
    const gpu::Target target(device, {2, 2}, {.depth = gpu::DepthBuffer::Hidden});
    gpu::Shader reds = showing("vec4(1, 0, 0, 1)");
    gpu::Shader greens = showing("vec4(0, 1, 0, 1)");
    const gpu::Draw solid{.target = &target, .depth = {gpu::DepthTest::Less, true}};
    cover(reds, solid, 0.3F);
    cover(greens, solid, 0.6F);
    EXPECT_EQ(device.read(&target).at(0, 0), red);

    cover(greens, {.target = &target, .depth = {gpu::DepthTest::Less, false}}, 0.1F);
    EXPECT_EQ(device.read(&target).at(0, 0), green);
    cover(reds, solid, 0.2F);
    EXPECT_EQ(device.read(&target).at(0, 0), red);

    cover(reds, {.target = &target});
    device.clear_depth(target, {{}, {1, 2}});
    cover(greens, solid, 0.6F);
    EXPECT_EQ(device.read(&target).at(0, 0), green);
    EXPECT_EQ(device.read(&target).at(1, 0), red);
}

TEST_F(Targets, BiasDecidesBetweenEqualDepths) {
    const gpu::Target target(device, {1, 1}, {.depth = gpu::DepthBuffer::Hidden});
    gpu::Shader reds = showing("vec4(1, 0, 0, 1)");
    gpu::Shader greens = showing("vec4(0, 1, 0, 1)");
    cover(reds, {.target = &target, .depth = {gpu::DepthTest::Less, true}});
    cover(greens, {.target = &target, .depth = {gpu::DepthTest::Less, true}});
    EXPECT_EQ(device.read(&target).at(0, 0), red);
    cover(greens, {.target = &target, .depth = {.test = gpu::DepthTest::Less, .bias = -4}});
    EXPECT_EQ(device.read(&target).at(0, 0), green);
}

TEST_F(Targets, TheSameSideIsTheFrontInATargetAndInTheWindow) {
    const gpu::Target own(device, {8, 8});
    gpu::Shader reds = showing("vec4(1, 0, 0, 1)");
    for (const gpu::Target* target : {&own, static_cast<const gpu::Target*>(nullptr)}) {
        device.clear(target, {{}, {8, 8}}, blue);
        cover(reds, {.target = target, .cull = gpu::Cull::Front});
        EXPECT_EQ(device.read(target).at(4, 4), blue);
        cover(reds, {.target = target, .cull = gpu::Cull::Back});
        EXPECT_EQ(device.read(target).at(4, 4), red);
    }
}

TEST_F(Targets, FloatsAddUpPastWhiteAndKeepTheirAlpha) {
    const gpu::Target target(device, {1, 1}, {.color = gpu::Format::Rgba16Float});
    device.clear(&target, {{}, {1, 1}}, Vec4{3, 0.25F, 0, 0.5F});
    gpu::Shader more = showing("vec4(2, 0.25, 0, 1)");
    cover(more, {.target = &target, .blend = gpu::Blend::Add});
    EXPECT_EQ(device.read_floats(target).at(0), (Vec4{5, 0.5F, 0, 0.5F}));
    EXPECT_EQ(device.read(&target).at(0, 0), (Color{255, 128, 0, 128}));
}

TEST_F(Targets, AnSrgbOneStoresEncodedLightAndTheNextTargetDoesNot) {
    const gpu::Target encoded(device, {1, 1}, {.color = gpu::Format::Srgba8});
    const gpu::Target plain(device, {1, 1});
    gpu::Shader half = showing("vec4(0.5, 0, 0, 1)");
    cover(half, {.target = &encoded});
    cover(half, {.target = &plain});
    EXPECT_THAT(device.read(&encoded).at(0, 0), is_close_to({188, 0, 0, 255}));
    EXPECT_THAT(device.read(&plain).at(0, 0), is_close_to({128, 0, 0, 255}));
    device.clear(&encoded, {{}, {1, 1}}, colors::brown);
    EXPECT_THAT(device.read(&encoded).at(0, 0), is_close_to(colors::brown));
}

TEST_F(Targets, AShadowMapSaysWhatIsNearerThanItsDepth) {
    gpu::Shader anything = showing("vec4(1)");
    const gpu::Target map(device, {4, 4}, {.color = std::nullopt, .depth = gpu::DepthBuffer::Compared});
    cover(anything, {.target = &map, .depth = {.write = true}}, 0.4F);
    EXPECT_EQ(sample(map.depth_texture(), "sampler2DShadow",
                     "vec4(texture(image, vec3(at, 0.39)), texture(image, vec3(at, 0.41)), 0, 1)"),
              red);

    const gpu::Target depths(device, {4, 4}, {.depth = gpu::DepthBuffer::Sampled});
    cover(anything, {.target = &depths, .depth = {.write = true}}, 0.4F);
    EXPECT_EQ(sample(depths.depth_texture(), "sampler2D", "vec4(texture(image, at).r)").r, 102);
}

TEST_F(Targets, MultisamplingSmoothsASlantedEdgeOnceResolved) {
    gpu::Shader reds = showing("vec4(1, 0, 0, 1)");
    reds.set("lean", 0.4F);
    const auto shades = [&](int samples) {
        const gpu::Target target(device, {8, 8}, {.depth = gpu::DepthBuffer::Hidden, .samples = samples});
        cover(reds, {.target = &target, .depth = {gpu::DepthTest::Less, true}});
        device.resolve(target);
        gpu::Shader copy = showing("texture(image, at)", "uniform sampler2D image;");
        const gpu::Target shown(device, {8, 8});
        cover(copy, {.target = &shown, .textures = std::array{&target.texture()}});
        const weft::Image image = device.read(&shown);
        EXPECT_EQ(image.at(7, 4), red);
        return std::ranges::count_if(image.pixels(), [](Color pixel) { return pixel.r > 0 && pixel.r < 255; });
    };
    EXPECT_EQ(shades(1), 0);
    EXPECT_GE(shades(1000), 5);
}

TEST_F(Targets, AlphaCanDecideHowManySamplesAreDrawn) {
    const gpu::Target target(device, {2, 2}, {.samples = 4});
    gpu::Shader half = showing("vec4(1, 0, 0, 0.5)");
    cover(half, {.target = &target, .blend = gpu::Blend::Replace, .alpha_to_coverage = true});
    EXPECT_NEAR(device.read(&target).at(0, 0).r, 128, 65);
}

TEST_F(Targets, TwoDevicesOfOneWindowDoNotTrustEachOthersSettings) {
    const gpu::Target mine(device, {4, 4});
    gpu::Shader reds = showing("vec4(1, 0, 0, 1)");
    cover(reds, {.target = &mine});
    device.clear(&mine, {{}, {4, 4}}, blue);
    const gpu::Target theirs(gpu::Device(window), {1, 1});
    cover(reds, {.target = &mine});
    EXPECT_EQ(device.read(&mine).at(3, 3), red);
}

TEST_F(Targets, WhatOneLacksIsRefusedByName) {
    const gpu::Target flat(device, {1, 1});
    const gpu::Target map(device, {1, 1}, {.color = std::nullopt, .depth = gpu::DepthBuffer::Compared});
    gpu::Shader anything = showing("vec4(1)");
    EXPECT_THAT(error_from([&] { cover(anything, {.depth = {gpu::DepthTest::Less}}); }), mentions("no depth buffer"));
    EXPECT_THAT(error_from([&] { device.clear_depth(flat, {{}, {1, 1}}); }), mentions("no depth"));
    EXPECT_THAT(error_from([&] { (void)flat.depth_texture(); }), mentions("DepthBuffer::Sampled"));
    EXPECT_THAT(error_from([&] { (void)device.read(&map); }), mentions("only depth"));
    const auto refusal = [&](gpu::TargetOptions options) {
        return error_from([&] { gpu::Target(device, {1, 1}, options); });
    };
    EXPECT_THAT(refusal({.color = std::nullopt}), mentions("needs a colour"));
    EXPECT_THAT(refusal({.color = gpu::Format::Rgba32Uint}), mentions("can_draw_to"));
    EXPECT_THAT(refusal({.depth = gpu::DepthBuffer::Sampled, .samples = 4}), mentions("multisampled"));
}

} // namespace

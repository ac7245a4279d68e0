#include "game.hpp"

#include "support/captured_warnings.hpp"

#include <weft/platform/image.hpp>

namespace voxels {
namespace {

weft::Image picture_of(Game& game) {
    game.view<Overlays>().hud = false;
    game.app.inject(weft::ResizeEvent{{320, 180}});
    game.app.step();
    return game.app.screenshot().value();
}

/// The mean colour of the ground just below the middle.
Vec3 ground_in(const weft::Image& image) {
    Vec3 sum;
    for (int y = 110; y < 130; ++y)
        for (int x = 140; x < 180; ++x)
            sum += weft::to_vec3(IVec3{image.at(x, y).r, image.at(x, y).g, image.at(x, y).b});
    return sum / 800;
}

TEST(SandboxPicture, NightIsDarkUntilATorchIsPlaced) {
    support::CapturedWarnings log;
    Game game;
    game.look_at(foot_of({0, floor_y, -3}));
    const Vec3 day = ground_in(picture_of(game));
    game.world.resource<Day>().hours = 24;
    const Vec3 night = ground_in(picture_of(game));
    game.place(torch, {0, floor_y, -3});
    const Vec3 lit = ground_in(picture_of(game));

    EXPECT_LT(night.x, day.x / 2);
    EXPECT_GT(night.z, night.x) << "moonlight is cold";
    EXPECT_GT(lit.x, 2 * night.x);
    EXPECT_GT(lit.x, lit.z) << "torchlight is warm";
    EXPECT_THAT(log.take(), testing::IsEmpty());
}

TEST(SandboxPicture, UnderWaterItIsBlue) {
    Game game;
    game.look_at(foot_of({0, floor_y, -8}));
    const Vec3 dry = ground_in(picture_of(game));
    game.land().fill({-20, floor_y, -20}, {20, floor_y + 3, 20}, water);
    const Vec3 wet = ground_in(picture_of(game));
    EXPECT_GT(wet.z - wet.x, dry.z - dry.x + 25);
}

TEST(SandboxFarAway, ThePictureAMillionBlocksOutIsTheSame) {
    const auto picture_at = [](IVec3 origin) {
        Game game(plain(Block("grass"), {origin.x, origin.z}));
        game.land().fill(origin + IVec3{-3, floor_y, -6}, origin + IVec3{-1, floor_y + 2, -4}, Block("bricks"));
        game.place(torch, origin + IVec3{1, floor_y, -4});
        game.hold(Key::D, 10);
        return picture_of(game);
    };
    const weft::Image here = picture_at({});
    const weft::Image there = picture_at({1'000'000, 0, -1'000'000});
    EXPECT_NE(here.at(160, 170), here.at(160, 5));
    EXPECT_TRUE(std::ranges::equal(here.pixels(), there.pixels()));
}

TEST(SandboxQuality, LeftAloneItIsLowUntilAPictureShowsThatThereIsAGpu) {
    Settings settings = plain();
    settings.quality.reset();
    Game game(settings);
    game.view<AppControl>().headless = false;
    const auto quality_after = [&](const weft::RenderStats3& picture) {
        game.view<Canvas3>().stats = picture;
        game.app.step();
        return game.view<Detail>().quality;
    };
    EXPECT_EQ(quality_after({}), Quality::Low);
    EXPECT_EQ(quality_after({.draw_calls = 9, .software = true}), Quality::Low);
    EXPECT_EQ(quality_after({.draw_calls = 9}), Quality::High);
}

TEST(SandboxLoading, ProgressShowsFromWhenTheGroundIsMissingUntilAllHasCome) {
    Game game;
    const auto shows = [&](std::string_view text, const voxel::StreamStats& land) {
        game.view<Canvas3>().stats.land = land;
        game.app.step();
        return game.view<Ui>().find(text).has_value();
    };
    EXPECT_TRUE(shows("Shaping the land: 5%", {.columns_wanted = 40, .columns_ready = 2}));
    EXPECT_TRUE(shows("Shaping the land: 75%", {.columns_wanted = 40, .columns_ready = 30, .ready_distance = 70}));
    EXPECT_FALSE(shows("Shaping the land: 100%", {.columns_wanted = 40, .columns_ready = 40, .ready_distance = 96}));
    EXPECT_FALSE(shows("Shaping the land: 75%", {.columns_wanted = 40, .columns_ready = 30, .ready_distance = 70}));
}

} // namespace
} // namespace voxels

#include "blocks_in_view.hpp"

namespace {

using support::mentions, testing::ElementsAre, weft::Color, weft::Image;

class BlockUpkeep : public BlocksInView {
protected:
    BlockUpkeep() { look({0.5, 4, 4}, {0.5, 2, 0.5}); }
};

TEST_F(BlockUpkeep, AnEditShowsInTheNextFrame) {
    const Image before = picture();
    put({0, 2, 0}, "brick");
    EXPECT_PRED1(looks_red, at(picture(false), {0.5, 2.5, 1}));
    put({0, 2, 0}, "air");
    EXPECT_EQ(picture(false), before);
}

TEST_F(BlockUpkeep, WhatIsOutOfRangeIsFreedAndComesBackTheSame) {
    picture();
    const std::size_t level = stats.land_mesh_bytes;
    for (int i = 0; i < 800; ++i) put({i % 10 * 2 - 10, 2 + i / 100 * 2, i / 10 % 10 * 2 - 16}, "brick");
    const Image home = picture();
    EXPECT_GT(stats.land_mesh_bytes, level + 800 * 5 * 16);
    look({3200.5, 4, 4}, {3200.5, 2, 0.5});
    picture();
    EXPECT_EQ(stats.land_mesh_bytes, level);
    look({0.5, 4, 4}, {0.5, 2, 0.5});
    EXPECT_EQ(picture(), home);
}

TEST_F(BlockUpkeep, ChunksWhoseEveryFaceShowsSpillOntoAnotherPage) {
    const weft::voxel::Generator lattice = [](const weft::voxel::Terrain&, weft::IVec2 column) {
        const std::array kinds{weft::voxel::air, weft::voxel::Block(column.x == 0 ? "brick" : "sign")};
        std::vector<std::uint16_t> cells(weft::voxel::chunk_volume);
        for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = column.y == 0 ? (i ^ i >> 5U ^ i >> 10U) & 1U : 0;
        return std::vector{weft::voxel::Chunk(kinds, std::span<const std::uint16_t, weft::voxel::chunk_volume>(cells))};
    };
    voxels = {types(), {.height = 32, .sea_level = 0}, lattice};
    for (const double x : {-32.0, 0.0, 32.0}) {
        look({0, 38, 0}, {x * 0.62, 32, 1}, {.field_of_view = 0.1F});
        const Image image = picture();
        EXPECT_EQ(count(image, looks_green) > 0, x != 0);
        EXPECT_GT(count(image, looks_red), 0);
    }
    EXPECT_GT(stats.land_mesh_bytes, std::size_t{4} << 20U);
}

TEST_F(BlockUpkeep, ChunksAndFacesThatCannotBeSeenAreNotDrawn) {
    for (int i = 0; i < 25; ++i) put({i % 5 * 2 - 4, 12, i / 5 * 2 - 4}, "brick");
    look({0, 40, 0.1}, {0, 0, 0}, {.field_of_view = 0.2F});
    picture();
    const std::size_t from_above = stats.triangles;
    EXPECT_EQ(stats.chunks_drawn, 1U);
    EXPECT_GT(from_above, 25 * 2U);
    look({0, 40, 0.1}, {0, 80, 0});
    picture();
    EXPECT_EQ(stats.chunks_drawn, 0U);

    for (int i = 0; i < 25; ++i) put({i % 5 * 2 - 4, 14, i / 5 * 2 - 4}, "brick");
    look({0, 40, 0.1}, {0, 0, 0}, {.field_of_view = 0.2F});
    picture();
    EXPECT_EQ(stats.triangles - from_above, 25 * 5 * 2U);
}

TEST_F(BlockUpkeep, FogHidesTheEdgeOfTheLandWhateverTheGameAsksFor) {
    options.radius = 2;
    fill({-16, 1, -120}, {15, 1, 15}, "brick");
    look({0, 12, 0}, {0, 2, -40});
    canvas.fog({.start = 500, .end = 1000});
    const Image image = picture();
    EXPECT_PRED1(looks_red, at(image, {0, 2, -12}));
    EXPECT_EQ(at(image, {0, 2, -70}), image.at(0, 0));
}

TEST_F(BlockUpkeep, TheSheetFollowsItsFile) {
    EXPECT_EQ(count(picture(), looks_green), 0);
    weft::save_png(Image({48, 32}, support::green), folder / "sheet.png").value();
    assets.reload_changed();
    EXPECT_PRED1(looks_green, at(picture(false), {0.5, 2, 0.5}));
}

TEST_F(BlockUpkeep, AMissingSheetIsChequeredAndLoggedOnce) {
    std::filesystem::remove(folder / "sheet.png");
    picture();
    EXPECT_GT(count(picture(), looks_magenta), 500);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("sheet.png")));
}

TEST_F(BlockUpkeep, ATileBeyondTheSheetIsChequeredAndLoggedOnce) {
    voxels = level_world(types(R"(, {"name": "odd", "tiles": 6})"));
    EXPECT_EQ(count(picture(), looks_magenta), 0);
    put({0, 2, 0}, "odd");
    EXPECT_GT(count(picture(), looks_magenta), 50);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("sheet.png", "'odd'", "tile 6", "has 6")));
}

TEST_F(BlockUpkeep, ABlockWithNoTypeIsChequeredAndLoggedOnce) {
    put({0, 2, 0}, "from_a_mod");
    picture();
    EXPECT_GT(count(picture(), looks_magenta), 50);
    EXPECT_THAT(warnings.take(), ElementsAre(mentions("do not name", "placeholder")));
}

TEST_F(BlockUpkeep, AMapFromFarAboveIsNotLostInTheFogOfTheFirstView) {
    fill({-4, 2, -4}, {4, 2, 4}, "brick");
    const std::array<weft::CameraView3, 2> views{{{.place = {.position = {16, 5, 16}}},
                                                  {{{16, 200, 16}, weft::Quat::from_euler(0, -weft::math::pi / 2)},
                                                   {.orthographic_height = 8, .viewport = {{0.5F, 0}, {0.5F, 1}}}}}};
    canvas.set_cameras(views);
    EXPECT_PRED1(looks_red, picture().at(72, 32));
}

TEST_F(BlockUpkeep, FacesSeenEdgeOnDoNotSparkleWithWhatLiesBeyondThem) {
    canvas.quality.samples = 4;
    fill({-12, 2, -6}, {12, 12, -6}, "stone");
    std::ptrdiff_t sparkles = 0;
    for (int step = 0; step < 4; ++step) {
        // All that is in view is short of the fog.
        look({0.5, 2.02, 0.5}, {0.5, 2.02 + 0.003 * step, -0.5}, {.field_of_view = 0.8F, .near_plane = 0.01F});
        canvas.fog({9, 10, support::red});
        sparkles += count(picture(), [](weft::Color color) { return color.r > color.g + 8; });
    }
    EXPECT_EQ(sparkles, 0);
}

} // namespace

#include "reference.hpp"
#include "viewer.hpp"

#include <weft/core/text.hpp>

namespace {

using namespace lands;

TEST(LightRules, ATorchLosesOneAStepAcrossChunks) {
    Voxels voxels = plain();
    voxels.fill({-20, 5, 0}, {20, 5, 0}, air);
    voxels.set({3, 5, 0}, torch);
    for (int x = -20; x <= 20; ++x)
        EXPECT_EQ(+light_at(voxels, {x, 5, 0}).packed(), std::max(14 - std::abs(x - 3), 0)) << x;
    EXPECT_EQ(light_at(voxels, {3, 6, 0}), Light{});
}

TEST(LightRules, AnOpaqueLampShinesFourteenCellsInEveryDirection) {
    Voxels voxels(block_types(), {.height = 96}, flat_land({}));
    const IVec3 source{31, 31, -32};
    voxels.set(source, lamp);
    EXPECT_EQ(light_at(voxels, source), (Light{0, 15}));
    for (const Face face : {Face::West, Face::East, Face::Bottom, Face::Top, Face::North, Face::South}) {
        EXPECT_EQ(light_at(voxels, source + normal_of(face) * 14).block, 1);
        EXPECT_EQ(light_at(voxels, source + normal_of(face) * 15).block, 0);
    }
}

TEST(LightRules, SkyLightFallsThroughGlassForNothingAndFadesSideways) {
    Voxels voxels = plain();
    voxels.fill({0, 1, 0}, {0, 19, 0}, air);
    voxels.fill({-15, 1, 0}, {0, 1, 0}, air);
    voxels.set({0, 19, 0}, glass);
    for (int x = 0; x <= 15; ++x) EXPECT_EQ(light_at(voxels, {-x, 1, 0}).sky, 15 - x);
}

TEST(LightRules, OnceDimmedSkyLightPaysForEachStepDown) {
    Voxels voxels = plain();
    voxels.fill({0, 1, 0}, {0, 19, 0}, air);
    voxels.set({0, 19, 0}, water);
    EXPECT_EQ(light_at(voxels, {0, 19, 0}).sky, 12);
    EXPECT_EQ(light_at(voxels, {0, 17, 0}).sky, 10);
}

TEST(LightRules, AboveTheWorldIsSkyAndBelowIsDark) {
    Voxels voxels = plain();
    voxels.set({0, 63, 0}, lamp);
    voxels.set({0, 0, 0}, lamp);
    Viewer viewer(1, 0);
    viewer.finish(voxels);
    for (const int y : {64, 5000, -1, -5000}) {
        const Light wanted = y > 0 ? Light{15, 0} : Light{};
        EXPECT_EQ(light_at(voxels, {0, y, 0}), wanted);
        EXPECT_EQ(viewer.stream.light_at({0, y, 0}), wanted);
    }
    for (const Quad& quad : viewer.mesh({0, 0, 0}).opaque) EXPECT_EQ(quad.face, Face::Top);
    EXPECT_EQ(viewer.mesh({0, 1, 0}).opaque.size(), 6);
}

TEST(LightRules, TheQueryAgreesWithAPlainFlood) {
    const Voxels voxels = jumble(3);
    const PlainFlood reference(voxels, 24);
    Random random = Random::seeded(3);
    int shaded = 0;
    int glowing = 0;
    for (int tries = 0; shaded < 150 || glowing < 150; ++tries) {
        ASSERT_LT(tries, 100'000) << "the land is too plain to prove anything";
        const IVec3 cell = any_cell(random, {-24, 0, -24}, {23, 63, 23});
        const Light wanted = reference.at(cell);
        if (wanted.sky % 15 == 0 && wanted.block == 0 && tries % 16 != 0) continue;
        ASSERT_EQ(light_at(voxels, cell), wanted) << cell.x << " " << cell.y << " " << cell.z;
        shaded += wanted.sky % 15 != 0 ? 1 : 0;
        glowing += wanted.block != 0 ? 1 : 0;
    }
}

TEST(LightRules, ChunksOfEveryWidthOfPaletteAreReadAlike) {
    Voxels voxels(block_types(), {.height = 64}, flat_land({}));
    Random random = Random::seeded(5);
    const std::array kinds{1, 3, 12, 200, 400};
    for (std::size_t chunk = 0; chunk < kinds.size(); ++chunk) {
        const IVec3 corner = corner_chunks[chunk] * chunk_side;
        for (int block = 0; block < 1200; ++block) {
            const int kind = block % kinds[chunk];
            voxels.set(any_cell(random, corner, corner + IVec3{31, 31, 31}),
                       kind == 1 ? water : Block(concat("kind", kind)));
        }
        ASSERT_EQ(voxels.chunk(corner_chunks[chunk])->bits(), 1 << chunk);
    }
    Viewer viewer;
    viewer.finish(voxels);
    EXPECT_TRUE(PlainFlood(voxels, 32).agrees_with(viewer.stream));
}

TEST(LightRules, ARoofAtTheTopOfTheTallestWorldShadesItsFloor) {
    Voxels voxels(block_types(), {.height = 1024}, flat_land({stone}));
    Viewer viewer(1, 0);
    viewer.finish(voxels);
    voxels.fill({9, 1023, 9}, {11, 1023, 11}, stone);
    viewer.update(voxels);
    EXPECT_EQ(viewer.stream.light_at({10, 1, 10}), (Light{13, 0}));
    EXPECT_EQ(light_at(voxels, {10, 1, 10}), (Light{13, 0}));
    EXPECT_FALSE(viewer.mesh({0, 31, 0}).empty());
}

} // namespace

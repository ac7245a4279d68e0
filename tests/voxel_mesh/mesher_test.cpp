#include "plain_mesher.hpp"

#include <support/counted_allocations.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

namespace mesh_test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::array<std::uint8_t, 4> daylight{0xf0, 0xf0, 0xf0, 0xf0};

std::vector<Quad> facing(Face face, std::vector<Quad> quads) {
    std::erase_if(quads, [&](const Quad& quad) { return quad.face != face; });
    return quads;
}

Quad top_of(IVec3 cell, const std::vector<Quad>& quads) {
    for (const Quad& quad : facing(Face::Top, quads))
        if (IVec3{quad.x, quad.y, quad.z} == cell) return quad;
    ADD_FAILURE() << "no top begins at that cell";
    return {};
}

TEST(Mesher, ABoxIsSixQuadsEachWithItsOwnTile) {
    Scene scene;
    scene.fill({1, 2, 3}, {4, 6, 8}, grass);
    EXPECT_THAT(
        scene.mesh().opaque,
        ElementsAre(Quad{1, 2, 3, Face::West, 6, 5, 10, daylight}, Quad{4, 2, 3, Face::East, 6, 5, 11, daylight},
                    Quad{1, 2, 3, Face::Bottom, 4, 6, 12, daylight}, Quad{1, 6, 3, Face::Top, 4, 6, 13, daylight},
                    Quad{1, 2, 3, Face::North, 4, 5, 14, daylight}, Quad{1, 2, 8, Face::South, 4, 5, 15, daylight}));
}

TEST(Mesher, AFullChunkInTheOpenIsSixWholeSides) {
    Scene scene;
    scene.blocks[Neighborhood::slot({})] = Chunk(stone);
    const std::vector<Quad> quads = scene.mesh().opaque;
    EXPECT_THAT(quads, SizeIs(6));
    EXPECT_THAT(quads, Each(AllOf(Field(&Quad::width, 32), Field(&Quad::height, 32))));
}

TEST(Mesher, SkyRockAndDeepWaterShowNothing) {
    for (const Block block : {air, stone, water, glass, ghost})
        EXPECT_TRUE(Scene(block).mesh().empty()) << block.name();
    ChunkMesh mesh;
    mesh_chunk({}, {}, mesh);
    EXPECT_TRUE(mesh.empty());
}

TEST(Mesher, ARectangleGoesOnWhereTheNextRowIsWider) {
    Scene scene;
    scene.fill({4, 0, 0}, {7, 0, 1}, stone);
    scene.fill({0, 0, 2}, {7, 0, 5}, stone);
    EXPECT_THAT(facing(Face::Top, scene.mesh().opaque),
                ElementsAre(Quad{4, 0, 0, Face::Top, 4, 6, 1, daylight}, Quad{0, 0, 2, Face::Top, 4, 4, 1, daylight}));
}

TEST(Mesher, AHoleJustAcrossEachBorderShowsOneFace) {
    for (const Face face : every_face) {
        const IVec3 normal = normal_of(face);
        const IVec3 own = IVec3{5, 6, 7} * (IVec3{1, 1, 1} - normal * normal) + (normal * normal + normal) / 2 * 31;
        Scene scene(stone);
        scene.set(own + normal, air);
        scene.shine(own + normal, {3, 9});
        const std::vector<Quad> quads = scene.mesh().opaque;
        ASSERT_THAT(quads, SizeIs(1));
        EXPECT_EQ((IVec3{quads[0].x, quads[0].y, quads[0].z}), own);
        EXPECT_EQ(quads[0].face, face);
        EXPECT_THAT(quads[0].light, Each(0x39));
        EXPECT_EQ(quads[0].occlusion, 0xff);
    }
}

TEST(Mesher, BlocksAndLightInEachDiagonalChunkShadeTheCorner) {
    for (unsigned corner = 0; corner < 8; ++corner) {
        const IVec3 high{static_cast<int>(corner & 1U), static_cast<int>(corner >> 2U),
                         static_cast<int>(corner >> 1U & 1U)};
        const IVec3 own = high * 31;
        const IVec3 diagonal = own + high * 2 - IVec3{1, 1, 1};
        const Face face = high.y == 0 ? Face::Bottom : Face::Top;
        Scene scene;
        scene.set(own, stone);
        scene.shine(diagonal, {15, 12});
        EXPECT_EQ(facing(face, scene.mesh().opaque).at(0).light[corner % 4], 0xf3);
        scene.set(diagonal, stone);
        EXPECT_EQ(facing(face, scene.mesh().opaque).at(0).occlusion, 1U << 2 * (corner % 4));
    }
}

TEST(Mesher, OcclusionCountsTheOpaqueBlocksAtACorner) {
    Scene scene;
    scene.set({5, 5, 5}, stone);
    scene.set({6, 6, 6}, glass);
    EXPECT_EQ(top_of({5, 5, 5}, scene.mesh().opaque).occlusion, 0);
    scene.set({6, 6, 6}, stone);
    EXPECT_EQ(top_of({5, 5, 5}, scene.mesh().opaque).occlusion, 0b01'00'00'00);
    scene.set({6, 6, 5}, stone);
    EXPECT_EQ(top_of({5, 5, 5}, scene.mesh().opaque).occlusion, 0b10'00'01'00);
    scene.set({5, 6, 6}, stone);
    EXPECT_EQ(top_of({5, 5, 5}, scene.mesh().opaque).occlusion, 0b11'01'01'00);
}

TEST(Mesher, LightDoesNotLeakBetweenBlocksThatTouchByAnEdge) {
    Scene scene(air, {});
    scene.set({5, 5, 5}, stone);
    scene.set({6, 6, 5}, stone);
    scene.shine({6, 6, 6}, {15, 9});
    EXPECT_THAT(top_of({5, 5, 5}, scene.mesh().opaque).light, ElementsAre(0, 0, 0, 0x53));
    scene.set({5, 6, 6}, stone);
    const Quad shut = top_of({5, 5, 5}, scene.mesh().opaque);
    EXPECT_THAT(shut.light, Each(0));
    EXPECT_EQ(shut.occlusion >> 6U, 3);
}

TEST(Mesher, TheShadowAtTheFootOfAWallMergesAlongItButNotAway) {
    Scene scene;
    scene.fill({-1, 0, -1}, {32, 0, 32}, stone);
    scene.fill({-1, 1, -1}, {32, 1, -1}, stone);
    EXPECT_THAT(facing(Face::Top, scene.mesh().opaque),
                ElementsAre(Quad{0, 0, 0, Face::Top, 32, 1, 1, daylight, 0b00'00'10'10},
                            Quad{0, 0, 1, Face::Top, 32, 31, 1, daylight}));
    EXPECT_THAT(facing(Face::Top, scene.mesh({.shaded = false}).opaque),
                ElementsAre(Quad{0, 0, 0, Face::Top, 32, 32, 1, daylight}));
}

TEST(Mesher, ACutOutHidesOnlyItsOwnKind) {
    Scene scene;
    scene.fill({31, 0, 0}, {32, 0, 0}, glass);
    scene.set({30, 0, 0}, stone);
    EXPECT_THAT(scene.mesh().opaque, SizeIs(6));
    EXPECT_THAT(scene.mesh().cutout, SizeIs(4));
    scene.set({32, 0, 0}, leaves);
    EXPECT_THAT(facing(Face::East, scene.mesh().cutout), SizeIs(1));
}

TEST(Mesher, FacesThatSwayStayApart) {
    Scene scene;
    scene.fill({0, 0, 0}, {1, 1, 1}, leaves);
    const std::vector<Quad> quads = scene.mesh().cutout;
    EXPECT_THAT(quads, SizeIs(24));
    EXPECT_THAT(quads, Each(Field(&Quad::flags, Quad::sways)));
}

TEST(Mesher, OnlyTheTopCellOfWaterIsItsSurface) {
    Scene scene;
    scene.fill({0, 28, 0}, {0, 31, 0}, water);
    EXPECT_THAT(facing(Face::North, scene.mesh().water),
                ElementsAre(Quad{0, 28, 0, Face::North, 1, 3, 5, daylight, 0, Look::Water},
                            Quad{0, 31, 0, Face::North, 1, 1, 5, daylight, 0, Look::Water, 0, Quad::surface}));
    scene.set({0, 32, 0}, water);
    EXPECT_THAT(facing(Face::Top, scene.mesh().water), IsEmpty());
    EXPECT_THAT(scene.mesh().water, Each(Field(&Quad::flags, 0)));
}

TEST(Mesher, WaterUnderAStoneKeepsItsTopAndItsOwnLight) {
    Scene scene(stone, {});
    scene.set({5, 5, 5}, water);
    scene.shine({5, 5, 5}, {7, 2});
    EXPECT_THAT(
        scene.mesh().water,
        ElementsAre(Quad{5, 5, 5, Face::Top, 1, 1, 5, {0x72, 0x72, 0x72, 0x72}, 0xff, Look::Water, 0, Quad::surface}));
}

TEST(Mesher, ACrossOrAPostIsOneQuadInTheLightOfItsCell) {
    Scene scene(stone, {});
    scene.set({1, 2, 3}, flower);
    scene.set({2, 2, 3}, torch);
    scene.shine({1, 2, 3}, {1, 13});
    scene.shine({2, 2, 3}, {0, 14});
    const ChunkMesh mesh = scene.mesh();
    EXPECT_THAT(
        mesh.props,
        ElementsAre(Quad{1, 2, 3, Face::North, 1, 1, 7, {0x1d, 0x1d, 0x1d, 0x1d}, 0, Look::Cross, 0, Quad::sways},
                    Quad{2, 2, 3, Face::North, 1, 1, 24, {14, 14, 14, 14}, 0, Look::Post, 14}));
    EXPECT_THAT(mesh.opaque, SizeIs(10));
}

TEST(Mesher, ABlockWithNoTypeIsAnOpaquePlaceholder) {
    Scene scene;
    scene.set({0, 0, 0}, unknown);
    EXPECT_THAT(scene.mesh().opaque, AllOf(SizeIs(6), Each(Field(&Quad::tile, BlockTypes::missing_tile))));
}

TEST(Mesher, AWarmMeshIsReplacedWithoutAllocating) {
    Random random = Random::seeded(1);
    Scene scene;
    scene.scatter(random, every_block(), 100, 8);
    const Scene sky;
    const ChunkMesh first = scene.mesh();
    ChunkMesh mesh = first;
    const std::size_t before = support::allocations;
    mesh_chunk(sky, test_types(), mesh);
    const bool emptied = mesh.empty();
    mesh_chunk(scene, test_types(), mesh);
    EXPECT_EQ(support::allocations, before);
    EXPECT_TRUE(emptied);
    EXPECT_TRUE(mesh == first);
}

TEST(Mesher, AMeshDependsOnNeitherTheThreadNorWhatItMeshedBefore) {
    Random random = Random::seeded(2);
    std::vector<Scene> scenes(6);
    std::vector<ChunkMesh> fresh(scenes.size());
    for (std::size_t index = 0; index < scenes.size(); ++index)
        scenes[index].scatter(random, std::span(every_block()).first(12 - 2 * index), 300 >> index, 6);
    {
        std::vector<std::jthread> threads;
        threads.reserve(scenes.size());
        for (std::size_t index = 0; index < scenes.size(); ++index)
            threads.emplace_back([&, index] { fresh[index] = scenes[index].mesh(); });
    }
    for (std::size_t index = 0; index < scenes.size(); ++index)
        EXPECT_TRUE(scenes[index].mesh() == fresh[index]) << index;
}

} // namespace
} // namespace mesh_test

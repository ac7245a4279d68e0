#include "plain_mesher.hpp"

#include <weft/core/text.hpp>
#include <weft/voxel/terrain.hpp>

#include <hwy/targets.h>

namespace mesh_test {
namespace {

void expect_plain_faces(const Neighborhood& chunks, const BlockTypes& types = test_types()) {
    ChunkMesh mesh;
    for (const bool shaded : {true, false}) {
        mesh_chunk(chunks, types, mesh, {.shaded = shaded});
        EXPECT_TRUE(matches_plain_mesher(mesh, chunks, types, {.shaded = shaded})) << (shaded ? "shaded" : "unshaded");
    }
}

TEST(MeshCoverage, RandomBoxesOfEveryLookHaveThePlainMeshersFaces) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random = Random::seeded(seed);
        Scene scene(every_block()[seed % 4]);
        const auto palette = std::span(every_block()).first(seed < 4 ? 2 + seed : every_block().size());
        scene.scatter(random, palette, 25, 16);
        scene.scatter(random, palette, 250, 3);
        expect_plain_faces(scene);
    }
}

class MeshOfPalette : public testing::TestWithParam<std::pair<int, std::size_t>> {};

TEST_P(MeshOfPalette, NoiseInAndAroundTheChunkHasThePlainMeshersFaces) {
    const auto [bits, size] = GetParam();
    // Mostly opaque, so that the faces are few, but in a large palette with too many of each look to match one by one.
    constexpr std::array<Look, 5> looks{Look::Empty, Look::Water, Look::Cutout, Look::Cross, Look::Post};
    std::vector<Block> palette;
    std::vector<BlockType> listed;
    for (std::size_t entry = 0; entry < size; ++entry) {
        BlockType& type = listed.emplace_back(BlockType{.block = palette.emplace_back(concat("kind", entry))});
        type.tiles.fill(static_cast<std::uint16_t>(entry));
        if (entry % 6 == 1) type.look = looks[entry / 6 % looks.size()];
    }
    Random random = Random::seeded(size);
    Scene scene;
    scene.scatter(random, palette, 100, 5);
    scene.blocks.fill(random_chunk(random, palette));
    random.shuffle(palette);
    Shared<Chunk>& middle = scene.blocks[Neighborhood::slot({})] = random_chunk(random, palette);
    ASSERT_EQ(middle->bits(), bits);

    const BlockTypes types(listed);
    ChunkMesh mesh;
    mesh_chunk(scene, types, mesh);
    EXPECT_TRUE(matches_plain_mesher(mesh, scene, types));
}

INSTANTIATE_TEST_SUITE_P(Widths, MeshOfPalette,
                         testing::Values(std::pair(1, 2U), std::pair(2, 4U), std::pair(4, 16U), std::pair(8, 17U),
                                         std::pair(8, 256U), std::pair(16, 3000U)));

TEST(MeshCoverage, EachBitOfASixteenBitPaletteTellsBlocksApart) {
    std::vector<Block> palette;
    std::vector<std::uint16_t> cells(chunk_volume);
    std::vector<BlockType> listed;
    for (std::size_t cell = 0; cell < chunk_volume; ++cell) {
        cells[cell] = static_cast<std::uint16_t>(cell);
        listed.push_back({.block = palette.emplace_back(concat("kind", cell))});
    }
    Scene scene;
    scene.blocks[Neighborhood::slot({})] = Chunk(palette, std::span<const std::uint16_t, chunk_volume>(cells));
    ChunkMesh mesh;
    mesh_chunk(scene, BlockTypes(listed), mesh);
    EXPECT_EQ(mesh.opaque.size(), 6U * 32 * 32);
}

TEST(MeshCoverage, AChequerboardShowsEveryFaceOfEveryBlock) {
    Scene scene;
    for (int y = 0; y < chunk_side; ++y)
        for (int z = 0; z < chunk_side; ++z)
            for (int x = (y + z) % 2; x < chunk_side; x += 2) scene.set({x, y, z}, stone);
    const ChunkMesh mesh = scene.mesh();
    EXPECT_EQ(mesh.opaque.size(), chunk_volume / 2 * face_count);
    EXPECT_TRUE(matches_plain_mesher(mesh, scene));
}

TEST(MeshCoverage, UniformChunksSideBySideHaveThePlainMeshersFaces) {
    for (const auto& [own, around, above] :
         {std::tuple(water, water, stone), std::tuple(water, stone, water), std::tuple(water, oil, oil),
          std::tuple(stone, grass, glass), std::tuple(glass, glass, air), std::tuple(ghost, stone, air)}) {
        SCOPED_TRACE(concat(own.name(), " in ", around.name(), " under ", above.name()));
        Scene scene(around);
        scene.blocks[Neighborhood::slot({})] = Chunk(own);
        scene.blocks[Neighborhood::slot({0, 1, 0})] = Chunk(above);
        EXPECT_TRUE(matches_plain_mesher(scene.mesh(), scene));
    }
}

TEST(MeshCoverage, NaturalLandHasThePlainMeshersFaces) {
    std::vector<BlockType> listed{{.block = water, .look = Look::Water},
                                  {.block = Block("tall_grass"), .look = Look::Cross}};
    for (const char* name : {"oak_leaves", "birch_leaves", "spruce_leaves"})
        listed.push_back({.block = Block(name), .look = Look::Cutout});
    for (const char* name : {"stone", "dirt", "grass", "sand"})
        listed.push_back({.block = Block(name), .tiles = {static_cast<std::uint16_t>(listed.size())}});
    const BlockTypes types(listed);

    for (const std::uint64_t seed : {1U, 2U}) {
        std::array<Scene, 3> scenes; // From the ground up.
        for (int column = 0; column < 9; ++column) {
            const IVec2 place{column % 3 - 1, column / 3 - 1};
            const std::vector<Chunk> chunks = natural_land({.seed = seed}, place);
            for (int level = 0; level < 3; ++level)
                for (int y = level == 0 ? 0 : -1; y <= 1; ++y)
                    scenes[static_cast<std::size_t>(level)].blocks[Neighborhood::slot({place.x, y, place.y})] =
                        chunks[static_cast<unsigned>(level + y)];
        }
        for (const Scene& scene : scenes) expect_plain_faces(scene, types);
    }
}

TEST(MeshCoverage, EveryInstructionSetGivesTheSameMesh) {
    Random random = Random::seeded(7);
    Scene scene;
    scene.scatter(random, every_block(), 30, 16);
    scene.scatter(random, every_block(), 300, 3);
    const ChunkMesh shaded = scene.mesh();
    const ChunkMesh unshaded = scene.mesh({.shaded = false});
    for (std::int64_t sets = hwy::SupportedTargets(); sets != 0; sets &= sets - 1) {
        SCOPED_TRACE(hwy::TargetName(sets & -sets));
        hwy::SetSupportedTargetsForTest(sets);
        hwy::GetChosenTarget().Update(sets);
        // Or what one set failed to write would be there from the last.
        Scene other(stone, {});
        other.scatter(random, every_block(), 200, 3);
        static_cast<void>(other.mesh());
        EXPECT_TRUE(scene.mesh() == shaded);
        EXPECT_TRUE(scene.mesh({.shaded = false}) == unshaded);
    }
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

} // namespace
} // namespace mesh_test

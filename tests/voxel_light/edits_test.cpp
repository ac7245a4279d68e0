#include "reference.hpp"
#include "viewer.hpp"

namespace {

using namespace lands;

std::vector<ChunkMesh> corner_meshes(const auto& source) {
    std::vector<ChunkMesh> meshes;
    meshes.reserve(corner_chunks.size());
    for (const IVec3 chunk : corner_chunks) meshes.push_back(source.mesh(chunk));
    return meshes;
}

/// Flat land with a closed room about the corner that eight chunks share.
Voxels room() {
    Voxels voxels(block_types(), {.height = 64}, flat_land(std::vector(40, stone)));
    voxels.fill({-3, 29, -3}, {2, 34, 2}, air);
    return voxels;
}

TEST(StreamEdits, AnEditAtACornerShowsInAllEightChunksInThatUpdateWithNoWorkerAndNoBudget) {
    Voxels voxels = room();
    Viewer viewer(2);
    viewer.finish(voxels);
    viewer.options.upload_bytes = 0;
    const std::vector dark = corner_meshes(viewer);
    const BlockedWorker blocked(viewer.pool);

    voxels.set({0, 32, 0}, lamp);
    EXPECT_EQ(viewer.update(voxels).size(), 8);
    EXPECT_TRUE(corner_meshes(viewer) == corner_meshes(PlainFlood(voxels)));
    for (std::size_t chunk = 0; chunk < 8; ++chunk) EXPECT_FALSE(viewer.mesh(corner_chunks[chunk]) == dark[chunk]);

    voxels.set({0, 32, 0}, air);
    viewer.update(voxels);
    EXPECT_TRUE(corner_meshes(viewer) == dark);
}

TEST(StreamEdits, AHoleInARoofLetsTheSkyInAndMendingItTakesItAway) {
    Voxels voxels = room();
    Viewer viewer;
    viewer.finish(voxels);
    voxels.fill({0, 35, 0}, {0, 39, 0}, air);
    viewer.update(voxels);
    EXPECT_EQ(viewer.stream.light_at({-3, 29, -3}), (Light{9, 0}));
    voxels.set({0, 39, 0}, stone);
    viewer.update(voxels);
    EXPECT_EQ(viewer.stream.light_at({-3, 29, -3}), Light{});
}

TEST(StreamEdits, AnEditThatNoOtherChunkCanSeeRemeshesOne) {
    Voxels voxels = plain();
    Viewer viewer;
    viewer.finish(voxels);
    voxels.set({10, 19, 10}, air);
    EXPECT_EQ(viewer.update(voxels), (std::vector<IVec3>{{0, 0, 0}}));
}

// The worker is held at each step of the streaming in turn, so that the edit overtakes jobs that load, light and mesh.
TEST(StreamEdits, AJobFromBeforeAnEditThatFinishesAfterItIsNeverShown) {
    Voxels edited = room();
    const Voxels before = edited.copy();
    edited.set({0, 32, 0}, lamp);
    const std::vector wanted = corner_meshes(PlainFlood(edited));

    bool had_finished = false;
    for (int steps = 0; !had_finished; ++steps) {
        Viewer viewer(2);
        for (int step = 0; step < steps; ++step) {
            viewer.update(before);
            viewer.drain();
        }
        {
            const BlockedWorker blocked(viewer.pool);
            viewer.update(before);
            had_finished = viewer.stream.stats().fraction() == 1;
            viewer.update(edited);
        }
        for (int step = 0; step < 20; ++step) {
            for (std::size_t chunk = 0; chunk < 8; ++chunk) {
                const ChunkMesh shown = viewer.mesh(corner_chunks[chunk]);
                ASSERT_TRUE(shown.empty() || shown == wanted[chunk]) << "held after " << steps << " steps";
            }
            viewer.drain();
            viewer.update(edited);
        }
        ASSERT_TRUE(corner_meshes(viewer) == wanted) << "held after " << steps << " steps";
    }
}

TEST(StreamEdits, ASmallEditOvertakesEachStageOfABigOne) {
    Voxels voxels = room();
    const Voxels before = voxels.copy();
    voxels.fill({-60, 38, -60}, {60, 39, 60}, glass);
    const Voxels filled = voxels.copy();
    voxels.set({0, 31, 0}, lamp);
    Viewer viewer(2);
    const auto wanted = rebuilt(voxels, viewer);

    for (int steps = 0; steps < 6; ++steps) {
        viewer.finish(before);
        for (int step = 0; step < steps; ++step) {
            viewer.update(filled);
            viewer.drain();
        }
        {
            const BlockedWorker blocked(viewer.pool);
            viewer.update(filled);
            const std::vector handed = viewer.update(voxels);
            // The big change has then been taken in and not shown, so a part of it would leave a crack.
            if (steps == 1) EXPECT_TRUE(handed.empty());
        }
        viewer.drain();
        viewer.finish(voxels);
        ASSERT_TRUE(viewer.meshes == wanted) << "held after " << steps << " steps";
    }
}

/// Too many to light on the spot. The last of each one's light falls in the next column.
void scatter_lamps(Voxels& voxels) {
    for (int z = -2; z <= 2; ++z)
        for (const int x : {-46, 18}) voxels.set({x, 20, z * chunk_side + 16}, lamp);
}

// With its worker held, a stream that waits runs the jobs itself, and the newest first.
TEST(StreamEdits, JobsFromBeforeABigChangeMayFinishAfterAllOfItsOwn) {
    Voxels voxels = plain();
    const Voxels before = voxels.copy();
    scatter_lamps(voxels);
    const auto wanted = rebuilt(voxels, Viewer());

    bool had_finished = false;
    for (int steps = 0; !had_finished; ++steps) {
        Viewer viewer(2);
        for (int step = 0; step < steps; ++step) {
            viewer.update(before);
            viewer.drain();
        }
        const BlockedWorker blocked(viewer.pool);
        viewer.update(before);
        had_finished = viewer.stream.stats().fraction() == 1;
        viewer.finish(voxels);
        ASSERT_EQ(viewer.stream.light_at({32, 20, 16}), (Light{15, 1})) << "held after " << steps << " steps";
        ASSERT_TRUE(viewer.meshes == wanted) << "held after " << steps << " steps";
    }
}

TEST(StreamEdits, AChunkFetchedBeforeAnEditDoesNotUndoIt) {
    Voxels voxels = plain();
    Viewer viewer(2);
    viewer.finish(voxels);
    const BlockedWorker blocked(viewer.pool);
    scatter_lamps(voxels);
    EXPECT_TRUE(viewer.update(voxels).empty());
    voxels.set({19, 20, 16}, stone);
    EXPECT_FALSE(viewer.update(voxels).empty());
    viewer.finish(voxels);
    EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer));
}

TEST(StreamEdits, ABigChangeGoesToTheWorkersAndShowsAllAtOnce) {
    Voxels voxels = plain();
    Viewer viewer(2, 3);
    viewer.finish(voxels);
    viewer.options.upload_bytes = 0;
    const auto before = viewer.meshes;
    voxels.fill({-70, 15, -70}, {70, 19, 70}, air);
    const auto after = rebuilt(voxels, viewer);
    {
        const BlockedWorker blocked(viewer.pool);
        for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(viewer.update(voxels).empty());
    }
    for (int frame = 0; viewer.meshes != after; ++frame) {
        ASSERT_LT(frame, 50);
        ASSERT_TRUE(viewer.meshes == before) << "a part shows at frame " << frame;
        viewer.drain();
        viewer.update(voxels);
    }
}

TEST(StreamEdits, BlocksThatChangeOnEveryFrameKeepNoLandFromShowing) {
    for (const int x : {5, 100}) {
        Voxels voxels = plain();
        Viewer viewer(2, 3);
        for (int frame = 0; viewer.stream.stats().fraction() < 1; ++frame) {
            ASSERT_LT(frame, 200) << x;
            voxels.set({x, 20 + frame / 32, frame % 32}, lamp);
            viewer.update(voxels);
            viewer.drain();
        }
    }
}

class AnyOrder : public testing::TestWithParam<unsigned> {};

TEST_P(AnyOrder, OfEditsRewindsAndLoadsEndsAsAFullRecomputation) {
    for (std::uint64_t seed = GetParam() * 100; seed < GetParam() * 100 + 2; ++seed) {
        SCOPED_TRACE(seed);
        Random random = Random::seeded(seed);
        Voxels voxels = jumble(seed);
        Voxels earlier = voxels.copy();
        Viewer viewer(GetParam());
        for (int step = 0; step < 60; ++step) {
            const IVec3 cell = any_cell(random, {-34, 0, -34}, {33, 63, 33});
            const IVec3 size = any_cell(random, {}, {30, 6, 30});
            const Block block = any_block(random);
            switch (random.range(0, 20)) {
            case 0: earlier = voxels.copy(); break;
            case 1: voxels = earlier.copy(); break;
            case 2: viewer.eye = to_dvec3(cell * 3); break;
            case 3: viewer.eye = to_dvec3(cell); break;
            case 4: viewer.options.radius = random.range(0, 3); break;
            case 5: viewer.finish(voxels); break;
            case 6:
            case 7: voxels.fill(cell, {cell.x + size.x, std::min(cell.y + size.y, 63), cell.z + size.z}, block); break;
            case 8: voxels.fill({cell.x, cell.y / 4, cell.z}, {cell.x, 63, cell.z}, air); break;
            default: voxels.set(cell, block);
            }
            if (random.range(0, 4) != 0) viewer.update(voxels);
        }
        viewer.eye = {};
        viewer.options.radius = 3;
        viewer.update(voxels);
        viewer.options.radius = 2;
        viewer.finish(voxels);
        EXPECT_TRUE(PlainFlood(voxels).agrees_with(viewer.stream));
        EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer));
    }
}

INSTANTIATE_TEST_SUITE_P(Threads, AnyOrder, testing::Values(1U, 2U, 4U));

TEST(StreamEdits, SmallEditsAloneKeepLightExactFromOneUpdateToTheNext) {
    Random random = Random::seeded(11);
    Voxels voxels = jumble(11);
    Viewer viewer(2);
    viewer.finish(voxels);
    const BlockedWorker blocked(viewer.pool);
    for (int step = 0; step < 80; ++step) {
        for (int edit = step % 2; edit < 2; ++edit) {
            const IVec3 cell = any_cell(random, {-20, 0, -20}, {19, 63, 19});
            voxels.set(cell, any_block(random));
        }
        viewer.update(voxels);
    }
    EXPECT_TRUE(PlainFlood(voxels).agrees_with(viewer.stream));
    EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer));
}

} // namespace

// The stream with workers that nothing holds back. These run under ThreadSanitizer too, so their worlds are small.

#include "support/errors.hpp"
#include "support/eventually.hpp"
#include "voxel_light/viewer.hpp"

#include <mutex>
#include <set>

namespace {

using namespace lands;
using support::error_from, support::mentions;

TEST(StreamThreads, TheWorldMayBeEditedAndRewoundWhileJobsReadIt) {
    Random random = Random::seeded(1);
    Voxels voxels = slab_world();
    Voxels earlier = voxels.copy();
    Viewer viewer(4, 1);
    for (int step = 0; step < 90; ++step) {
        const IVec3 cell = any_cell(random, {-50, 28, -50}, {50, 31, 50});
        voxels.set(cell, any_block(random));
        if (step % 9 == 0) voxels.fill(cell, cell + IVec3{60, 0, 60}, any_block(random));
        if (step % 20 == 5) earlier = voxels.copy();
        if (step % 20 == 12) voxels = earlier.copy();
        // Far enough that no column lingers afterwards, which a rebuild would lack.
        if (step == 40) viewer.eye.x = 140;
        if (step == 50) viewer.eye.x = 0;
        viewer.update(voxels);
    }
    viewer.finish(voxels);
    EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer));
}

TEST(StreamThreads, WaitingUsesEveryThread) {
    std::mutex mutex;
    std::set<std::thread::id> threads;
    const auto count_this_thread = [&] {
        const std::lock_guard lock(mutex);
        threads.insert(std::this_thread::get_id());
        return threads.size();
    };
    const Voxels voxels = slab_world([&](const Terrain& terrain, IVec2 column) {
        EXPECT_TRUE(support::eventually([&] { return count_this_thread() == 3; }));
        return slab(terrain, column);
    });
    Viewer viewer(3);
    viewer.finish(voxels);
    EXPECT_EQ(viewer.stream.stats().fraction(), 1);
    EXPECT_EQ(threads.size(), 3);
}

TEST(StreamThreads, WhatAGeneratorThrowsIsPassedOnAndItsLandIsTriedAgain) {
    for (const unsigned threads : {1U, 3U}) {
        std::atomic<bool> broken = true;
        Voxels voxels = slab_world([&](const Terrain& terrain, IVec2 column) {
            if (broken && column == IVec2{4, 0}) throw Error("no land here");
            return slab(terrain, column);
        });
        Viewer viewer(threads);
        EXPECT_THAT(error_from([&] { viewer.finish(voxels); }), mentions("no land here"));
        EXPECT_EQ(viewer.meshes.size(), 12);

        const ChunkMesh level = viewer.mesh({0, 0, 0});
        voxels.fill({-60, 31, 3}, {60, 31, 60}, air);
        EXPECT_THAT(error_from([&] { viewer.finish(voxels); }), mentions("no land here"));
        broken = false;
        viewer.finish(voxels);
        EXPECT_FALSE(viewer.mesh({0, 0, 0}) == level);
        EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer));
    }
}

TEST(StreamThreads, DroppingAStreamCancelsItsJobsAndMovingOneKeepsThem) {
    std::atomic<int> made = 0;
    const Generator counted = [&](const Terrain& terrain, IVec2 column) {
        ++made;
        return slab(terrain, column);
    };
    Viewer viewer(2, 0);
    {
        const BlockedWorker blocked(viewer.pool);
        viewer.update(slab_world(counted));
        viewer.stream = MeshStream(viewer.pool);
    }
    viewer.drain();
    EXPECT_EQ(made, 0);

    const Voxels voxels = slab_world(counted);
    viewer.update(voxels);
    MeshStream moved = std::move(viewer.stream);
    viewer.stream = std::move(moved);
    viewer.finish(voxels);
    EXPECT_EQ(made, 25);

    // And with jobs running, whose world has gone.
    for (int updates = 1; updates < 8; ++updates) {
        Viewer brief(3);
        const Voxels gone = jumble(1);
        for (int update = 0; update < updates; ++update) brief.update(gone);
    }
}

} // namespace

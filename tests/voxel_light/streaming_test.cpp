#include "support/counted_allocations.hpp"
#include "support/errors.hpp"
#include "viewer.hpp"

#include <algorithm>
#include <limits>

namespace {

using namespace lands;
using support::error_from, support::mentions;

std::size_t quad_bytes(const ChunkMesh& mesh) {
    return (mesh.opaque.size() + mesh.cutout.size() + mesh.water.size() + mesh.props.size()) * sizeof(Quad);
}

TEST(Streaming, HandsOverTheNearestFirstAndReportsItsProgress) {
    const Voxels voxels = slab_world();
    Viewer viewer(2, 3);
    viewer.eye = {16, 0, 16};
    EXPECT_EQ(viewer.stream.stats().fraction(), 0);
    EXPECT_EQ(viewer.stream.light_at({}), std::nullopt);
    viewer.options.upload_bytes = 0;
    std::vector<int> distances;
    float ready_distance = 0;
    for (int frame = 0; frame < 100; ++frame) {
        for (const IVec3 chunk : viewer.update(voxels)) distances.push_back(chunk.x * chunk.x + chunk.z * chunk.z);
        const StreamStats stats = viewer.stream.stats();
        ASSERT_EQ(stats.columns_wanted, 29);
        ASSERT_EQ(stats.columns_ready, distances.size());
        ASSERT_GE(stats.ready_distance, ready_distance);
        ready_distance = stats.ready_distance;
        ASSERT_EQ(ready_distance == 0, distances.empty());
        viewer.drain();
    }
    EXPECT_EQ(distances.size(), 29);
    EXPECT_TRUE(std::ranges::is_sorted(distances));
    EXPECT_FLOAT_EQ(ready_distance, length(Vec2{80, 16}));
}

TEST(Streaming, KeepsToTheUploadBudgetAndUsesIt) {
    const Voxels voxels = jumble(1);
    Viewer viewer(2);
    std::size_t largest = 0;
    const auto wanted = rebuilt(voxels, viewer);
    for (const auto& [place, mesh] : wanted) largest = std::max(largest, quad_bytes(mesh));
    viewer.options.upload_bytes = largest * 2;
    std::size_t most = 0;
    for (int frame = 0; frame < 60; ++frame) {
        std::size_t bytes = 0;
        for (const IVec3 chunk : viewer.update(voxels)) bytes += quad_bytes(viewer.mesh(chunk));
        most = std::max(most, bytes);
        viewer.drain();
    }
    EXPECT_LE(most, largest * 2);
    EXPECT_GT(most, largest);
    EXPECT_TRUE(viewer.meshes == wanted);
}

TEST(Streaming, LeavesTheMakingOfLandToTheWorkersAFewJobsAtATime) {
    const auto main_thread = std::this_thread::get_id();
    std::atomic<int> made = 0;
    const Voxels voxels = slab_world([&](const Terrain& terrain, IVec2 column) {
        EXPECT_NE(std::this_thread::get_id(), main_thread);
        ++made;
        return slab(terrain, column);
    });
    Viewer viewer(2, 20);
    {
        const BlockedWorker blocked(viewer.pool);
        for (int frame = 0; frame < 10; ++frame) viewer.update(voxels);
    }
    viewer.drain();
    EXPECT_EQ(made, 16);
}

TEST(Streaming, APoolOfOneThreadDoesALittleInEachUpdate) {
    int made = 0;
    const Voxels voxels = slab_world([&](const Terrain& terrain, IVec2 column) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        ++made;
        return slab(terrain, column);
    });
    Viewer viewer(1, 0);
    for (int frame = 0; viewer.meshes.empty(); ++frame) {
        ASSERT_LT(frame, 50);
        made = 0;
        viewer.update(voxels);
        ASSERT_LE(made, 2);
    }
}

TEST(Streaming, WithNothingToDoAnUpdateAllocatesNothing) {
    Voxels voxels = plain();
    Viewer viewer(2, 1);
    viewer.finish(voxels);
    voxels.set({1, 20, 1}, torch);
    viewer.update(voxels);
    const std::size_t before = support::allocations;
    viewer.eye.x += 20;
    viewer.stream.update(voxels, viewer.eye, viewer.options, [](IVec3, const ChunkMesh&) { FAIL(); });
    EXPECT_EQ(viewer.stream.stats().fraction(), 1);
    EXPECT_EQ(support::allocations, before);
}

TEST(Streaming, PacingAboutACornerMakesNothingTwice) {
    const Voxels voxels = slab_world();
    Viewer viewer;
    for (int step = 0; step < 12; ++step) {
        viewer.eye = {step % 2 == 0 ? 0.5 : -0.5, 0, step % 4 < 2 ? 0.5 : -0.5};
        EXPECT_EQ(viewer.finish(voxels).empty(), step >= 4) << step;
    }
}

TEST(Streaming, ATeleportOrANewRadiusLeavesOnlyWhatIsInRange) {
    const Voxels voxels = slab_world();
    Viewer viewer(2);
    viewer.finish(voxels);
    for (const int radius : {3, 1, 0, 2}) {
        viewer.options.radius = radius;
        viewer.finish(voxels);
        EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer)) << radius;
    }
    viewer.eye.z = 5000;
    viewer.update(voxels);
    EXPECT_TRUE(viewer.meshes.empty());
    EXPECT_EQ(viewer.stream.stats().bytes, 0);
    viewer.eye.x = -1e6;
    viewer.finish(voxels);
    EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer));
    EXPECT_EQ(viewer.stream.light_at({}), std::nullopt);
}

TEST(Streaming, MemoryStaysFlatOverAWalkOfTenThousandBlocks) {
    const Voxels voxels = slab_world();
    Viewer viewer(2, 1);
    using Held = std::array<std::size_t, 3>;
    Held early{};
    std::size_t early_land = 0;
    for (int x = 0; x <= 10'000; x += 16) {
        viewer.eye.x = x;
        viewer.finish(voxels);
        const Held held{viewer.stream.stats().bytes, viewer.stream.stats().chunks_held, viewer.meshes.size()};
        if (x == 320) early = held;
        if (x <= 5000) early_land = std::max(early_land, voxels.stats().columns);
        if (x > 320) ASSERT_EQ(held, early) << x;
    }
    EXPECT_LE(voxels.stats().columns, early_land);

    // Nothing still holds the blocks at the start, which must all be made again.
    const std::uint64_t made = voxels.stats().columns_made;
    viewer.eye.x = 0;
    viewer.finish(voxels);
    EXPECT_EQ(voxels.stats().columns_made - made, 45);
}

TEST(Streaming, NaturalLandWithItsLightTakesUnderHalfAByteABlock) {
    const Voxels voxels(block_types(), {.seed = 1});
    Viewer viewer(2, 1);
    viewer.finish(voxels);
    const StreamStats stats = viewer.stream.stats();
    EXPECT_EQ(stats.chunks_held, 21 * 4);
    EXPECT_LT(stats.bytes, stats.chunks_held * chunk_volume / 2);
}

TEST(Streaming, AnotherWorldTakesThePlaceOfOneThatIsStillStreaming) {
    Viewer viewer(2);
    const Voxels first = jumble(1);
    viewer.finish(first);
    {
        const BlockedWorker blocked(viewer.pool);
        viewer.update(jumble(2));
        EXPECT_TRUE(viewer.meshes.empty());
        viewer.update(first);
    }
    const Voxels lower = slab_world();
    viewer.finish(lower);
    EXPECT_TRUE(viewer.meshes == rebuilt(lower, viewer));
}

TEST(Streaming, AMeshThatTheReceiverThrowsOnIsOfferedAgain) {
    Voxels voxels = slab_world();
    Viewer viewer(1, 1);
    const auto refuse = [&] {
        viewer.stream.update(voxels, viewer.eye, {.radius = 1, .wait = true},
                             [](IVec3, const ChunkMesh&) { throw Error("no room"); });
    };
    for (int step = 0; step < 4; ++step) {
        if (step == 1) voxels.set({0, 31, 0}, air);
        if (step == 2) voxels.fill({-40, 31, -40}, {40, 31, 40}, air);
        if (step == 3) viewer.eye.x = 1000;
        EXPECT_THAT(error_from(refuse), mentions("no room"));
        viewer.finish(voxels);
        EXPECT_TRUE(viewer.meshes == rebuilt(voxels, viewer)) << step;
    }
}

TEST(Streaming, AnEyeThatIsNotANumberStaysWhereItWasAndAnEndlessOneStopsAtTheEdge) {
    const Voxels voxels = slab_world();
    Viewer viewer(1, 1);
    viewer.eye = {100, 0, 100};
    viewer.finish(voxels);
    const double nan = std::numeric_limits<double>::quiet_NaN();
    viewer.eye = {nan, nan, nan};
    EXPECT_TRUE(viewer.finish(voxels).empty());
    EXPECT_GT(viewer.stream.stats().ready_distance, 0);

    viewer.eye = {std::numeric_limits<double>::infinity(), 0, -1e300};
    viewer.finish(voxels);
    EXPECT_FALSE(viewer.mesh(chunk_of({max_cell - 1, 0, -max_cell})).empty());
}

TEST(Streaming, RefusesARadiusOutOfRange) {
    const Voxels voxels = slab_world();
    EXPECT_THAT(error_from([&] { Viewer(1, 65).update(voxels); }), mentions("radius", "0 to 64", "not 65"));
    EXPECT_THAT(error_from([&] { Viewer(1, -1).update(voxels); }), mentions("not -1"));
}

} // namespace

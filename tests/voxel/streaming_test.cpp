#include "small_world.hpp"

#include "support/eventually.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/scene/transform3.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace small_world {
namespace {

TEST(Streaming, OnOneThreadAnExplorersLandIsMadeNearestFirstAtOneColumnATick) {
    std::vector<int> distances;
    const auto noting = [&](const Terrain& terrain, IVec2 column) {
        const IVec2 apart = column - IVec2{-1, 3};
        distances.push_back(apart.x * apart.x + apart.y * apart.y);
        return terraces(terrain, column);
    };
    Game game({}, {.generator = noting});
    game.world.spawn(weft::Transform3{{-0.5, 20, 100}}, Explorer{2});
    game.world.spawn(weft::Transform3{}, weft::WorldTransform3{{-9, 0, 99}}, Explorer{1});
    game.run(3);
    EXPECT_EQ(distances.size(), 3U);
    game.run(40);
    EXPECT_EQ(distances.size(), 21U);
    EXPECT_TRUE(std::ranges::is_sorted(distances));
}

TEST(Streaming, WithWorkersNoTickWaitsForTheLand) {
    std::atomic<bool> may_finish = false;
    const auto slow = [&](const Terrain& terrain, IVec2 column) {
        may_finish.wait(false);
        return terraces(terrain, column);
    };
    Game game({.threads = 2}, {.generator = slow});
    game.world.spawn(weft::Transform3{}, Explorer{2});
    game.run(20);
    EXPECT_EQ(game.voxels.stats().columns, 0U);
    may_finish = true;
    may_finish.notify_all();
    EXPECT_TRUE(support::eventually([&] {
        game.run(1);
        return game.voxels.stats().columns == 21;
    }));
}

TEST(Streaming, ThreadsThatNeedTheSameColumnMakeItOnce) {
    std::atomic<int> calls = 0;
    const Voxels voxels(few_types(), {}, [&](const Terrain& terrain, IVec2 column) {
        ++calls;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        return terraces(terrain, column);
    });
    std::array<weft::Shared<Chunk>, 32> chunks;
    weft::JobPool(4).parallel_for(
        chunks.size(), [&](std::size_t job) { chunks[job] = voxels.copy().chunk({static_cast<int>(job / 8), 0, 0}); });
    EXPECT_EQ(calls, 4);
    for (std::size_t job = 0; job < chunks.size(); ++job) EXPECT_TRUE(chunks[job].shares_with(chunks[job / 8 * 8]));
}

TEST(Streaming, MemoryStaysFlatOverAWalkOfTenThousandBlocks) {
    const Generator ground = flat_land({stone, dirt});
    Game game({}, {.terrain = {.height = 32}, .generator = ground});
    const weft::Entity walker = game.world.spawn(weft::Transform3{{0, 2.5, 0}}, Explorer{2});
    game.voxels.set({0, 1, 9}, water);
    const auto walk_to = [&](double x) {
        while (game.world.get<const weft::Transform3>(walker).position.x < x) {
            DVec3& position = game.world.get<weft::Transform3>(walker).position;
            position = move_box(game.voxels, {position}, {4, -1, 0}).center;
            game.run(1);
        }
        return game.voxels.stats();
    };
    const LandStats midway = walk_to(5'000);
    const LandStats end = walk_to(10'000);
    EXPECT_GT(end.columns_made, midway.columns_made + 700);
    EXPECT_EQ(end.columns, VoxelOptions::usual_spare_columns + 21);
    EXPECT_EQ(end.bytes, midway.bytes);
    EXPECT_EQ(game.voxels.get({0, 1, 9}), water);
}

TEST(Streaming, AnExplorersLandOutlastsWhatWasUsedSince) {
    Game game({}, {.generator = terraces, .spare_columns = 4});
    game.world.spawn(weft::Transform3{}, Explorer{1});
    game.run(9);
    for (int x = 10; x < 60; ++x) {
        static_cast<void>(game.voxels.chunk({x, 0, 0}));
        game.run(1);
    }
    EXPECT_EQ(game.voxels.stats().columns_made, 9U + 50U);
    EXPECT_EQ(game.voxels.stats().columns, 9U + 4U);
}

TEST(Streaming, AGeneratorsFaultReachesOnlyWhoeverNeedsTheColumn) {
    Game game({}, {.generator = [](const Terrain&, IVec2) { return std::vector<Chunk>(1); }});
    game.world.spawn(weft::Transform3{}, Explorer{INT32_MAX});
    game.world.spawn(weft::Transform3{{1e300, 0, -1e300}}, Explorer{-1});
    game.run(2);
    EXPECT_THAT(error_from([&] { return game.voxels.get({}); }), mentions("1 chunks for column (0, 0)", "needs 4"));
}

} // namespace
} // namespace small_world

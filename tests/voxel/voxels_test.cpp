#include "small_world.hpp"

#include "support/counted_allocations.hpp"

#include <weft/net/rollback.hpp>
#include <weft/net/test_network.hpp>
#include <weft/scene/transform3.hpp>
#include <weft/sim/diff.hpp>
#include <weft/sim/edit.hpp>
#include <weft/sim/history.hpp>
#include <weft/sim/messages.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace small_world {
namespace {

std::vector<IVec3> changes_between(const Voxels& one, const Voxels& other) {
    std::vector<IVec3> places;
    one.each_change(other, [&](IVec3 place) { places.push_back(place); });
    return places;
}

/// One block in each of `count` chunks of the sky.
void scatter_edits(Voxels& voxels, int count) {
    for (int index = 0; index < count; ++index) voxels.set({index / 31 * 32, 32 + index % 31 * 32, 0}, dirt);
}

const VoxelOptions tall_land{.terrain = {.height = 1024}, .generator = terraces};

TEST(Voxels, FlatLandHasItsLayersAndAirAllRound) {
    std::vector<Block> layers(33, stone);
    layers.push_back(water);
    const Voxels voxels(few_types(), {.height = 96}, flat_land(layers));
    EXPECT_EQ(voxels.get({-500, 32, 9}), stone);
    EXPECT_EQ(voxels.get({-500, 33, 9}), water);
    EXPECT_EQ(voxels.height_at({-500, 9}), 33);
    EXPECT_EQ(voxels.get({max_cell - 1, 0, -max_cell}), stone);
    for (const IVec3 cell : {IVec3{0, -1, 0}, {0, 96, 0}, {max_cell, 0, 0}, {0, 0, INT32_MIN}})
        EXPECT_TRUE(!voxels.contains(cell) && voxels.get(cell) == air);
    const Voxels low(few_types(), {.height = 32}, flat_land(layers));
    EXPECT_THAT(error_from([&] { return low.get({}); }), mentions("34 layers", "height of 32"));
}

TEST(Voxels, AFillCrossesChunksAndStopsAtItsCorners) {
    Voxels voxels = level_world();
    voxels.fill({1, 33, 1}, {-2, 30, -1}, dirt);
    for (int x = -3; x <= 2; ++x)
        for (int y = 29; y <= 34; ++y)
            for (int z = -2; z <= 2; ++z)
                EXPECT_EQ(voxels.get({x, y, z}) == dirt, x >= -2 && x <= 1 && y >= 30 && y <= 33 && z >= -1 && z <= 1);
    EXPECT_EQ(voxels.stats().edited_chunks, 8U);
}

TEST(Voxels, MisuseIsRefusedAndChangesNothing) {
    Voxels voxels = level_world();
    EXPECT_THAT(error_from([&] { voxels.set({0, 64, 0}, dirt); }), mentions("dirt at (0, 64, 0)", "0 to 63"));
    EXPECT_THAT(error_from([&] { voxels.fill({}, {0, -1, 0}, dirt); }), mentions("(0, -1, 0)"));
    EXPECT_THAT(error_from([&] { voxels.fill({-max_cell, 0, -max_cell}, {max_cell - 1, 0, 99}, dirt); }),
                mentions("the limit is 65536"));
    EXPECT_THAT(error_from([&] { voxels.reset({.height = 100}); }), mentions("height is 100"));
    EXPECT_EQ(voxels.stats().edited_chunks, 0U);
    EXPECT_EQ(voxels.terrain().height, 64);

    weft::Simulation bare;
    EXPECT_THAT(error_from([&] { return Voxels(bare); }), mentions("add_voxels"));
    weft::add_voxels(bare);
    EXPECT_THAT(error_from([&] { weft::add_voxels(bare); }), mentions("twice"));
}

TEST(Voxels, ACopyIsLeftAloneByEditsAndOutlivesItsSimulation) {
    std::optional<Voxels> copy;
    int height = 0;
    {
        Game game;
        EXPECT_EQ(game.voxels.terrain().seed, 7U);
        game.voxels.set({0, 40, 0}, dirt);
        copy = game.voxels.copy();
        game.voxels.set({0, 40, 0}, water);
        height = Game().voxels.height_at({900, 900});
    }
    EXPECT_EQ(copy->get({0, 40, 0}), dirt);
    EXPECT_EQ(copy->height_at({900, 900}), height);
}

TEST(Voxels, EachChangeFindsExactlyTheChunksThatWereEditedOrPutBack) {
    Voxels voxels(few_types(), tall_land.terrain, terraces);
    weft::Random random = weft::Random::seeded(3);
    for (const int edits : {1, 5, 40, 400, 3, 400, 20}) {
        const Voxels before = voxels.copy();
        std::vector<IVec3> touched;
        for (int edit = 0; edit < edits; ++edit) {
            const int index = random.range(0, 600);
            const IVec3 place{index / 30 - 10, 1 + index % 30, 0};
            if (std::ranges::count(touched, place) > 0) continue;
            touched.push_back(place);
            voxels.set(place * 32, voxels.get(place * 32) == air ? dirt : air);
        }
        EXPECT_THAT(changes_between(voxels, before), testing::UnorderedElementsAreArray(touched));
        EXPECT_EQ(changes_between(before, voxels).size(), touched.size());
    }
}

TEST(Voxels, TheHashFollowsFromTheBlocksAlone) {
    Game direct({}, tall_land);
    Game roundabout({}, tall_land);
    const weft::Hash untouched = direct.world.hash();
    scatter_edits(direct.voxels, 10);
    EXPECT_NE(direct.world.hash(), untouched);

    scatter_edits(roundabout.voxels, 93);
    const weft::Hash crowded = roundabout.world.hash();
    roundabout.voxels.set({0, 32, 0}, water);
    EXPECT_NE(roundabout.world.hash(), crowded);
    roundabout.voxels.fill({0, 32, 0}, {95, 1023, 0}, air);
    EXPECT_EQ(roundabout.world.hash(), untouched);
    scatter_edits(roundabout.voxels, 10);
    EXPECT_EQ(roundabout.world.hash(), direct.world.hash());
}

TEST(Voxels, AnEditASnapshotAndAHashAllocateLittleMoreAmongManyEditedChunks) {
    const auto cost_among = [](int edited) {
        Game game({}, tall_land);
        scatter_edits(game.voxels, edited);
        const weft::Snapshot first = game.simulation.snapshot();
        const weft::Hash hash = game.world.hash();
        const std::size_t before = support::allocations;
        game.voxels.set({1, 32, 0}, dirt);
        const weft::Snapshot second = game.simulation.snapshot();
        EXPECT_NE(game.world.hash(), hash);
        return support::allocations - before;
    };
    EXPECT_LE(cost_among(1000), cost_among(10) + 6);
}

TEST(Voxels, AHistoryPaysNothingForEditedChunksInATickThatEditsNone) {
    const auto cost_among = [](int edited) {
        Game game({}, tall_land);
        scatter_edits(game.voxels, edited);
        weft::History history(game.simulation, {.budget = 16'000'000});
        history.tick({}).value();
        const std::size_t before = support::allocations;
        history.tick({}).value();
        return support::allocations - before;
    };
    EXPECT_EQ(cost_among(300), cost_among(10));
}

TEST(Voxels, ASteadyTickACopyAndQueriesAllocateNothing) {
    Game game;
    scatter_edits(game.voxels, 1);
    game.world.spawn(weft::Transform3{}, Explorer{1});
    game.run(12);
    const std::size_t before = support::allocations;
    game.run(1);
    const Voxels copy = game.voxels.copy();
    EXPECT_TRUE(copy.same_land(game.voxels) && changes_between(copy, game.voxels).empty());
    EXPECT_TRUE(cast_ray(copy, {0.5, 30, 0.5}, {0, -1, 0}, 40));
    EXPECT_EQ(move_box(copy, {{0, 30, 0}}, {0, -40, 0}).blocked.y, -1);
    EXPECT_EQ(support::allocations, before);
}

TEST(Voxels, ARewindAcrossAResetBringsBackTheOldLand) {
    Game game;
    const auto skyline = [&] {
        std::vector<int> heights;
        for (int x = 0; x < 320; x += 32) heights.push_back(game.voxels.height_at({x, 0}));
        return heights;
    };
    game.voxels.set({0, 50, 0}, dirt);
    const std::vector<int> first = skyline();
    const weft::Snapshot snapshot = game.simulation.snapshot();
    const Voxels old = game.voxels.copy();
    game.voxels.reset({.seed = 8, .height = 32});
    EXPECT_NE(skyline(), first);
    EXPECT_FALSE(game.voxels.same_land(old));
    EXPECT_EQ(game.voxels.stats().edited_chunks, 0U);
    game.simulation.restore(snapshot);
    EXPECT_EQ(skyline(), first);
    EXPECT_TRUE(game.voxels.same_land(old));
}

struct Surveyed {
    int heights = 0;
};

void survey_land(const Voxels& voxels, Surveyed& surveyed) {
    for (int x = -70; x < 70; x += 3) surveyed.heights += voxels.height_at({x, x});
}

TEST(VoxelSystems, TheHashIsAlikeOnAnyThreadsWithAnyCacheAndWhenTicksAreRerun) {
    const auto hash_with = [](weft::SimulationOptions options, std::size_t spare_columns) {
        options.seed = 5;
        Game game(options, {.terrain = {.height = 64}, .generator = terraces, .spare_columns = spare_columns});
        game.world.insert_resource(Surveyed{});
        game.world.spawn(weft::Transform3{}, Explorer{1});
        game.simulation.add_system<dig_and_build>(weft::Phase::Update);
        game.simulation.add_system<survey_land>(weft::Phase::Update);
        game.run(60);
        EXPECT_GT(game.voxels.stats().edited_chunks, 10U);
        return game.world.hash();
    };
    const weft::Hash plain = hash_with({}, 512);
    EXPECT_EQ(hash_with({.threads = 4}, 0), plain);
    EXPECT_EQ(hash_with({.threads = 2, .check_determinism = true}, 512), plain);
}

TEST(VoxelSystems, AFrameSystemReadsButIsRefusedWriting) {
    Game game;
    Block seen;
    game.simulation.add_system(weft::Phase::Frame, [&](const Voxels& voxels) { seen = voxels.get({}); });
    game.run(1);
    game.simulation.schedule().run_frame();
    EXPECT_EQ(seen, stone);
    EXPECT_THAT(error_from([&] {
                    game.simulation.add_system(weft::Phase::Draw, [](Voxels& /*voxels*/) {}, {.name = "vandal"});
                    game.run(1);
                }),
                mentions("'vandal'", "writes Voxels", "const Voxels&"));
}

TEST(VoxelSystems, ADifferenceIsOneShortLine) {
    Game left;
    Game right;
    for (Game* game : {&left, &right})
        for (int cell = 0; cell < 900; cell += 2) game->voxels.set({cell % 32, 40, cell / 32}, dirt);
    right.voxels.set({0, 41, 0}, dirt);
    std::vector<weft::Difference> found = weft::diff(left.world, right.world);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].field, "chunks[{x: 0, y: 1, z: 0}]");
    EXPECT_NE(found[0].left, found[0].right);
    EXPECT_LT(to_string(found[0]).size(), 500U);

    right.voxels.set({99, 41, 0}, dirt);
    found = weft::diff(left.world, right.world);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_LT(to_string(found[0]).size(), 500U);
}

TEST(VoxelSystems, TheInspectorEditsAChunkButNotItsPastAndCannotBreakTheTerrain) {
    Game game({}, tall_land);
    scatter_edits(game.voxels, 62);
    const Voxels before = game.voxels.copy();
    const weft::Hash hash = game.world.hash();
    const IVec3 place{0, 1, 0};
    const weft::FieldRef chunk{{}, "weft::voxel::Land", {"chunks", "0", weft::key_step(weft::value_of(place)), "0"}};
    weft::apply_edit(game.world, weft::Edit::set(chunk, weft::value_of(Chunk(water)))).value();
    EXPECT_EQ(game.voxels.get({0, 32, 0}), water);
    EXPECT_EQ(before.get({0, 32, 0}), dirt);
    EXPECT_NE(game.world.hash(), hash);

    const auto set_height = [&](int height) {
        const weft::FieldRef field{{}, "weft::voxel::Land", {"terrain", "height"}};
        return error_from(
            [&] { weft::apply_edit(game.world, weft::Edit::set(field, weft::value_of(height))).value(); });
    };
    EXPECT_THAT(set_height(7), mentions("height is 7"));
    EXPECT_THAT(set_height(64), mentions("is outside a world"));
    EXPECT_EQ(game.voxels.terrain().height, 1024);
}

struct PutBlock {
    IVec3 cell;
};

void put_blocks(Voxels& voxels, weft::MessageReader<PutBlock> puts) {
    for (const auto& [player, put] : puts) voxels.set(put.cell, water);
}

TEST(VoxelSystems, ALateGuestGetsTheHostsLandAndRollsBackToTheSameBlocks) {
    std::array<Game, 2> games{Game({.seed = 1, .confirm_ticks = false}), Game({.seed = 2, .confirm_ticks = false})};
    for (Game& game : games) {
        game.simulation.add_system<put_blocks>(weft::Phase::Update);
        game.simulation.add_system<dig_and_build>(weft::Phase::Update);
    }
    games[0].voxels.set({0, 60, 0}, dirt);
    weft::net::TestNetwork network;
    const weft::net::RollbackOptions options{.session = {.game = {.name = "Blocks"}}, .desync_folder = {}};
    const std::array sessions{weft::net::host_rollback(games[0].simulation, network.listen(), options),
                              weft::net::join_rollback(games[1].simulation, network.dial({.lag = 0.2F}), options)};
    for (const auto& session : sessions) session->stop_at(150);

    int deepest = 0;
    for (int frame = 0; frame < 1000 && !(sessions[0]->finished() && sessions[1]->finished()); ++frame) {
        for (std::size_t side = 0; side < 2; ++side) {
            for (int due = sessions[side]->advance(weft::net::Instant(frame * 16'667)).value(); due > 0; --due) {
                weft::TickInput input;
                const PutBlock put{{frame, 50, static_cast<int>(side)}};
                if (frame % 10 == 0) input.messages.push_back(weft::Message::from(weft::value_of(put), 0));
                sessions[side]->tick(input).value();
            }
            sessions[side]->flush();
            deepest = std::max(deepest, sessions[side]->status().rollback_depth);
        }
    }
    EXPECT_GT(deepest, 0);
    EXPECT_EQ(games[1].simulation.ticks(), 150U);
    EXPECT_EQ(games[1].world.hash(), games[0].world.hash());
    EXPECT_EQ(games[1].voxels.get({0, 60, 0}), dirt);
    EXPECT_EQ(games[0].voxels.get({100, 50, 1}), water);
}

} // namespace
} // namespace small_world

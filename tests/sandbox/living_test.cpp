// The creatures, the day, and where a world begins.

#include "game.hpp"

#include <voxels/creatures.hpp>
#include <voxels/herd.hpp>

#include <malloc.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZER_OWNS_THE_HEAP
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZER_OWNS_THE_HEAP
#endif
#endif

extern "C" std::size_t __sanitizer_get_current_allocated_bytes(); // NOLINT

namespace voxels {
namespace {

/// Without what has been freed, which a sanitizer holds on to.
std::size_t heap_in_use() {
#ifdef SANITIZER_OWNS_THE_HEAP
    return __sanitizer_get_current_allocated_bytes();
#else
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
}

Entity release(Game& game, IVec3 cell, const Creature& creature = {}) {
    const Commands commands(game.world);
    const Entity entity = spawn_creature(commands, foot_of(cell), creature);
    commands.apply();
    return entity;
}

TEST(SandboxCreatures, OneHopsUpAStepWithItsLegsSwinging) {
    Game game;
    game.land().fill({15, floor_y, -20}, {25, floor_y, -2}, stone);
    const Entity entity = release(game, {20, floor_y, 0}, {.mood = Mood::Stroll, .until = 1000});
    const std::array legs = game.world.get<Creature>(entity).legs;
    float widest = 0;
    for (int tick = 0; tick < 240; ++tick, game.app.step()) {
        const float swing = game.world.get<Transform3>(legs[0]).rotation.x;
        ASSERT_EQ(game.world.get<Transform3>(legs[1]).rotation.x, -swing);
        widest = std::max(widest, swing);
    }
    EXPECT_GT(widest, 0.2F);
    EXPECT_EQ(game.world.get<Transform3>(entity).position.y, floor_y + 1);
    EXPECT_NEAR(weft::world_transform3(game.world, legs[0]).position.y, floor_y + 1.375, 0.001);
}

TEST(SandboxCreatures, TheyRoamAnIslandWithoutFallingOffOrGettingWet) {
    for (const Block moat : {voxel::air, water}) {
        Game game;
        game.land().fill({12, 3, -8}, {28, floor_y - 1, 8}, moat);
        game.land().fill({17, 3, -3}, {23, floor_y - 1, 3}, stone);
        for (std::uint64_t seed = 0; seed < 6; ++seed)
            release(game, {20, floor_y, 0}, {.random = Random::seeded(seed)});
        double roamed = 0;
        for (int tick = 0; tick < 2000; ++tick) {
            game.app.simulation().tick().value();
            for (auto [entity, body, place] : game.world.query<const Body, const Transform3, With<Creature>>()) {
                ASSERT_EQ(place.position.y, floor_y);
                roamed += static_cast<double>(weft::length(body.velocity)) / 60;
            }
        }
        EXPECT_GT(roamed, 40);
    }
}

TEST(SandboxCreatures, OneTurnsToWatchThePlayerAndShiesFromATouch) {
    Game game;
    const Entity entity = release(game, {3, floor_y, 0});
    game.app.step(90);
    const Transform3 head = weft::world_transform3(game.world, game.world.get<Creature>(entity).head);
    EXPECT_GT(weft::dot(head.forward(), weft::normalize(weft::to_vec3(raised(game.feet(), 1.6F) - head.position))),
              0.98F);

    game.player<Transform3>().teleport(foot_of({2, floor_y, 0}));
    game.app.step(90);
    EXPECT_GT(game.world.get<Transform3>(entity).position.x, 5);
}

TEST(SandboxCreatures, TheyGatherOnGrassUpToALimitAndAreLeftBehind) {
    Game game(plain(Block("grass")));
    game.app.step(900);
    EXPECT_EQ(game.world.query<With<Creature>>().count(), most_creatures);
    game.land().fill({440, floor_y - 1, -60}, {560, floor_y - 1, 60}, stone);
    game.player<Transform3>().teleport(foot_of({500, floor_y, 0}));
    game.app.step(90);
    EXPECT_EQ(game.world.query<With<Transform3>>().count(), 1U);
}

TEST(SandboxDay, ItLastsTwentyMinutesAndAKeyHurriesIt) {
    Game game;
    const double morning = game.world.resource<Day>().hours;
    game.app.step(300);
    EXPECT_NEAR(game.world.resource<Day>().hours - morning, 0.1, 1e-6);
    EXPECT_GT(game.world.resource<Day>().towards_sun().y, 0.5F);
    game.hold(Key::T, 450);
    EXPECT_LT(game.world.resource<Day>().towards_sun().y, -0.5F);
}

TEST(SandboxBeginning, EveryWorldBeginsOnDryGroundUnderTheOpenSky) {
    for (const char* seed : {"0", "1", "2"}) {
        Game game({}, {"voxels", "--seed", seed});
        const IVec3 cell = weft::floor_to_int(game.feet());
        EXPECT_TRUE(game.player<Body>().grounded) << seed;
        EXPECT_EQ(game.player<Body>().immersion, 0) << seed;
        EXPECT_EQ(game.land().height_at({cell.x, cell.z}), cell.y) << seed;
    }
}

TEST(SandboxBeginning, APlaceInsideTheRockIsMovedUpOutOfIt) {
    Settings settings = plain();
    settings.beginning->feet = DVec3{0.5, 2.5, 0.5};
    EXPECT_EQ(Game(settings).feet().y, floor_y);
}

TEST(SandboxMemory, ItStaysFlatOverTenThousandBlocks) {
    Game game(plain(Block("grass")), {"voxels"}, 200'000);
    // A headless run lights and meshes nothing, so this stands in for the renderer's.
    weft::voxel::MeshStream stream(game.app.simulation().jobs());
    std::size_t meshes = 0;
    const auto most_until = [&](double distance) {
        std::size_t most = 0;
        for (int round = 0; round < 500 && -game.feet().z < distance; ++round) {
            for (int frame = 0; frame < 4; ++frame) game.app.step_seconds(0.25);
            stream.update(game.land(), game.feet(), {.radius = 1, .wait = true},
                          [&](IVec3, const voxel::ChunkMesh&) { ++meshes; });
            most = std::max(most, heap_in_use());
        }
        return most;
    };
    game.tap(Key::F);
    game.press(Key::W);
    game.press(Key::LeftShift);
    const std::size_t early = most_until(3000);
    const std::size_t late = most_until(10'000);
    ASSERT_LE(game.feet().z, -10'000);
    EXPECT_GT(meshes, 600U);
    EXPECT_LT(late, early + 200'000);
    EXPECT_EQ(game.land().stats().edited_chunks, 0U);
}

} // namespace
} // namespace voxels

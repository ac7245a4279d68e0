#include "worlds.hpp"

#include <weft/core/shared.hpp>

#include <memory>
#include <thread>

namespace worlds {
namespace {

using weft::Snapshot;

struct Tiles {
    weft::Shared<std::vector<int>> cells;
};
struct Texture {
    std::unique_ptr<int> pixels;
};

void play_on(World& world) {
    for (auto [entity, health] : world.query<Health>()) {
        if (health.value % 3 == 0) world.destroy(entity);
        if (health.value % 3 == 1) world.add(entity, Name{"kept"}, Poison{});
        if (health.value % 4 == 0) world.spawn(Health{health.value + 1}, Armour{});
    }
    world.spawn(Health{}, Frozen{});
}

TEST(Snapshots, AWrongFutureLeavesNoTrace) {
    World straight;
    World misled;
    for (World* world : {&straight, &misled}) world->destroy(spawn_numbered(*world, 600)[7]);
    const Snapshot start = misled.snapshot();
    misled.restore(start);
    misled.spawn(Frozen{}, Health{});
    misled.spawn(Marked{}, Health{}, Score{});
    misled.set_parent(misled.spawn(Armour{}, Health{}), misled.query<Health>().first());
    misled.insert_resource(Score{});
    misled.send(Score{});
    play_on(misled);
    misled.restore(start);

    World fresh = restored(start);
    for (int tick = 0; tick < 3; ++tick) {
        for (World* world : {&straight, &misled, &fresh}) play_on(*world);
        for (World* world : {&misled, &fresh}) {
            EXPECT_EQ(visited(world->query<const Health>()), visited(straight.query<const Health>()));
            EXPECT_EQ(world->hash(), straight.hash());
        }
    }
}

// The number comes from another process, so no address or order of first use can be in it.
TEST(Hashes, AreTheSameInEveryProcess) {
    World world;
    spawn_numbered(world, 300);
    world.insert_resource(Score{3});
    world.send(Name{"event"});
    play_on(world);
    EXPECT_EQ(world.hash(), 0xd5cc6ba3d991d16bU);
}

TEST(Hashes, CoverValuesTagsRowOrderAndTheHandlesToCome) {
    World world;
    const Entities all = spawn_numbered(world, 3);
    const Snapshot start = world.snapshot();
    const weft::Hash hash = world.hash();
    const auto changes_hash = [&](weft::FunctionRef<void()> change) {
        change();
        const bool changed = world.hash() != hash;
        world.restore(start);
        return changed && world.hash() == hash;
    };
    EXPECT_TRUE(changes_hash([&] { world.get<Health>(all[1]).value = 9; }));
    EXPECT_TRUE(changes_hash([&] { world.add(all[2], Frozen{}); }));
    EXPECT_TRUE(changes_hash([&] { world.add(all[2], Marked{}); }));
    EXPECT_TRUE(changes_hash([&] { world.insert_resource(Frozen{}); }));
    EXPECT_TRUE(changes_hash([&] { world.send(Frozen{}); }));
    EXPECT_TRUE(changes_hash([&] { world.destroy(world.spawn()); }));
    EXPECT_TRUE(changes_hash([&] {
        world.add(all[0], Frozen{});
        world.remove<Frozen>(all[0]);
    }));
    EXPECT_FALSE(changes_hash([&] {
        world.add(all[2], Frozen{});
        world.remove<Frozen>(all[2]);
    }));
}

TEST(Snapshots, ShareTheBlocksThatDidNotChange) {
    World world;
    const Entities all = spawn_numbered(world, 20'000);
    const Snapshot first = world.snapshot();
    world.query<const Health>().each([](const Health&) {});
    EXPECT_LT(world.snapshot().bytes_apart_from(first), 100U);
    world.get<Health>(all[9000]).value = -1;
    const Snapshot second = world.snapshot();
    EXPECT_GT(second.bytes(), 20'000 * (sizeof(Entity) + sizeof(Health)));
    EXPECT_LT(second.bytes_apart_from(first), 3000U);
    EXPECT_EQ(restored(first).get<Health>(all[9000]).value, 9000);
}

TEST(Snapshots, OutliveTheirWorldAndRestoreOnOtherThreads) {
    std::optional<World> world(std::in_place);
    world->spawn_many(std::vector(600, Name{std::string(40, 'n')}), std::vector(600, Tiles{std::vector{1, 2}}));
    const Snapshot snapshot = world->snapshot();
    const weft::Hash hash = rebuilt(*world).hash();
    world.reset();
    const auto use = [snapshot, hash] {
        World copy;
        for (int round = 0; round < 5; ++round) {
            copy.restore(snapshot);
            EXPECT_EQ(copy.hash(), hash);
            copy.query<Tiles>().each([](Tiles& tiles) { ++tiles.cells.write()[0]; });
            EXPECT_NE(restored(copy.snapshot()).hash(), hash);
        }
    };
    const std::jthread other(use);
    use();
}

TEST(Snapshots, ShareBulkDataUntilItIsWritten) {
    World world;
    const Entity map = world.spawn(Tiles{std::vector<int>(100'000)});
    const Snapshot before = world.snapshot();
    const weft::Hash hash = world.hash();
    EXPECT_TRUE(restored(before).get<Tiles>(map).cells.shares_with(world.get<Tiles>(map).cells));
    world.get<Tiles>(map).cells.write()[5] = 1;
    EXPECT_NE(world.hash(), hash);
    world.restore(before);
    EXPECT_EQ(world.get<Tiles>(map).cells->at(5), 0);
    EXPECT_EQ(world.hash(), hash);
}

TEST(Snapshots, CountSharedDataOnceAndOnlyWhereItIsNew) {
    constexpr double map_bytes = 100'000 * sizeof(int);
    World world;
    const Tiles tiles{std::vector<int>(100'000)};
    const Entity map = world.spawn(tiles);
    world.spawn(tiles);
    const Snapshot before = world.snapshot();
    EXPECT_NEAR(before.bytes(), map_bytes, 1000);
    world.add(map, Health{});
    EXPECT_LT(world.snapshot().bytes_apart_from(before), 1500U);
    world.get<Tiles>(map).cells.write()[5] = 1;
    EXPECT_NEAR(world.snapshot().bytes_apart_from(before), map_bytes, 1500);
}

TEST(Snapshots, AreRefusedByNameWhileAnUnreflectedTypeIsHeld) {
    World world;
    const Entity entity = world.spawn(Texture{});
    EXPECT_THAT(error_from([&] { (void)world.snapshot(); }), mentions("snapshot", "worlds::Texture", "'pixels'"));
    EXPECT_THAT(error_from([&] { (void)world.hash(); }), mentions("hash", "worlds::Texture", "describe"));
    world.remove<Texture>(entity);
    EXPECT_TRUE(restored(world.snapshot()).alive(entity));
}

TEST(Snapshots, AreRefusedInTheView) {
    World view(weft::Role::View);
    EXPECT_THAT(error_from([&] { (void)view.snapshot(); }), mentions("it is a view"));
    EXPECT_THAT(error_from([&] { view.restore({}); }), mentions("it is a view"));
}

TEST(Snapshots, ARestoreDropsWaitingCommands) {
    World world;
    const Commands commands(world);
    commands.spawn(Health{});
    world.restore({});
    commands.apply();
    EXPECT_EQ(world.hash(), World().hash());
}

struct Original {
    static constexpr const char* type_name = "Twin";
    int value = 0;
};
struct Impostor {
    static constexpr const char* type_name = "Twin";
    float value = 0;
};

TEST(TypeNames, TwoTypesWithOneAreRefusedInOneWorld) {
    World world;
    World other;
    const Entity entity = world.spawn(Original{1});
    other.spawn(Impostor{2});
    EXPECT_THAT(error_from([&] { world.add(entity, Impostor{}); }), mentions("two different types are named Twin"));
    EXPECT_THAT(error_from([&] { world.restore(other.snapshot()); }), mentions("Twin", "type_name"));
    EXPECT_FALSE(world.has<Impostor>(entity));
    EXPECT_EQ(world.get<Original>(entity).value, 1);
}

} // namespace
} // namespace worlds

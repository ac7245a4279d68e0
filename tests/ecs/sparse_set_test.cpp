#include "support/errors.hpp"

#include <weft/ecs.hpp>

namespace {

using weft::Entity, weft::World;

struct Stunned {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    int ticks = 0;
};

TEST(SparseSet, GivesTheSameWorldAsAddAndRemove) {
    World by_set;
    World by_world;
    const auto stunned = by_set.sparse_set<Stunned>();
    for (int index = 0; index < 1000; ++index) {
        const Entity entity = by_set.spawn();
        by_world.spawn();
        stunned.add(entity, {index});
        by_world.add(entity, Stunned{index});
        const Entity earlier = Entity::from_parts(entity.index() / 3, 1);
        stunned.remove(earlier);
        by_world.remove<Stunned>(earlier);
        ASSERT_EQ(by_set.hash(), by_world.hash());
    }
    EXPECT_EQ(by_set.query<const Stunned>().count(), 666U);
}

TEST(SparseSet, ChecksHandles) {
    World world;
    const auto stunned = world.sparse_set<Stunned>();
    const Entity dead = world.spawn(Stunned{});
    world.spawn(Stunned{});
    world.destroy(dead);
    EXPECT_THAT(support::error_from([&] { stunned.add(Entity{}, {}); }), support::mentions("never set"));
    EXPECT_THAT(support::error_from([&] { stunned.add(dead, {}); }), support::mentions("not alive"));

    const Entity heir = world.spawn(Stunned{7});
    ASSERT_EQ(heir.index(), dead.index());
    stunned.remove(dead);
    EXPECT_EQ(world.get<Stunned>(heir).ticks, 7);
}

TEST(SparseSet, KeepsTheRulesOfLoopsAndObserversAcrossARestore) {
    World world;
    const auto stunned = world.sparse_set<Stunned>();
    const Entity first = world.spawn(Stunned{1});
    const Entity second = world.spawn(Stunned{2});
    const weft::Snapshot both = world.snapshot();
    stunned.remove(first);
    world.restore(both);

    int visits = 0;
    world.query<const Stunned>().each([&](Entity entity, const Stunned& value) {
        stunned.remove(first);
        stunned.remove(second);
        visits += entity == first && value.ticks == 1 ? 1 : 100;
    });
    EXPECT_EQ(visits, 1);

    int added = 0;
    world.observe<Stunned>(weft::Change::Add, [&](World&, Entity, Stunned& value) { added += value.ticks; });
    stunned.add(first, {5});
    EXPECT_EQ(added, 5);
}

TEST(Handles, BitsThatNoWorldSetsAreNeverAlive) {
    struct Plain {
        int number = 0;
    };
    World world;
    const Entity real = world.spawn(Plain{}, Stunned{});
    const auto query = world.query<const Plain>();
    for (unsigned bit = 0; bit < 64; ++bit) {
        const Entity forged = Entity::from_bits(real.bits() ^ std::uint64_t{1} << bit);
        EXPECT_FALSE(world.alive(forged) || world.has<Plain>(forged) || world.has<Stunned>(forged)) << bit;
        EXPECT_FALSE(query.contains(forged)) << bit;
        EXPECT_THROW(world.add(forged, Stunned{}), weft::Error) << bit;
        world.remove<Stunned>(forged);
        world.destroy(forged);
    }
    EXPECT_TRUE(world.has<Plain>(real) && world.has<Stunned>(real));
}

} // namespace

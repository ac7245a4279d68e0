#include "formats.hpp"

#include <support/scratch_folder.hpp>

#include <map>

namespace saves {
namespace {

using testing::ElementsAre, weft::Entity;

struct Aim {
    Entity target;
};

struct Grudges {
    static constexpr weft::Storage storage = weft::Storage::Sparse;
    std::map<Entity, std::vector<Entity>> against;
};

struct Badge {
    int number = 0;
};

IN_BOTH_FORMATS(Merge);

TEST_P(Merge, MergedTwiceEachPointsAtItsOwnAndNoneAtTheDead) {
    weft::World from;
    const Entity a = from.spawn();
    const Entity b = from.spawn(Badge{2});
    const Entity c = from.spawn();
    const Entity dead = from.spawn();
    from.add(a, Aim{b}, Grudges{{{c, {b, dead}}}});
    from.add(c, Aim{dead});
    from.destroy(dead);
    from.insert_resource(Badge{9});

    weft::World world;
    for (int number = 0; number < 10; ++number) world.spawn(Badge{-1});
    for (int turn = 0; turn < 2; ++turn) {
        const std::vector<Entity> added = weft::merge_bytes(world, saved(from)).value().entities;
        ASSERT_EQ(added.size(), 3U);
        EXPECT_EQ(world.get<Aim>(added[0]).target, added[1]);
        EXPECT_EQ(world.get<Badge>(added[1]).number, 2);
        EXPECT_EQ(world.get<Aim>(added[2]).target, Entity{});
        EXPECT_THAT(world.get<Grudges>(added[0]).against.at(added[2]), ElementsAre(added[1], Entity{}));
    }
    EXPECT_EQ(world.size(), 16U);
    EXPECT_EQ(world.try_resource<Badge>(), nullptr);
}

TEST_P(Merge, ChosenEntitiesBringTheirDescendantsInOrderAndNothingElse) {
    weft::World from;
    const Entity outsider = from.spawn(Badge{0});
    const Entity second = from.spawn(Badge{2}, weft::Disabled{});
    const Entity first = from.spawn(Badge{1}, Aim{second});
    const Entity ship = from.spawn(Aim{outsider});
    const Entity loner = from.spawn(Badge{3});
    from.set_parent(ship, outsider);
    from.set_parent(first, ship);
    from.set_parent(second, ship);

    const support::ScratchFolder folder;
    weft::save_entities(from, std::array{loner, second, ship, loner}, folder / file_name()).value();
    weft::World world;
    world.spawn();
    const weft::Merged merged = weft::merge_save(world, folder / file_name()).value();
    EXPECT_EQ(merged.entities.size(), 4U);
    ASSERT_EQ(merged.roots.size(), 2U);
    EXPECT_EQ(world.get<Badge>(merged.roots[0]).number, 3);
    EXPECT_EQ(world.get<Aim>(merged.roots[1]).target, Entity{});
    const std::vector<Entity> children = world.children(merged.roots[1]);
    ASSERT_EQ(children.size(), 2U);
    EXPECT_EQ(world.get<Aim>(children[0]).target, children[1]);
    EXPECT_TRUE(world.has<weft::Disabled>(children[1]));

    from.destroy(loner);
    EXPECT_THAT(error_of(weft::entities_to_bytes(from, std::array{loner})), support::mentions("4v1", "not alive"));
}

TEST_P(Merge, ObserversSeeTheWholeOfIt) {
    weft::World from;
    const Entity parent = from.spawn();
    const Entity child = from.spawn(Badge{7});
    from.add(parent, Aim{child});
    from.set_parent(child, parent);

    weft::World world;
    world.spawn();
    std::vector<int> seen;
    world.observe<Aim>(weft::Change::Add, [&](weft::World& all, Entity entity, Aim& aim) {
        EXPECT_EQ(all.parent(aim.target), entity);
        seen.push_back(all.get<Badge>(aim.target).number);
    });
    EXPECT_TRUE(weft::merge_bytes(world, saved(from)));
    EXPECT_THAT(seen, ElementsAre(7));
}

TEST_P(Merge, AVeryLongChainIsSavedLoadedAndMerged) {
    weft::World from;
    Entity last = from.spawn();
    for (int depth = 0; depth < 30'000; ++depth) {
        const Entity child = from.spawn();
        from.set_parent(child, last);
        last = child;
    }
    weft::World world;
    const weft::Merged merged = weft::merge_bytes(world, saved(from)).value();
    EXPECT_EQ(merged.roots.size(), 1U);
    EXPECT_EQ(world.parent(merged.entities[30'000]), merged.entities[29'999]);
}

} // namespace
} // namespace saves

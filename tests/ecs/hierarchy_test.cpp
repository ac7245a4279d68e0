#include "worlds.hpp"

namespace worlds {
namespace {

using weft::Change;

Entities spawn_children(World& world, Entity parent, int count) {
    Entities children = spawn_numbered(world, count);
    for (const Entity child : children) world.set_parent(child, parent);
    return children;
}

/// Sums `Health` down the hierarchy into `Armour`.
void sum_down(World& world) {
    world.propagate<Health, Armour>([](const Health& local, const Armour* parent, Armour& global) {
        global.value = local.value + (parent != nullptr ? parent->value : 0);
    });
}

TEST(Hierarchy, ChildrenKeepTheOrderGiven) {
    World world;
    const Entity parent = world.spawn();
    const Entities kids = spawn_children(world, parent, 3);
    world.set_parent(kids[2], parent, kids[0]);
    EXPECT_THAT(world.children(parent), ElementsAre(kids[2], kids[0], kids[1]));
    world.set_parent(kids[0], parent);
    EXPECT_THAT(world.children(parent), ElementsAre(kids[2], kids[1], kids[0]));
    for (const Entity kid : kids) world.set_parent(kid, {});
    EXPECT_FALSE(world.has<weft::Children>(parent) || world.has<weft::Parent>(kids[0]));
}

TEST(Hierarchy, DestroyingAMiddleChildKeepsItsSiblingsInOrder) {
    World world;
    const Entity parent = world.spawn();
    const Entities kids = spawn_children(world, parent, 4);
    world.destroy(kids[1]);
    EXPECT_THAT(world.children(parent), ElementsAre(kids[0], kids[2], kids[3]));
}

TEST(Hierarchy, DescendantsGoOnceEachChildrenFirstWithTheParentReadable) {
    World world;
    const auto spawn = [&](const char* name, Entity parent) {
        const Entity entity = world.spawn(Name{name});
        world.set_parent(entity, parent);
        return entity;
    };
    const Entity root = spawn("root", {});
    spawn("hand", spawn("arm", root));
    spawn("leg", root);
    Log log;
    world.observe<Name>(Change::Remove, [&](World&, Entity entity, Name& name) {
        const Entity parent = world.parent(entity);
        log.push_back(name.text + (parent ? " of " + world.get<Name>(parent).text : ""));
    });
    world.destroy(root);
    EXPECT_THAT(log, ElementsAre("hand of arm", "arm of root", "leg of root", "root"));
    EXPECT_EQ(world.size(), 0U);
}

TEST(Hierarchy, ABranchThatAnObserverMovesAwayIsSpared) {
    World world;
    const Entity root = world.spawn();
    const Entity refuge = world.spawn();
    const Entity branch = spawn_children(world, root, 1)[0];
    const Entities leaves = spawn_children(world, branch, 2);
    world.add(leaves[0], Frozen{});
    world.observe<Frozen>(Change::Remove, [&](World&, Entity, Frozen&) { world.set_parent(branch, refuge); });
    world.destroy(root);
    EXPECT_THAT(world.children(refuge), ElementsAre(branch));
    EXPECT_THAT(world.children(branch), ElementsAre(leaves[1]));
    EXPECT_FALSE(world.alive(root));
}

TEST(Hierarchy, AChildThatAnObserverGivesToTheDyingGoesToo) {
    World world;
    world.observe<Frozen>(Change::Remove, [&](World&, Entity entity, Frozen&) { spawn_children(world, entity, 2); });
    world.destroy(world.spawn(Frozen{}));
    EXPECT_EQ(world.size(), 0U);
}

TEST(Hierarchy, ACycleOrAStrangerIsRefusedAndNothingChanges) {
    World world;
    const Entity root = world.spawn();
    const Entity child = spawn_children(world, root, 1)[0];
    const Entity leaf = spawn_children(world, child, 1)[0];
    const weft::Hash hash = world.hash();
    EXPECT_THAT(error_from([&] { world.set_parent(root, leaf); }), mentions("0v1", "2v1", "cycle"));
    EXPECT_THAT(error_from([&] { world.set_parent(leaf, leaf); }), mentions("cycle"));
    EXPECT_THAT(error_from([&] { world.set_parent(leaf, root, root); }), mentions("not another child"));
    EXPECT_THAT(error_from([&] { world.set_parent(leaf, Entity::from_parts(9, 1)); }), mentions("not alive"));
    EXPECT_EQ(world.hash(), hash);
}

TEST(Hierarchy, AChainAHundredThousandDeepWorks) {
    constexpr int depth = 100'000;
    World world;
    const Entities chain = world.spawn_many(std::vector(depth, Health{1}), std::vector<Armour>(depth));
    for (std::size_t link = 1; link < chain.size(); ++link) world.set_parent(chain[link], chain[link - 1]);
    EXPECT_THROW(world.set_parent(chain.front(), chain.back()), weft::Error);
    sum_down(world);
    EXPECT_EQ(world.get<Armour>(chain.back()).value, depth);
    int removed = 0;
    world.observe<Health>(Change::Remove, [&](World&, Entity, Health&) { ++removed; });
    world.destroy(chain.front());
    EXPECT_EQ(removed, depth);
    EXPECT_EQ(world.size(), 0U);
}

TEST(Hierarchy, ChangesInsideALoopCountAtOnce) {
    World world;
    const Entity parent = world.spawn(Frozen{});
    world.query<With<Frozen>>().each([&] {
        const Entities kids = spawn_children(world, parent, 3);
        world.destroy(kids[0]);
        EXPECT_THAT(world.children(parent), ElementsAre(kids[1], kids[2]));
        world.destroy(parent);
        EXPECT_FALSE(world.alive(kids[2]));
    });
    EXPECT_EQ(world.size(), 0U);
}

TEST(Propagate, PassesThroughAncestorsThatLackTheComponentsAndReachesTheDisabled) {
    World world;
    const Entity root = world.spawn(Health{100}, Armour{});
    const Entity group = world.spawn(Health{5});
    const Entity leaf = world.spawn(Health{10}, Armour{}, Disabled{});
    world.set_parent(leaf, group);
    world.set_parent(group, root);
    sum_down(world);
    EXPECT_EQ(world.get<Armour>(leaf).value, 110);
}

TEST(Propagate, FollowsRowsThatMoveNewParentsAndRestores) {
    World world;
    const Entity low = world.spawn(Health{100}, Armour{});
    const Entity high = world.spawn(Health{200}, Armour{});
    const Entity child = world.spawn(Health{10}, Armour{});
    // Both stay parents throughout, so that a new parent moves no row.
    for (const Entity parent : {low, high}) spawn_children(world, parent, 1);
    world.set_parent(child, low);
    const auto sum = [&] {
        sum_down(world);
        EXPECT_EQ(world.hash(), rebuilt(world).hash());
        return world.get<const Armour>(child).value;
    };
    EXPECT_EQ(sum(), 110);
    const weft::Snapshot before = world.snapshot();
    world.set_parent(child, high);
    EXPECT_EQ(sum(), 210);
    world.restore(before);
    EXPECT_EQ(sum(), 110);
    world.get<Health>(low).value = 300;
    EXPECT_EQ(sum(), 310);
    world.add(low, Frozen{}, Health{400});
    EXPECT_EQ(sum(), 410);

    // The table grows, and then holds what it held before.
    Entities extra = world.spawn_many(std::vector<Health>(600), std::vector<Armour>(600));
    for (const Entity entity : extra) world.set_parent(entity, high);
    for (const Entity entity : extra) world.destroy(entity);
    world.get<Health>(child).value = 20;
    EXPECT_EQ(sum(), 420);
}

TEST(Propagate, RefusesSparseComponentsAndLoops) {
    World world;
    world.spawn(Health{});
    EXPECT_THAT(error_from([&] { world.propagate<Health, Poison>([](const Health&, const Poison*, Poison&) {}); }),
                mentions("Poison is sparse"));
    EXPECT_THAT(error_from([&] { world.query<With<Health>>().each([&] { sum_down(world); }); }),
                mentions("propagate", "inside a loop"));
}

} // namespace
} // namespace worlds

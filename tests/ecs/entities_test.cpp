#include "worlds.hpp"

#include <unordered_set>

namespace worlds {
namespace {

TEST(Handles, CompareSortHashAndPrint) {
    const Entity first = Entity::from_parts(12, 3);
    const Entity in_view = Entity::from_parts(12, 3, weft::Role::View);
    EXPECT_EQ(to_string(first), "12v3");
    EXPECT_EQ(to_string(in_view), "view 12v3");
    EXPECT_EQ(to_string(Entity{}), "none");
    EXPECT_EQ(Entity::from_bits(first.bits()), first);
    EXPECT_LT(first, Entity::from_parts(13, 3));
    EXPECT_EQ((std::unordered_set{first, in_view, first}).size(), 2U);
}

TEST(Handles, AnyBitsAreSafe) {
    World world;
    const Entity only = world.spawn(Health{1}, Poison{2});
    for (unsigned bit = 0; bit < 64; ++bit) {
        const Entity forged = Entity::from_bits(only.bits() ^ std::uint64_t{1} << bit);
        EXPECT_FALSE(world.alive(forged) || world.has<Health>(forged) || world.has<Poison>(forged)) << bit;
        EXPECT_FALSE(world.query<Health>().contains(forged)) << bit;
        world.remove<Health, Poison>(forged);
        world.destroy(forged);
    }
    EXPECT_TRUE(world.has<Health>(only) && world.has<Poison>(only));
}

TEST(Handles, OfTheViewAreNeverTakenForTheSimulations) {
    World simulation;
    World view(weft::Role::View);
    const Entity real = simulation.spawn(Health{});
    const Entity shown = view.spawn(Health{});
    EXPECT_EQ(real.index(), shown.index());
    EXPECT_FALSE(simulation.alive(shown) || view.alive(real));
    EXPECT_THAT(error_from([&] { simulation.add(shown, Frozen{}); }), mentions("view 0v1", "belongs to the view"));
    EXPECT_THAT(error_from([&] { (void)view.get<Health>(real); }), mentions("belongs to the simulation"));
}

TEST(Handles, DestroyingAStaleOneLeavesTheNewOccupantAlone) {
    World world;
    const Entity stale = world.spawn(Health{1});
    world.destroy(stale);
    const Entity heir = world.spawn(Health{2});
    ASSERT_EQ(heir.index(), stale.index());
    world.destroy(stale);
    world.remove<Health>(stale);
    EXPECT_EQ(world.get<Health>(heir).value, 2);
}

TEST(Handles, EndlessBulletsReuseSlotsAndMemoryStaysFlat) {
    World world;
    std::size_t bytes = 0;
    for (int round = 0; round < 300; ++round) {
        Commands commands(world);
        for (int shot = 0; shot < 50; ++shot) commands.spawn(Health{shot}, Poison{});
        commands.apply();
        for (auto [bullet, health] : world.query<const Health>()) world.destroy(bullet);
        if (round == 0) bytes = world.snapshot().bytes();
    }
    EXPECT_EQ(weft::detail::indices_used(world), 50U);
    EXPECT_EQ(world.snapshot().bytes(), bytes);
}

TEST(Handles, ASlotRetiresWhenItsGenerationsRunOut) {
    World world;
    const Entity first = world.spawn();
    Entity latest = first;
    std::uint32_t users = 0;
    for (; latest.index() == first.index() && latest.generation() == users + 1; ++users) {
        world.destroy(latest);
        latest = world.spawn();
    }
    EXPECT_EQ(users, 524'287U);
    EXPECT_EQ(latest, Entity::from_parts(1, 1));
    EXPECT_FALSE(world.alive(first) || world.alive(Entity::from_parts(0, users)));
    EXPECT_EQ(rebuilt(world).spawn(), Entity::from_parts(2, 1));
}

TEST(Spawning, ManyGivesTheHandlesAndRowsOfOneByOne) {
    World together;
    World singly;
    for (World* world : {&together, &singly}) {
        const Entities old = spawn_numbered(*world, 5);
        world->destroy(old[3]);
        world->destroy(old[1]);
    }
    Entities spawned;
    for (int value = 0; value < 300; ++value) spawned.push_back(singly.spawn(Health{value}));
    EXPECT_EQ(spawn_numbered(together, 300), spawned);
    EXPECT_EQ(together.hash(), singly.hash());
}

TEST(Spawning, ManyRefusesRangesOfUnequalLength) {
    World world;
    EXPECT_THAT(error_from([&] { world.spawn_many(std::vector<Health>(3), std::vector<Armour>(2)); }),
                mentions("3 of worlds::Health", "2 of worlds::Armour"));
    EXPECT_THAT(world.spawn_many(std::vector<Health>()), IsEmpty());
    EXPECT_EQ(world.size(), 0U);
}

TEST(Misuse, NamesTheEntityTheTypeAndTheCause) {
    World world;
    const Entity bare = world.spawn();
    const Entity dead = world.spawn();
    world.destroy(dead);
    EXPECT_THAT(error_from([&] { (void)world.get<Health>(bare); }), mentions("0v1 has no worlds::Health", "try_get"));
    EXPECT_THAT(error_from([&] { (void)world.get<Poison>(dead); }), mentions("Poison", "1v1", "not alive"));
    EXPECT_THAT(error_from([&] { world.add(dead, Health{}, Armour{}); }), mentions("add worlds::Health", "not alive"));
    EXPECT_THAT(error_from([&] { world.add(Entity{}, Poison{}); }), mentions("never set"));
}

TEST(Worlds, QueriesCommandsAndObserversFollowAMove) {
    World first;
    const auto query = first.query<Health>();
    const Commands commands(first);
    const World* heard_in = nullptr;
    first.observe<Health>(weft::Change::Add, [&](World& world, Entity, Health&) { heard_in = &world; });
    const World second = std::move(first);
    const Entity entity = commands.spawn(Health{4});
    commands.apply();
    EXPECT_THAT(visited(query), ElementsAre(entity));
    EXPECT_EQ(heard_in, &second);
}

struct Overlay {
    static constexpr bool view = true;
};

TEST(Resources, KeepTheirAddressThroughReplacesAndRestores) {
    World world;
    const Score* score = &world.insert_resource(Score{1});
    const weft::Snapshot before = world.snapshot();
    EXPECT_EQ(&world.insert_resource(Score{2}), score);
    world.remove_resource<Score>();
    EXPECT_EQ(world.try_resource<Score>(), nullptr);
    world.restore(before);
    EXPECT_EQ(&world.resource<Score>(), score);
    EXPECT_EQ(score->value, 1);
    world.restore({});
    EXPECT_THAT(error_from([&] { (void)world.resource<Score>(); }), mentions("no resource worlds::Score"));
}

TEST(Resources, AReferenceThatIsKeptIsSeenByEveryHashAndSnapshot) {
    World world;
    Score& score = world.insert_resource(Score{1});
    Name& name = world.insert_resource(Name{"before"});
    const weft::Hash hash = world.hash();
    const weft::Snapshot before = world.snapshot();
    score.value = 2;
    EXPECT_NE(world.hash(), hash);
    name.text = "after";
    const World later = restored(world.snapshot());
    EXPECT_EQ(later.resource<Score>().value, 2);
    EXPECT_EQ(later.resource<Name>().text, "after");
    world.restore(before);
    EXPECT_EQ(world.hash(), hash);
}

TEST(Resources, BelongToOneKindOfWorld) {
    World simulation;
    World view(weft::Role::View);
    EXPECT_THAT(error_from([&] { simulation.insert_resource(Overlay{}); }), mentions("Overlay", "the view world"));
    EXPECT_THAT(error_from([&] { view.insert_resource(Score{}); }), mentions("Score", "view = true"));
    view.insert_resource(Overlay{});
    EXPECT_NE(view.try_resource<Overlay>(), nullptr);
}

} // namespace
} // namespace worlds

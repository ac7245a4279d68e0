#include "worlds.hpp"

#include <memory>
#include <stdexcept>

namespace worlds {
namespace {

using testing::Contains, testing::UnorderedElementsAre;
using weft::Changed;

TEST(Queries, FilterAndHandOverOptionalTerms) {
    World world;
    const Entity plain = world.spawn(Health{1});
    const Entity armed = world.spawn(Health{2}, Armour{5}, Marked{});
    const Entity frozen = world.spawn(Health{3}, Frozen{}, Poison{7});
    EXPECT_THAT(visited(world.query<Health, With<Frozen>>()), ElementsAre(frozen));
    EXPECT_THAT(visited(world.query<Health, Without<Frozen>, Without<Marked>>()), ElementsAre(plain));
    EXPECT_THAT(visited(world.query<Marked>()), ElementsAre(armed));
    EXPECT_THAT(visited(world.query<>()), UnorderedElementsAre(plain, armed, frozen));
    int sum = 0;
    for (auto [entity, armour, poison, tag] : world.query<Maybe<Armour>, Maybe<const Poison>, Maybe<Frozen>>())
        sum += (armour != nullptr ? armour->value : 0) + (poison != nullptr ? poison->value : 0) + (tag ? 100 : 0);
    EXPECT_EQ(sum, 112);
}

TEST(Queries, LeaveOutTheDisabledUnlessTheyNameThem) {
    World world;
    const Entity shown = world.spawn(Health{}, Poison{});
    const Entity hidden = world.spawn(Health{2}, Poison{}, Disabled{});
    EXPECT_THAT(visited(world.query<Health>()), ElementsAre(shown));
    EXPECT_THAT(visited(world.query<Poison>()), ElementsAre(shown));
    EXPECT_THAT(visited(world.query<Health, With<Disabled>>()), ElementsAre(hidden));
    EXPECT_EQ((world.query<Health, Maybe<const Disabled>>().count()), 2U);
    EXPECT_EQ(world.get<Health>(hidden).value, 2);
}

TEST(Queries, AnswerForOneEntity) {
    World world;
    const auto query = world.query<Health, Maybe<const Armour>, Without<Frozen>>();
    const Entity frozen = world.spawn(Health{}, Frozen{});
    EXPECT_TRUE(query.empty());
    EXPECT_EQ(query.first(), Entity{});
    EXPECT_THAT(error_from([&] { (void)query.single(); }), mentions("Without<worlds::Frozen>", "has 0"));
    const Entity only = world.spawn(Health{3});
    EXPECT_EQ(query.single(), only);
    EXPECT_EQ(query.get<Health>(only).value, 3);
    EXPECT_EQ(query.try_get<Armour>(only), nullptr);
    EXPECT_EQ(query.try_get<Health>(frozen), nullptr);
    EXPECT_THAT(error_from([&] { (void)query.get<Health>(frozen); }), mentions("0v1 does not match Query<"));
    world.remove<Frozen>(frozen);
    EXPECT_THAT(error_from([&] { (void)query.single(); }), mentions("has 2"));
    static_assert(std::is_same_v<decltype(query.get<Armour>(only)), const Armour&>);
}

TEST(Queries, OrderDoesNotDependOnWhichTableCameFirst) {
    const auto order = [](bool frozen_first) {
        World world;
        if (frozen_first) world.spawn(Health{1}, Frozen{});
        world.spawn(Health{2}, Armour{});
        world.spawn(Health{3});
        if (!frozen_first) world.spawn(Frozen{}, Health{1});
        std::vector<int> values;
        for (auto [entity, health] : world.query<const Health>()) values.push_back(health.value);
        return values;
    };
    EXPECT_EQ(order(true), order(false));
}

TEST(Queries, WithASparseTermStartFromTheSmallestSet) {
    World world;
    const Entities all = spawn_numbered(world, 10);
    for (const Entity entity : all) world.add(entity, Poison{});
    for (const std::size_t index : {7U, 2U, 5U}) world.add(all[index], Marked{});
    EXPECT_THAT(visited(world.query<Health, Poison, With<Marked>>()), ElementsAre(all[7], all[2], all[5]));
}

TEST(Loops, AnEntityDestroyedBeforeItsTurnIsNotVisited) {
    World world;
    const Entities all = spawn_numbered(world, 3);
    Entities seen;
    for (auto [entity, health] : world.query<Health>()) {
        seen.push_back(entity);
        world.destroy(all[1]);
        EXPECT_FALSE(world.alive(all[1]));
    }
    EXPECT_THAT(seen, ElementsAre(all[0], all[2]));
}

TEST(Loops, SpawningTenThousandMatchesAddsNoVisitAndMovesNothing) {
    World world;
    const Entities all = spawn_numbered(world, 3);
    int visits = 0;
    world.query<Health>().each([&](Health& health) {
        for (int spawned = 0; visits == 0 && spawned < 10'000; ++spawned) world.spawn(Health{});
        health.value = 100 + visits++;
    });
    EXPECT_EQ(visits, 3);
    EXPECT_EQ(world.get<Health>(all[0]).value, 100);
    EXPECT_EQ(world.query<Health>().count(), 10'003U);
}

TEST(Loops, NewMatchesAppearWhenTheOutermostEnds) {
    World world;
    const Entity first = world.spawn(Health{});
    const auto armed = world.query<Armour>();
    for (auto [outer, health] : world.query<Health>()) {
        for (auto [inner, same] : world.query<const Health>()) world.add(inner, Armour{4});
        EXPECT_EQ(world.get<Armour>(first).value++, 4);
        EXPECT_TRUE(armed.empty());
    }
    EXPECT_EQ(armed.get<Armour>(first).value, 5);
}

TEST(Loops, EndByBreakOrExceptionToo) {
    World world;
    spawn_numbered(world, 3);
    for (auto [entity, health] : world.query<Health>()) {
        world.add(entity, Frozen{});
        break;
    }
    EXPECT_EQ(world.query<Frozen>().count(), 1U);
    const auto fail = [&](Entity entity, Health&) {
        world.add(entity, Marked{});
        throw std::runtime_error("stop");
    };
    EXPECT_THROW(world.query<Health>().each(fail), std::runtime_error);
    EXPECT_EQ(world.query<Marked>().count(), 1U);
}

TEST(Loops, AReferenceOutlastsItsOwnEntity) {
    World world;
    world.spawn(Name{std::string(40, 'a')});
    world.spawn(Name{std::string(40, 'b')});
    std::string initials;
    for (auto [entity, name] : world.query<Name>()) {
        world.destroy(entity);
        initials += name.text.at(39);
    }
    EXPECT_EQ(initials, "ab");
}

TEST(Loops, TheBatchInHandDoesNotShrink) {
    World world;
    spawn_numbered(world, 4);
    int sum = 0;
    world.query<const Health, Maybe<Armour>>().each_batch(
        [&](std::span<const Entity> entities, std::span<const Health> healths, std::span<Armour> armours) {
            for (const Entity entity : entities) world.destroy(entity);
            for (const Health& health : healths) sum += health.value;
            EXPECT_TRUE(armours.empty());
        });
    EXPECT_EQ(sum, 6);
    EXPECT_EQ(world.size(), 0U);
}

TEST(Loops, RefuseSnapshotsHashesAndRestores) {
    World world;
    world.spawn(Health{});
    Log errors;
    world.query<Health>().each([&](Health&) {
        errors = {error_from([&] { (void)world.snapshot(); }), error_from([&] { (void)world.hash(); }),
                  error_from([&] { world.restore({}); }), error_from([&] { (void)weft::detail::tables_of(world); })};
    });
    EXPECT_THAT(errors, testing::AllOf(testing::SizeIs(4), testing::Each(mentions("inside a loop"))));
}

class Changes : public testing::Test {
protected:
    Changes() { EXPECT_EQ(visited(changed), all); }

    World world;
    Entities all = spawn_numbered(world, 1000);
    weft::Query<Changed<Health>> changed = world.query<Changed<Health>>();
};

TEST_F(Changes, ReadingReportsNothing) {
    world.query<const Health>().each([](const Health&) {});
    EXPECT_EQ(world.get<const Health>(all[5]).value, 5);
    (void)world.snapshot();
    EXPECT_THAT(visited(changed), IsEmpty());
}

TEST_F(Changes, AWriteReportsItsBlockOnce) {
    world.get<Health>(all[300]).value = 1;
    (void)world.hash();
    EXPECT_EQ(visited(changed), Entities(all.begin() + 256, all.begin() + 512));
    EXPECT_THAT(visited(changed), IsEmpty());
}

TEST_F(Changes, WhatALoopWroteIsCountedBeforeAnyLoopAsks) {
    world.query<Health>().each([](Health& health) { ++health.value; });
    EXPECT_EQ(changed.count(), 1000U);
    EXPECT_EQ(visited(changed), all);
    world.query<Health>().each([](Health& health) { ++health.value; });
    EXPECT_TRUE(changed.contains(all[999]));
}

TEST_F(Changes, AskingInsideALoopHidesNoneOfItsLaterWrites) {
    world.add(all[0], Poison{});
    world.query<Health, With<Poison>>().each([&](Health& health) {
        visited(changed);
        visited(changed);
        health.value = -1;
    });
    EXPECT_THAT(visited(changed), Contains(all[0]));
}

TEST_F(Changes, ARestoreReportsWhatItPutsBack) {
    const weft::Snapshot before = world.snapshot();
    world.get<Health>(all[999]).value = 0;
    visited(changed);
    world.restore(before);
    EXPECT_EQ(visited(changed), Entities(all.begin() + 768, all.end()));
}

TEST_F(Changes, SparseComponentsAreTrackedToo) {
    const auto poisoned = world.query<Changed<Poison>>();
    world.add(all[3], Poison{});
    EXPECT_THAT(visited(poisoned), ElementsAre(all[3]));
    EXPECT_THAT(visited(poisoned), IsEmpty());
    world.query<Poison>().each([](Poison& poison) { ++poison.value; });
    EXPECT_THAT(visited(poisoned), ElementsAre(all[3]));
}

TEST(Commands, WaitAndThenTakeEffectInOrder) {
    World world;
    const Commands commands(world);
    const Entity later = commands.spawn(Health{1});
    commands.add(later, Health{2}, Armour{});
    Commands(commands).remove<Armour>(later);
    EXPECT_FALSE(world.alive(later));
    EXPECT_NE(world.spawn(), later);
    commands.apply();
    commands.apply();
    EXPECT_EQ(world.get<Health>(later).value, 2);
    EXPECT_FALSE(world.has<Armour>(later));
    EXPECT_EQ(world.size(), 2U);
}

TEST(Commands, ForTheDeadAreDropped) {
    World world;
    const Entity doomed = world.spawn();
    const Entity orphan = world.spawn();
    const Commands commands(world);
    commands.add(doomed, Health{});
    commands.destroy(doomed);
    commands.set_parent(orphan, doomed);
    world.destroy(doomed);
    const Entity heir = world.spawn();
    commands.apply();
    EXPECT_TRUE(world.alive(heir) && !world.has<Health>(heir));
    EXPECT_FALSE(world.alive(orphan));
}

TEST(Commands, CallAFunctionInItsTurnOrDropItUncalled) {
    World world;
    const Commands commands(world);
    const auto seen = std::make_shared<int>();
    const Entity later = commands.spawn(Health{1});
    commands.call([seen, later](World& changed) { *seen += changed.get<Health>(later).value; });
    commands.destroy(later);
    Commands(world).call([seen](World&) { *seen += 10; });
    commands.apply();
    EXPECT_EQ(*seen, 1);
    EXPECT_EQ(seen.use_count(), 1);
}

TEST(Commands, NeverAppliedGiveTheirHandlesBack) {
    World world;
    const Entity never = Commands(world).spawn(Health{});
    EXPECT_EQ(world.spawn().index(), never.index());
    EXPECT_FALSE(world.alive(never));
}

} // namespace
} // namespace worlds

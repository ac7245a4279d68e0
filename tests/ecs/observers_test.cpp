#include "worlds.hpp"

#include <weft/core/text.hpp>

#include <stdexcept>

namespace worlds {
namespace {

using weft::Change;

class Observers : public testing::Test {
protected:
    template <class T>
    weft::ObserverId listen(Change change, const char* word, const weft::ObserverOptions& options = {}) {
        return world.observe<T>(
            change, [this, word](World&, Entity, T& component) { log.push_back(weft::concat(word, component.value)); },
            options);
    }

    template <class T>
    void listen_to_all() {
        listen<T>(Change::Add, "+");
        listen<T>(Change::Replace, "=");
        listen<T>(Change::Remove, "-");
    }

    template <class T>
    void check_every_route() {
        const Entity entity = world.spawn(T{0});
        world.spawn(T{0});
        listen_to_all<T>();
        world.spawn(T{1});
        world.spawn_many(std::vector{T{2}, T{3}});
        world.add(entity, T{4});
        world.remove<T>(entity);
        world.remove<T>(entity);
        world.add(entity, Frozen{}, T{5});
        const Commands commands(world);
        commands.add(entity, T{6});
        commands.destroy(commands.spawn(T{7}));
        commands.apply();
        world.query<With<Frozen>>().each([&] {
            world.destroy(entity);
            world.spawn(T{8});
            log.emplace_back("end");
        });
        EXPECT_THAT(log, ElementsAre("+1", "+2", "+3", "=4", "-4", "+5", "=6", "+7", "-7", "-6", "+8", "end"));
    }

    World world;
    Log log;
};

TEST_F(Observers, HearEveryChangeToATableComponentAtOnce) {
    check_every_route<Health>();
}

TEST_F(Observers, HearEveryChangeToASparseComponentAtOnce) {
    check_every_route<Poison>();
}

TEST_F(Observers, RunInTheOrderAddedUntilForgotten) {
    listen<Health>(Change::Add, "a");
    const weft::ObserverId second = listen<Health>(Change::Add, "b");
    listen<Health>(Change::Add, "c");
    world.spawn(Health{1});
    world.forget(second);
    world.forget(second);
    world.spawn(Health{2});
    EXPECT_THAT(log, ElementsAre("a1", "b1", "c1", "a2", "c2"));
}

TEST_F(Observers, MayForgetThemselves) {
    weft::ObserverId once{};
    once = world.observe<Health>(Change::Add, [&, word = std::string(40, 'x')](World&, Entity, Health&) {
        world.forget(once);
        log.push_back(word);
    });
    spawn_numbered(world, 2);
    EXPECT_THAT(log, ElementsAre(std::string(40, 'x')));
}

TEST_F(Observers, SkipTheDisabledUnlessAskedOrObservingDisabled) {
    listen_to_all<Health>();
    listen<Health>(Change::Add, "any", {.include_disabled = true});
    world.observe<Disabled>(Change::Remove, [&](World&, Entity, Disabled&) { log.emplace_back("enabled"); });
    const Entity entity = world.spawn(Health{1}, Disabled{});
    world.add(entity, Health{2});
    world.remove<Disabled>(entity);
    world.destroy(entity);
    EXPECT_THAT(log, ElementsAre("any1", "enabled", "-2"));
}

TEST_F(Observers, SurviveARestoreWhichRunsNone) {
    const Entity entity = world.spawn(Health{1});
    const weft::Snapshot full = world.snapshot();
    listen_to_all<Health>();
    world.restore({});
    world.restore(full);
    world.destroy(entity);
    EXPECT_THAT(log, ElementsAre("-1"));
}

TEST_F(Observers, SeeTheWholeOfASpawnOrOfAsOne) {
    world.observe<Health>(Change::Add, [&](World&, Entity entity, Health&) {
        log.push_back(weft::concat(world.get<Armour>(entity).value, " with ", world.children(entity).size()));
    });
    world.spawn(Health{}, Armour{1});
    world.as_one([&] {
        const Entity entity = world.spawn(Health{});
        world.as_one([&] { world.add(entity, Armour{2}); });
        world.set_parent(world.spawn(), entity);
    });
    EXPECT_THAT(log, ElementsAre("1 with 0", "2 with 1"));
}

TEST_F(Observers, DoNotHearOfWhatComesAndGoesInsideAsOne) {
    listen_to_all<Health>();
    listen<Armour>(Change::Add, "armour ");
    const Entity entity = world.spawn();
    world.as_one([&] {
        for (int round = 0; round < 2; ++round) {
            world.add(entity, Health{1}, Armour{1});
            world.add(entity, Health{2});
            world.remove<Health, Armour>(entity);
        }
        world.add(entity, Health{3}, Armour{4});
        world.destroy(world.spawn(Health{5}));
    });
    EXPECT_THAT(log, ElementsAre("+3", "armour 4"));
}

TEST_F(Observers, DoNotHearOfAnAddThatAnEarlierOneUndid) {
    world.observe<Health>(Change::Add, [](World& changed, Entity entity, Health&) { changed.destroy(entity); });
    listen<Health>(Change::Add, "+");
    EXPECT_FALSE(world.alive(world.spawn(Health{1})));
    EXPECT_THAT(log, IsEmpty());
}

TEST_F(Observers, MayChangeTheWorldWhileTheirReferenceHolds) {
    world.observe<Health>(Change::Add, [&](World&, Entity entity, Health& health) {
        if (health.value > 0) world.spawn(Health{health.value - 1});
        world.add(entity, Armour{health.value});
        health.value += 10;
    });
    listen<Armour>(Change::Add, "+");
    const Entity entity = world.spawn(Health{2});
    EXPECT_THAT(log, ElementsAre("+0", "+1", "+2"));
    EXPECT_EQ(world.get<Health>(entity).value, 12);
    EXPECT_EQ((world.query<Health, Armour>().count()), 3U);
}

TEST_F(Observers, ThatDestroyEachOtherRunOnceEach) {
    const Entities pair = spawn_numbered(world, 2);
    world.observe<Health>(Change::Remove, [&](World&, Entity, Health&) {
        for (const Entity entity : pair) world.destroy(entity);
    });
    listen<Health>(Change::Remove, "-");
    world.remove<Health>(pair[0]);
    EXPECT_THAT(log, ElementsAre("-1", "-0"));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Observers, OfLinksHearOfEachParent) {
    for (const auto& [change, word] : {std::pair(Change::Add, "+"), {Change::Replace, "="}, {Change::Remove, "-"}}) {
        world.observe<weft::Parent>(change, [this, sign = word](World&, Entity, const weft::Parent& link) {
            log.push_back(weft::concat(sign, link.entity));
        });
    }
    const Entities all = spawn_numbered(world, 3);
    for (const Entity parent : {all[0], all[1], Entity{}}) world.set_parent(all[2], parent);
    EXPECT_THAT(log, ElementsAre("+0v1", "=1v1", "-1v1"));
}

TEST_F(Observers, ThatThrowLeaveTheWorldWhole) {
    const weft::ObserverId thrower =
        world.observe<Health>(Change::Add, [](World&, Entity, Health&) { throw std::runtime_error("no"); });
    const Commands commands(world);
    const Entity first = commands.spawn(Health{1});
    const Entity second = commands.spawn(Health{2});
    EXPECT_THROW(commands.apply(), std::runtime_error);
    EXPECT_TRUE(world.alive(first) && !world.alive(second));
    world.forget(thrower);
    listen<Health>(Change::Add, "+");
    commands.apply();
    EXPECT_THAT(log, ElementsAre("+2"));
    world.observe<Health>(Change::Remove, [](World&, Entity, Health&) { throw std::runtime_error("no"); });
    EXPECT_THROW(world.destroy(first), std::runtime_error);
    EXPECT_TRUE(world.has<Health>(first));
    EXPECT_EQ(world.hash(), rebuilt(world).hash());
}

} // namespace
} // namespace worlds

// The rules, on a simulation with no app, as a server would run them.

#include <dungeon/boss.hpp>
#include <dungeon/guards.hpp>
#include <dungeon/hero.hpp>
#include <dungeon/journey.hpp>
#include <dungeon/loot.hpp>
#include <dungeon/rooms.hpp>
#include <dungeon/rules.hpp>
#include <dungeon/swarm.hpp>
#include <dungeon/walls.hpp>

#include <weft/ai/senses.hpp>
#include <weft/ai/state_machine.hpp>
#include <weft/assets/assets.hpp>
#include <weft/net/players.hpp>
#include <weft/save/prefab.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/actions.hpp>
#include <weft/sim/messages.hpp>

#include <gmock/gmock.h>

#include <set>

namespace dungeon {
namespace {

using testing::ElementsAre;

/// Has the last word on who plays, as a server would.
struct Seats {
    const std::set<int>* taken;

    void update(weft::net::Players& players) const { players.present.assign(taken->begin(), taken->end()); }
};

/// The room "yard" is an empty map of its own.
struct Barrow {
    explicit Barrow(const std::string& room, const weft::SimulationOptions& options = {}) : simulation(options) {
        simulation.assets().add_root(DUNGEON_ASSETS);
        simulation.assets().add_root(DUNGEON_TEST_ASSETS);
        add_rules(simulation, {.map = room == "yard" ? AssetId("yard.tmx") : RulesOptions().map, .first_room = room});
        simulation.add_system(Phase::Input, Seats{&players}, {.priority = -1});
        step();
    }

    void step(int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) {
            simulation.take_input(input);
            simulation.tick(input).value();
        }
    }

    /// Throws after twenty seconds.
    void step_until(weft::FunctionRef<bool()> done) {
        for (int ticks = 0; !done(); ++ticks, step())
            if (ticks > 1200) throw weft::Error("it did not happen in twenty seconds");
    }

    void join(int player) {
        players.insert(player);
        step();
    }

    void leave(int player) {
        players.erase(player);
        step();
    }

    Entity hero(int player = 0) {
        for (auto [entity, hero] : world.query<const Hero>())
            if (hero.player == player) return entity;
        return {};
    }

    /// Looking west.
    Entity post_guard(AssetId prefab, Vec2 offset) {
        return simulation.prefabs().spawn(world, prefab, Transform{.position = place(hero()) + offset},
                                          weft::Override(&weft::ViewCone::facing, math::pi));
    }

    /// The states that it enters, up to `last`.
    std::vector<std::string> states_until(Entity guard, std::string_view last) {
        std::vector<std::string> states;
        step_until([&] {
            const std::string_view state = world.get<const weft::MachineProgress>(guard).state();
            if (!state.empty() && (states.empty() || states.back() != state)) states.emplace_back(state);
            return state == last;
        });
        return states;
    }

    Entity door(Lock lock) {
        for (auto [entity, door] : world.query<const Door>())
            if (door.lock == lock && weft::distance(place(entity), place(hero())) < 260) return entity;
        return {};
    }

    Fight fight() {
        return room_at(world.query<const Room, const weft::Outline, const Transform>(), place(hero()))->fight;
    }

    bool joins(Vec2 one, Vec2 other) {
        const PathGrid& grid = world.resource<PathGrid>();
        return grid.connected(grid.cell_at(one), grid.cell_at(other));
    }

    template <class Component>
    std::size_t count() {
        return world.query<With<Component>>().count();
    }

    Vec2& place(Entity entity) { return world.get<Transform>(entity).position; }
    Health& health(Entity entity) { return world.get<Health>(entity); }
    void make_immortal() { health(hero()).safe_until = 1'000'000; }

    std::set<int> players{0};
    Simulation simulation;
    World& world = simulation.world();
    weft::Actions& actions = simulation.view().resource<weft::Actions>();
    Party& party() { return world.resource<Party>(); }
    weft::TickInput input;
};

TEST(DungeonHero, WallsStopARunAndARoll) {
    Barrow barrow("gate");
    barrow.actions.set(Action::Move, {-1, 0});
    barrow.step(40);
    barrow.actions.tap(Action::Dodge);
    barrow.step(20);
    EXPECT_FLOAT_EQ(barrow.place(barrow.hero()).x, 4 * 16 + Hero::radius);
}

TEST(DungeonHero, ARollPassesThroughABlow) {
    Barrow barrow("yard");
    barrow.step(30);
    const auto strike = [&] {
        barrow.world.send(Blow{.side = Side::Monsters, .from = barrow.place(barrow.hero()), .reach = 40});
        barrow.step(20);
        return barrow.health(barrow.hero()).points;
    };
    barrow.actions.tap(Action::Dodge);
    EXPECT_EQ(strike(), 8);
    EXPECT_EQ(strike(), 7);
}

TEST(DungeonDoors, ALockedOneTakesAKeyAndThenOpensThePathGrid) {
    Barrow barrow("tombs");
    const Entity door = barrow.door(Lock::Key);
    const Vec2 before = barrow.place(door) + Vec2{0, 8};
    const Vec2 beyond = before - Vec2{0, 56};
    barrow.place(barrow.hero()) = before;
    barrow.step(3);
    EXPECT_FALSE(barrow.joins(before, beyond));

    barrow.party().keys = 2;
    barrow.step(3);
    EXPECT_TRUE(barrow.joins(before, beyond));
    EXPECT_EQ(barrow.party().keys, 1);
}

TEST(DungeonDoors, OnlyItsOwnKeyOpensTheBelfry) {
    Barrow barrow("porch");
    const Entity door = barrow.door(Lock::BossKey);
    barrow.party().keys = 1;
    barrow.place(barrow.hero()) = barrow.place(door) + Vec2{0, 8};
    barrow.step(2);
    EXPECT_FALSE(barrow.world.get<Door>(door).open);
    barrow.party().boss_key = true;
    barrow.step();
    EXPECT_TRUE(barrow.world.get<Door>(door).open);
    EXPECT_EQ(barrow.party().keys, 1);
}

TEST(DungeonRooms, AnArenaHoldsItsBarsAndItsChestUntilItIsCleared) {
    Barrow barrow("guardroom");
    barrow.make_immortal();
    for (auto [entity, loot, at] : barrow.world.query<const Loot, const Transform>())
        if (loot.prize == Gift::Sword) barrow.place(barrow.hero()) = at.position + Vec2{0, 7};
    const Vec2 chest = barrow.place(barrow.hero());
    const Vec2 outside{58 * 16, 64 * 16};
    barrow.step(45);
    EXPECT_FALSE(barrow.joins(chest, outside));
    EXPECT_FALSE(barrow.party().great_sword);

    for (auto [entity, health] : barrow.world.query<Health, With<Guard>>()) health.points = 0;
    barrow.step(60);
    EXPECT_TRUE(barrow.joins(chest, outside));
    EXPECT_TRUE(barrow.party().great_sword);
}

TEST(DungeonLoot, AWareIsSoldOnlyToThoseWhoCanPay) {
    Barrow barrow("porch");
    for (auto [entity, ware, at] : barrow.world.query<const Pickup, const Transform>())
        if (ware.price == 60) barrow.place(barrow.hero()) = at.position;
    barrow.party().coins = 59;
    barrow.step(2);
    EXPECT_EQ(barrow.health(barrow.hero()).most, 8);
    barrow.party().coins = 61;
    barrow.step(2);
    EXPECT_EQ(barrow.health(barrow.hero()).most, 10);
    EXPECT_EQ(barrow.party().coins, 1);
}

TEST(DungeonGuards, OneThatSeesAHeroChasesAndWindsUpBeforeItHurts) {
    Barrow barrow("yard");
    const Entity guard = barrow.post_guard("prefabs/guard.json", {70, 0});
    EXPECT_THAT(barrow.states_until(guard, "wind_up"), ElementsAre("watch", "notice", "chase", "wind_up"));
    barrow.step(29);
    EXPECT_EQ(barrow.health(barrow.hero()).points, 8);
    barrow.step();
    EXPECT_EQ(barrow.health(barrow.hero()).points, 6);
}

TEST(DungeonGuards, OneThatLosesItsHeroSearchesAndGoesBackToItsPost) {
    Barrow barrow("yard");
    const Entity guard = barrow.post_guard("prefabs/guard.json", {70, 0});
    const Vec2 post = barrow.place(guard);
    barrow.states_until(guard, "chase");
    barrow.place(barrow.hero()) = {900, 160};
    EXPECT_THAT(barrow.states_until(guard, "watch"),
                ElementsAre("chase", "investigate", "look_around", "return", "watch"));
    EXPECT_LT(weft::distance(barrow.place(guard), post), 8);
}

TEST(DungeonGuards, AHeroBehindOneIsUnseenAndFellsItAtABlow) {
    Barrow barrow("yard");
    const Entity guard = barrow.post_guard("prefabs/guard.json", {-20, 0});
    barrow.step(30);
    EXPECT_TRUE(barrow.world.get<weft::MachineProgress>(guard).is_in("calm"));
    barrow.actions.set(Action::Aim, {-1, 0});
    barrow.actions.tap(Action::Slash);
    barrow.step(2);
    EXPECT_EQ(barrow.count<Guard>(), 0U);
    EXPECT_GE(barrow.count<Pickup>(), 3U);
}

TEST(DungeonGuards, AShieldTurnsAnArrowFromTheFront) {
    Barrow barrow("yard");
    const Entity guard = barrow.post_guard("prefabs/guard.json", {70, 0});
    barrow.step(3);
    barrow.actions.tap(Action::Shoot);
    barrow.step(20);
    EXPECT_EQ(barrow.world.get<Hero>(barrow.hero()).arrows, 9);
    EXPECT_EQ(barrow.count<Missile>(), 0U);
    EXPECT_EQ(barrow.health(guard).points, 10);
}

TEST(DungeonGuards, AnArcherBacksAwayAndShoots) {
    Barrow barrow("yard");
    const Entity archer = barrow.post_guard("prefabs/archer.json", {30, 0});
    EXPECT_THAT(barrow.states_until(archer, "strike"),
                ElementsAre("watch", "notice", "chase", "retreat", "wind_up", "strike"));
    EXPECT_GT(weft::distance(barrow.place(archer), barrow.place(barrow.hero())), 50);
    barrow.step(30);
    EXPECT_EQ(barrow.health(barrow.hero()).points, 7);
}

TEST(DungeonGuards, EveryStopOfEveryRouteCanBeWalkedTo) {
    Barrow barrow("gate");
    int stops = 0;
    for (auto [entity, guard, at] : barrow.world.query<const Guard, const Transform>()) {
        if (!guard.route) continue;
        for (const Vec2 point : barrow.world.get<const weft::Outline>(guard.route).figures.at(0).points) {
            EXPECT_TRUE(barrow.joins(at.position, barrow.world.get<const Transform>(guard.route).position + point))
                << at.position.x << ", " << at.position.y;
            ++stops;
        }
    }
    EXPECT_GT(stops, 30);
}

TEST(DungeonBoss, ItChangesPhaseAsItWeakensAndIsWholeAgainAfterADefeat) {
    Barrow barrow("belfry");
    barrow.make_immortal();
    const Entity boss = barrow.world.query<With<Boss>>().single();
    const auto phase = [&] { return barrow.world.get<Boss>(boss).phase; };
    barrow.step_until([&] { return phase() == 1; });
    barrow.health(boss).points = barrow.health(boss).most / 2;
    barrow.step_until([&] { return barrow.count<Beetle>() > 0; });
    EXPECT_EQ(phase(), 2);

    barrow.party().shrine = barrow.world.query<With<Shrine>>().first();
    barrow.health(barrow.hero()).points = 0;
    barrow.step(100);
    barrow.actions.tap(Action::Slash);
    barrow.step(4);
    EXPECT_LT(weft::distance(barrow.place(barrow.hero()), barrow.place(barrow.party().shrine)), 20);
    EXPECT_EQ(barrow.health(barrow.hero()).points, 8);
    EXPECT_EQ(barrow.party().defeats, 1);
    EXPECT_EQ(phase(), 0);
    EXPECT_EQ(barrow.health(boss).points, barrow.health(boss).most);
    EXPECT_EQ(barrow.count<Beetle>(), 0U);
}

TEST(DungeonSwarm, AThousandSurviveASaveAndTheDeterminismCheck) {
    Barrow barrow("nest");
    barrow.world.get<Infestation>(barrow.world.query<With<Infestation>>().single()) = {{1000}, 500};
    barrow.step(60);
    EXPECT_EQ(barrow.count<Beetle>(), 1000U);

    Barrow loaded("nest", {.threads = 2, .check_determinism = true});
    ASSERT_TRUE(weft::world_from_bytes(loaded.world, weft::world_to_bytes(barrow.world).value(), {.strict = true}));
    for (Barrow* each : {&barrow, &loaded}) {
        each->actions.set(Action::Move, {0, -1});
        each->actions.hold(Action::Slash, true);
        each->step(10);
    }
    EXPECT_GT(barrow.party().slain, 0);
    EXPECT_EQ(loaded.world.hash(), barrow.world.hash());
}

TEST(DungeonParty, HeroesComeAndGoAndEachReadsOnlyItsOwnPlayer) {
    Barrow barrow("yard");
    for (int player = 1; player < 32; ++player) barrow.join(player);
    EXPECT_EQ(barrow.count<Hero>(), 32U);
    const Vec2 start = barrow.place(barrow.hero());
    barrow.actions.set(Action::Move, {1, 0}, 31);
    barrow.step(20);
    EXPECT_GT(barrow.place(barrow.hero(31)).x, start.x + 20);
    EXPECT_EQ(barrow.place(barrow.hero(0)), start);

    for (int player = 0; player < 32; ++player) barrow.leave(player);
    EXPECT_EQ(barrow.count<Hero>(), 0U);
    barrow.join(5);
    EXPECT_EQ(barrow.place(barrow.hero(5)), start);
}

TEST(DungeonParty, AGuardTurnsToAnotherHeroWhenItsOwnLeaves) {
    Barrow barrow("yard");
    barrow.join(1);
    barrow.place(barrow.hero(1)) += Vec2{0, 50};
    barrow.step_until([&] { return barrow.simulation.ticks() > barrow.health(barrow.hero(1)).safe_until; });
    const Entity guard = barrow.post_guard("prefabs/guard.json", {70, 0});
    barrow.states_until(guard, "chase");
    barrow.leave(0);
    barrow.states_until(guard, "recover");
    EXPECT_EQ(barrow.health(barrow.hero(1)).points, 6);
}

TEST(DungeonParty, AFallenHeroRisesBesideOneWhoStands) {
    Barrow barrow("yard");
    barrow.join(1);
    barrow.place(barrow.hero(1)) += Vec2{60, 20};
    barrow.health(barrow.hero()).points = 0;
    barrow.step_until([&] { return barrow.health(barrow.hero()).alive(); });
    EXPECT_EQ(barrow.place(barrow.hero()), barrow.place(barrow.hero(1)));
    EXPECT_EQ(barrow.party().defeats, 0);
}

TEST(DungeonParty, TheFallenRiseForTheEndingAndALatecomerSeesIt) {
    Barrow barrow("yard");
    barrow.health(barrow.hero()).points = 0;
    barrow.party().won = barrow.simulation.ticks();
    barrow.step_until([&] { return barrow.world.resource<State<Screen>>().current == Screen::Ending; });
    EXPECT_TRUE(barrow.health(barrow.hero()).alive());
    barrow.join(1);
    EXPECT_EQ(barrow.place(barrow.hero(1)), barrow.place(barrow.hero()));
}

TEST(DungeonParty, TheClockStandsWhileNobodyPlays) {
    Barrow barrow("yard");
    barrow.leave(0);
    const Tick ticks = barrow.party().ticks;
    barrow.step(10);
    EXPECT_EQ(barrow.party().ticks, ticks);
}

TEST(DungeonParty, AnArenaTakesInThoseWhoAreOutsideAndRestsWhenAllHaveLeft) {
    Barrow barrow("landing");
    barrow.join(1);
    barrow.place(barrow.hero()) = {80 * 16, 56 * 16};
    barrow.step(5);
    EXPECT_EQ(barrow.fight(), Fight::Raging);
    EXPECT_EQ(barrow.place(barrow.hero(1)), barrow.place(barrow.hero()));
    EXPECT_GT(barrow.count<Beetle>(), 0U);
    barrow.leave(0);
    barrow.leave(1);
    EXPECT_EQ(barrow.count<Beetle>(), 0U);
}

} // namespace
} // namespace dungeon

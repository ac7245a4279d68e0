#include <weft/core/random.hpp>
#include <weft/save/save_file.hpp>
#include <weft/scene.hpp>
#include <weft/sim.hpp>

#include "support/errors.hpp"

namespace {

using support::error_from, support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::Entity, weft::Paused, weft::Persistent, weft::Phase, weft::Scenes, weft::Transform, weft::Velocity;

struct Prop {
    std::string scene;
};
struct Entered {};
struct Wander {};

/// Three scenes that each load a prop, and note their hooks.
struct Stage : weft::Simulation {
    Stage() {
        weft::add_scene_systems(*this);
        for (const std::string name : {"level", "menu", "title"}) {
            weft::add_scene(*this, name)
                .on_load([this, name](weft::Commands commands) {
                    calls.push_back("load " + name);
                    commands.spawn(Prop{name}, Transform{}, Velocity{{60, 0}});
                })
                .on_update([this, name] { calls.push_back(name); })
                .on_unload([this, name](weft::Query<const Prop> props) {
                    calls.push_back("unload " + name + " of " + std::to_string(props.count()));
                });
        }
    }

    Scenes& scenes() { return world().resource<Scenes>(); }

    std::vector<std::string> run(int count = 1) {
        for (; count > 0; --count) tick().value();
        return std::exchange(calls, {});
    }

    std::vector<std::string> calls;
};

TEST(Scenes, TheFirstLoadsAtTheStartAndAChangeWaitsForTheNextTick) {
    Stage stage;
    stage.start();
    EXPECT_THAT(stage.run(0), ElementsAre("load level"));
    stage.scenes().go_to("title");
    EXPECT_EQ(stage.scenes().top(), "level");
    EXPECT_THAT(stage.run(), ElementsAre("unload level of 1", "load title", "title"));
    EXPECT_EQ(stage.world().size(), 1);
    stage.scenes().go_to("title");
    EXPECT_THAT(stage.run(), ElementsAre("unload title of 1", "load title", "title"));
}

TEST(Scenes, SetUpCanChooseTheFirst) {
    Stage stage;
    stage.scenes().go_to("title");
    EXPECT_THAT(stage.run(), ElementsAre("load title", "title"));
}

TEST(Scenes, TheStackChangesInTheOrderAsked) {
    Stage stage;
    stage.run();
    stage.scenes().push("menu");
    stage.scenes().push("menu");
    EXPECT_THAT(stage.run(), ElementsAre("load menu", "menu"));
    stage.scenes().replace("title");
    EXPECT_THAT(stage.run(), ElementsAre("unload menu of 2", "load title", "title"));
    stage.scenes().go_to("menu");
    EXPECT_THAT(stage.run(), ElementsAre("unload title of 2", "unload level of 1", "load menu", "menu"));
    stage.scenes().pop();
    stage.scenes().pop();
    EXPECT_THAT(stage.run(2), ElementsAre("unload menu of 1"));
    EXPECT_EQ(stage.world().size(), 0);
}

TEST(Scenes, ASceneTakesWhatWasSpawnedWhileItWasOnTop) {
    Stage stage;
    weft::World& world = stage.world();
    const Entity before_any = world.spawn();
    stage.run();
    const Entity of_level = world.spawn(weft::Disabled{});
    const Entity hero = world.spawn(Persistent{});
    const Entity sword = world.spawn();
    world.set_parent(sword, hero);
    stage.scenes().push("menu");
    stage.run();
    const Entity of_menu = world.spawn();
    const Entity sent_down = world.spawn(weft::InScene{"level"});
    const Entity attached = world.spawn();
    world.set_parent(attached, of_level);
    EXPECT_EQ(scene_of(world, of_menu), "menu");
    EXPECT_EQ(scene_of(world, attached), "level");
    EXPECT_EQ(scene_of(world, sword), "");

    stage.scenes().pop();
    stage.run();
    EXPECT_FALSE(world.alive(of_menu));
    for (const Entity entity : {of_level, sent_down, attached}) EXPECT_TRUE(world.alive(entity));
    stage.scenes().go_to("title");
    stage.run();
    for (const Entity entity : {of_level, sent_down, attached}) EXPECT_FALSE(world.alive(entity));
    for (const Entity entity : {before_any, hero, sword}) EXPECT_TRUE(world.alive(entity));
}

TEST(Scenes, APersistentChildStaysWhereItWasWhenItsParentGoes) {
    Stage stage;
    stage.run();
    const Entity boat = stage.world().spawn(Transform{{100, 0}});
    const Entity hero = stage.world().spawn(Transform{{5, 5}}, Persistent{});
    stage.world().set_parent(hero, boat);
    stage.scenes().go_to("title");
    stage.run();
    EXPECT_FALSE(stage.world().alive(boat));
    EXPECT_EQ(stage.world().get<Transform>(hero).position, (weft::Vec2{105, 5}));
}

TEST(Scenes, AMenuPausesWhatIsBeneathUntilItIsPopped) {
    Stage stage;
    weft::World& world = stage.world();
    stage.run();
    const Entity shot = world.spawn(Transform{}, Velocity{{60, 0}}, weft::Lifetime{0.1F}, weft::Timer::once(1),
                                    weft::RotationTween{.to = 1, .seconds = 1});
    const Entity hero = world.spawn(Persistent{});
    const Entity fade = world.spawn(Persistent{.pauses = false});
    stage.scenes().push("menu");
    stage.run();
    const Entity late = world.spawn(weft::InScene{"level"});
    EXPECT_THAT(stage.run(30), testing::Each("menu"));
    EXPECT_EQ(world.get<Transform>(shot), Transform{});
    EXPECT_EQ(world.get<weft::Timer>(shot).elapsed, 0);
    EXPECT_TRUE(world.has<Paused>(hero) && world.has<Paused>(late));
    EXPECT_FALSE(world.has<Paused>(fade));

    stage.scenes().pop();
    EXPECT_THAT(stage.run(), ElementsAre("unload menu of 2", "level"));
    EXPECT_FLOAT_EQ(world.get<Transform>(shot).position.x, 1);
    EXPECT_TRUE(world.query<const Paused>().empty());
}

TEST(Scenes, ATimerThatFiresAsAPauseBeginsIsSeenOnceAfterIt) {
    Stage stage;
    std::vector<weft::Tick> seen;
    stage.add_system(Phase::Update, [&](weft::Query<const weft::Timer> timers, const weft::Time& time) {
        for (const auto [entity, timer] : timers)
            if (timer.fired > 0) seen.push_back(time.tick);
    });
    stage.start();
    stage.world().spawn(weft::Timer::once(0.05F));
    stage.run(3);
    stage.scenes().push("menu");
    stage.run(7);
    stage.scenes().pop();
    stage.run(5);
    EXPECT_THAT(seen, ElementsAre(10));
}

TEST(Scenes, ConditionsTellRunningFromLoadedAndOnTop) {
    Stage stage;
    const weft::Scene level = weft::find_scene(stage, "level");
    stage.add_system(Phase::Late, [&] { stage.calls.emplace_back("loaded"); }, {.when = weft::scene_loaded(level)});
    stage.add_system(Phase::Late, [&] { stage.calls.emplace_back("on top"); }, {.when = weft::scene_on_top(level)});
    stage.start();
    EXPECT_THAT(stage.run(), ElementsAre("load level", "level", "loaded", "on top"));
    stage.scenes().push("menu", {.pause_below = false});
    EXPECT_THAT(stage.run(), ElementsAre("load menu", "level", "menu", "loaded"));
    EXPECT_TRUE(stage.world().query<const Paused>().empty());
    stage.scenes().push("title");
    EXPECT_THAT(stage.run(), ElementsAre("load title", "title", "loaded"));
}

TEST(Scenes, AnUnknownNameSuggestsTheNearestAndChangesNothing) {
    Stage stage;
    stage.run();
    stage.scenes().pop();
    stage.scenes().push("meun");
    EXPECT_EQ(error_from([&] { stage.run(); }), "there is no scene 'meun'; did you mean 'menu'?");
    EXPECT_THAT(stage.run(), ElementsAre("level"));
    EXPECT_THAT(error_from([&] { (void)weft::find_scene(stage, "levl"); }), mentions("'level'?"));
    EXPECT_THAT(error_from([&] { weft::add_scene(stage, "menu"); }), mentions("twice"));
    stage.scenes().stack[0].name = "tittle";
    EXPECT_THAT(error_from([&] { stage.run(); }), mentions("'title'?"));
}

TEST(Scenes, AHookIsHeldToTheRulesOfATickSystemAndItsFailureNamesTheScene) {
    Stage stage;
    weft::find_scene(stage, "level").on_load([](const Prop&) {});
    EXPECT_THAT(error_from([&] { stage.start(); }), mentions("loading the scene 'level'", "no resource Prop"));
    EXPECT_THAT(error_from([&] { weft::find_scene(stage, "menu").on_load([](const weft::FrameTime&) {}); }),
                mentions("belongs to the view"));
}

TEST(Scenes, AHooksEventsAreReadOnceByTicksAndFrames) {
    Stage stage;
    weft::find_scene(stage, "menu").on_load([](weft::EventWriter<Entered> entered) { entered.send({}); });
    std::map<Phase, std::size_t> read;
    for (const Phase phase : {Phase::Input, Phase::Frame})
        stage.add_system(phase, [&read, phase](weft::EventReader<Entered> events) { read[phase] += events.size(); });
    stage.run();
    stage.scenes().push("menu");
    stage.run(3);
    stage.schedule().run_frame();
    EXPECT_THAT(read, ElementsAre(testing::Pair(Phase::Input, 1), testing::Pair(Phase::Frame, 1)));
}

void wander(Scenes& scenes, weft::Random& random, weft::Commands commands) {
    const int roll = random.range(0, 24);
    if (roll == 0) scenes.go_to("level");
    if (roll == 1) scenes.push("menu");
    if (roll == 2) scenes.push("title", {.pause_below = false});
    if (roll == 3) scenes.pop();
    if (roll > 18)
        commands.spawn(Wander{}, Transform{}, weft::Shape{}, weft::Timer::every(0.11F), weft::ColorTween{.seconds = 2},
                       weft::PositionTween{.to = {9, 9}, .seconds = 0.3F, .repeat = weft::Repeat::PingPong});
}

TEST(Scenes, SaveAndRewindWithTheirTimersAndTweensAndRunNoHookForIt) {
    Stage stage;
    stage.add_system<wander>(Phase::Update);
    weft::History history(stage, {.budget = 100'000});
    std::vector<weft::Hash> hashes{stage.world().hash()};
    for (int tick = 0; tick < 300; ++tick) {
        history.tick().value();
        hashes.push_back(stage.world().hash());
    }
    for (weft::Tick tick = 3; tick < 300; tick += 37) {
        history.seek(tick).value();
        ASSERT_EQ(stage.world().hash(), hashes[tick]);
        Stage loaded;
        loaded.add_system<wander>(Phase::Update);
        const auto format = tick % 2 == 0 ? weft::SaveFormat::Json : weft::SaveFormat::Binary;
        const std::vector<std::byte> save = weft::world_to_bytes(stage.world(), format).value();
        ASSERT_TRUE(weft::world_from_bytes(loaded.world(), save, {.strict = true}));
        loaded.load(loaded.snapshot());
        loaded.start();
        EXPECT_THAT(loaded.calls, IsEmpty());
        loaded.run(static_cast<int>(300 - tick));
        EXPECT_EQ(loaded.world().hash(), hashes[300]);
    }
}

TEST(Scenes, AGameWithoutThemHasNoResourceOrSystemForThem) {
    weft::Simulation simulation;
    weft::add_scene_systems(simulation);
    simulation.tick().value();
    EXPECT_EQ(simulation.world().try_resource<Scenes>(), nullptr);
    std::vector<std::string_view> names;
    for (const weft::SystemTiming& system : simulation.schedule().timings())
        if (system.phase < Phase::Frame) names.push_back(system.name);
    EXPECT_THAT(names, ElementsAre("weft::watch_sheets", "weft::move", "weft::place_children", "weft::expire",
                                   "weft::animate", "weft::place_children"));
}

} // namespace
